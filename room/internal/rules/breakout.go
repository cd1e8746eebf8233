package rules

import (
	"fmt"
	"slices"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

// spareGroups is how far a breakout's groups may outnumber the people present.
// Latecomers need no create key, so coming and going must not make rooms for ever.
const spareGroups = 50

var errNoBreakout = refuse("the class is not in breakouts")

func (t *Turn) openBreakout(request *wire.Request) *wire.Error {
	switch {
	case request.Size < 1 || request.Size > MaxPerRole:
		return invalid(`"size" must be from 1 to %d`, MaxPerRole)
	case t.State.Breakout.Open:
		return refuse("the class is already in breakouts: call it back first")
	case !t.playing():
		return refuse("the game is over: restart or rewind it first")
	}
	students := slices.DeleteFunc(t.World.Class(), func(person model.Person) bool {
		return t.State.RoleOf(person.ID) == model.Host || t.State.Removed[person.ID]
	})
	if len(students) == 0 {
		return refuse("nobody but hosts is here to send off")
	}
	if refusal := t.addGroups(slices.Collect(slices.Chunk(students, request.Size))); refusal != nil {
		return refusal
	}
	change := t.change()
	change.Breakout = &model.Breakout{ID: t.Seq, Size: request.Size, Open: true}
	change.Position = model.DiffBoard(t.State.Position, t.State.Game)
	if t.State.Poll != nil {
		change.Poll = &model.Poll{}
	}
	t.tell(model.Event{Type: "breakout_opened"})
	return nil
}

func (t *Turn) addGroups(groups [][]model.Person) *wire.Error {
	if !t.World.HasSpace(len(groups)) {
		return wire.Errorf(wire.Full, "the server has no space for more rooms")
	}
	t.change().AddGroups = groups
	return nil
}

// joinBreakout gives a latecomer a board of their own.
func (t *Turn) joinBreakout(*wire.Request) *wire.Error {
	switch {
	case !t.State.Breakout.Open:
		return errNoBreakout
	case t.State.GroupOf[t.By.ID] != 0:
		return nil
	case len(t.State.Groups) >= min(MaxMembers, len(t.World.Class())+spareGroups):
		return wire.Errorf(wire.Full, "this breakout has no space for another group")
	}
	if refusal := t.addGroups([][]model.Person{{t.By}}); refusal != nil {
		return refusal
	}
	t.tell(model.Event{Type: "breakout_joined"})
	return nil
}

func (t *Turn) closeBreakout(*wire.Request) *wire.Error {
	breakout := t.State.Breakout
	if !breakout.Open {
		return errNoBreakout
	}
	breakout.Open, breakout.Spotlight = false, ""
	t.change().Breakout = &breakout
	t.tell(model.Event{Type: "breakout_closed"})
	return nil
}

func (t *Turn) spotlight(request *wire.Request) *wire.Error {
	breakout := t.State.Breakout
	if !breakout.Open {
		return errNoBreakout
	}
	breakout.Spotlight = ""
	if request.Code != "" {
		code, ok := identity.ParseCode(request.Code)
		if !ok || code.Room != t.Code || !HasGroup(t.State, code) {
			return wire.Errorf(wire.NotFound, "no group of this breakout has that code")
		}
		breakout.Spotlight = code.String()
	}
	if breakout != t.State.Breakout {
		t.change().Breakout = &breakout
		t.tell(model.Event{Type: "spotlight"})
	}
	return nil
}

// HasGroup reports whether code names a group of the class's latest breakout.
func HasGroup(class *model.State, code identity.Code) bool {
	return code.Group > 0 && code.Breakout == class.Breakout.ID && code.Group <= len(class.Groups)
}

// GroupRoom is the first state of a group's room. Every node builds the same one.
func GroupRoom(class *model.State, code identity.Code) *model.State {
	group := class.Groups[code.Group-1]
	state := &model.State{
		Identity: model.Identity{Parent: code.Room, Breakout: code.Breakout, Group: code.Group},
		Game:     class.Position, Start: class.Position, Seat: group[0], Roles: map[string]model.Role{},
		Settings: model.Settings{Title: fmt.Sprintf("Group %d", code.Group), Editing: model.EditingInvite, Names: model.NamesFree},
	}
	for _, person := range group {
		state.Roles[person.ID] = model.Role{Name: person.Name, Role: model.Editor}
	}
	return state
}
