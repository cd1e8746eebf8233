package program

import (
	"context"
	"io"
	"regexp"
	"strings"
	"time"
)

// Limits bound one run.
type Limits struct {
	// Time is how long the program may take.
	Time time.Duration
	// Output is how many bytes it may print.
	Output int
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
	// CutShort is a run whose Limits.Enough said so.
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
	Took  time.Duration
}

const (
	maxErrors = 32 << 10
	// firstLook is the amount of output at which Enough is first asked; it then doubles.
	firstLook = 4 << 10
)

// Run gives the program its whole input. An error means that it could not be
// started, or that ctx ended.
func (p Program) Run(ctx context.Context, input string, limits Limits) (Result, error) {
	stdout := &output{limits: limits, nextLook: firstLook, full: make(chan Ending, 1)}
	stderr := &output{limits: Limits{Output: maxErrors}, full: make(chan Ending, 1)}
	began := time.Now()
	process, err := p.Start(stdout, stderr)
	if err != nil {
		return Result{}, err
	}
	go func() {
		_, _ = io.WriteString(process.Stdin, input) // A program need not read it all.
		_ = process.Stdin.Close()
	}()
	timer := time.NewTimer(limits.Time)
	defer timer.Stop()
	var result Result
	select {
	case <-process.Done:
		result.Status, result.Fault = process.Exit()
	case result.Ending = <-stdout.full:
	case <-timer.C:
		result.Ending = TimedOut
	case <-ctx.Done():
	}
	process.Stop()
	if len(stdout.full) > 0 && result.Ending == Exited {
		result.Ending = <-stdout.full
	}
	result.Output, result.Errors, result.Took = stdout.text.String(), stderr.text.String(), time.Since(began)
	return result, ctx.Err()
}

// output keeps what is written until it is full, and then drops the rest.
type output struct {
	text     strings.Builder
	limits   Limits
	nextLook int
	closed   bool
	full     chan Ending
}

func (o *output) Write(p []byte) (int, error) {
	if o.closed {
		return len(p), nil
	}
	o.text.Write(p)
	look := o.limits.Enough != nil && o.text.Len() >= o.nextLook
	switch {
	case look && o.limits.Enough(o.text.String()):
		o.closed = true
		o.full <- CutShort
	case o.text.Len() > o.limits.Output:
		o.closed = true
		o.full <- Flooded
	case look:
		o.nextLook = 2 * o.text.Len()
	}
	return len(p), nil
}

var (
	// sanitizerLine is a memory or arithmetic fault, which the program may have survived.
	sanitizerLine = regexp.MustCompile(`(?m)^.*(?:: runtime error: |SUMMARY: (?:Address|Memory|UndefinedBehavior)Sanitizer: [^\d]|Runtime error: ).*$`)
	// dyingLine is the last word of C's and other languages' libraries.
	dyingLine = regexp.MustCompile(`(?m)^(?:.*(?:ERROR: AddressSanitizer|Exception in thread|terminate called|Assertion .*failed|stack smashing|Segmentation fault|panicked at|Unhandled [eE]xception).*|panic: .*|fatal error: .*|[\w.]*(?:Error|Exception)(?:: .*)?)\r?$`)
	// pythonPlace is a line of a traceback, whose last is where the fault was.
	pythonPlace = regexp.MustCompile(`File "[^"]+", line \d+`)
	// neverStarted is an interpreter or a loader saying that it has nothing to run.
	neverStarted = regexp.MustCompile(`(?mi)^.*(?:can't open|cannot open|cannot find|could not find|no such file|not found|unable to access|SyntaxError|IndentationError|TabError|ModuleNotFoundError|compilation failed).*$`)
)

// Sanitizer is the line in which a sanitizer reports a fault, or empty.
func (r Result) Sanitizer() string { return strings.TrimSpace(sanitizerLine.FindString(r.Errors)) }

// Crash says in a line how the program crashed, and is empty if it did not. An
// exit status alone is no crash.
func (r Result) Crash() string {
	if line := r.Sanitizer(); line != "" {
		return line
	}
	if r.Status == 0 && r.Fault == "" {
		return ""
	}
	line := strings.TrimSpace(dyingLine.FindString(r.Errors))
	if places := pythonPlace.FindAllString(r.Errors, -1); line != "" && places != nil {
		line += " (" + places[len(places)-1] + ")"
	}
	if line != "" && r.Fault != "" {
		return r.Fault + ": " + line
	}
	return r.Fault + line
}

// NeverStarted is the complaint of an interpreter that could not load the
// program, or empty.
func (r Result) NeverStarted() string {
	if r.Output != "" || r.Status <= 0 {
		return ""
	}
	return strings.TrimSpace(neverStarted.FindString(r.Errors))
}
