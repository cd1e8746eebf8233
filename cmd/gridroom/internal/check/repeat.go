package check

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
)

// knownReplays is how many failures are played again although a known mistake explains
// them. A program that is wrong by chance may be wrong in the same way twice.
const knownReplays = 8

// stirring changes what C's runtime leaves on the stack and in the heap. A board
// that was never filled in then differs even where addresses are not random.
var stirring = []string{"LD_BIND_NOW=1", "MALLOC_PERTURB_=165", "LD_LIBRARY_PATH=/nonexistent"}

// repeats plays a failed case again, and reports whether the program did the same.
//
// A program that does not can have no repeatable mark, so that becomes its one finding
// and the search ends. The exception is a command that should have changed nothing: a
// program that reads past its board there breaks that rule, whatever it happens to find.
func (s *session) repeats(t Trial, isNew bool) bool {
	if s.plan.OwnMaps || t.run.Ending == program.TimedOut || !isNew && s.replays >= knownReplays {
		return true
	}
	if !isNew {
		s.replays++
	}
	environments := [][]string{nil}
	if t.Failure.Step == 0 && s.isPlain(t.Case) && isNew {
		environments = append(environments, stirring)
	}
	for _, env := range environments {
		s.spare--
		again := s.judged(t.Case, s.runner.runAside(s.job(t.Case), usual, env...))
		d, differs := disagreement(t, again)
		if !differs || s.runner.err != nil {
			continue
		}
		if !s.shouldChangeNothing(t) {
			s.mistakes, s.doubts = nil, nil
			s.record(t.blaming(d).cut()).input = s.judge.Input(t.Through(d.Through))
			s.halted = "your program's output differs between runs"
		}
		return false
	}
	return true
}

// isPlain reports whether a case is set up as the simplest one is.
func (s *session) isPlain(c judge.Case) bool { return slices.Equal(c.SetUp, s.plan.Probes.First.SetUp) }

func (s *session) shouldChangeNothing(t Trial) bool {
	step := t.Step()
	if t.Failure.Step == 0 {
		return !s.isPlain(t.Case)
	}
	isStill := slices.Equal(transcript.Picture(step.Before), transcript.Picture(step.After)) && len(step.Boards) == 1
	return isStill || t.Failure.Cause != "" || t.vague
}

// disagreement is where two runs of one case part, up to the first's failure. Only
// the boards count, since a program is free to greet its player at random.
func disagreement(first, second Trial) (d judge.Difference, differs bool) {
	if second.run.Ending == program.TimedOut || first.fatal() && second.fatal() {
		return d, false
	}
	d = judge.Difference{
		Step: first.Failure.Step, Through: first.Failure.Through, Rules: []string{judge.SameOutput}, Ground: first.Failure.Ground,
		Detail: "The output differs between runs on the same input: here are two. Most likely something is read before it is " +
			"given a value, so initialise the board, every field of every cell, and each variable.",
	}
	a, b := first.Verdict.Seen, second.Verdict.Seen
	for i := range min(len(a.Frames), len(b.Frames), judge.CountBoards(first.Verdict.Steps[:d.Step+1])) {
		if !slices.Equal(a.Frames[i].Board, b.Frames[i].Board) {
			d.Want, d.Got = a.Frames[i].Board, b.Frames[i].Board
			return d, true
		}
	}
	d.WantText, d.GotText = first.run.Crash()+a.Ending, second.run.Crash()+b.Ending
	// A board of rubbish may not be read as one, in both runs or in either.
	switch {
	case len(a.Frames) == 0 && len(b.Frames) == 0:
		return d, transcript.Letters(a.Ending) != transcript.Letters(b.Ending)
	case first.fatal() || second.fatal():
	case len(a.Frames) == 0:
		d.Got, d.GotText = b.Frames[0].Board, ""
		return d, true
	case len(b.Frames) == 0:
		d.Want, d.WantText = a.Frames[0].Board, ""
		return d, true
	}
	return d, second.Failure == nil || second.Failure.Step != first.Failure.Step && !first.fatal() && !second.fatal()
}
