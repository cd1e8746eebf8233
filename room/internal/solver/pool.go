// Package solver runs searches off the rooms' goroutines. Equal searches share
// one run, rooms take turns, and a short search never waits for a long one.
package solver

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/protocol"
	"gridroom/room/turns"
)

// Most searches take a millisecond, and a few take seconds. Each is first tried
// in the quick lane, and starts again in the slow one if its time there runs out.
var laneLimits = [...]time.Duration{25 * time.Millisecond, 2 * time.Second}

// The latest results are kept for others who reach the same position. They
// lapse, since a search that gave up on a busy machine might finish later.
const (
	keptResults = 1024
	resultLife  = time.Minute
)

// Pool is a node's searches. It is safe for concurrent use.
type Pool struct {
	failures *failure.Reporter
	lanes    [len(laneLimits)]*turns.Queue
	programs *turns.Queue
	// open ends when the pool closes, and running counts its goroutines.
	open    context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu   sync.Mutex
	jobs map[string]*job
	// finished is oldest first.
	finished []*job
}

// job is one search, for all who want it.
type job struct {
	key   string
	tries [len(laneLimits)]try
	// Guarded by the pool's lock.
	tickets    int
	finishedAt time.Time

	// The rest is set before done.
	done   atomic.Bool
	result any
	took   time.Duration
}

// try is a job's run in one lane, made by whichever of its tickets gets a turn first.
type try struct {
	claimed atomic.Bool
	ended   chan struct{}
	// unclaimed ends when the run begins, so that the other tickets stop queueing.
	unclaimed context.Context
	begin     context.CancelFunc
}

// NewPool returns a pool in which long searches leave half of the cores to the rooms.
func NewPool(failures *failure.Reporter) *Pool {
	p := &Pool{failures: failures, programs: turns.New(programLimits), jobs: map[string]*job{}}
	places := max(1, runtime.GOMAXPROCS(0)/2)
	for i := range p.lanes {
		p.lanes[i] = turns.New(turns.Limits{Places: places, PerOwner: (places + 1) / 2})
	}
	p.open, p.stop = context.WithCancel(context.Background())
	return p
}

// Close ends the searches and waits for them. No Start may follow it.
func (p *Pool) Close() {
	p.stop()
	p.running.Wait()
}

// Ticket is one caller's claim to a search's result.
type Ticket struct {
	job *job
	// Cancel gives the claim up.
	Cancel func()
}

// Done reports whether the search has ended.
func (t *Ticket) Done() bool { return t.job.done.Load() }

// Result is what a search that is done returned, or nil if it panicked.
func (t *Ticket) Result() any { return t.job.result }

// Start asks for a search in a room's turn. An urgent one, which someone is waiting
// for, goes ahead of that room's others. Unless the ticket is done at once or
// cancelled, wake is called when it is, and must not block.
func (p *Pool) Start(room string, search draft.Search, urgent bool, wake func()) *Ticket {
	if search.Program {
		return p.runProgram(room, search, wake)
	}
	if search.Long {
		search.Key += " long" // A job must not run in both lanes at once.
	}
	wanted, finished := p.join(search.Key)
	if finished {
		return &Ticket{wanted, func() {}}
	}
	ctx, cancel := context.WithCancel(p.open)
	p.running.Go(func() {
		defer cancel()
		defer p.leave(wanted)
		for lane := range p.lanes {
			if search.Long && lane < len(p.lanes)-1 {
				continue
			}
			if p.queue(ctx, wanted, lane, room, urgent, search) {
				wake()
				return
			}
		}
	})
	return &Ticket{wanted, cancel}
}

// queue waits until the job has been tried in a lane, by this ticket or another,
// and reports whether it is done.
func (p *Pool) queue(ctx context.Context, wanted *job, lane int, room string, urgent bool, search draft.Search) bool {
	attempt := &wanted.tries[lane]
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	defer context.AfterFunc(attempt.unclaimed, stopWaiting)()
	if release, err := p.lanes[lane].Take(waiting, room, urgent); err == nil {
		if waiting.Err() == nil && attempt.claimed.CompareAndSwap(false, true) {
			attempt.begin()
			p.run(wanted, lane, search)
			close(attempt.ended)
		}
		release()
	}
	select {
	case <-attempt.ended:
	case <-ctx.Done():
	}
	return wanted.done.Load()
}

func (p *Pool) run(wanted *job, lane int, search draft.Search) {
	ctx, cancel := context.WithTimeout(p.open, laneLimits[lane])
	defer cancel()
	began := time.Now()
	var result any
	_ = p.failures.Guard(func() *protocol.Error { // A nil result stands for the panic.
		result = search.Run(ctx)
		return nil
	})
	if ctx.Err() != nil && lane < len(p.lanes)-1 {
		return
	}
	wanted.result, wanted.took = result, time.Since(began)
	wanted.done.Store(true)

	p.mu.Lock()
	defer p.mu.Unlock()
	wanted.finishedAt = time.Now()
	p.finished = append(p.finished, wanted)
	if len(p.finished) > keptResults {
		p.forgetOldest()
	}
}

// join returns the job with a key. Unless that has finished, the caller must leave it.
func (p *Pool) join(key string) (wanted *job, finished bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.finished) > 0 && time.Since(p.finished[0].finishedAt) > resultLife {
		p.forgetOldest()
	}
	wanted = p.jobs[key]
	if wanted == nil {
		wanted = &job{key: key}
		for i := range wanted.tries {
			attempt := &wanted.tries[i]
			attempt.ended = make(chan struct{})
			attempt.unclaimed, attempt.begin = context.WithCancel(context.Background())
		}
		p.jobs[key] = wanted
	}
	finished = !wanted.finishedAt.IsZero()
	if !finished {
		wanted.tickets++
	}
	return wanted, finished
}

func (p *Pool) leave(wanted *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	wanted.tickets--
	if wanted.tickets == 0 && wanted.finishedAt.IsZero() {
		delete(p.jobs, wanted.key)
	}
}

// forgetOldest needs p.mu.
func (p *Pool) forgetOldest() {
	delete(p.jobs, p.finished[0].key)
	p.finished[0], p.finished = nil, p.finished[1:]
}
