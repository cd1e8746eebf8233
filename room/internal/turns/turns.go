// Package turns shares a few places out between rooms, so that a room which wants
// many waits for its own work and holds up no other.
package turns

import (
	"context"
	"slices"
	"sync"
)

// Queue gives each free place to the waiting room that was served longest ago.
// It is safe for concurrent use.
type Queue struct {
	mu            sync.Mutex
	free, perRoom int
	// served counts the places given so far.
	served int
	// rooms hold or want a place, in order of arrival.
	rooms []*room
}

type room struct {
	name     string
	servedAt int
	holding  int
	// waiting has the urgent first. Closing a channel gives it the place.
	waiting []chan struct{}
	urgent  int
}

// New returns a queue for a number of places, of which a room may hold perRoom.
func New(places, perRoom int) *Queue { return &Queue{free: places, perRoom: perRoom} }

// Take waits for a place, which the caller must give back by calling release.
// An urgent call goes ahead of the same room's others.
func (q *Queue) Take(ctx context.Context, name string, urgent bool) (release func(), err error) {
	given := make(chan struct{})
	own := q.join(name, given, urgent)
	release = func() { q.leave(own, given) }
	select {
	case <-given:
		return release, nil
	case <-ctx.Done():
		release()
		return nil, ctx.Err()
	}
}

func (q *Queue) join(name string, given chan struct{}, urgent bool) *room {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.IndexFunc(q.rooms, func(r *room) bool { return r.name == name })
	if i < 0 {
		// A newcomer goes ahead of the room that is being served, and of no other.
		i, q.rooms = len(q.rooms), append(q.rooms, &room{name: name, servedAt: q.served - 1})
	}
	own := q.rooms[i]
	if urgent {
		own.waiting = slices.Insert(own.waiting, own.urgent, given)
		own.urgent++
	} else {
		own.waiting = append(own.waiting, given)
	}
	q.serve()
	return own
}

// leave gives up a place, or the wait for one.
func (q *Queue) leave(own *room, given chan struct{}) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := slices.Index(own.waiting, given); i >= 0 {
		own.remove(i)
	} else {
		own.holding--
		q.free++
	}
	if own.holding == 0 && len(own.waiting) == 0 {
		q.rooms = slices.DeleteFunc(q.rooms, func(r *room) bool { return r == own })
	}
	q.serve()
}

// serve needs q.mu.
func (q *Queue) serve() {
	for q.free > 0 {
		var next *room
		for _, r := range q.rooms {
			if len(r.waiting) > 0 && r.holding < q.perRoom && (next == nil || r.servedAt < next.servedAt) {
				next = r
			}
		}
		if next == nil {
			return
		}
		q.free--
		q.served++
		next.holding, next.servedAt = next.holding+1, q.served
		close(next.waiting[0])
		next.remove(0)
	}
}

func (r *room) remove(i int) {
	r.waiting = slices.Delete(r.waiting, i, i+1)
	if i < r.urgent {
		r.urgent--
	}
}
