// Package turns shares a few places for costly work out between owners, such as
// rooms or callers. An owner who wants many waits for their own work, and holds up
// nobody else's.
package turns

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// ErrCrowded means that the owner already has Limits.Waiting calls waiting.
var ErrCrowded = errors.New("too many calls are waiting")

// Limits describe a Queue. Any that is 0 does not apply.
type Limits struct {
	// Places is how many places there are, and PerOwner how many one owner may hold.
	Places, PerOwner int
	// Waiting is how many calls one owner may have waiting.
	Waiting int
	// Rest leaves others half of the time, however much one owner asks for. A place
	// that is given back is free for others at once, but counts against its owner for
	// as long again as they held it, up to Rest.
	Rest time.Duration
}

// Queue gives places to the waiting owners in rotation, one place at a time.
// It is safe for concurrent use.
type Queue struct {
	limits Limits

	mu    sync.Mutex
	taken int
	// owners are those who hold, rest from or want a place.
	owners map[string]*owner
	// line has, once each, the owners who lack only a free place. One whose calls
	// have all given up stays in it until they reach the front.
	line []*owner
}

// owner is guarded by the queue's lock.
type owner struct {
	name string
	// holding includes the places that are resting.
	holding int
	inLine  bool
	// waiting has a channel for each call, and closing it gives the call a place.
	// The first of them, as many as urgent says, are the urgent calls.
	waiting []chan struct{}
	urgent  int
}

// New returns a queue with every place free.
func New(limits Limits) *Queue {
	return &Queue{limits: limits, owners: map[string]*owner{}}
}

// Take waits for a place, which the caller must give back by calling release once.
// An urgent call goes ahead of the same owner's others.
func (q *Queue) Take(ctx context.Context, name string, urgent bool) (release func(), err error) {
	given := make(chan struct{})
	own, err := q.join(name, given, urgent)
	if err != nil {
		return nil, err
	}
	select {
	case <-given:
		began := time.Now()
		return func() { q.leave(own, given, min(time.Since(began), q.limits.Rest)) }, nil
	case <-ctx.Done():
		q.leave(own, given, 0)
		return nil, ctx.Err()
	}
}

func (q *Queue) join(name string, given chan struct{}, urgent bool) (*owner, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := q.owners[name]
	if own == nil {
		own = &owner{name: name}
		q.owners[name] = own
	}
	switch {
	case !below(len(own.waiting), q.limits.Waiting):
		return nil, ErrCrowded
	case urgent:
		own.waiting = slices.Insert(own.waiting, own.urgent, given)
		own.urgent++
	default:
		own.waiting = append(own.waiting, given)
	}
	q.settle(own)
	return own, nil
}

// leave gives up a place, or the wait for one.
func (q *Queue) leave(own *owner, given chan struct{}, rest time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch i := slices.Index(own.waiting, given); {
	case i >= 0:
		own.remove(i)
	case rest > 0:
		q.taken--
		time.AfterFunc(rest, func() { q.endRest(own) })
	default:
		q.taken--
		own.holding--
	}
	q.settle(own)
}

func (q *Queue) endRest(own *owner) {
	q.mu.Lock()
	defer q.mu.Unlock()
	own.holding--
	q.settle(own)
}

// settle follows every change to an owner, and gives out the free places. It needs q.mu.
func (q *Queue) settle(changed *owner) {
	if changed.holding == 0 && len(changed.waiting) == 0 {
		delete(q.owners, changed.name)
	}
	q.lineUp(changed)
	for len(q.line) > 0 && below(q.taken, q.limits.Places) {
		next := q.line[0]
		q.line = q.line[1:]
		next.inLine = false
		if len(next.waiting) > 0 {
			q.taken++
			next.holding++
			close(next.waiting[0])
			next.remove(0)
			q.lineUp(next)
		}
	}
}

// lineUp puts an owner at the back of the line if they want a place and may have one.
func (q *Queue) lineUp(own *owner) {
	if !own.inLine && len(own.waiting) > 0 && below(own.holding, q.limits.PerOwner) {
		own.inLine = true
		q.line = append(q.line, own)
	}
}

func (o *owner) remove(i int) {
	o.waiting = slices.Delete(o.waiting, i, i+1)
	if i < o.urgent {
		o.urgent--
	}
}

func below(count, limit int) bool { return limit == 0 || count < limit }
