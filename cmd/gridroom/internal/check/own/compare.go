package own

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// wrongStart is the mark of a first board of play that is wrong.
const wrongStart = "wrong start"

// comparison is one run of the program beside the reference's.
type comparison struct {
	*assignment
	*replay
	judge.View
	// wrong has the counts and the messages that have been found wrong, which would be again at every turn.
	wrong map[string]bool
	// adrift has the marks of those counts and of a wrong start, whose consequences are no new mistakes.
	adrift []string
}

// fault is a difference before anything is blamed for it.
type fault struct {
	judge.Difference
	// rule is set if it is not that of the turn's command.
	rule string
	// marks name what went wrong, in terms that would be the same under another command, and weak marks
	// in terms that are too common to go by unless the command is the same too.
	marks, weak []string
}

// Compare is called for each step of a run in turn.
func (a *assignment) Compare(v judge.View) (differences []judge.Difference) {
	if v.Index == 0 {
		a.run = &comparison{assignment: a, replay: a.playable(v.Case), wrong: map[string]bool{}}
	}
	c := a.run
	c.View, a.hasBoards = v, a.hasBoards || len(v.Seen.Frames) > 0
	c.noteWork()
	board, remarks := c.compareBoards(), c.compareRemarks()
	// All that goes wrong at one command most likely has one cause.
	var marks []string
	for _, f := range remarks {
		marks = append(marks, f.marks...)
	}
	if board != nil {
		if board.Symptom != judge.Silent {
			board.marks = append(board.marks, marks...)
		}
		return []judge.Difference{c.blame(*board)}
	}
	for i := range remarks {
		if c.Index > 0 || !c.isStartFault(remarks[i]) {
			remarks[i].marks = marks
		}
	}
	if extra := c.extraBoards(); extra != nil {
		remarks = append(remarks, *extra)
	}
	for _, f := range remarks {
		differences = append(differences, c.blame(f))
	}
	// The gravest comes first.
	slices.SortStableFunc(differences, func(a, b judge.Difference) int { return cmp.Compare(fmt.Sprint(a.Minor), fmt.Sprint(b.Minor)) })
	return differences
}

// isStartFault reports whether a fault has been seen with no set-up commands at all, and so is not theirs.
func (c *comparison) isStartFault(f fault) bool {
	return f.marks != nil && len(judge.Except(f.marks, c.startMarks...)) == 0
}

// noteWork notes a command that changes some cell as it should. Whatever else is wrong with it, it has been written.
func (c *comparison) noteWork() {
	id, before, last := c.Needs, c.events[c.Index].Before, len(c.Boards)-1
	if kinds := rulesOf(c.setUp); c.Index == 0 && len(kinds) == 1 {
		id, before = kinds[0], c.plain
	}
	if last < 0 || c.Frame(last) == nil || c.working[id] {
		return
	}
	want, got := c.Boards[last], c.Frame(last).Board
	c.working[id] = slices.ContainsFunc(before.Unlike(want), func(cell engine.Cell) bool {
		return got.Text(cell) == want.Text(cell) && (c.Index > 0 || !c.isPlain(want.Text(cell)))
	})
}

// when is the turn in words.
func (c *comparison) when() string {
	if c.Index == 0 {
		return "before the first command of play"
	}
	return "after `" + c.Command + "`"
}

func (c *comparison) compareBoards() (f *fault) {
	for n, want := range c.Boards {
		if frame := c.Frame(n); frame == nil {
			f = c.noBoard(n)
		} else if cells := want.Unlike(frame.Board); cells != nil {
			f = c.wrongBoard(want, frame.Board, cells)
		} else {
			continue
		}
		// Each set-up command has had its board, so they can be judged even if play is not written yet.
		isAlwaysWrong := len(c.setUp) == 0 || slices.Contains(c.startMarks, wrongStart)
		if c.Index == 0 && c.showsEachSetUp() && n == len(c.Boards)-1 && isAlwaysWrong {
			f.rule, f.Minor, f.marks = book.StartBoard, true, []string{wrongStart}
			c.adrift = append(c.adrift, wrongStart)
		}
		break
	}
	return f
}

func (c *comparison) noBoard(n int) *fault {
	f := &fault{rule: endingOf(c.Turns[c.Index])}
	f.Symptom, f.Want, f.GotText = judge.Silent, c.Boards[n], c.Seen.Ending
	f.Detail = "Your program prints no board " + c.when() + "."
	switch shape := c.book.Spec.Board; {
	case n > 0:
		f.Detail = fmt.Sprintf("Your program should print %d boards %s, and prints only %d.", len(c.Boards), c.when(), n)
	case c.Index == 0 && !c.hasBoards:
		f.Detail = fmt.Sprintf("There is no board of %d rows and %d columns in what your program prints. "+
			"Its cells must be as wide as the assignment's, with the same marks between them.", shape.Rows, shape.Columns)
	}
	return f
}

func (c *comparison) wrongBoard(want, got transcript.Board, cells []engine.Cell) *fault {
	f, before := &fault{}, c.events[c.Index].Before
	if c.Index == 0 {
		before = c.plain
	}
	f.Want, f.Got, f.Symptom, f.Detail = want, got, judge.Ignored, c.describe(want, got, cells)
	for _, cell := range cells {
		was, wanted, has := before.Text(cell), want.Text(cell), got.Text(cell)
		mark, change := book.Kind(wanted)+" as "+book.Kind(has), fmt.Sprint(was == wanted, was == has)
		switch {
		case c.isPlain(wanted) && c.isPlain(has):
			f.weak = append(f.weak, mark+change)
		case c.isPlain(wanted) || c.isPlain(has) || book.Kind(wanted) == book.Kind(has):
			f.marks = append(f.marks, mark+change)
		default:
			f.marks = append(f.marks, mark)
		}
		if has != was {
			f.Symptom = judge.Wrong
		}
	}
	return f
}

