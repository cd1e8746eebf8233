// Package patrol moves the pieces that pace along a row: bugs and monsters.
package patrol

import (
	"cmp"
	"slices"

	"gridroom/engine"
)

// The headings of a piece.
const (
	Left  = "left"
	Right = "right"
)

// Walker is a pacing piece, kept small because a search holds millions.
type Walker struct {
	row, col int16
	// heading is -1 for left and 1 for right.
	heading int16
}

// Cell is where the walker is.
func (w Walker) Cell() engine.Cell { return engine.Cell{Row: int(w.row), Col: int(w.col)} }

// Ground reports whether a walker may stand on a cell, which may be off the board.
type Ground func(engine.Cell) bool

// InOrder lists the ids of every piece but the player, in reading order.
func InOrder(pieces map[string]engine.Piece) []string {
	ids := make([]string, 0, len(pieces))
	for id := range pieces {
		if id != engine.Player {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b string) int {
		return cmp.Or(pieces[a].Row-pieces[b].Row, pieces[a].Col-pieces[b].Col)
	})
	return ids
}

func walkersOf(pieces map[string]engine.Piece, ids []string) []Walker {
	walkers := make([]Walker, len(ids))
	for i, id := range ids {
		piece := pieces[id]
		walkers[i] = Walker{row: int16(piece.Row), col: int16(piece.Col), heading: 1}
		if piece.Facing == Left {
			walkers[i].heading = -1
		}
	}
	return walkers
}

// Step moves every piece but the player once, within pieces that the caller owns.
func Step(pieces map[string]engine.Piece, ground Ground) {
	ids := InOrder(pieces)
	walkers := walkersOf(pieces, ids)
	advance(walkers, ground)
	for i, id := range ids {
		piece := pieces[id]
		piece.Cell, piece.Facing = walkers[i].Cell(), Right
		if walkers[i].heading < 0 {
			piece.Facing = Left
		}
		pieces[id] = piece
	}
}

// advance paces each walker in turn. Walkers never pass each other, so they stay
// in reading order and only a neighbour in the slice can be in the way.
func advance(walkers []Walker, ground Ground) {
	for i, walker := range walkers {
		cell, heading := Pace(walker.Cell(), int(walker.heading), func(to engine.Cell) bool {
			neighbour := i + to.Col - int(walker.col)
			blocked := neighbour >= 0 && neighbour < len(walkers) && walkers[neighbour].Cell() == to
			return !blocked && ground(to)
		})
		walkers[i].col, walkers[i].heading = int16(cell.Col), int16(heading)
	}
}

// Pace is one walker's step: ahead, or else back, or else not at all. A heading is -1 for left and 1 for right.
func Pace(from engine.Cell, heading int, free Ground) (to engine.Cell, newHeading int) {
	for _, way := range [2]int{heading, -heading} {
		if to := (engine.Cell{Row: from.Row, Col: from.Col + way}); free(to) {
			return to, way
		}
	}
	return from, heading
}
