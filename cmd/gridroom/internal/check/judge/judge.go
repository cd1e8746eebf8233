// Package judge holds one run of a student's program against the engine: it
// replays the input, finds where the output first differs, and names the rules
// that could be to blame. It runs no program.
package judge

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Case is one game to play.
type Case struct {
	// Name says what the case is about, if it was written for something.
	Name string
	// Height and Width are the answers to survival's first questions.
	Height, Width int
	// Turtles are the cells that Frogger is given at set-up.
	Turtles  []engine.Cell
	Commands []string
	// RunsOut leaves out the key that would quit a survival game.
	RunsOut bool
}

// Through is the case with only its first n commands.
func (c Case) Through(n int) Case {
	c.Commands = slices.Clip(c.Commands[:min(n, len(c.Commands))])
	return c
}

// Step is the start of a game, or one command, as the engine plays it.
type Step struct {
	Command       string
	Before, After engine.State
	// Boards are what the console prints: two when a life is lost, and none when a maze ends.
	Boards []transcript.Board
	// Rules are those that the step puts to the test, the most particular first.
	Rules []string
	// Needs is the rule without which the command itself is unknown to a program.
	Needs string
}

// Symptom is how a difference shows.
type Symptom int

// The symptoms. The last two are for whoever runs the program to set.
const (
	// Wrong is something else than should have happened.
	Wrong Symptom = iota
	// Ignored is nothing, where something should have happened.
	Ignored
	// Forbidden is a change, where a rule refuses the command.
	Forbidden
	// Silent is no board where there should be one.
	Silent
	// Extra is a board where there should be none.
	Extra
	Crash
	Hang
)

// Difference is a place where a program and the engine part.
//
// A rule is named by its id, perhaps followed by a slash and the circumstance in
// which it failed, as in "bug-step/side". A mistake that shows only in one
// circumstance then does not pass for an explanation of all the others.
type Difference struct {
	// Step counts commands from 1; 0 is the start.
	Step int
	// Through is how many commands it takes to see it.
	Through int
	Symptom Symptom
	// Rules has the rule to blame, and then more general ones: a program known to
	// break one of those with the same symptom has no new mistake here.
	Rules []string
	// Unless are rules whose breach would lead to this, whatever its symptom.
	Unless []string
	// Shows are further names by which a later difference's Unless may know this one.
	Shows []string
	// Cause is the rule of an earlier command whose damage may only now show. It
	// is to blame if the case cannot do without that command, Culprit.
	Cause, Culprit string
	// Minor is set if the rest of the game can still be compared.
	Minor bool
	// Detail says what happened, to the program's author.
	Detail string
	// Want and Got are the two boards, where there are any, and Ground is what
	// lies under their pieces.
	Want, Got, Ground transcript.Board
	// WantText and GotText are words that belong beside the boards.
	WantText, GotText string
}

// RuleID drops the circumstance from a rule's name.
func RuleID(rule string) string {
	id, _, _ := strings.Cut(rule, "/")
	return id
}

// console is what is particular to one game.
type console interface {
	// input is the standard input that plays a case.
	input(Case) string
	// parse reads a case back from any standard input.
	parse(*scanner) (Case, error)
	shape(Case) transcript.Shape
	// replay plays a case up to the game's end. Survival takes its map from seen.
	replay(c Case, seen transcript.Transcript) []Step
	// compare lists how the output differs from a step, the gravest first.
	compare(view) []Difference
	// endings are the assignment's words for a win and a loss.
	endings() map[engine.Status]string
	// reference is what the assignment's program prints for a game that was replayed.
	reference(Case, []Step) (string, error)
}

// Judge compares the runs of one program, and learns its habits on the way.
// Only Input and Satisfied may be called concurrently.
type Judge struct {
	console console
	// Excused, if set, says which minor differences to pass over.
	Excused func(Difference) bool
	// Overruns is set for a program that may go on when its input has run out.
	Overruns bool
	// Babbles is set for one that then prints without end.
	Babbles bool
	// Joined is set for a program that takes a line break for a command, and so is given none.
	Joined bool
	// SpareBoard is set for a program that prints one board before the first that counts.
	SpareBoard bool
	// said has the program's own words for each way to end.
	said map[engine.Status]string
}

// New returns a judge for one of the three games.
func New(game engine.Game) (*Judge, error) {
	j := &Judge{said: map[engine.Status]string{}}
	switch name := game.Info().Name; name {
	case "frogger":
		j.console = frogger{game}
	case "maze":
		// The lab's skeleton repeats the last key at the end of the input.
		j.console, j.Overruns = newMaze(game), true
	case "survival":
		j.console = &survival{game: game, maps: map[[2]int]transcript.Board{}}
	default:
		return nil, fmt.Errorf("programs that play %s cannot be checked", name)
	}
	return j, nil
}

// Input is the standard input that plays a case.
func (j *Judge) Input(c Case) string {
	input := j.console.input(c)
	if !j.Joined {
		return input
	}
	// Only the numbers of the set-up need anything between them.
	setUp := j.console.input(Case{Height: c.Height, Width: c.Width, Turtles: c.Turtles, RunsOut: true})
	return strings.TrimSuffix(setUp, "\n") + strings.ReplaceAll(input[len(setUp):], "\n", "")
}