// isPlain reports whether a cell is one that any wrong step of the player's would get wrong.
func (c *comparison) isPlain(cell string) bool { return cell == c.floor || c.grammar.IsPlayer(cell) }

func (c *comparison) describe(want, got transcript.Board, cells []engine.Cell) string {
	first := c.book.Spec.Board.First
	place := engine.Cell{Row: cells[0].Row + first, Col: cells[0].Col + first}
	wanted, has := strings.Split(want.Text(cells[0]), "\n"), strings.Split(got.Text(cells[0]), "\n")
	line := 0
	for line < min(len(wanted), len(has))-1 && wanted[line] == has[line] {
		line++
	}
	return judge.Mismatch(place, c.cellName(has[line]), c.cellName(wanted[line]), len(cells)-1)
}

func (c *comparison) cellName(text string) string {
	shown, listed := strings.TrimSpace(text), c.book.Spec.Layers(text)[0]
	switch {
	case shown == "" && listed != nil:
		return "a blank (" + listed.Name + ")"
	case shown == "":
		return "a blank"
	case listed != nil && listed.Name != shown:
		return "`" + shown + "` (" + listed.Name + ")"
	}
	return "`" + shown + "`"
}

// extraBoards is the fault of a program that prints more boards than the whole game has.
func (c *comparison) extraBoards() *fault {
	turn := c.Turns[c.Index]
	over, allowed := turn.Status != engine.Playing, len(c.Whole.Frames)
	if c.Parting == nil {
		allowed += c.partingBoards
	}
	if over {
		allowed++ // A last look at the board is only a matter of format.
	}
	if !c.IsLast() || len(c.Seen.Frames) <= allowed || c.Seen.Overruns && (!over || !c.Exited) {
		return nil
	}
	f := &fault{rule: endingOf(turn)}
	f.Symptom, f.Got, f.WantText = judge.Extra, c.Seen.Frames[len(c.Seen.Frames)-1].Board, "No more boards."
	f.Detail = "Your program prints a board too many " + c.when() + "."
	if over {
		f.Through, f.WantText = len(c.Commands), strings.TrimSpace(turn.Tail)
		f.Detail = "The game is over " + c.when() + ", but your program plays on."
	}
	return f
}

// setUpRule is that of the last set-up command to name a wrong cell, or else the likeliest.
func (c *comparison) setUpRule(f fault) string {
	wrong := f.Want.Unlike(f.Got)
	for _, line := range slices.Backward(c.setUp) {
		if slices.ContainsFunc(line.Cells, func(cell engine.Cell) bool { return slices.Contains(wrong, cell) }) {
			return line.Rule.ID
		}
	}
	if c.pasted && len(rulesOf(c.setUp)) > 1 {
		return book.StartBoard
	}
	return blameForSetUp(c.replay)
}

// blame names the rule behind a fault. That is only sure in a game that cannot be shortened, so it also
// says which known mistakes would account for the fault, and by which names this one would for others.
func (c *comparison) blame(f fault) judge.Difference {
	d, earlier := f.Difference, rulesOf(c.before(c.Index))
	id := cmp.Or(f.rule, c.Needs, c.setUpRule(f))
	if c.Index == 0 && len(c.setUp) == 0 {
		c.startMarks = judge.Unique(append(c.startMarks, f.marks...)...)
	}
	if c.Index == 0 && c.isStartFault(f) {
		id, earlier = book.StartBoard, nil
	}
	if d.Symptom == judge.Ignored && c.working[id] {
		d.Symptom = judge.Wrong
	}
	cause := ""
	if culprit, found := c.culprit(c.replay, c.Index, max(c.events[c.Index].Rule.Stage, c.endings[id])); found && c.Index > 0 {
		cause, d.Culprit = culprit.Rule.ID, culprit.Text
	}
	d.Guess = c.Index == 0 && len(earlier) > 1
	marks := judge.Unique(f.marks...)
	for _, mark := range judge.Unique(f.weak...) {
		marks = append(marks, id+": "+mark)
	}
	slices.Sort(marks)
	gist := fmt.Sprintf("/%.6x", sha256.Sum256(fmt.Append(nil, marks, d.Symptom, cause)))
	d.Rules, d.Unless = []string{id + gist}, slices.Concat(marks, c.adrift)

	if cause == "" && !d.Guess {
		d.Unless = append(d.Unless, "broken "+id)
	}
	outOfStep := c.Seen.Overruns || len(c.Seen.Frames) != len(c.Whole.Frames)
	for _, other := range earlier {
		d.Unless = append(d.Unless, other+" spoils "+id)
		if outOfStep {
			d.Unless = append(d.Unless, other+" loses step")
		}
	}
	switch {
	case cause != "":
		d.Cause, d.Shows = cause+gist, []string{"broken " + cause, cause + " spoils " + id}
	case d.Symptom == judge.Silent || d.Symptom == judge.Extra:
		d.Shows = []string{"broken " + id, id + " loses step"}
	default:
		d.Shows = slices.Concat(marks, []string{"broken " + id})
	}
	return d
}
