package people

import (
	"maps"
	"slices"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// TakeSeat seats the asker, or else lines them up.
func TakeSeat(d *draft.Draft, _ *wire.Request) *protocol.Error {
	state := d.State
	if state.Class != nil && state.RoleOf(d.By.ID) == model.Spectator {
		return draft.Forbid("this board belongs to another group")
	}
	if state.Seated(d.By.ID) {
		return nil
	}
	if state.Seat.ID == "" {
		if next, waiting := nextInLine(d); !waiting || next.ID == d.By.ID {
			seat(d, d.By)
			return nil
		}
	}
	if state.QueueIndex(d.By.ID) >= 0 {
		return nil
	}
	return lineUp(d)
}

// LeaveSeat takes the asker out of the seat or the queue.
func LeaveSeat(d *draft.Draft, _ *wire.Request) *protocol.Error {
	switch {
	case d.State.Seated(d.By.ID):
		vacate(d)
	case d.State.QueueIndex(d.By.ID) >= 0:
		d.Change().Dequeue = []string{d.By.ID}
		d.Tell(model.Event{Type: "unqueued"})
	}
	return nil
}

// GiveSeat seats a member of the host's choice.
func GiveSeat(d *draft.Draft, request *wire.Request) *protocol.Error {
	person, refusal := Find(d, request.Member)
	if refusal != nil || d.State.Seated(person.ID) {
		return refusal
	}
	if _, connected := d.Facts.Roster.Find(person.ID); connected && person.ID != d.By.ID {
		if _, present := d.Present(person.ID); !present {
			return draft.Refuse("only a projector of theirs is here, and that cannot play")
		}
	}
	seat(d, person)
	return nil
}

// seatGrace is how long the seat waits for a holder who is away.
const seatGrace = 30 * time.Second

// SeatDue is when the seat passes on by itself, or zero.
func SeatDue(state *model.State, roster draft.Roster, _ clock.Moment) time.Time {
	if len(state.Queue) == 0 {
		return time.Time{}
	}
	due, away := roster.AwaySince(state.Seat.ID)
	if !away || !slices.ContainsFunc(state.Queue, func(person model.Person) bool {
		_, absent := roster.AwaySince(person.ID)
		return !absent
	}) {
		return time.Time{}
	}
	if state.Seat.ID != "" {
		due = due.Add(seatGrace)
	}
	return due
}

// PassSeat gives a seat that is empty, or whose holder is away, to the first in
// the queue who is present. It decides nothing if the holder has come back.
func PassSeat(d *draft.Draft) {
	if holder := d.State.Seat.ID; holder != "" {
		if _, present := d.Present(holder); present {
			return
		}
	}
	if next, waiting := nextInLine(d); waiting {
		seat(d, next)
	}
}

func vacate(d *draft.Draft) {
	d.Change().Seat = &model.Person{}
	d.Tell(model.Event{Type: "unseated", Member: d.State.Seat})
	if next, waiting := nextInLine(d); waiting {
		seat(d, next)
	}
}

func seat(d *draft.Draft, person model.Person) {
	change := d.Change()
	change.Seat = &person
	change.Poll = d.State.StalePoll()
	if d.State.QueueIndex(person.ID) >= 0 {
		change.Dequeue = append(change.Dequeue, person.ID)
	}
	d.Tell(model.Event{Type: "seated", Member: person})
}

func nextInLine(d *draft.Draft) (model.Person, bool) {
	for _, person := range d.State.Queue {
		if _, present := d.Present(person.ID); present && !expels(d, person.ID) {
			return person, true
		}
	}
	return model.Person{}, false
}

// visitGrace lets a host who is visiting a group reload their page, and keep its seat.
const visitGrace = 3 * time.Second

// VisitDue is when a group gets its seat back from a host who has left its room, or zero.
func VisitDue(state *model.State, roster draft.Roster, _ clock.Moment) time.Time {
	if kind := state.Kind(); kind != model.GroupRoom && kind != model.ChallengeRoom || state.RoleOf(state.Seat.ID) != model.Host {
		return time.Time{}
	}
	if since, away := roster.AwaySince(state.Seat.ID); away {
		return since.Add(visitGrace)
	}
	return time.Time{}
}

// EndVisit gives that seat to the first in line, or else to one of the group, and by choice to one who is present.
func EndVisit(d *draft.Draft) {
	if _, present := d.Present(d.State.Seat.ID); present {
		return
	}
	next, found := nextInLine(d)
	for _, member := range slices.Sorted(maps.Keys(d.State.Roles)) {
		if !found && d.State.RoleOf(member) == model.Editor {
			next, _ = d.State.Find(member)
			_, found = d.Present(member)
		}
	}
	if next.ID == "" {
		vacate(d)
	} else {
		seat(d, next)
	}
}
