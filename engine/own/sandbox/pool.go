package sandbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// MaxWorkers is how many programs can hang at once before any other has to wait for them.
	MaxWorkers = 6
	// patience is how long a run waits for a worker that is busy with one other run. A command takes
	// well under a millisecond, so after this long it is quicker to play the game again elsewhere.
	patience = 50 * time.Millisecond
	// idleTime is how long a worker is kept with nothing to do, unless it is the last.
	idleTime = 10 * time.Minute
)

var errClosed = errors.New("the games' programs have been shut down")

// Pool runs programs in its workers. It starts none until it is used, and is safe for concurrent use.
//
// A worker does one thing at a time, so a program that hangs holds up only its own run. Two workers are kept
// ready, so that the runs which would have waited for a hung one need not wait for a module to compile either.
type Pool struct {
	// background counts the goroutines that get spare workers ready.
	background sync.WaitGroup

	mu sync.Mutex
	// changed is signalled when a worker is given back or turns slow, and when the pool closes.
	changed sync.Cond
	closed  bool
	workers []*worker
	shelf   shelf
	// modules are those that have been loaded, which a spare worker loads too.
	modules []*Module
	lastID  uint64
}

// NewPool returns a pool with no workers.
func NewPool() *Pool {
	p := &Pool{shelf: shelf{at: map[place][]*paused{}}}
	p.changed.L = &p.mu
	return p
}

// Close ends every worker, and so every run.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	workers := slices.Clone(p.workers)
	for _, w := range workers {
		w.timer.Stop()
		w.kill()
	}
	p.changed.Broadcast()
	p.mu.Unlock()
	for _, w := range workers {
		<-w.exited
	}
	p.background.Wait()
}

// Inspect compiles a module, and says what it is like or why it cannot be run.
func (p *Pool) Inspect(ctx context.Context, module *Module) (Traits, error) {
	program, err := p.take(ctx, Run{Module: module})
	if err != nil {
		return Traits{}, err
	}
	defer p.giveBack(program.worker, nil)
	return p.load(program.worker, module)
}

// Play runs a program on some input. The error is the machine's or the module's: if the program misbehaves, the result says so.
// The context ends only the wait for a worker, since stopping a run would take the worker's other programs with it.
func (p *Pool) Play(ctx context.Context, run Run) (Result, error) {
	p.mu.Lock()
	result, known := p.shelf.recall(run)
	p.mu.Unlock()
	if known {
		return result, nil
	}
	// Every worker that is kept may have died while it was idle, so only a new one's death is final.
	for range MaxWorkers {
		if result, err := p.try(ctx, run); !errors.Is(err, errWorkerDied) {
			return result, err
		}
	}
	return p.try(ctx, run)
}

func (p *Pool) try(ctx context.Context, run Run) (Result, error) {
	program, err := p.take(ctx, run)
	if err != nil {
		return Result{}, err
	}
	w := program.worker
	var result Result
	if _, err = p.load(w, run.Module); err == nil {
		result, err = w.play(run, program, p.forgotten(w))
	}
	if err != nil || result.End != Waiting {
		p.giveBack(w, nil)
		return result, err
	}
	program.input, program.started = run.Input, true
	program.lastStep = slices.Clone(result.Steps[max(len(result.Steps)-1, 0):])
	p.giveBack(w, program)
	return result, nil
}

func (p *Pool) load(w *worker, module *Module) (Traits, error) {
	traits, err := w.load(module)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err == nil && !slices.Contains(p.modules, module) {
		p.modules = append(p.modules, module)
	}
	if w.slow {
		p.changed.Broadcast() // It counted as healthy only while it was loading.
	}
	return traits, err
}

func (p *Pool) forgotten(w *worker) (ids []uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	ids, w.forget = w.forget, nil
	return ids
}

// take waits for a worker, and returns the program in it that is to play a run. That is a paused one if it can be.
func (p *Pool) take(ctx context.Context, run Run) (*paused, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for ; !p.closed && ctx.Err() == nil; p.changed.Wait() {
		if program := p.shelf.find(run); program != nil && !program.worker.slow {
			if program.worker.taken {
				continue
			}
			p.shelf.remove(program)
			p.markTaken(program.worker)
			return program, nil
		}
		w, err := p.anyWorker()
		if err != nil {
			return nil, err
		}
		if w != nil {
			p.lastID++
			p.markTaken(w)
			return &paused{place: place{module: run.Module.hash, seed: run.Seed}, id: p.lastID, worker: w}, nil
		}
	}
	return nil, cmp.Or(ctx.Err(), errClosed)
}

// anyWorker returns a free worker, or nil if it is best to wait for one. It needs p.mu.
//
// It prefers the youngest. A room whose program hangs again and again has no paused program
// left after the first time, and so goes on to kill the workers in which others have the least to lose.
func (p *Pool) anyWorker() (*worker, error) {
	for _, w := range slices.Backward(p.workers) {
		if !w.taken {
			return w, nil
		}
	}
	if p.healthy() > 0 || len(p.workers) == MaxWorkers {
		return nil, nil
	}
	return p.addWorker()
}

// healthy counts the workers that are free, or can be expected back soon. It needs p.mu.
func (p *Pool) healthy() (count int) {
	for _, w := range p.workers {
		if !w.slow || w.loading.Load() {
			count++
		}
	}
	return count
}

// addWorker needs p.mu.
func (p *Pool) addWorker() (*worker, error) {
	w, err := startWorker()
	if err == nil {
		p.workers = append(p.workers, w)
	}
	return w, err
}

// markTaken needs p.mu.
func (p *Pool) markTaken(w *worker) {
	w.taken = true
	p.after(w, patience, func() {
		w.slow = true
		p.changed.Broadcast()
	})
}

// after replaces a worker's timer. It needs p.mu, and calls then with p.mu held.
func (p *Pool) after(w *worker, wait time.Duration, then func()) {
	if w.timer != nil {
		w.timer.Stop()
	}
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if w.timer == timer {
			then()
		}
	})
	w.timer = timer
}

// giveBack frees a worker, and shelves the program that waits in it, if there is one.
func (p *Pool) giveBack(w *worker, program *paused) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.changed.Broadcast()
	w.taken, w.slow = false, false
	if w.killed.Load() {
		p.remove(w)
		return
	}
	if program != nil {
		p.shelf.put(program)
		p.keepSpare()
	}
	p.after(w, idleTime, func() {
		if len(p.workers) > 1 {
			w.kill()
			p.remove(w)
		}
	})
}

// remove needs p.mu.
func (p *Pool) remove(w *worker) {
	w.timer.Stop()
	p.workers = slices.DeleteFunc(p.workers, func(other *worker) bool { return other == w })
	p.shelf.clear(w)
}

// keepSpare starts a second healthy worker if there is none. It needs p.mu.
func (p *Pool) keepSpare() {
	if p.closed || p.healthy() >= 2 || len(p.workers) == MaxWorkers {
		return
	}
	spare, err := p.addWorker()
	if err != nil {
		return // The run that needs another worker will be told why there is none.
	}
	p.markTaken(spare)
	modules := slices.Clone(p.modules)
	p.background.Go(func() {
		for _, module := range modules {
			_, _ = spare.load(module) // These have all loaded before, and a worker that dies is removed.
		}
		p.giveBack(spare, nil)
	})
}
