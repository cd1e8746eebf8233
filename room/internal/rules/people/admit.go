// Package people has the rules about a room's members: who gets in, their names and roles, the seat
// and its queue, the students' records, and the settings that guard them all.
package people

import (
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/protocol"
)

// ErrRemoved is what a removed member is told.
var ErrRemoved = protocol.Errorf(protocol.Removed, "a host removed you from this room")

var (
	errBadToken = protocol.Errorf(protocol.BadToken, "that token is not one of this room's")
	errLocked   = protocol.Errorf(protocol.Locked, "the host has locked this room")
)

// Holder is a member as their token describes them.
type Holder struct {
	model.Person
	// JoinedAt is in Unix milliseconds, or 0 if the token does not say.
	JoinedAt int64
}

// Identify returns the member who holds a token. Without one it returns nobody,
// who is let in unless the room is locked, or holds a student's work in a lesson.
func Identify(state *model.State, token string) (Holder, *protocol.Error) {
	person, refusal := holderOf(state, token)
	if refusal == nil {
		refusal = mayWatch(state, person.ID)
	}
	return person, refusal
}

func holderOf(state *model.State, token string) (Holder, *protocol.Error) {
	if token == "" {
		if state.Settings.Locked {
			return Holder{}, errLocked
		}
		return Holder{}, nil
	}
	claims, ok := identity.Verify(state.Identity.Key, token)
	if !ok {
		return Holder{}, errBadToken
	}
	if state.IsRemoved(claims.ID, claims.JoinedAt) {
		return Holder{}, ErrRemoved
	}
	// A host link holds the name that its host had when it was copied.
	if person, listed := state.Find(claims.ID); listed {
		return Holder{person, claims.JoinedAt}, nil
	}
	if claims.Round != state.Naming.Round {
		claims.Name = "" // A host has voided it since.
	}
	return Holder{model.Person{ID: claims.ID, Name: claims.Name}, claims.JoinedAt}, nil
}

// mayWatch keeps work in a lesson from those who could copy it. Homework is closed
// even to hosts, since a report shows no names unless the students were told.
func mayWatch(state *model.State, member string) *protocol.Error {
	switch state.Kind() {
	case model.StudentRoom:
		if member == "" || member != state.Owner() {
			return draft.Forbid("this is someone else's homework")
		}
	case model.ChallengeRoom:
		code := identity.Code{Room: state.Identity.Parent, Breakout: state.Identity.Breakout, Group: state.Identity.Group}
		onProjector := state.Class.Breakout.Spotlight == code.String()
		// A board from a rehearsal, or from a challenge that is being set again, is as hidden as that part of the class's history.
		mayComeAgain := state.Identity.Breakout < state.Class.FirstVisible(member, 0)
		if (state.ClassIsOut() || mayComeAgain) && state.RoleOf(member) == model.Spectator && !onProjector {
			return draft.Forbid("another group's board stays hidden until the challenge is over")
		}
	}
	return nil
}

// Token returns the token that Identify reads.
func Token(state *model.State, person model.Person, joinedAt int64) string {
	return identity.Sign(state.Identity.Key, identity.Claims{ID: person.ID, Name: person.Name, Round: state.Naming.Round, JoinedAt: joinedAt})
}

// MayEnter says why a member cannot connect now, if they cannot. Those without
// whom the room cannot go on always can.
func MayEnter(state *model.State, member string, roomFull, serverFull bool) *protocol.Error {
	switch {
	case state.RoleOf(member) == model.Host || state.Seated(member):
	case serverFull:
		return protocol.Errorf(protocol.Full, "the server is full: try again in a moment")
	case roomFull:
		return protocol.Errorf(protocol.Full, "this room is full: it holds %d people", draft.MaxMembers)
	}
	return nil
}
