package check

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
	"gridroom/engine/plaintext"
)

// trial is a case that has been run and judged.
type trial struct {
	judge.Case
	run     program.Result
	verdict judge.Verdict
	// failure is how it went wrong, or nil.
	failure *judge.Difference
	// vague is set for a crash or a hang that may have come before failure.Step.
	vague bool
}

func (t trial) fatal() bool { return t.failure != nil && isFatal(t.failure.Symptom) }

// step is the one that failed.
func (t trial) step() judge.Step { return t.verdict.Steps[t.failure.Step] }

func isFatal(symptom judge.Symptom) bool { return symptom == judge.Crash || symptom == judge.Hang }

// cut drops the commands that come after the failure.
func (t trial) cut() trial {
	if t.failure != nil {
		t.Case = t.Through(t.failure.Through)
	}
	return t
}

// try runs and judges a case.
func (s *session) try(c judge.Case) trial {
	t := trial{Case: c, run: s.runner.run(c)}
	if s.runner.err != nil {
		t.run = program.Result{}
	}
	t.verdict = s.judge.Compare(c, plaintext.Decode(t.run.Output))
	s.answered = s.answered || len(t.verdict.Seen.Frames) > 1
	if t.failure = t.verdict.Difference; s.diedInPlay(t) {
		t.failure, t.vague = fatalDifference(t)
	}
	return t
}

// diedInPlay reports whether a crash or a hang is what went wrong first.
func (s *session) diedInPlay(t trial) bool {
	crash, d := t.run.Crash(), t.verdict.Difference
	switch {
	case crash == "" && t.run.Ending != program.TimedOut && t.run.Ending != program.Flooded:
		return false
	case s.atEnd != nil && t.run.Ending != program.TimedOut && t.run.Ending == s.atEnd.Ending && kindOfCrash(t.run) == kindOfCrash(*s.atEnd):
		return false
	case t.run.Sanitizer() != "" || t.run.Ending == program.Flooded || t.RunsOut:
		return true
	case d != nil:
		return t.verdict.RanDry(d.Step)
	}
	return !s.judge.Overruns || t.verdict.Last().After.Status != engine.Playing
}

// kindOfCrash leaves out the place, since a program reads its input in several.
func kindOfCrash(run program.Result) string {
	kind, _, _ := strings.Cut(run.Crash(), " (")
	return kind
}

func fatalDifference(t trial) (d *judge.Difference, vague bool) {
	index := len(t.verdict.Steps) - 1
	// C writes to a pipe in blocks, and what is left of the last is lost with the
	// program. And a sanitizer may let the program go on.
	vague = len(t.run.Output)%1024 == 0 || t.verdict.Difference == nil || t.verdict.Difference.Symptom != judge.Silent
	if !vague {
		index = t.verdict.Difference.Step
	}
	step, when := t.verdict.Steps[index], "before it prints a board"
	if index > 0 {
		when = "at `" + step.Command + "`"
	} else if len(t.verdict.Seen.Frames) > 0 {
		when = "before its first command"
	}
	d = &judge.Difference{Step: index, Through: index, Symptom: judge.Hang, Rules: step.Rules, Ground: step.After.Rows}
	if len(step.Boards) > 0 {
		d.Want = step.Boards[0]
	}
	switch t.run.Ending {
	case program.TimedOut:
		d.Detail = "Your program gets stuck " + when + ". Look for a loop that never ends."
	case program.Flooded:
		d.Detail, d.GotText = "Your program prints without end "+when+". Look for a loop that never ends.", lastLines(t.run.Output)
	default:
		d.Symptom, d.Detail = judge.Crash, "Your program crashes "+when+"."
	}
	return d, vague
}

// lastLines is a sample of endless output.
func lastLines(output string) string {
	lines := strings.Split(transcript.Clean(output[max(0, len(output)-400):]), "\n")
	if len(lines) > 2 {
		lines = lines[max(1, len(lines)-4) : len(lines)-1]
	}
	return strings.Join(lines, "\n")
}

