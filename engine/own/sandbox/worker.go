package sandbox

import (
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
)

// maxLoadTime is far more than the largest module takes to compile.
const maxLoadTime = time.Minute

// errWorkerDied means that a worker ended without being asked to, as when the system kills it for its memory.
var errWorkerDied = errors.New("the process that runs the game's program has died")

// worker is the pool's end of a worker process. Whoever has taken it from the pool owns it.
type worker struct {
	orders  *gob.Encoder
	reports *gob.Decoder
	// kill may be called by anyone, at any time and more than once. exited is closed once the process is gone.
	kill   func()
	killed atomic.Bool
	exited chan struct{}
	loaded map[[sha256.Size]byte]Traits
	// loading is set while it compiles, which is slow but is no program's fault.
	loading atomic.Bool

	// The rest is guarded by the pool's lock.
	taken bool
	// slow is set once its owner has had it for longer than others will wait.
	slow bool
	// timer makes it slow while it is taken, and retires it while it is not.
	timer *time.Timer
	// forget lists its paused programs that have been given up, until its next order.
	forget []uint64
}

func startWorker() (*worker, error) {
	command, err := workerCommand()
	if err != nil {
		return nil, err
	}
	orders, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	reports, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("cannot start a process for the game's program: %w", err)
	}
	w := &worker{
		orders: gob.NewEncoder(orders), reports: gob.NewDecoder(reports),
		exited: make(chan struct{}), loaded: map[[sha256.Size]byte]Traits{},
	}
	w.kill = func() {
		w.killed.Store(true)
		_ = command.Process.Kill() // It may have ended already.
	}
	go func() {
		_ = command.Wait() // A worker ends by being killed.
		close(w.exited)
	}()
	return w, nil
}

// load compiles a module, unless this worker has already.
func (w *worker) load(module *Module) (Traits, error) {
	if traits, loaded := w.loaded[module.hash]; loaded {
		return traits, nil
	}
	w.loading.Store(true)
	defer w.loading.Store(false)
	defer time.AfterFunc(maxLoadTime, w.kill).Stop()
	var answer report
	if w.orders.Encode(order{Module: module.hash, Wasm: module.wasm}) != nil || w.reports.Decode(&answer) != nil {
		w.kill()
		return Traits{}, errWorkerDied
	}
	if answer.Fault != "" {
		return Traits{}, fmt.Errorf("the module cannot be run: %s", answer.Fault)
	}
	w.loaded[module.hash] = answer.Traits
	return answer.Traits, nil
}

// play gives a program, which may not have started, the rest of a run's input. It notes the program's memory.
func (w *worker) play(run Run, program *paused, forget []uint64) (Result, error) {
	lines := strings.Count(run.Input, "\n")
	last := lines
	if run.EndInput {
		last++
	}
	first := 0
	if program.started {
		first = strings.Count(program.input, "\n") + 1
	}
	var overdue atomic.Bool
	watchdog := time.AfterFunc(MaxStepTime, func() {
		overdue.Store(true)
		w.kill()
	})
	defer watchdog.Stop()
	err := w.orders.Encode(order{
		Module: run.Module.hash, Program: program.id, Seed: run.Seed,
		Input: run.Input[len(program.input):], EndInput: run.EndInput, Unwanted: run.From - first, Forget: forget,
	})

	var result Result
	began, printed := time.Now(), 0
	for step := first; step <= last && result.End == Waiting; step++ {
		var answer report
		if err == nil {
			err = w.reports.Decode(&answer)
		}
		watchdog.Reset(MaxStepTime)
		printed += len(answer.Text)
		switch {
		case err != nil && !overdue.Load():
			w.kill()
			return Result{}, errWorkerDied
		case err != nil || time.Since(began) > MaxRunTime:
			w.kill()
			answer.End = Hung
		case printed > MaxRunBytes:
			w.kill()
			answer.End = Flooded
		}
		if step >= run.From {
			result.Steps = append(result.Steps, answer.Text)
		}
		result.End = answer.End
		result.Lines = min(step, lines)
		program.memory = answer.Memory
	}
	return result, nil
}
