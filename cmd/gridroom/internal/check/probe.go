package check

import (
	"fmt"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
)

// firstStartMemory allows for a compiler that runs before the program does.
const firstStartMemory = 4 * program.MaxMemory

// prober is the first part of a session. It leaves what it learns in the judge's habits.
type prober struct{ *session }

// probe learns how the program starts, reads, prints and stops, which every later case
// must allow for. It halts the search if there is no point in going on.
func (p prober) probe() {
	first := p.firstStart()
	if p.stopped() {
		return
	}
	// No habit accounts for a program that is stuck, or prints without end, before its first board.
	floods := first.run.Ending == program.Flooded && len(first.Verdict.Seen.Frames) == 0
	if first.run.Ending != program.TimedOut && !floods {
		p.probeHabits()
	}
	if p.stopped() || !p.probeFirstBoard(first) {
		return
	}
	for _, c := range []judge.Case{p.plan.Probes.First, p.plan.Probes.Last} {
		c.RunsOut = true
		if p.probeEnd(c) {
			return
		}
	}
	p.Pass(judge.InputEnds)
}

// firstStart runs the program once with all the time that it wants, and with input
// that does not run out, since a program that is stuck there would use that time up.
func (p prober) firstStart() Trial {
	c := p.plan.Probes.First
	padded := p.withHabits(p.padded(judge.Habits{}))
	job := padded.job(c)
	job.Memory = firstStartMemory
	t := padded.judged(c, p.runner.runAside(job, firstStart))
	complaint := t.run.NeverStarted()
	switch {
	case complaint == "":
	case p.runner.program.User != 0 && strings.Contains(strings.ToLower(complaint), "permission denied"):
		p.runner.fail(fmt.Errorf("something that %s needs is %w: %s", p.runner.program, program.ErrOutOfReach, transcript.Clean(complaint)))
	default:
		p.runner.fail(fmt.Errorf("%s did not start: %s", p.runner.program, transcript.Clean(complaint)))
	}
	return t
}

// padded adds to some habits that the input never runs out.
func (p prober) padded(habits judge.Habits) judge.Habits {
	habits.Padding, habits.Overruns = p.plan.Probes.Filler, true
	return habits
}

// withHabits is a table for trying out some habits. Its judge excuses what it can, and
// what that learns of the program's words is thrown away with it.
func (p prober) withHabits(habits judge.Habits) *table {
	j := judge.New(p.console)
	j.Habits = habits
	j.Excused = func(judge.Difference) bool { return true }
	return &table{console: p.console, judge: j, runner: p.runner}
}

// probeFirstBoard reports whether the program ever prints a board.
func (p prober) probeFirstBoard(padded Trial) bool {
	if len(padded.Verdict.Seen.Frames) > 0 {
		return true
	}
	if early := p.plan.Probes.Early; early.SetUp != nil && len(p.Try(early).Verdict.Seen.Frames) > 0 {
		return true
	}
	// The filler may be what goes wrong, or a habit may have been found since.
	t := p.tryPatiently(p.plan.Probes.First)
	if len(t.Verdict.Seen.Frames) > 0 || p.runner.err != nil {
		return p.runner.err == nil
	}
	if p.repeats(t, true) {
		d := *t.Failure
		d.Rules = d.Rules[:1]
		p.Blame(t, d)
		p.halted = "your program prints no first board"
	}
	return false
}

// probeEnd reports whether a case goes wrong when its input runs out.
func (p prober) probeEnd(c judge.Case) bool {
	// A wrong board is for the written cases to find, and must not hide this.
	t := p.withHabits(p.judge.Habits).tryPatiently(c)
	if t.Failure == nil || p.runner.err != nil {
		return false
	}
	if !t.fatal() && (t.Failure.Symptom != judge.Extra || t.Failure.Step < len(c.Commands)) {
		return false
	}
	c.RunsOut = false
	padded := p.withHabits(p.padded(p.judge.Habits)).Try(c)
	if padded.fatal() && padded.Verdict.Difference != nil || !t.fatal() && p.printsTwice(c) {
		return false // More input does not help, so the fault is the command's.
	}
	p.judge.Overruns = true
	if t.run.Ending == program.TimedOut || len(t.Verdict.Seen.Frames) == 0 {
		p.judge.Habits = p.padded(p.judge.Habits)
	} else {
		p.atEnd = &t.run
		p.judge.Babbles = t.run.Ending == program.Flooded
	}
	p.Blame(t, endDifference(t))
	return true
}

func endDifference(t Trial) judge.Difference {
	d := judge.Difference{
		Step: len(t.Commands), Through: len(t.Commands), Rules: []string{judge.InputEnds},
		Symptom: t.Failure.Symptom, GotText: t.Failure.GotText,
	}
	switch d.Symptom {
	case judge.Crash:
		d.Detail = "Your program crashes when its input ends."
	case judge.Hang:
		d.Detail = "Your program never stops when its input ends."
	default:
		d.Detail = "Your program goes on when its input ends, and prints another board. It may be playing its last command again."
		d.Got, d.Ground = t.Failure.Got, t.Failure.Ground
	}
	d.Detail += " Test whether each read succeeds."
	return d
}

// printsTwice reports whether a case's last command, given once more, gets more boards
// than once and the end of the input can account for.
func (p prober) printsTwice(c judge.Case) bool {
	if len(c.Commands) == 0 || p.plan.OwnMaps {
		return false
	}
	plain := p.withHabits(p.judge.Habits)
	c.RunsOut = true
	once := plain.Try(c)
	twice := plain.Try(c.Then(c.Commands[len(c.Commands)-1]))
	return len(twice.Verdict.Seen.Frames) > len(once.Verdict.Seen.Frames)+1
}
