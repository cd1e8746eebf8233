package people

import (
	"slices"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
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
func lineUp(d *draft.Draft) *protocol.Error {
	queue := d.State.Queue
	var absent []string
	if len(queue) >= min(draft.MaxMembers, d.Facts.Roster.Count()+sparePlaces) {
		// The latest go first, so that a flood costs nobody a place they had before it.
		for _, person := range slices.Backward(queue) {
			if _, present := d.Present(person.ID); !present && len(absent) < sparePlaces/2 {
				absent = append(absent, person.ID)
			}
		}
	}
	if len(queue)-len(absent) >= draft.MaxMembers {
		return protocol.Errorf(protocol.Full, "the queue is full")
	}
	change := d.Change()
	change.Dequeue, change.Enqueue = absent, []model.Person{d.By}
	d.Tell(model.Event{Type: "queued"})
	return nil
}

// ClearQueue empties the queue.
func ClearQueue(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if len(d.State.Queue) > 0 {
		dequeue(d, func(string) bool { return true })
		d.Tell(model.Event{Type: "queue_cleared"})
	}
	return nil
}

// dequeue takes members out of the queue, and reports whether there were any.
func dequeue(d *draft.Draft, leaves func(member string) bool) (some bool) {
	for _, person := range d.State.Queue {
		if leaves(person.ID) {
			d.Change().Dequeue = append(d.Change().Dequeue, person.ID)
			some = true
		}
	}
	return some
}

// QueueDue is when someone who is away loses their place in the queue, or zero.
func QueueDue(state *model.State, roster draft.Roster, _ clock.Moment) time.Time {
	if since, away := roster.LongestAway(state.Queue); away {
		return since.Add(queueGrace)
	}
	return time.Time{}
}

// DropAbsent takes those who have been away too long out of the queue. So that a
// class which left together makes one change, those who are nearly due go too.
func DropAbsent(d *draft.Draft) {
	longAway := func(member string) bool {
		_, present := d.Present(member)
		since, _ := d.Facts.Roster.AwaySince(member)
		return !present && d.Now.Reached(since.Add(queueGrace-10*time.Second))
	}
	if dequeue(d, longAway) {
		d.Tell(model.Event{Type: "queue_trimmed"})
	}
}
