// Package breakouts has the rules for sending a class off in groups, each to a room of its own.
package breakouts

import (
	"cmp"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var errNoBreakout = draft.Refuse("the class is not in breakouts")

// Open sends everyone but the hosts off with a copy of the position.
func Open(d *draft.Draft, request *wire.Request) *protocol.Error {
	switch refusal := checkSize(request.Size); {
	case refusal != nil:
		return refusal
	case d.State.Breakout.Open:
		return draft.Refuse("the class is already in breakouts: call it back first")
	case !d.Playing():
		return draft.Refuse("the game is over: restart or rewind it first")
	}
	students := Students(d)
	if len(students) == 0 {
		return draft.Refuse("nobody but hosts is here to send off")
	}
	return SendOff(d, students, request.Size, d.State.Game)
}

func checkSize(size int) *protocol.Error {
	if size < 1 || size > draft.MaxPerRole {
		return draft.Invalid(`"size" must be from 1 to %d`, draft.MaxPerRole)
	}
	return nil
}

// Students are those who are here to be sent off.
func Students(d *draft.Draft) []model.Person {
	return slices.DeleteFunc(d.Everyone(), func(person model.Person) bool { return !d.State.IsStudent(person.ID) })
}

// SendOff deals students into groups of a size, which all start from a position.
func SendOff(d *draft.Draft, students []model.Person, size int, position engine.State) *protocol.Error {
	if refusal := checkSize(size); refusal != nil {
		return refusal
	}
	groups := slices.Collect(slices.Chunk(students, size))
	if refusal := checkCost(d, position, len(students), len(groups)); refusal != nil {
		return refusal
	}
	// A repair keeps the rooms of a challenge whose changes it has dropped, so their numbers may be ahead of the log's.
	id := d.Seq
	for used := range d.State.GroupCounts {
		id = max(id, used+1)
	}
	change := d.Change()
	change.AddGroups = groups
	change.Breakout = &model.Breakout{ID: id, Size: size, Open: true}
	change.BreakoutStart = model.DiffBoard(d.State.BreakoutStart, position)
	if d.State.Poll != nil {
		change.Poll = &model.Poll{}
	}
	d.Tell(model.Event{Type: "breakout_opened"})
	return nil
}

// Join gives a latecomer a board of their own.
func Join(d *draft.Draft, _ *wire.Request) *protocol.Error {
	switch {
	case !d.State.Breakout.Open:
		return errNoBreakout
	case d.State.GroupOf[d.By.ID] != 0:
		return nil
	}
	if refusal := cmp.Or(checkLatecomer(d), CheckSpaceForOne(d)); refusal != nil {
		return refusal
	}
	d.Change().AddGroups = [][]model.Person{{d.By}}
	d.Tell(model.Event{Type: "breakout_joined"})
	return nil
}

// Close calls the class back.
func Close(d *draft.Draft, _ *wire.Request) *protocol.Error {
	breakout := d.State.Breakout
	if !breakout.Open {
		return errNoBreakout
	}
	d.Change().Breakout = &model.Breakout{ID: breakout.ID, Size: breakout.Size}
	d.Tell(model.Event{Type: "breakout_closed"})
	return nil
}

// Spotlight chooses the group that projectors show, or none.
func Spotlight(d *draft.Draft, request *wire.Request) *protocol.Error {
	breakout := d.State.Breakout
	if !breakout.Open {
		return errNoBreakout
	}
	breakout.Spotlight = ""
	if request.Code != "" {
		code, ok := identity.ParseCode(request.Code)
		if !ok || code.Room != d.Code || !HasGroup(d.State, code) {
			return protocol.Errorf(protocol.NotFound, "no group of this breakout has that code")
		}
		breakout.Spotlight = code.String()
	}
	if breakout != d.State.Breakout {
		d.Change().Breakout = &breakout
		d.Tell(model.Event{Type: "spotlight"})
	}
	return nil
}
