package replica

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"gridroom/room/internal/catalog"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/metrics"
	"gridroom/room/internal/model"
	"gridroom/room/internal/overview"
	"gridroom/room/internal/solver"
	"gridroom/room/internal/store"
	"gridroom/room/internal/usage"
	"gridroom/room/protocol"
	"gridroom/room/turns"
)

// linger spares the store a load for each of a burst of reads or reconnections.
const linger = 5 * time.Second

// smallClass is a number of connections that a room never has to give up.
const smallClass = 30

// Env is what a node's replicas share. All of it is safe for concurrent use.
type Env struct {
	// Node is this node's id.
	Node     string
	Store    store.Store
	Clock    *clock.Clock
	Games    catalog.Games
	Solver   *solver.Pool
	Usage    *usage.Meter
	Log      *slog.Logger
	Metrics  *metrics.Metrics
	Failures *failure.Reporter
}

// Create stores a new room with its first state.
func (e *Env) Create(ctx context.Context, code string, state *model.State) error {
	first := e.firstRecord(state)
	err := e.Store.Create(ctx, code, first)
	if err == nil {
		e.Usage.AddRoom(code, len(first.Data))
	}
	return err
}

func (e *Env) firstRecord(state *model.State) store.Record {
	snapshot, _ := model.Revision{State: state, At: e.Clock.Read().Wall}.Snapshot()
	return store.Record{Head: store.Head{ID: identity.NewID()}, Data: snapshot}
}

// Pool is the replicas in a node's memory. It is safe for concurrent use.
type Pool struct {
	env     *Env
	running sync.WaitGroup
	// largeBoards has one place for each class, for a group that is storing or loading all of a large board.
	largeBoards *turns.Queue

	mu       sync.Mutex
	replicas map[identity.Code]*Replica
	closed   bool
}

// NewPool returns an empty pool.
func NewPool(env *Env) *Pool {
	return &Pool{env: env, replicas: map[identity.Code]*Replica{}, largeBoards: turns.New(turns.Limits{PerOwner: 1, Rest: maxBoardRest})}
}

// Held is a replica that stays in memory until it is released.
type Held struct {
	*Replica
}

// Hold returns a room's replica, which may still be loading.
func (p *Pool) Hold(code identity.Code) (Held, *protocol.Error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return Held{}, failure.Restarting
	}
	r := p.replicas[code]
	if r == nil {
		r = newReplica(p, code)
		p.replicas[code] = r
		p.running.Go(r.run)
	}
	r.holders++
	return Held{r}, nil
}

// Release must be called once for each Hold.
func (h Held) Release() {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.holders--
	h.released = time.Now()
}

// Failed reports whether the replica takes no more work, so that only a new Hold can serve the room.
func (h Held) Failed() bool { return h.inbox.isClosed() }

func (p *Pool) openForOverview(code identity.Code) overview.Room {
	if held, refusal := p.Hold(code); refusal == nil {
		return held
	}
	return nil
}

// overShare returns the room that should give up a connection to a smaller one on
// a full server, or nil. It must be far larger, so that two rooms never trade places.
func (p *Pool) overShare(smaller *Replica) (largest *Replica) {
	p.mu.Lock()
	defer p.mu.Unlock()
	most := 2*smaller.feed.Len() + smallClass
	for _, r := range p.replicas {
		if viewers := r.feed.Len(); viewers > most {
			largest, most = r, viewers
		}
	}
	return largest
}

// Closed reports whether Close has been called.
func (p *Pool) Closed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closed
}

// Close takes no more requests, and returns once each replica has answered those it has.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	for _, r := range p.replicas {
		r.inbox.close(failure.Restarting)
	}
	p.mu.Unlock()
	p.running.Wait()
}

// retire forgets a replica that nobody has held for a while.
func (p *Pool) retire(r *Replica) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := r.holders == 0 && time.Since(r.released) >= linger
	if idle {
		delete(p.replicas, r.code)
	}
	return idle
}

// forget makes the next visitor load the room afresh.
func (p *Pool) forget(r *Replica) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.replicas[r.code] == r {
		delete(p.replicas, r.code)
	}
}