// locate finds the first command that goes wrong. A board too many or too few only
// shows at the next command, and a crash may show nowhere.
func (s *session) locate(t trial) trial {
	if t.fatal() && !t.vague || !t.fatal() && !s.plan.editable {
		return t.cut()
	}
	for _, n := range []int{t.failure.Step, t.failure.Through} {
		if shorter := s.try(t.Through(n)); shorter.failure != nil {
			t = shorter
			break
		}
	}
	for passes, n := -1, len(t.Commands)-1; n > passes; n = (passes + len(t.Commands)) / 2 {
		if shorter := s.try(t.Through(n)); shorter.failure != nil {
			t = shorter
		} else {
			passes = n
		}
		if len(t.Commands) == passes+1 {
			break
		}
	}
	t.vague = false
	return t
}

// probe sees whether the program starts, and what it does when its input ends,
// which every later case must allow for. It reports whether there is any point in going on.
func (s *session) probe() bool {
	s.progress("Starting", 0, 1)
	first := s.try(s.plan.first)
	if complaint := first.run.NeverStarted(); complaint != "" {
		s.runner.err = fmt.Errorf("%s did not start: %s", s.program, transcript.Clean(complaint))
	}
	if s.runner.err != nil {
		return false
	}
	if len(first.verdict.Seen.Frames) == 0 {
		// The end of the input may have cost it the board.
		overruns := s.judge.Overruns
		s.pad()
		if padded := s.try(s.plan.first); len(padded.verdict.Seen.Frames) == 0 {
			first.failure.Rules = first.failure.Rules[:1]
			s.record(first)
			s.note("Nothing else can be checked until the program prints its first board.")
			return false
		}
		s.runner.padding, s.judge.Overruns = "", overruns
	}
	s.probeRhythm()
	for _, c := range []judge.Case{s.plan.first, s.plan.last} {
		c.RunsOut = true
		if s.probeEnd(c) {
			return s.runner.err == nil
		}
	}
	s.passes["input-ends"]++
	return s.runner.err == nil
}

// pad keeps the input from running out.
func (s *session) pad() {
	filler := s.plan.filler + "\n"
	if s.judge.Joined {
		filler = s.plan.filler
	}
	s.runner.padding, s.judge.Overruns = strings.Repeat(filler, fillers), true
}

// probeEnd reports whether a case goes wrong when its input runs out.
func (s *session) probeEnd(c judge.Case) bool {
	t := s.try(c)
	if t.run.Ending == program.TimedOut {
		s.runner.confirm(c)
		t = s.try(c)
	}
	if t.failure == nil || !t.fatal() && (t.failure.Symptom != judge.Extra || t.failure.Step < len(c.Commands)) {
		return false
	}
	overruns := s.judge.Overruns
	s.pad()
	c.RunsOut = false
	padded := s.try(c)
	if d := padded.verdict.Difference; padded.fatal() && d != nil || !t.fatal() && len(c.Commands) > 0 && s.repeatsItself(c) {
		// More input does not help, so the fault is the command's.
		s.runner.padding, s.judge.Overruns = "", overruns
		return false
	}
	if t.run.Ending != program.TimedOut && len(t.verdict.Seen.Frames) > 0 {
		s.runner.padding, s.atEnd, s.judge.Babbles = "", &t.run, t.run.Ending == program.Flooded
	}
	d := judge.Difference{Step: len(c.Commands), Through: len(c.Commands), Symptom: t.failure.Symptom, Rules: []string{"input-ends"}, GotText: t.failure.GotText}
	switch d.Symptom {
	case judge.Crash:
		d.Detail = "Your program crashes when its input ends."
	case judge.Hang:
		d.Detail = "Your program never stops when its input ends."
	default:
		d.Detail, d.Got, d.Ground = "Your program prints the board again when its input ends.", t.failure.Got, t.failure.Ground
	}
	d.Detail += " Test whether each read succeeds."
	t.failure = &d
	s.record(t)
	return true
}

// repeatsItself reports whether a case's one command, given twice, gets more boards
// than once and the end of the input can account for.
func (s *session) repeatsItself(c judge.Case) bool {
	padding := s.runner.padding
	defer func() { s.runner.padding = padding }()
	s.runner.padding, c.RunsOut = "", true
	once := len(s.try(c).verdict.Seen.Frames)
	c.Commands = slices.Repeat(c.Commands, 2)
	return len(s.try(c).verdict.Seen.Frames) > once+1
}
