package frogger

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// blameEdit names the rule behind the wrong cells that follow any command but a hop.
func blameEdit(v judge.View, d *judge.Difference, cells []engine.Cell) {
	d.Rules = judge.Except(v.Rules, "bug-waits", "superbug-waits", "mode-off", "command-loop")
	noteWhatMisleadsEdits(v, d, cells)
	bugsOnly := only('B', d, cells)
	sameBugs := slices.EqualFunc(d.Want, d.Got, func(a, b string) bool { return strings.Count(a, "B") == strings.Count(b, "B") })
	lostABug := slices.ContainsFunc(cells, func(cell engine.Cell) bool { return d.Want.At(cell) == 'B' })
	refused := slices.Equal(v.Boards[0], v.LastWant) && (v.Needs == "" || slices.Contains(v.Rules, "command-loop")) && len(d.Rules) > 0
	switch {
	case bugsOnly && sameBugs && v.Needs == "":
		d.Symptom = judge.Forbidden
	case bugsOnly && sameBugs && (v.Needs != "bug-place" || len(v.Before.Pieces) > 1 || adjacent(cells)):
		d.Rules = []string{"bug-waits"}
	case refused:
		d.Symptom = judge.Forbidden
		d.Detail = "`" + v.Command + "` should change nothing. " + d.Detail
	case bugsOnly && v.Needs == "clear-row":
		d.Rules = []string{"clear-bugs"}
	case bugsOnly && v.Needs == "remove-log" && !v.Unchanged(d.Got):
		d.Rules = []string{"remove-bugs"}
	case bugsOnly && v.Needs == "log-lay" && lostABug:
		d.Rules = []string{"log-under-bug"}
	case only('F', d, cells) && v.Needs == "log-lay":
		d.Rules = []string{"log-under-frog"}
	case v.Unchanged(d.Got):
		d.Symptom = judge.Ignored
		d.Detail = "`" + v.Command + "` changes nothing on your board."
	default:
		// The ground is wrong, which the rules about bugs have no part in.
		d.Rules = judge.Except(d.Rules, "clear-bugs", "remove-bugs", "log-under-bug")
		d.Guess = bugsOnly
	}
	if len(d.Rules) == 0 {
		d.Rules = []string{v.Needs}
	}
}

// noteWhatMisleadsEdits lists the other mistakes that would make an edit look wrong in this way.
func noteWhatMisleadsEdits(v judge.View, d *judge.Difference, cells []engine.Cell) {
	if only('B', d, cells) {
		// A bug may be all that shows of ground that is wrong.
		d.Unless = append(slices.Clone(d.Rules), "bug-waits")
	} else if slices.Contains(v.Rules, "remove-under-frog") {
		// A removal that never gets as far as a side does not find the frog there.
		d.Unless = []string{missesColumn(judge.Player(v.Before))}
	}
	for _, cell := range cells {
		if v.Needs == "remove-log" && atSide(cell) && d.Got.At(cell) == 'L' {
			d.Shows = append(d.Shows, missesColumn(cell))
		}
	}
	if slices.Contains(v.Rules, "log-off-board") && cells[0].Row != numbersOf(v.Command)[0] {
		// In C, a log that is not cut off at the edge runs on into the next row.
		d.Unless = append(d.Unless, "log-clip")
	}
	if !slices.ContainsFunc(cells, func(cell engine.Cell) bool { return !atSide(cell) }) {
		d.Unless = append(d.Unless, v.Needs+"/side")
		if slices.Contains(v.Rules, "log-backwards") {
			d.Unless = append(d.Unless, "log-off-board")
		}
	}
}

func missesColumn(cell engine.Cell) string { return fmt.Sprint("remove-log/column-", cell.Col) }

func adjacent(cells []engine.Cell) bool {
	return len(cells) == 2 && cells[0].Row == cells[1].Row && cells[1].Col-cells[0].Col == 1
}
