package rules

import (
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

func (t *Turn) takeSeat(*wire.Request) *wire.Error {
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
	if len(state.Queue) >= MaxMembers {
		return wire.Errorf(wire.Full, "the queue is full")
	}
	t.change().Enqueue = []model.Person{t.By}
	t.tell(model.Event{Type: "queued"})
	return nil
}

func (t *Turn) leaveSeat(*wire.Request) *wire.Error {
	switch {
	case t.State.Seated(t.By.ID):
		t.vacate()
	case t.State.QueueIndex(t.By.ID) >= 0:
		t.change().Dequeue = []string{t.By.ID}
		t.tell(model.Event{Type: "unqueued"})
	}
	return nil
}

func (t *Turn) giveSeat(request *wire.Request) *wire.Error {
	person, refusal := t.find(request.Member)
	if refusal == nil && !t.State.Seated(person.ID) {
		t.seat(person)
	}
	return refusal
}

// PassSeat gives a seat that is empty, or whose holder is away, to the first in
// the queue who is present. It decides nothing if the holder has come back.
func (t *Turn) PassSeat() {
	if holder := t.State.Seat.ID; holder != "" {
		if _, present := t.World.Present(holder); present {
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
		if _, present := t.World.Present(person.ID); present {
			return person, true
		}
	}
	return model.Person{}, false
}
