// Package reads shares out the work of reading rooms' histories. Equal reads are
// done once, and each room has one read running at a time, so a class that asks
// for a lot waits for its own work and holds up no other.
package reads

import (
	"context"
	"runtime"
	"sync"
	"time"

	"gridroom/room/protocol"
	"gridroom/room/turns"
)

const (
	// workLimit bounds a read once its turn has come, and waitLimit the wait for that.
	workLimit = 9 * time.Second
	waitLimit = 20 * time.Second
	// A class does not ask all at one instant, so results are kept for a moment.
	resultLife = 5 * time.Second
	keptBytes  = 32 << 20
)

var errCrowded = protocol.Errorf(protocol.RateLimited, "too many different reads of this room are waiting: try again in a moment")

// Work is one read. Its result is shared, which is why it is a string.
type Work func(context.Context) (string, *protocol.Error)

// Pool is a node's reads. It is safe for concurrent use.
type Pool struct {
	turns *turns.Queue

	mu    sync.Mutex
	reads map[any]*read
	// kept is the size of the finished ones.
	kept int
}

type read struct {
	// wanted counts the callers who are waiting. The pool's lock guards it.
	wanted int
	cancel context.CancelFunc

	// The rest is set before done is closed.
	done    chan struct{}
	result  string
	refusal *protocol.Error
}

// NewPool returns an idle pool.
func NewPool() *Pool {
	return &Pool{turns: turns.New(turns.Limits{Places: runtime.GOMAXPROCS(0) + 2, PerOwner: 1}), reads: map[any]*read{}}
}

// Do returns the result of work, or of another's that had an equal key. The key
// must hold all that the result depends on, the caller's rights included.
func (p *Pool) Do(ctx context.Context, room string, key any, work Work) (string, *protocol.Error) {
	p.mu.Lock()
	shared := p.reads[key]
	if shared == nil {
		shared = &read{done: make(chan struct{})}
		var running context.Context
		running, shared.cancel = context.WithCancel(context.Background())
		p.reads[key] = shared
		go p.run(running, room, key, shared, work)
	}
	shared.wanted++
	p.mu.Unlock()

	select {
	case <-shared.done:
		return shared.result, shared.refusal
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	shared.wanted--
	if shared.wanted == 0 {
		shared.cancel()
		p.forget(key, shared)
	}
	return "", errCrowded
}

func (p *Pool) run(ctx context.Context, room string, key any, shared *read, work Work) {
	defer shared.cancel()
	waiting, stopWaiting := context.WithTimeout(ctx, waitLimit)
	defer stopWaiting()
	if release, err := p.turns.Take(waiting, room, false); err != nil {
		shared.refusal = errCrowded
	} else {
		working, stop := context.WithTimeout(ctx, workLimit)
		shared.result, shared.refusal = work(working)
		stop()
		release()
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	defer close(shared.done)
	size := len(shared.result)
	if shared.refusal != nil && shared.refusal.Code != protocol.Refused || p.kept+size > keptBytes {
		p.forget(key, shared)
		return
	}
	p.kept += size
	time.AfterFunc(resultLife, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.kept -= size
		p.forget(key, shared)
	})
}

// forget needs p.mu.
func (p *Pool) forget(key any, shared *read) {
	if p.reads[key] == shared {
		delete(p.reads, key)
	}
}
