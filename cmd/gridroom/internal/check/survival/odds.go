package survival

import (
	"fmt"
	"math"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
)

// tileOdds are the assignment's.
var tileOdds = []struct {
	glyph byte
	name  string
	odds  float64
}{{'#', "walls", 0.20}, {'X', "mines", 0.10}, {'+', "first-aid kits", 0.05}}

// conclude judges what only many cells or many steps can show.
func (a *assignment) conclude(record check.Record) {
	if a.harm >= leastHarm {
		record.Pass(minesHurt)
	}
	if a.level == nil {
		a.checkOdds(record)
		a.checkForMines(record)
	}
}

// checkOdds counts the tiles of the largest maps that the program will draw.
func (a *assignment) checkOdds(record check.Record) {
	const enoughMaps = 3
	counted := 0
	for _, side := range []int{60, 59, 58, 30, 20} {
		t := record.Try(a.sized(side, side, ""))
		if len(t.Verdict.Seen.Frames) == 0 {
			continue
		}
		if d, unfair := a.unfairOdds(t, side); unfair {
			record.Blame(t, d)
			return
		}
		record.Pass("map-odds")
		counted++
		if counted == enoughMaps {
			return
		}
	}
}

func (a *assignment) unfairOdds(t check.Trial, side int) (d judge.Difference, unfair bool) {
	// A fair roll strays this many standard deviations once in ten million maps.
	const deviations = 5.4
	board, cells := t.Verdict.Seen.Frames[0].Board, float64(side*side-2)
	for _, tile := range tileOdds {
		share := float64(len(board.Find(tile.glyph))) / cells
		hidden := tile.glyph == 'X' && !a.showsMines
		if !hidden && math.Abs(share-tile.odds) > deviations*math.Sqrt(tile.odds*(1-tile.odds)/cells) {
			return judge.Difference{
				Rules:    []string{"map-odds"},
				Detail:   fmt.Sprintf("On a map of %d by %[1]d, %.0f%% of your cells are %s.", side, 100*share, tile.name),
				WantText: fmt.Sprintf("about %.0f%% %s", 100*tile.odds, tile.name),
				GotText:  fmt.Sprintf("%.0f%% %s", 100*share, tile.name),
			}, true
		}
	}
	return d, false
}

// checkForMines tells a program that hides its mines from one that has none.
func (a *assignment) checkForMines(record check.Record) {
	const plentyOfSteps = 1000
	steps := record.Passes("move-step")
	if a.showsMines || steps < plentyOfSteps || a.harm > 0 || record.Broken("mine-harm") || record.Broken("hp-shown") {
		return
	}
	record.Blame(record.Try(a.sized(10, 10, "")), judge.Difference{
		Symptom: judge.Ignored, Rules: []string{"mine-harm"}, WantText: "a mine in one cell out of ten", GotText: "no mine",
		Detail: fmt.Sprintf("Your maps show no mines, and in more than %d steps none cost any HP.", plentyOfSteps),
	})
}
