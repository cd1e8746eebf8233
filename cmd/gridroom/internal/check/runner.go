package check

import (
	"context"
	"strings"
	"sync"
	"time"

	"gridroom/cmd/gridroom/internal/program"
)

// maxKept bounds the output that is remembered.
const maxKept = 16 << 20

// patience is how long a run may take.
type patience int

const (
	// usual is a few times what the program has needed. A run that takes longer is only suspect.
	usual patience = iota
	// ample confirms a hang.
	ample
	// firstStart allows for a runtime that must compile itself, or fill a cache.
	firstStart
)

// runner runs jobs on one program, each once. One goroutine uses it. Jobs may be
// started ahead of time, but nothing is learned from one until it is asked for, so
// that a check goes the same way however many run at once.
type runner struct {
	ctx       context.Context
	cancel    context.CancelFunc
	program   program.Program
	hangAfter time.Duration

	// ahead has the runs that were started early, and running counts those still under way.
	ahead   map[jobKey]*pending
	running sync.WaitGroup
	// played has every job that has been asked for. Its result is nil once it is forgotten.
	played map[jobKey]*program.Result
	kept   int
	// runs counts the runs that were asked for.
	runs int

	cpu, idle pace
	// peakMemory is the most that a run has held.
	peakMemory int
	// err stops everything.
	err error
}

type jobKey struct {
	input string
	typed bool
}

func keyOf(job program.Job) jobKey { return jobKey{job.Input, job.Typed} }

type pending struct {
	done   chan struct{}
	result program.Result
	err    error
}

func newRunner(ctx context.Context, p program.Program, hangAfter time.Duration) *runner {
	ctx, cancel := context.WithCancel(ctx)
	return &runner{
		ctx: ctx, cancel: cancel, program: p, hangAfter: hangAfter,
		ahead: map[jobKey]*pending{}, played: map[jobKey]*program.Result{},
	}
}

// stop ends the runs that were started and never wanted.
func (r *runner) stop() {
	r.cancel()
	r.running.Wait()
}

// has reports whether a job has been asked for before.
func (r *runner) has(job program.Job) bool {
	_, known := r.played[keyOf(job)]
	return known
}

// begin starts a job that is likely to be wanted soon.
func (r *runner) begin(job program.Job) {
	if r.has(job) || r.ahead[keyOf(job)] != nil || r.err != nil {
		return
	}
	run := &pending{done: make(chan struct{})}
	r.ahead[keyOf(job)] = run
	job.Time = r.limit(job, usual)
	r.running.Go(func() {
		defer close(run.done)
		run.result, run.err = r.program.Run(r.ctx, job)
	})
}

// run is the result of a job, which may be remembered.
func (r *runner) run(job program.Job) program.Result {
	key := keyOf(job)
	if result := r.played[key]; result != nil {
		return *result
	}
	run := r.ahead[key]
	if run == nil {
		return r.runAgain(job, usual)
	}
	delete(r.ahead, key)
	<-run.done
	return r.keep(job, r.learn(job, run.result, run.err))
}

// runAgain replaces whatever is remembered of a job.
func (r *runner) runAgain(job program.Job, p patience) program.Result {
	return r.keep(job, r.runAside(job, p))
}

// runAside runs a job, with some variables added to its environment, and does not remember it.
func (r *runner) runAside(job program.Job, p patience, env ...string) program.Result {
	if r.err != nil {
		return program.Result{}
	}
	job.Time = r.limit(job, p)
	result, err := r.program.WithEnv(env...).Run(r.ctx, job)
	return r.learn(job, result, err)
}

func (r *runner) learn(job program.Job, result program.Result, err error) program.Result {
	if err != nil {
		r.fail(err)
		return program.Result{}
	}
	r.runs++
	if result.Ending != program.TimedOut {
		r.cpu.learn(result.Spent.CPU, linesOf(job))
		r.idle.learn(result.Spent.Idle, linesOf(job))
		if r.runs > 1 {
			r.peakMemory = max(r.peakMemory, result.Memory)
		}
	}
	return result
}

func (r *runner) fail(err error) {
	switch {
	case r.err != nil:
	case r.ctx.Err() != nil:
		r.err = context.Cause(r.ctx)
	default:
		r.err = err
	}
}

func (r *runner) keep(job program.Job, result program.Result) program.Result {
	r.kept += len(result.Output) + len(result.Errors)
	if r.kept > maxKept {
		r.kept = 0
		for key := range r.played {
			r.played[key] = nil
		}
	}
	r.played[keyOf(job)] = &result
	return result
}

func linesOf(job program.Job) int { return strings.Count(job.Input, "\n") + 1 }

// limit is in the program's own time, which leaves out any wait for a core.
func (r *runner) limit(job program.Job, p patience) program.Spent {
	lines := linesOf(job)
	needed := program.Spent{CPU: r.cpu.allow(lines), Idle: r.idle.allow(lines)}
	switch p {
	case firstStart:
		return program.Spent{CPU: 3 * r.hangAfter, Idle: 12 * r.hangAfter}
	case ample:
		// A program may pause after each command, so that a person can follow the game.
		pauses := time.Duration(min(lines, 30)) * r.hangAfter / 5
		return program.Spent{CPU: r.hangAfter + needed.CPU, Idle: 3*r.hangAfter + pauses + needed.Idle}
	}
	return program.Spent{CPU: r.hangAfter/10 + needed.CPU, Idle: r.hangAfter + needed.Idle}
}

// pace is what the runs that finished have needed of one kind of time.
type pace struct {
	known bool
	// start is the least that any run took.
	start time.Duration
	// most and perLine are the most that any took beyond that, in all and for each line of input.
	most, perLine time.Duration
}

func (p *pace) learn(took time.Duration, lines int) {
	if !p.known || took < p.start {
		p.known, p.start = true, took
	}
	p.most = max(p.most, took-p.start)
	// In a short run, the start's own unevenness would pass for the cost of its lines.
	p.perLine = max(p.perLine, (took-p.start)/time.Duration(max(lines, 20)))
}

func (p pace) allow(lines int) time.Duration {
	return 3 * (p.start + max(p.most, p.perLine*time.Duration(lines)))
}