// read finds the boards that count in what a program printed for a case.
func (j *Judge) read(c Case, output string) transcript.Transcript {
	t := transcript.Read(transcript.Clean(output), j.console.shape(c))
	if j.SpareBoard && len(t.Frames) > 1 {
		t.Frames = t.Frames[1:]
	}
	return t
}

// Replay plays a case of Frogger or the maze on the engine alone.
func (j *Judge) Replay(c Case) []Step { return j.console.replay(c, transcript.Transcript{}) }

// Satisfied reports whether output goes well past all that a case asks for.
func (j *Judge) Satisfied(c Case, output string) bool {
	const spare = 2 // boards, or thousands of bytes after the last
	t, boards := j.read(c, output), len(c.Commands)+1
	if _, ok := j.console.(frogger); ok {
		boards = countBoards(j.Replay(c))
	}
	return len(t.Frames) >= boards+spare || (len(t.Frames) >= boards || j.Babbles && len(t.Frames) > 0) && len(t.Ending) > spare*1000
}

func countBoards(steps []Step) (n int) {
	for _, step := range steps {
		n += len(step.Boards)
	}
	return n
}

// Verdict is the outcome of a comparison.
type Verdict struct {
	Steps []Step
	Seen  transcript.Transcript
	// Compared counts the steps before Difference, or all of them.
	Compared int
	// Passed are the rules that held, once for each step that tested them.
	Passed []string
	// Difference is the first that was not excused, or nil.
	Difference *Difference
	// Flawless is set if none was excused either.
	Flawless bool
}

// Last is the last step that the engine played.
func (v Verdict) Last() Step { return v.Steps[len(v.Steps)-1] }

// RanDry reports whether the output has no board after those of a step.
func (v Verdict) RanDry(step int) bool { return len(v.Seen.Frames) <= countBoards(v.Steps[:step+1]) }

// Compare judges what a program printed for a case.
func (j *Judge) Compare(c Case, output string) Verdict {
	seen := j.read(c, output)
	verdict := Verdict{Steps: j.console.replay(c, seen), Seen: seen, Flawless: true}
	v := view{Case: c, seen: seen, steps: verdict.Steps, overruns: j.Overruns && !c.RunsOut}
	for i, step := range verdict.Steps {
		v.index, v.Step = i, step
		differences := j.console.compare(v)
		if len(differences) == 0 && i == len(verdict.Steps)-1 {
			differences = j.compareEnding(v)
		}
		for _, d := range differences {
			d.Step, d.Through, d.Ground = i, min(max(i, d.Through), len(c.Commands)), step.After.Rows
			if verdict.Flawless = false; !d.Minor || j.Excused == nil || !j.Excused(d) {
				verdict.Difference = &d
				return verdict
			}
			v.excused = unique(append(v.excused, d.Rules...)...)
		}
		verdict.Compared++
		// Only a further key shows that a game has ended.
		if step.After.Status == engine.Playing || i < len(c.Commands) {
			for _, rule := range step.Rules {
				if !slices.Contains(v.excused, rule) {
					verdict.Passed = append(verdict.Passed, rule)
				}
			}
		}
		if n := len(step.Boards); n > 0 && v.board(n-1) != nil {
			v.lastWant, v.lastGot = step.Boards[n-1], v.board(n-1)
		}
		v.at += len(step.Boards)
	}
	return verdict
}

// compareEnding checks what a program says of how the game ended. The wording is
// its own, so all that can be wrong is to say nothing or what it says otherwise.
func (j *Judge) compareEnding(v view) []Difference {
	status, said := v.After.Status, v.seen.Ending
	if len(v.Boards) > 0 && len(v.seen.Frames) > 0 {
		said = v.seen.Frames[len(v.seen.Frames)-1].Before + said
	}
	words := transcript.Letters(said)
	if status == engine.Playing {
		if v.index == 0 && v.frame(1) == nil {
			j.said[status] = transcript.Letters(v.seen.Ending)
		}
		return nil
	}
	other, outcome := engine.Won, "lost"
	if status == engine.Won {
		other, outcome = engine.Lost, "won"
	}
	d := Difference{Rules: v.Rules[:1], WantText: j.console.endings()[status], GotText: v.seen.Ending}
	if len(v.Boards) > 0 {
		d.Want, d.Got = v.Boards[0], v.board(0)
	}
	ordinary := len(v.seen.Frames) > 1 && v.index > 1 && words == transcript.Letters(v.seen.Frames[1].Before)
	switch phrase := transcript.Letters(j.console.endings()[status]); {
	case strings.Contains(words, phrase) && !strings.Contains(said, j.console.endings()[other]):
	case words == "" || ordinary || words == j.said[engine.Playing] && len(v.Boards) > 0:
		d.Detail = "The game is " + outcome + ", but your program ends without saying so."
	case strings.Contains(said, j.console.endings()[other]) || words == j.said[other]:
		d.Detail = "The game is " + outcome + ", but your program says the opposite."
	}
	if d.Detail != "" {
		return []Difference{d}
	}
	if _, known := j.said[status]; !known {
		j.said[status] = words
	}
	return nil
}
