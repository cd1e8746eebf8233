package question

import (
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
)

func TestAProgramsPicturesAreCutToWhatChanges(t *testing.T) {
	const side = 10
	marked := func(cells ...engine.Cell) engine.State {
		var screen engine.Screen
		for row := range side {
			texts := slices.Repeat([]string{" . "}, side)
			for _, cell := range cells {
				if cell.Row == row {
					texts[cell.Col] = "004"
				}
			}
			screen.Cells = append(screen.Cells, strings.Join(texts, "\t"))
		}
		return engine.State{Program: &engine.ProgramState{Screen: screen}}
	}
	whole := frame{0, 0, side, side}
	for name, c := range map[string]struct {
		changed []engine.Cell
		want    frame
	}{
		"only counts change":       {nil, whole},
		"one cell":                 {[]engine.Cell{{Row: 4, Col: 5}}, frame{3, 4, 6, 7}},
		"along a row":              {[]engine.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 6}}, frame{0, 0, 2, 8}},
		"down a column":            {[]engine.Cell{{Row: 2, Col: 5}, {Row: 6, Col: 5}}, frame{1, 2, 8, 9}},
		"down the last column":     {[]engine.Cell{{Row: 2, Col: 9}, {Row: 6, Col: 9}}, frame{1, 3, 8, 10}},
		"between opposite corners": {[]engine.Cell{{Row: 0, Col: 0}, {Row: 9, Col: 9}}, whole},
	} {
		outcomes := []outcome{{result: marked()}}
		for _, cell := range c.changed {
			outcomes = append(outcomes, outcome{result: marked(cell)})
		}
		if got := whole.aroundChanges(marked(), outcomes); got != c.want {
			t.Errorf("%s: the frame is %v, and should be %v", name, got, c.want)
		}
	}
}
