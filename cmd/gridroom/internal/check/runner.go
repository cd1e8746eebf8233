package check

import (
	"context"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
)

const (
	// firstPatience allows for a runtime that starts slowly.
	firstPatience = 4 * time.Second
	leastPatience = 400 * time.Millisecond
	// leastToConfirm is how long a program must be stuck to be reported for it.
	leastToConfirm = 2 * time.Second
	// fillers are enough commands for their boards to overflow any buffer of C's.
	fillers = 150
	// maxKept bounds the output that is remembered.
	maxKept = 32 << 20
)

// runner runs cases, each once, and learns how long the program should take.
type runner struct {
	ctx     context.Context
	program program.Program
	judge   *judge.Judge
	// padding follows every input, for a program that is stuck or loses its
	// output when the input ends.
	padding string

	mu      sync.Mutex
	results map[string]program.Result
	kept    int
	runs    int
	// slowest is the longest that a run has taken, and pace the time for each
	// command of the run that had the most, which was longest commands.
	slowest, pace time.Duration
	longest       int
	// err stops everything.
	err error
}

func (r *runner) patience(c judge.Case) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.slowest == 0 {
		return firstPatience
	}
	return leastPatience + 3*max(r.slowest, r.pace*time.Duration(len(c.Commands)+1))
}

// run is the result of a case, which may be remembered.
func (r *runner) run(c judge.Case) program.Result {
	r.mu.Lock()
	result, known := r.results[r.judge.Input(c)+r.padding]
	r.mu.Unlock()
	if known {
		return result
	}
	return r.runAgain(c, r.patience(c))
}

// confirm gives a run that timed out far longer, in case the machine was only busy.
func (r *runner) confirm(c judge.Case) {
	patience := r.patience(c)
	r.runAgain(c, max(leastToConfirm, patience+min(2*patience, leastToConfirm)))
}

func (r *runner) runAgain(c judge.Case, patience time.Duration) program.Result {
	// The allowance is for banners, and a colour for every cell of every board.
	const allowance, perCell = 256 << 10, 32
	input := r.judge.Input(c) + r.padding
	limits := program.Limits{Time: patience, Output: allowance + perCell*max(c.Height*c.Width, 100)*(strings.Count(input, "\n")+2)}
	if r.judge.Overruns && !c.RunsOut {
		limits.Enough = func(output string) bool { return r.judge.Satisfied(c, output) }
	}
	result, err := r.program.Run(r.ctx, input, limits)

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err == nil {
		r.err = err
	}
	if result.Ending == program.Exited && result.Crash() == "" || result.Ending == program.CutShort || r.slowest == 0 && result.Ending != program.TimedOut {
		r.slowest = max(r.slowest, result.Took)
		if len(c.Commands) >= r.longest {
			r.longest, r.pace = len(c.Commands), result.Took/time.Duration(len(c.Commands)+1)
		}
	}
	if r.kept += len(result.Output) + len(result.Errors); r.kept > maxKept {
		r.kept = 0
		clear(r.results)
	}
	r.results[input] = result
	r.runs++
	return result
}

// forget makes every case run afresh, for a program whose map changes.
func (r *runner) forget() {
	r.kept = 0
	clear(r.results)
}

// prepare runs cases side by side, so that their results are there when wanted.
// It stops at one that times out, which may be reason to leave the others out.
func (r *runner) prepare(cases []judge.Case, workers int) {
	group, stuck := errgroup.WithContext(r.ctx)
	group.SetLimit(workers)
	for _, c := range cases {
		group.Go(func() error {
			if stuck.Err() == nil && r.run(c).Ending == program.TimedOut {
				return context.DeadlineExceeded
			}
			return nil
		})
	}
	_ = group.Wait() // The result says that it timed out.
}
