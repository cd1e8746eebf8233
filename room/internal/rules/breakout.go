package rules

import (
	"fmt"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var errNoBreakout = refuse("the class is not in breakouts")

func (t *Turn) openBreakout(request *wire.Request) *protocol.Error {
	switch refusal := checkGroupSize(request.Size); {
	case t.State.SetsHomework():
		return t.reopenHomework()
	case refusal != nil:
		return refusal
	case t.State.Breakout.Open:
		return refuse("the class is already in breakouts: call it back first")
	case !t.playing():
		return refuse("the game is over: restart or rewind it first")
	case t.challengeIsOnShow():
		return t.startChallenge(request.Size)
	}
	students := t.students()
	if len(students) == 0 {
		return refuse("nobody but hosts is here to send off")
	}
	return t.sendOff(students, request.Size, t.State.Game)
}

func checkGroupSize(size int) *protocol.Error {
	if size < 1 || size > MaxPerRole {
		return invalid(`"size" must be from 1 to %d`, MaxPerRole)
	}
	return nil
}

func (t *Turn) students() []model.Person {
	return slices.DeleteFunc(t.class(), func(person model.Person) bool {
		return t.State.RoleOf(person.ID) == model.Host || t.State.Removed[person.ID]
	})
}

func (t *Turn) sendOff(students []model.Person, size int, position engine.State) *protocol.Error {
	groups := slices.Collect(slices.Chunk(students, size))
	if refusal := t.checkRound(position, len(students), len(groups)); refusal != nil {
		return refusal
	}
	change := t.change()
	change.AddGroups = groups
	change.Breakout = &model.Breakout{ID: t.Seq, Size: size, Open: true}
	change.BreakoutStart = model.DiffBoard(t.State.BreakoutStart, position)
	if t.State.Poll != nil {
		change.Poll = &model.Poll{}
	}
	t.tell(model.Event{Type: "breakout_opened"})
	return nil
}

// joinBreakout gives a latecomer a board of their own.
func (t *Turn) joinBreakout(*wire.Request) *protocol.Error {
	switch {
	case t.State.SetsHomework():
		return t.beginHomework()
	case !t.State.Breakout.Open:
		return errNoBreakout
	case t.State.GroupOf[t.By.ID] != 0:
		return nil
	}
	if refusal := t.checkLatecomer(); refusal != nil {
		return refusal
	}
	if refusal := t.addGroup(); refusal != nil {
		return refusal
	}
	t.tell(model.Event{Type: "breakout_joined"})
	return nil
}

func (t *Turn) closeBreakout(*wire.Request) *protocol.Error {
	breakout := t.State.Breakout
	if !breakout.Open {
		return errNoBreakout
	}
	breakout.Open, breakout.Spotlight = false, ""
	t.change().Breakout = &breakout
	t.endChallenge()
	t.tell(model.Event{Type: "breakout_closed"})
	return nil
}

func (t *Turn) spotlight(request *wire.Request) *protocol.Error {
	breakout := t.State.Breakout
	if !breakout.Open {
		return errNoBreakout
	}
	breakout.Spotlight = ""
	if request.Code != "" {
		code, ok := identity.ParseCode(request.Code)
		if !ok || code.Room != t.Code || !HasGroup(t.State, code) {
			return protocol.Errorf(protocol.NotFound, "no group of this breakout has that code")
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

// IsStray reports whether a group's room was made for other people than its class
// now has in that group, which a failover that set the class back can lead to.
func IsStray(room, class *model.State, code identity.Code) bool {
	if !HasGroup(class, code) {
		return false
	}
	members := class.Groups[code.Group-1]
	return len(room.Roles) != len(members) || slices.ContainsFunc(members, func(person model.Person) bool {
		_, listed := room.Roles[person.ID]
		return !listed
	})
}

// GroupRoom is the first state of a group's room. Every node builds the same one.
func GroupRoom(class *model.State, code identity.Code) *model.State {
	group := class.Groups[code.Group-1]
	state := &model.State{
		Identity: model.Identity{Parent: code.Room, Breakout: code.Breakout, Group: code.Group},
		Game:     class.BreakoutStart, Start: class.BreakoutStart, Seat: group[0], Roles: map[string]model.Role{},
		Settings: model.Settings{Title: fmt.Sprintf("Group %d", code.Group), Editing: model.EditingInvite, Names: model.NamesFree},
	}
	if state.Study = groupStudy(class); class.SetsHomework() {
		state.Settings.Title = class.Settings.Title
	}
	for _, person := range group {
		state.Roles[person.ID] = model.Role{Name: person.Name, Role: model.Editor}
	}
	return state
}
