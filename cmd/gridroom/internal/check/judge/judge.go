// Package judge holds one run of a student's program against the engine: it
// replays the input, finds where the output first differs, and names the rules
// that could be to blame. It runs no program, and knows no game: a game's own
// package gives it a Console.
package judge

import (
	"cmp"
	"slices"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Console is how one assignment's program reads and prints. It serves the check of
// one program on one goroutine, and may remember what that program has printed.
type Console interface {
	// Opening has the lines of input that come before a case's first command.
	Opening(Case) []string
	// Closing has the lines that leave a game which is still going on.
	Closing() []string
	// Parse reads a case back from any standard input. It may look at the output that this led to.
	Parse(input *Scanner, output string) (Case, error)
	// Shape is what a case's boards look like.
	Shape(Case) transcript.Shape
	// Replay plays a case up to the game's end. seen is empty if the program has not been run.
	Replay(c Case, seen Seen) []Step
	// Compare lists how the output differs from a step of the last Replay, the gravest first.
	Compare(View) []Difference
	// Ending is the assignment's words for a win or a loss. It is empty if Compare judges those too.
	Ending(engine.Status) string
	// Reference is what the assignment's program prints for a game that was replayed.
	Reference(Case, []Step) (string, error)
}

// Seen is what a program printed for a case.
type Seen struct {
	transcript.Transcript
	// Overruns is set if boards after the last command mean nothing.
	Overruns bool
}

// Judge compares the runs of one program, and learns its words on the way. One
// goroutine uses it.
type Judge struct {
	Habits
	// Excused, if set, says which minor differences to pass over.
	Excused func(Difference) bool

	console Console
	// said has the program's own words for each way to end.
	said map[engine.Status]string
}

// New returns a judge that knows nothing of the program yet.
func New(console Console) *Judge {
	return &Judge{console: console, said: map[engine.Status]string{}}
}

// Replay plays a case on the engine alone.
func (j *Judge) Replay(c Case) []Step { return j.console.Replay(c, Seen{}) }

// Verdict is the outcome of a comparison.
type Verdict struct {
	Steps []Step
	Seen  Seen
	// Passed are the rules that held, once for each step that tested them, and the
	// names that Acted gives to the commands that did something.
	Passed []string
	// Difference is the first that was not excused, or nil.
	Difference *Difference
	// Excused are those that were passed over before it.
	Excused []Difference
}

// Last is the last step that the engine played.
func (v Verdict) Last() Step { return Last(v.Steps) }

// Flawless reports whether there was no difference at all.
func (v Verdict) Flawless() bool { return v.Difference == nil && len(v.Excused) == 0 }

// RanDry reports whether the output has no board after those of a step.
func (v Verdict) RanDry(step int) bool { return len(v.Seen.Frames) <= CountBoards(v.Steps[:step+1]) }

// Compare judges what a program printed for a case.
func (j *Judge) Compare(c Case, output string) Verdict {
	seen := Seen{Transcript: j.read(output, j.console.Shape(c)), Overruns: j.Overruns && !c.RunsOut}
	verdict := Verdict{Steps: j.console.Replay(c, seen), Seen: seen}
	v := View{Case: c, Seen: seen, Steps: verdict.Steps}
	for i, step := range verdict.Steps {
		v.Index, v.Step = i, step
		if v.acted() {
			verdict.Passed = append(verdict.Passed, Acted(""), Acted(step.Needs))
		}
		// Only a further key shows that a game has ended.
		proves := step.After.Status == engine.Playing || i < len(c.Commands)
		for _, d := range j.differences(v) {
			d.Step, d.Ground = i, step.After.Rows
			d.Through = min(max(i, d.Through), len(c.Commands))
			if !d.Minor || j.Excused == nil || !j.Excused(d) {
				verdict.Difference = &d
				return verdict
			}
			verdict.Excused = append(verdict.Excused, d)
			if !d.Guess {
				v.Excused = Unique(append(v.Excused, RuleID(d.Rules[0]))...)
			}
			proves = proves && !d.Spoils
		}
		for _, rule := range step.Rules {
			if proves && !slices.Contains(v.Excused, RuleID(rule)) {
				verdict.Passed = append(verdict.Passed, rule)
			}
		}
		v.advance()
	}
	return verdict
}

func (j *Judge) differences(v View) []Difference {
	if v.Unprinted {
		// It takes the next board to show that the program went on.
		shown := v.Index + max(0, slices.IndexFunc(v.Steps[v.Index:], func(step Step) bool { return !step.Unprinted }))
		return []Difference{{
			Symptom: Silent, Rules: []string{cmp.Or(v.BoardRule, BoardShown)}, Minor: true, Through: shown, Want: v.Boards[0],
			Detail: "Your program prints no board after `" + v.Command + "`, and goes on to the next command.",
		}}
	}
	differences := j.console.Compare(v)
	if len(differences) == 0 && v.IsLast() {
		return j.compareEnding(v)
	}
	return differences
}
