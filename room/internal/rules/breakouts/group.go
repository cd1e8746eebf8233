package breakouts

import (
	"fmt"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/protocol"
)

// HasGroup reports whether code names a group of the class's latest breakout.
func HasGroup(class *model.State, code identity.Code) bool {
	return code.Group > 0 && code.Breakout == class.Breakout.ID && code.Group <= len(class.Groups)
}

// NewRoom is the first state of the room for some members of a class. They all edit, and the first has the seat.
func NewRoom(class *model.State, code identity.Code, members []model.Person) *model.State {
	state := &model.State{
		Identity: model.Identity{Parent: code.Room, Breakout: code.Breakout, Group: code.Group},
		Settings: model.Settings{Title: fmt.Sprintf("Group %d", code.Group), Editing: model.EditingInvite, Names: model.NamesFree},
		Game:     class.BreakoutStart,
		Start:    class.BreakoutStart,
		Seat:     members[0],
		Roles:    map[string]model.Role{},
	}
	for _, person := range members {
		state.Roles[person.ID] = model.Role{Name: person.Name, Role: model.Editor}
	}
	return state
}

// IsFor reports whether a group's room, as it is stored, was made for just these members.
func IsFor(room *model.State, members []model.Person) bool {
	return len(room.Roles) == len(members) && !slices.ContainsFunc(members, func(person model.Person) bool {
		_, listed := room.Roles[person.ID]
		return !listed
	})
}

// CheckOut refuses everything in a group's room once the class has been called back.
func CheckOut(room *model.State) *protocol.Error {
	if !room.ClassIsOut() {
		return draft.Refuse("the class has been called back, so this board can only be watched")
	}
	return nil
}

// NoteProgress keeps what the hosts' overview shows of a group besides its board: whether it has won, and whether it is stuck.
func NoteProgress(d *draft.Draft) {
	if change := d.Change(); change.Game != nil {
		change.Won = change.Game.Status == engine.Won
		change.PlayedAt = d.Now.Wall
	}
}
