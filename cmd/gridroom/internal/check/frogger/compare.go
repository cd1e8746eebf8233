package frogger

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// Compare names the rule behind a step's difference, from the cells that are wrong.
func (a assignment) Compare(v judge.View) []judge.Difference {
	differences := a.differences(v)
	for i := range differences {
		a.allowForStageFour(v, &differences[i])
	}
	return differences
}

func (a assignment) differences(v judge.View) []judge.Difference {
	want, got := v.Boards[0], v.Board(0)
	if got == nil {
		return []judge.Difference{silence(v)}
	}
	cells := v.WrongCells(want, got)
	if len(cells) == 0 {
		return a.afterBoard(v)
	}
	d := judge.Difference{Want: want, Got: got, Detail: judge.Describe(a.game.Info(), want, got, cells)}
	switch {
	case v.Index == 0:
		return a.blameStart(v, d, cells)
	case a.blameStageFour(v, &d, cells):
		d.Unless = append(d.Unless, "start-board")
		return []judge.Difference{d}
	case slices.Contains(judge.Moves, v.Command):
		blameHop(v, &d, cells)
	default:
		blameEdit(v, &d, cells)
	}
	if !slices.Equal(v.LastGot.Find('F'), v.LastWant.Find('F')) {
		d.Unless = append(d.Unless, "start-board")
	}
	if !slices.Contains(d.Rules, "bug-waits") {
		d.Cause, d.Culprit = hiddenCause(v, cells)
	}
	if d.Cause != "" && v.Needs == "move-hop" && len(v.Before.Pieces) == 1 && only('B', &d, cells) {
		// There should be no bug at all, so how bugs step is beside the point.
		d.Symptom, d.Rules = judge.Wrong, []string{d.Cause}
	}
	if slices.ContainsFunc(cells, func(cell engine.Cell) bool { return want.At(cell) == 'B' || got.At(cell) == 'B' }) {
		d.Unless = append(d.Unless, bugHistory(v, rowAtFault(v, cells))...)
	}
	return []judge.Difference{d}
}

// rowAtFault is the first row with a wrong cell that has had bugs in it. In C, a bug
// that steps off one side turns up in another row.
func rowAtFault(v judge.View, cells []engine.Cell) int {
	for _, cell := range cells {
		if len(bugsIn(v.Before, cell.Row)) > 0 {
			return cell.Row
		}
	}
	return cells[0].Row
}

// silence is the difference of a step that gets no board, and after which the output ends.
func silence(v judge.View) judge.Difference {
	switch {
	case v.Needs == "move-hop":
		return v.NoBoard(hopRules(v.Before, v.Command)...)
	case slices.Contains(v.Rules, "command-loop"):
		return v.NoBoard("command-loop")
	case v.Index > 0 && v.Needs == "":
		return v.NoBoard("unknown-command", "command-loop")
	}
	return v.NoBoard(judge.Except(v.Rules, "bug-waits")...)
}

// blameStart keeps the turtles apart from the rest, so that neither hides the other.
func (a assignment) blameStart(v judge.View, d judge.Difference, cells []engine.Cell) []judge.Difference {
	var turtles, others []engine.Cell
	for _, cell := range cells {
		onFrog := cell == frogHome && slices.Contains(v.SetUp, turtleLine(cell))
		if len(v.SetUp) > 0 && (d.Want.At(cell) == 'T' || d.Got.At(cell) == 'T' || onFrog) {
			turtles = append(turtles, cell)
		} else {
			others = append(others, cell)
		}
	}
	var differences []judge.Difference
	if len(others) > 0 {
		d.Rules, d.Minor = []string{"start-board"}, true
		d.Detail = judge.Describe(a.game.Info(), d.Want, d.Got, others)
		differences = append(differences, d)
	}
	if len(turtles) > 0 {
		d.Rules, d.Minor = judge.Except(v.Rules, "start-board"), false
		d.Detail = judge.Describe(a.game.Info(), d.Want, d.Got, turtles)
		if len(d.Got.Find('T')) == 0 && len(d.Want.Find('T')) > 0 {
			d.Symptom = judge.Ignored
		} else if len(d.Got.Find('T')) > len(d.Want.Find('T')) {
			d.Symptom = judge.Forbidden
		}
		differences = append(differences, d)
	}
	return differences
}

// only reports whether every one of the cells has a glyph on one of the two boards.
func only(glyph byte, d *judge.Difference, cells []engine.Cell) bool {
	return !slices.ContainsFunc(cells, func(cell engine.Cell) bool { return d.Want.At(cell) != glyph && d.Got.At(cell) != glyph })
}
