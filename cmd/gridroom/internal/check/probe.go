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

// probe learns how the program starts, reads, prints and stops, which every later case
// must allow for. It halts the search if there is no point in going on.
func (s *session) probe() {
	first := s.firstStart()
	if s.stopped() {
		return
	}
	if first.run.Ending != program.TimedOut {
		s.probeHabits()
	}
	if s.stopped() || !s.probeFirstBoard(first) {
		return
	}
	for _, c := range []judge.Case{s.plan.Probes.First, s.plan.Probes.Last} {
		c.RunsOut = true
		if s.probeEnd(c) {
			return
		}
	}
	s.Pass(judge.InputEnds)
}

// firstStart runs the program once with all the time that it wants, and with input
// that does not run out, since a program that is stuck there would use that time up.
func (s *session) firstStart() Trial {
	c := s.plan.Probes.First
	padded := s.withHabits(s.padded(judge.Habits{}))
	job := padded.job(c)
	job.Memory = firstStartMemory
	t := padded.judged(c, s.runner.runAside(job, firstStart))
	complaint := t.run.NeverStarted()
	switch {
	case complaint == "":
	case s.runner.program.User != 0 && strings.Contains(strings.ToLower(complaint), "permission denied"):
		s.runner.fail(fmt.Errorf("something that %s needs is %w: %s", s.runner.program, program.ErrOutOfReach, transcript.Clean(complaint)))
	default:
		s.runner.fail(fmt.Errorf("%s did not start: %s", s.runner.program, transcript.Clean(complaint)))
	}
	return t
}

// padded adds to some habits that the input never runs out.
func (s *session) padded(habits judge.Habits) judge.Habits {
	habits.Padding, habits.Overruns = s.plan.Probes.Filler, true
	return habits
}

// withHabits is a table for trying out some habits. Its judge excuses what it can, and
// what that learns of the program's words is thrown away with it.
func (s *session) withHabits(habits judge.Habits) *table {
	j := judge.New(s.console)
	j.Habits = habits
	j.Excused = func(judge.Difference) bool { return true }
	return &table{console: s.console, judge: j, runner: s.runner}
}

// probeFirstBoard reports whether the program ever prints a board.
func (s *session) probeFirstBoard(padded Trial) bool {
	if len(padded.Verdict.Seen.Frames) > 0 {
		return true
	}
	// The filler may be what goes wrong, or a habit may have been found since.
	t := s.tryPatiently(s.plan.Probes.First)
	if len(t.Verdict.Seen.Frames) > 0 || s.runner.err != nil {
		return s.runner.err == nil
	}
	if s.repeats(t, true) {
		d := *t.Failure
		d.Rules = d.Rules[:1]
		s.Blame(t, d)
		s.halted = "your program prints no first board"
	}
	return false
}

// probeEnd reports whether a case goes wrong when its input runs out.
func (s *session) probeEnd(c judge.Case) bool {
	// A wrong board is for the written cases to find, and must not hide this.
	t := s.withHabits(s.judge.Habits).tryPatiently(c)
	if t.Failure == nil || s.runner.err != nil {
		return false
	}
	if !t.fatal() && (t.Failure.Symptom != judge.Extra || t.Failure.Step < len(c.Commands)) {
		return false
	}
	c.RunsOut = false
	padded := s.withHabits(s.padded(s.judge.Habits)).Try(c)
	if padded.fatal() && padded.Verdict.Difference != nil || !t.fatal() && s.printsTwice(c) {
		return false // More input does not help, so the fault is the command's.
	}
	s.judge.Overruns = true
	if t.run.Ending == program.TimedOut || len(t.Verdict.Seen.Frames) == 0 {
		s.judge.Habits = s.padded(s.judge.Habits)
	} else {
		s.atEnd = &t.run
		s.judge.Babbles = t.run.Ending == program.Flooded
	}
	s.Blame(t, endDifference(t))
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
func (s *session) printsTwice(c judge.Case) bool {
	if len(c.Commands) == 0 || s.plan.OwnMaps {
		return false
	}
	plain := s.withHabits(s.judge.Habits)
	c.RunsOut = true
	once := plain.Try(c)
	twice := plain.Try(c.Then(c.Commands[len(c.Commands)-1]))
	return len(twice.Verdict.Seen.Frames) > len(once.Verdict.Seen.Frames)+1
}
