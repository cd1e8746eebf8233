package rules

import (
	"strings"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/protocol"
)

// ErrRemoved is what a removed member is told.
var ErrRemoved = protocol.Errorf(protocol.Removed, "a host removed you from this room")

var (
	errBadToken = protocol.Errorf(protocol.BadToken, "that token is not one of this room's")
	errLocked   = protocol.Errorf(protocol.Locked, "the host has locked this room")
)

// Identify returns the member who holds a token. Without one it returns nobody,
// who is let in unless the room is locked, or holds a student's work in a lesson.
func Identify(state *model.State, token string) (model.Person, *protocol.Error) {
	person, refusal := holderOf(state, token)
	if refusal == nil {
		refusal = mayWatch(state, person.ID)
	}
	return person, refusal
}

func holderOf(state *model.State, token string) (model.Person, *protocol.Error) {
	if token == "" {
		if state.Settings.Locked {
			return model.Person{}, errLocked
		}
		return model.Person{}, nil
	}
	id, name, ok := identity.Verify(state.Identity.Key, token)
	if !ok {
		return model.Person{}, errBadToken
	}
	if state.Removed[id] {
		return model.Person{}, ErrRemoved
	}
	// A host link holds the name that its host had when it was copied.
	if person, listed := state.Find(id); listed {
		return person, nil
	}
	if name, current := strings.CutSuffix(name, roundMark(state)); current && !strings.HasSuffix(name, " ") {
		return model.Person{ID: id, Name: name}, nil
	}
	return model.Person{ID: id}, nil
}

// Token returns the token that Identify reads.
func Token(state *model.State, person model.Person) string {
	return identity.Sign(state.Identity.Key, person.ID, person.Name+roundMark(state))
}

// roundMark follows the name in a token, so that a name which the host has had
// replaced does not come back with it. It is spaces, which no name ends in and
// which do no harm on a node that does not know of it.
func roundMark(state *model.State) string { return strings.Repeat(" ", state.Recap.NameRound%16) }

// MayEnter says why a member cannot connect now, if they cannot. Those without
// whom the room cannot go on always can.
func MayEnter(state *model.State, member string, roomFull, serverFull bool) *protocol.Error {
	switch {
	case state.RoleOf(member) == model.Host || state.Seated(member):
	case serverFull:
		return protocol.Errorf(protocol.Full, "the server is full: try again in a moment")
	case roomFull:
		return protocol.Errorf(protocol.Full, "this room is full: it holds %d people", MaxMembers)
	}
	return nil
}
