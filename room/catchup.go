package room

import (
	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/people"
	"gridroom/room/protocol"
)

// This file is for transports that have no lasting connection, where a client's
// every call may reach another node. Any goroutine may use it.

// Place names the state that a client has, in a way that every node understands.
// The zero Place is a client that has none.
type Place struct {
	Seq uint64
	// Mark tells apart the views and the histories that share a Seq.
	Mark uint64
}

// Update is what takes a client from one Place to the present.
type Update struct {
	// Message is a patch or a snapshot, or nil if the client lacks nothing.
	Message *protocol.Message
	Place   Place
	// Outlooks and Breakout say which of the messages that the session was sent
	// earlier it still has a right to: outlooks, and the boards of that breakout.
	Outlooks bool
	Breakout uint64
}

// CatchUp returns what a client lacks of the room. It may wait for the store.
func (s *Session) CatchUp(from Place) (Update, error) {
	member := s.client.ViewsAs
	version := s.room.Frame().Version
	had := s.room.Recent().Find(version, from.Seq, from.Mark, member)
	if had == nil && from.Seq >= version.Seq && from != (Place{}) {
		// The client may have come from a node that is ahead of this one. Only the
		// store can tell that from a log that was rewound.
		if _, refusal := s.room.Read(); refusal == failure.Unavailable {
			return Update{Place: from}, nil
		} else if refusal != nil {
			return Update{}, refusal
		}
		version = s.room.Frame().Version
		had = s.room.Recent().Find(version, from.Seq, from.Mark, member)
	}
	state := version.State
	if state.IsRemoved(s.client.Member.ID, s.client.JoinedAt) {
		return Update{}, people.ErrRemoved
	}
	update := Update{Place: from, Outlooks: board.MayHaveOutlook(state, member)}
	if had != version {
		update.Message, update.Place = version.Since(had, member), Place{version.Seq, version.Mark(member)}
	}
	if state.Breakout.Open && state.RoleOf(member) == model.Host {
		update.Breakout = state.Breakout.ID
	}
	return update, nil
}

// Accepted reports whether the store is known to hold the member's request with an id.
func (s *Session) Accepted(id string) bool { return s.room.Accepted(s.client.Member.ID, id) }

// JustWoke reports whether the process has lately not run for so long that the
// requests it is now reading may have been resent elsewhere, applied and forgotten.
func (n *Node) JustWoke() bool { return n.stalls.justWoke(n.env.Clock.Wall()) }
