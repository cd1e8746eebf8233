package frogger

import (
	"fmt"
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// fate is the rule by which a hop ends a life or the game, if it does.
func fate(step judge.Step) string {
	for _, rule := range []string{"win-lily-pad", "water-costs-life", "bug-bite", "superbug-bite"} {
		if slices.Contains(step.Rules, rule) {
			return rule
		}
	}
	return ""
}

// blameHop names the rule behind the wrong cells that follow a hop.
func blameHop(v judge.View, d *judge.Difference, cells []engine.Cell) {
	from, to, frogs := judge.Player(v.Before), landing(v.Before, v.Command), d.Got.Find('F')
	isAt := func(cell engine.Cell) bool { return slices.Equal(frogs, []engine.Cell{cell}) }
	ontoBug := v.LastWant.At(to) == 'B'
	switch {
	case isAt(to) && only('B', d, cells):
		blameBugs(v, d, rowAtFault(v, cells))
	case isAt(to) && slices.ContainsFunc(cells, func(cell engine.Cell) bool { return v.LastWant.At(cell) == 'B' }):
		d.Rules = []string{"bug-step/trail"}
		d.Unless = []string{"bug-step"}
	case isAt(to):
		d.Rules, d.Unless = []string{"move-hop/trail"}, []string{"start-board"}
	case isAt(from) && from != to:
		blameStillFrog(v, d, from, to)
	case fate(v.Step) != "" && (isAt(frogHome) || len(frogs) == 0):
		d.Rules = []string{fate(v.Step)}
		d.Detail = "The board should show the frog where it landed, at " + judge.Place(to) + "."
		if v.After.Status == engine.Lost && isAt(frogHome) {
			d.Rules = []string{"last-life", fate(v.Step)}
		}
		d.Rules = append(d.Rules, "water-costs-life", "move-hop")
	case ontoBug && (isAt(frogHome) || len(frogs) == 0):
		d.Rules = []string{"bug-swap", "move-hop"}
	default:
		d.Rules = append(hopRules(v.Before, v.Command), "move-hop")
	}
}

// blameStillFrog is for a frog that should have hopped, and is shown where it was.
func blameStillFrog(v judge.View, d *judge.Difference, from, to engine.Cell) {
	outcome := fate(v.Step)
	if from == frogHome && outcome != "" && livesLine.MatchString(v.Text(0)+v.Text(1)) {
		// It did hop, and has been sent home before the board was printed.
		d.Rules = judge.Unique(outcome, "water-costs-life")
		d.Detail = "The first board should show the frog where it died, at " + judge.Place(to) + "."
		return
	}
	if outcome == "" && v.LastWant.At(to) == 'B' {
		outcome = "bug-swap"
	}
	d.Symptom = judge.Ignored
	d.Rules = judge.Unique(append([]string{outcome}, hopRules(v.Before, v.Command)...)...)
	d.Detail = "After `" + v.Command + "` the frog should be at " + judge.Place(to) + ", but yours has not moved."
}

// blameBugs is for a frog that is where it should be, and a row whose bugs are not.
func blameBugs(v judge.View, d *judge.Difference, row int) {
	all := bugRules(v.Before, v.After, row, nil)
	d.Rules = judge.Unique(append(append(bugRules(v.Before, v.After, row, d.Got), all...), "bug-step")...)
	var cols []int
	for _, cell := range d.Got.Find('B') {
		if cell.Row == row {
			cols = append(cols, cell.Col)
		}
	}
	to := landing(v.Before, v.Command)
	shown := func(cols []int) []int {
		return slices.DeleteFunc(cols, func(col int) bool { return to == engine.Cell{Row: row, Col: col} })
	}
	first := func(rule string) { d.Rules = judge.Unique(append([]string{rule}, d.Rules...)...) }
	still := slices.Equal(cols, shown(columnsOfBugs(v.Before, row)))
	if still {
		d.Symptom = judge.Ignored
		d.Detail = fmt.Sprintf("The bugs in row %d should have stepped, but yours have not moved.", row)
		if len(cols) == 1 {
			d.Detail = fmt.Sprintf("The bug in row %d should have stepped, but yours has not moved.", row)
		}
	}
	metFrog := slices.ContainsFunc(bugsIn(v.After, row), func(id string) bool {
		return v.After.Pieces[id].Cell == to && len(cols) > len(shown(columnsOfBugs(v.After, row))) ||
			v.After.Pieces[id].Cell == judge.Player(v.Before) && d.Got.At(judge.Player(v.Before)) != 'B'
	})
	switch {
	case still && to == judge.Player(v.Before):
		first("move-edge")
	case metFrog && fate(v.Step) == "bug-bite":
		first("bug-bite")
		d.Unless = []string{"bug-swap"}
	case metFrog:
		first("bug-swap")
		d.Unless = []string{"bug-bite"}
	case slices.Contains(all, "bug-order") && slices.Equal(cols, shown(bugsFromRight(v.Before, row))):
		first("bug-order")
	}
}
