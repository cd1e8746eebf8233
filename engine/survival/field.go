package survival

import (
	"bytes"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// field is a map as one slice with a wall all round it, so that a search steps
// by adding an offset and needs no test for the edge.
type field struct {
	cells  []byte
	stride int32
}

func newField(height, width int) field {
	return field{bytes.Repeat([]byte{wall}, (height+2)*(width+2)), int32(width + 2)}
}

func fieldOf(rows []string) field {
	f := newField(len(rows), len(rows[0]))
	for row, glyphs := range rows {
		copy(f.row(row), glyphs)
	}
	return f
}

func (f field) height() int { return len(f.cells)/int(f.stride) - 2 }

func (f field) row(row int) []byte {
	first := f.index(engine.Cell{Row: row})
	return f.cells[first : first+f.stride-2]
}

func (f field) rows() []string {
	rows := make([]string, f.height())
	for row := range rows {
		rows[row] = string(f.row(row))
	}
	return rows
}

func (f field) index(cell engine.Cell) int32 { return int32(cell.Row+1)*f.stride + int32(cell.Col+1) }

// inside reports whether an index is on the map and not in the wall round it.
func (f field) inside(index int32) bool {
	row, col := index/f.stride, index%f.stride
	return row > 0 && int(row) <= f.height() && col > 0 && col < f.stride-1
}

// offsets are the steps, in the order of grid.Directions.
func (f field) offsets() (offsets [len(grid.Directions)]int32) {
	for i, direction := range grid.Directions {
		offsets[i] = f.index(direction.From(engine.Cell{})) - f.index(engine.Cell{})
	}
	return offsets
}

const unreached = -1

// routes holds, for every cell, a route from one cell that crosses the fewest mines.
type routes struct {
	// mines counts those on the route, the cell's own included, or is unreached.
	mines []int32
	// arrival is the direction of the route's last step.
	arrival []uint8
}

// routesFrom floods all that n mines lead to before it crosses another.
func (f field) routesFrom(start int32) routes {
	r := routes{make([]int32, len(f.cells)), make([]uint8, len(f.cells))}
	for i := range r.mines {
		r.mines[i] = unreached
	}
	r.mines[start] = 0
	offsets := f.offsets()
	var beyond []int32
	for layer := []int32{start}; len(layer) > 0; layer, beyond = beyond, layer[:0] {
		for i := 0; i < len(layer); i++ {
			for direction, offset := range offsets {
				next := layer[i] + offset
				if f.cells[next] == wall || r.mines[next] != unreached {
					continue
				}
				r.mines[next], r.arrival[next] = r.mines[layer[i]], uint8(direction)
				if f.cells[next] == mine {
					r.mines[next]++
					beyond = append(beyond, next)
				} else {
					layer = append(layer, next)
				}
			}
		}
	}
	return r
}
