package search

import (
	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// Unreachable is the distance of a cell from which no walk leads to a goal.
const Unreachable = -1

// Distances are the steps from each cell to the nearest goal, were nothing moving.
type Distances struct {
	// steps holds one more than each distance, so that 0 is Unreachable.
	steps []int32
	width int
}

// From is the distance of a cell on the board.
func (d Distances) From(cell engine.Cell) int { return int(d.steps[cell.Row*d.width+cell.Col]) - 1 }

// DistancesTo measures walks over the walkable cells, none of which may be off the board.
func DistancesTo(rows []string, walkable func(engine.Cell) bool, goals ...engine.Cell) Distances {
	d := Distances{make([]int32, len(rows)*len(rows[0])), len(rows[0])}
	var queue []engine.Cell
	reach := func(cell engine.Cell, distance int) {
		d.steps[cell.Row*d.width+cell.Col] = int32(distance) + 1
		queue = append(queue, cell)
	}
	for _, goal := range goals {
		reach(goal, 0)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, direction := range grid.Directions {
			if next := direction.From(queue[0]); walkable(next) && d.From(next) == Unreachable {
				reach(next, d.From(queue[0])+1)
			}
		}
	}
	return d
}
