package rules

import (
	"slices"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

func (t *Turn) takeSeat(*wire.Request) *protocol.Error {
	state := t.State
	if state.Class != nil && state.RoleOf(t.By.ID) == model.Spectator {
		return forbid("this board belongs to another group")
	}
	if state.Seated(t.By.ID) {
		return nil
	}
	if state.Seat.ID == "" {
		if next, waiting := t.nextInLine(); !waiting || next.ID == t.By.ID {
			t.seat(t.By)
			return nil
		}
	}
	if state.QueueIndex(t.By.ID) >= 0 {
		return nil
	}
	return t.lineUp()
}

func (t *Turn) leaveSeat(*wire.Request) *protocol.Error {
	switch {
	case t.State.Seated(t.By.ID):
		t.vacate()
	case t.State.QueueIndex(t.By.ID) >= 0:
		t.change().Dequeue = []string{t.By.ID}
		t.tell(model.Event{Type: "unqueued"})
	}
	return nil
}

func (t *Turn) giveSeat(request *wire.Request) *protocol.Error {
	person, refusal := t.find(request.Member)
	if refusal != nil || t.State.Seated(person.ID) {
		return refusal
	}
	if _, connected := t.Facts.Roster.Find(person.ID); connected && person.ID != t.By.ID {
		if _, present := t.present(person.ID); !present {
			return refuse("only a projector of theirs is here, and that cannot play")
		}
	}
	t.seat(person)
	return nil
}

// seatGrace is how long the seat waits for a holder who is away.
const seatGrace = 30 * time.Second

func seatDue(state *model.State, roster Roster, _ clock.Moment) time.Time {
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

// passSeat gives a seat that is empty, or whose holder is away, to the first in
// the queue who is present. It decides nothing if the holder has come back.
func (t *Turn) passSeat() {
	if holder := t.State.Seat.ID; holder != "" {
		if _, present := t.present(holder); present {
			return
		}
	}
	if next, waiting := t.nextInLine(); waiting {
		t.seat(next)
	}
}

func (t *Turn) vacate() {
	t.change().Seat = &model.Person{}
	t.tell(model.Event{Type: "unseated", Member: t.State.Seat})
	if next, waiting := t.nextInLine(); waiting {
		t.seat(next)
	}
}

func (t *Turn) seat(person model.Person) {
	change := t.change()
	change.Seat = &person
	if t.State.QueueIndex(person.ID) >= 0 {
		change.Dequeue = append(change.Dequeue, person.ID)
	}
	t.tell(model.Event{Type: "seated", Member: person})
}

func (t *Turn) nextInLine() (model.Person, bool) {
	for _, person := range t.State.Queue {
		if _, present := t.present(person.ID); present && !t.expels(person.ID) {
			return person, true
		}
	}
	return model.Person{}, false
}
