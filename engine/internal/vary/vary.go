// Package vary changes boards at random without changing their style. Whatever it
// does, a board keeps its size and as many of each thing as it had.
package vary

import (
	"math/rand/v2"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/search"
)

// Rearranged sends the ground and the piece on every cell to another cell. No two cells may go to the same one.
func Rearranged(s engine.State, to func(engine.Cell) engine.Cell) engine.State {
	ground := make([][]byte, s.Height())
	for row := range ground {
		ground[row] = make([]byte, s.Width())
	}
	for cell, glyph := range grid.Cells(s.Rows) {
		moved := to(cell)
		ground[moved.Row][moved.Col] = glyph
	}
	s.Rows = make([]string, len(ground))
	for row, glyphs := range ground {
		s.Rows[row] = string(glyphs)
	}
	pieces := make(map[string]engine.Piece, len(s.Pieces))
	for id, piece := range s.Pieces {
		piece.Cell = to(piece.Cell)
		pieces[id] = piece
	}
	s.Pieces = pieces
	return s
}

// Swapped exchanges two cells, with all that is on them.
func Swapped(s engine.State, a, b engine.Cell) engine.State {
	return Rearranged(s, func(cell engine.Cell) engine.Cell {
		switch cell {
		case a:
			return b
		case b:
			return a
		}
		return cell
	})
}

// Walled makes one change to a board of walls and floor. Usually it moves a wall, now and
// then a piece or an item, and seldom it turns the whole board over.
func Walled(s engine.State, wall, floor byte, dice *rand.Rand) engine.State {
	taken := map[engine.Cell]bool{}
	for _, piece := range s.Pieces {
		taken[piece.Cell] = true
	}
	var walls, bare, things []engine.Cell
	for cell, glyph := range grid.Cells(s.Rows) {
		switch {
		case glyph == wall:
			walls = append(walls, cell)
		case glyph == floor && !taken[cell]:
			bare = append(bare, cell)
		default:
			things = append(things, cell)
		}
	}
	switch roll := dice.IntN(20); {
	case roll == 0:
		return Rearranged(s, func(cell engine.Cell) engine.Cell { return engine.Cell{Row: cell.Row, Col: s.Width() - 1 - cell.Col} })
	case roll == 1:
		return Rearranged(s, func(cell engine.Cell) engine.Cell { return engine.Cell{Row: s.Height() - 1 - cell.Row, Col: cell.Col} })
	case roll < 8 || len(walls) == 0:
		places := slices.Concat(bare, things)
		return Swapped(s, things[dice.IntN(len(things))], places[dice.IntN(len(places))])
	}
	return withWallMoved(s, walls[dice.IntN(len(walls))], bare, dice)
}

// withWallMoved takes a wall to a bare cell whose surroundings look the same, so that corridors
// stay corridors and rubble stays rubble. It never seals a part of the board off.
func withWallMoved(s engine.State, from engine.Cell, bare []engine.Cell, dice *rand.Rand) engine.State {
	wall := grid.At(s.Rows, from)
	wanted := surroundings(s.Rows, wall, from)
	without := grid.With(s.Rows, from, ' ')
	bare = slices.DeleteFunc(bare, func(cell engine.Cell) bool { return surroundings(without, wall, cell) != wanted })
	if len(bare) == 0 {
		return s
	}
	moved := Swapped(s, from, bare[dice.IntN(len(bare))])
	if reach(moved, wall) < reach(s, wall) {
		return s
	}
	return moved
}

// surroundings describes the eight cells round one, in a way that turning or mirroring them does not change.
// Each number is one corner: the two cells beside it, and the one across.
func surroundings(rows []string, wall byte, cell engine.Cell) [4]int {
	kind := func(rowsAway, colsAway int) int {
		switch grid.At(rows, engine.Cell{Row: cell.Row + rowsAway, Col: cell.Col + colsAway}) {
		case wall:
			return 1
		case grid.Outside:
			return 3
		}
		return 0
	}
	var corners [4]int
	for i, way := range [4][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		corners[i] = 10*(kind(way[0], 0)+kind(0, way[1])) + kind(way[0], way[1])
	}
	slices.Sort(corners[:])
	return corners
}

// reach counts the cells to which walls let the player walk.
func reach(s engine.State, wall byte) (count int) {
	open := func(cell engine.Cell) bool {
		glyph := grid.At(s.Rows, cell)
		return glyph != wall && glyph != grid.Outside
	}
	distances := search.DistancesTo(s.Rows, open, grid.Player(s))
	for cell := range grid.Cells(s.Rows) {
		if distances.From(cell) != search.Unreachable {
			count++
		}
	}
	return count
}
