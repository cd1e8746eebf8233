package frogger

import (
	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// distances are the fewest moves to a lily pad from each cell on each turn, were no bug
// in the way. Each is stored as one more, so that 0 is a cell with no way there.
type distances [][size * size]int16

// from is search.Unreachable if the ground alone rules a win out.
func (d distances) from(turn int, cell engine.Cell) int {
	return int(d[turn%len(d)][indexOf(cell)]) - 1
}

// distancesToPad searches backwards from the lily pads. A current goes one way, so
// it must first work out which moves lead to each cell.
func distancesToPad(s engine.State) distances {
	var sources [size * size][]int
	for index := range sources {
		for _, direction := range grid.Directions {
			to := indexOf(carried(landing(s.Rows, cellAt(index), direction), isMoving(s)))
			sources[to] = append(sources[to], index)
		}
	}

	grounds := groundsOf(withoutJams(s), isMoving(s))
	d := make(distances, len(grounds))
	type moment struct{ turn, index int }
	var queue []moment
	for turn := range grounds {
		for col := 0; col < size; col += 2 {
			d[turn][col] = 1
			queue = append(queue, moment{turn, col})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		earlier := (at.turn + len(grounds) - 1) % len(grounds)
		for _, index := range sources[at.index] {
			if d[earlier][index] == 0 && grid.At(grounds[earlier], cellAt(index)) != water {
				d[earlier][index] = d[at.turn][at.index] + 1
				queue = append(queue, moment{earlier, index})
			}
		}
	}
	return d
}

// withoutJams turns to water each log or line of turtles so full of bugs that none can
// ever move. That settles most hopeless rivers without a search, which could
// otherwise wait through a million turns for the bugs to repeat themselves.
func withoutJams(s engine.State) []string {
	picture, rows := grid.Picture(s), s.Rows
	hasRoom := func(from engine.Cell, way int) bool {
		for steps := range size {
			at := engine.Cell{Row: from.Row, Col: from.Col + way*steps}
			if isMoving(s) {
				at = drifted(from, way*steps) // What an edge parts now, the current will join again.
			}
			if !afloat(s.Rows)(at) {
				return false
			}
			if picture[at.Row][at.Col] != bug {
				return true
			}
		}
		return false
	}
	for _, piece := range s.Pieces {
		if piece.Glyph[0] == bug && !hasRoom(piece.Cell, -1) && !hasRoom(piece.Cell, 1) {
			rows = grid.With(rows, piece.Cell, water)
		}
	}
	return rows
}
