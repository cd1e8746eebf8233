package simkit

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"gridroom/room"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/door"
	"gridroom/room/internal/store"
)

// Trouble is a way for a link to go wrong.
type Trouble int

// While a link has one of the first three, each call has even odds of it.
const (
	// LosesCalls fails a call that never reached the store.
	LosesCalls Trouble = iota
	// LosesReplies fails a call that did.
	LosesReplies
	// WritesLate fails a write, which reaches the store up to LateBy afterwards.
	WritesLate
	// Stalls holds calls and replies until it is healed or their time is up.
	Stalls
	// RefusesWrites still answers reads.
	RefusesWrites
	// WithholdsTurns tells a writer, two times in three, that another goes first.
	WithholdsTurns
	// DropsNotices loses the hints that a room has changed.
	DropsNotices
	// GarblesNotices delivers each hint twice, up to LateBy late and in any order.
	GarblesNotices
	troubles
)

const (
	// LateBy is the longest that a write or a notice can be on its way.
	LateBy = 3 * time.Second
	// maxLatency is for each way, and wide enough for nodes to race.
	maxLatency = 20 * time.Millisecond
)

var errLink = errors.New("the link to the store failed")

// Link is one node's way to the store, and that node's clock. It is safe for concurrent use.
type Link struct {
	// Rooms is for room.NewNode.
	Rooms *room.Store
	clock *clock.Clock
	to    *Store

	mu     sync.Mutex
	random *rand.Rand
	// has counts the faults that are causing each trouble.
	has [troubles]int
	// changed is closed and replaced when a trouble is healed.
	changed chan struct{}
	severed bool
}

// Link returns a sound link.
func (s *Store) Link(seed uint64) *Link {
	l := &Link{to: s, random: rand.New(rand.NewPCG(seed, 0)), changed: make(chan struct{})}
	rooms, clock := door.NewStore(calls{link: l})
	l.Rooms, l.clock = rooms.(*room.Store), clock
	return l
}

// JumpClock moves the wall clock of the link's node.
func (l *Link) JumpClock(by time.Duration) { l.clock.Jump(by) }

// Inflict gives the link a trouble until it is healed.
func (l *Link) Inflict(trouble Trouble) (heal func()) {
	l.change(func() { l.has[trouble]++ })
	return func() { l.change(func() { l.has[trouble]-- }) }
}

// Sever is the death of the link's node: what it has sent may arrive, and nothing else will.
func (l *Link) Sever() { l.change(func() { l.severed = true }) }

func (l *Link) change(edit func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	edit()
	close(l.changed)
	l.changed = make(chan struct{})
}

// strikes reports whether a trouble, if the link has it, hits this time.
func (l *Link) strikes(trouble Trouble, odds float64) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.has[trouble] > 0 && l.random.Float64() < odds
}

func (l *Link) upTo(longest time.Duration) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Duration(l.random.Int64N(int64(longest)))
}

// leave waits until the link can carry a call or a reply.
func (l *Link) leave(ctx context.Context) error {
	for {
		l.mu.Lock()
		severed, stalled, changed := l.severed, l.has[Stalls] > 0, l.changed
		l.mu.Unlock()
		if severed {
			return errLink
		} else if !stalled {
			return ctx.Err()
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// carry takes a call to the store, and its reply back.
func carry[T any](ctx context.Context, l *Link, writes bool, call func(context.Context, store.Store) (T, error)) (none T, _ error) {
	if err := l.leave(ctx); err != nil {
		return none, err
	}
	master := l.to.current()
	time.Sleep(l.upTo(maxLatency))
	switch {
	case l.strikes(LosesCalls, 0.5), writes && l.strikes(RefusesWrites, 1):
		return none, errLink
	case writes && l.strikes(WritesLate, 0.5):
		time.AfterFunc(l.upTo(LateBy), func() { _, _ = call(context.Background(), master) })
		return none, errLink
	}
	reply, answer := call(context.WithoutCancel(ctx), master)
	time.Sleep(l.upTo(maxLatency))
	if err := l.leave(ctx); err != nil {
		return none, err
	}
	if l.strikes(LosesReplies, 0.5) {
		return none, errLink
	}
	return reply, answer
}
