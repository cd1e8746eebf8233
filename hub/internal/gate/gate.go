// Package gate shares out expensive work, so that a caller who asks for a lot
// of it waits for their own work and holds up nobody else's.
package gate

import (
	"context"
	"errors"
	"sync"
	"time"
)

// maxQueued is how many calls one caller may have waiting. A lecture hall
// without tokens is one caller.
const maxQueued = 2048

// ErrCrowded means that the caller has too many calls waiting.
var ErrCrowded = errors.New("too many calls are waiting")

// Gate lets a few calls run at a time, taking callers in turn. After a call, its
// caller's place rests for as long as the call took.
type Gate struct {
	places    chan struct{}
	perCaller int

	mu    sync.Mutex
	lanes map[string]*lane
}

type lane struct {
	places chan struct{}
	// calls counts those waiting, running or resting. The gate's lock guards it.
	calls int
}

// New returns a gate with total places, of which a caller may hold perCaller.
func New(total, perCaller int) *Gate {
	return &Gate{places: make(chan struct{}, total), perCaller: perCaller, lanes: map[string]*lane{}}
}

// Do runs work when its turn comes, unless ctx ends first.
func (g *Gate) Do(ctx context.Context, caller string, work func()) error {
	own := g.enter(caller)
	if own == nil {
		return ErrCrowded
	}
	if err := take(ctx, own.places); err != nil {
		g.leave(caller)
		return err
	}
	var rest time.Duration
	defer func() {
		time.AfterFunc(rest, func() {
			<-own.places
			g.leave(caller)
		})
	}()
	if err := take(ctx, g.places); err != nil {
		return err
	}
	defer func() { <-g.places }()
	began := time.Now()
	work()
	// A call that took longer was waiting for something, not working.
	rest = min(time.Since(began), time.Second)
	return nil
}

func take(ctx context.Context, places chan struct{}) error {
	select {
	case places <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g *Gate) enter(caller string) *lane {
	g.mu.Lock()
	defer g.mu.Unlock()
	own := g.lanes[caller]
	if own == nil {
		own = &lane{places: make(chan struct{}, g.perCaller)}
		g.lanes[caller] = own
	}
	if own.calls >= maxQueued {
		return nil
	}
	own.calls++
	return own
}

func (g *Gate) leave(caller string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	own := g.lanes[caller]
	if own.calls--; own.calls == 0 {
		delete(g.lanes, caller)
	}
}
