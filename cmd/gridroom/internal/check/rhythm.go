package check

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
)

// probeRhythm looks for the mistakes that put every board out of step with its
// command, and so would make every rule seem broken. Later cases allow for them.
func (s *session) probeRhythm() {
	j := s.judge
	overruns, excused := j.Overruns, j.Excused
	j.Overruns, j.Excused = true, func(judge.Difference) bool { return true }
	defer func() { j.Overruns, j.Excused = overruns, excused }()

	t := s.try(s.plan.steady)
	if inStep(t) || t.run.Ending == program.TimedOut {
		return
	}
	d := judge.Difference{Symptom: judge.Extra, Rules: []string{s.plan.rhythm + "/rhythm"}, WantText: "one board for each command"}
	j.Joined = true
	joined := s.try(t.Case)
	j.Joined = false
	// A program with maps of its own may pass on the second by luck, but not print fewer boards.
	if inStep(joined) && (!s.plan.ownMaps || len(joined.verdict.Seen.Frames) < len(t.verdict.Seen.Frames)) {
		d.GotText = "Enter is played as a command too"
		d.Detail = "Your program takes the line break after a command for another command. In C, read it with `scanf(\" %c\", ...)`: the space skips line breaks."
		t.failure = &d
		s.mistakes = append(s.mistakes, &mistake{trial: t, rule: d.Rules[0], input: j.Input(t.Case)})
		j.Joined = true
		s.note("To see past the mistake with line breaks, the other games were typed without any.")
		return
	}
	j.SpareBoard = true
	if j.SpareBoard = inStep(s.try(t.Case)); j.SpareBoard {
		d.WantText, d.GotText = "one board before the first command", "two boards"
		d.Detail = "Your program prints a board too many before its first command. It may print it twice, or take a line break that is left in the input for a command."
		t.failure, t.Case = &d, t.Through(1)
		s.record(t)
	}
}

// inStep reports whether a trial's board changes just when it should, rightly or not.
func inStep(t trial) bool {
	steps, frames := t.verdict.Steps, t.verdict.Seen.Frames
	for i := 1; i < len(steps) && t.verdict.Difference != nil; i++ {
		moves := !slices.Equal(transcript.Picture(steps[i].Before), transcript.Picture(steps[i].After))
		if i >= len(frames) || moves == slices.Equal(frames[i-1].Board, frames[i].Board) {
			return false
		}
	}
	return true
}
