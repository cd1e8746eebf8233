package program

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"
)

// Job is one run of a program: its input and its limits.
type Job struct {
	Input string
	// Typed gives the input a line at a time, each when the program has dealt with the last.
	Typed bool
	// Time is how long the program may compute with no sign of progress, and how long it may be idle.
	Time Spent
	// Output is how many bytes it may print.
	Output int
	// Memory is how many bytes it may hold; 0 means MaxMemory.
	Memory int
	// Enough, if set, is asked now and then whether the rest of the output can be done without.
	Enough func(output string) bool
}

// Ending is why a run stopped.
type Ending int

// The endings of a run.
const (
	Exited Ending = iota
	TimedOut
	Flooded
	// CutShort is a run whose Job.Enough said so.
	CutShort
)

// Result is what one run did.
type Result struct {
	Output string
	// Errors is the start of the standard error.
	Errors string
	Ending Ending
	Status int
	// Fault names the signal or the exception that ended it, if one did.
	Fault string
	Spent Spent
	// Memory is the most that it was seen to hold, in bytes.
	Memory int
}

const (
	maxErrors = 32 << 10
	// firstLook is the amount of output at which Enough is first asked; it then doubles.
	firstLook = 4 << 10
)

// Run plays a job to its end. An error means that the program could not be
// started, or that ctx ended.
func (p Program) Run(ctx context.Context, job Job) (Result, error) {
	stdout := &output{limit: job.Output, enough: job.Enough, nextLook: firstLook, full: make(chan struct{})}
	stderr := &output{limit: maxErrors, full: make(chan struct{})}
	process, err := p.start(stdout, stderr, cmp.Or(job.Memory, MaxMemory))
	if err != nil {
		return Result{}, err
	}
	go process.feed(job)
	timedOut := process.await(ctx, stdout, job.Time)
	process.Stop()

	result := Result{Output: stdout.text.String(), Errors: stderr.text.String(), Ending: stdout.ending}
	if p.Dir != "" {
		// The folder is a temporary one, whose name would differ from check to check.
		result.Errors = strings.ReplaceAll(result.Errors, p.Dir+string(filepath.Separator), "")
	}
	switch {
	case result.Ending != Exited:
	case timedOut:
		result.Ending = TimedOut
	default:
		result.Status, result.Fault = process.Exit()
	}
	result.Spent, result.Memory = process.meter.total()
	state := process.command.ProcessState
	result.Spent.CPU = max(result.Spent.CPU, state.UserTime()+state.SystemTime())
	return result, ctx.Err()
}

// feed gives the program its input, which it need not read.
func (p *Process) feed(job Job) {
	defer p.Stdin.Close()
	if !job.Typed {
		_, _ = io.WriteString(p.Stdin, job.Input)
		return
	}
	for line := range strings.Lines(job.Input) {
		if _, err := io.WriteString(p.Stdin, line); err != nil {
			return
		}
		for !p.hasTakenInput() {
			select {
			case <-p.Done:
				return
			default:
			}
		}
	}
}

// await returns when the program has exited, printed enough or run out of time, or when ctx ends.
func (p *Process) await(ctx context.Context, stdout *output, limit Spent) (timedOut bool) {
	ticker := time.NewTicker(sampleEvery)
	defer ticker.Stop()
	for {
		select {
		case <-p.Done:
			return false
		case <-stdout.full:
			return false
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		if stdout.grew.Swap(false) {
			p.meter.noteProgress()
		}
		if p.meter.exceeds(limit) {
			return true
		}
	}
}

// output keeps what is written until it is full, and then drops the rest. Where it
// stops depends only on the text, and not on the pieces in which that arrives.
type output struct {
	limit    int
	enough   func(output string) bool
	nextLook int
	// grew is set by each write.
	grew atomic.Bool
	// full closes when ending is set.
	full   chan struct{}
	ending Ending
	text   strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.grew.Store(true)
	for rest := p; len(rest) > 0 && o.ending == Exited; {
		stop := o.limit
		if o.enough != nil {
			stop = min(stop, o.nextLook)
		}
		taken := min(len(rest), stop-o.text.Len())
		o.text.Write(rest[:taken])
		rest = rest[taken:]
		if o.text.Len() == stop {
			o.look()
		}
	}
	return len(p), nil
}

func (o *output) look() {
	switch {
	case o.enough != nil && o.enough(o.text.String()):
		o.ending = CutShort
	case o.text.Len() >= o.limit:
		o.ending = Flooded
	default:
		o.nextLook *= 2
		return
	}
	close(o.full)
}
