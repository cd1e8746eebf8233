package rules

import (
	"slices"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

const (
	// queueGrace is how long a place in the queue waits for someone who is away.
	queueGrace = 2 * time.Minute
	// sparePlaces is how far the queue may outnumber those present before the absent
	// give way. Without it, coming, lining up and going would fill the queue for good.
	sparePlaces = 100
)

// lineUp puts the asker at the end of the queue.
func (t *Turn) lineUp() *protocol.Error {
	queue := t.State.Queue
	var absent []string
	if len(queue) >= min(MaxMembers, t.Facts.Roster.Count()+sparePlaces) {
		// The latest go first, so that a flood costs nobody a place they had before it.
		for _, person := range slices.Backward(queue) {
			if _, present := t.present(person.ID); !present && len(absent) < sparePlaces/2 {
				absent = append(absent, person.ID)
			}
		}
	}
	if len(queue)-len(absent) >= MaxMembers {
		return protocol.Errorf(protocol.Full, "the queue is full")
	}
	change := t.change()
	change.Dequeue, change.Enqueue = absent, []model.Person{t.By}
	t.tell(model.Event{Type: "queued"})
	return nil
}

func (t *Turn) clearQueue(*wire.Request) *protocol.Error {
	if len(t.State.Queue) > 0 {
		t.dequeue(func(string) bool { return true })
		t.tell(model.Event{Type: "queue_cleared"})
	}
	return nil
}

// dequeue takes members out of the queue, and reports whether there were any.
func (t *Turn) dequeue(leaves func(member string) bool) (some bool) {
	for _, person := range t.State.Queue {
		if leaves(person.ID) {
			t.change().Dequeue, some = append(t.change().Dequeue, person.ID), true
		}
	}
	return some
}

func queueDue(state *model.State, roster Roster, _ clock.Moment) time.Time {
	if since, away := roster.LongestAway(state.Queue); away {
		return since.Add(queueGrace)
	}
	return time.Time{}
}

// dropAbsent takes those who have been away too long out of the queue. So that a
// class which left together makes one change, those who are nearly due go too.
func (t *Turn) dropAbsent() {
	if t.dequeue(func(member string) bool {
		_, present := t.present(member)
		since, _ := t.Facts.Roster.AwaySince(member)
		return !present && t.Now.Reached(since.Add(queueGrace-10*time.Second))
	}) {
		t.tell(model.Event{Type: "queue_trimmed"})
	}
}
