package transcript

import (
	"slices"

	"gridroom/engine"
)

// Board is rows of one ASCII glyph a cell. A cell that is no such glyph is '?'.
type Board []string

// Find lists the cells that show a glyph, in reading order.
func (b Board) Find(glyph byte) []engine.Cell {
	var cells []engine.Cell
	for row, glyphs := range b {
		for col := range len(glyphs) {
			if glyphs[col] == glyph {
				cells = append(cells, engine.Cell{Row: row, Col: col})
			}
		}
	}
	return cells
}

// At is the glyph of a cell, or 0 off the board.
func (b Board) At(cell engine.Cell) byte {
	if cell.Row < 0 || cell.Row >= len(b) || cell.Col < 0 || cell.Col >= len(b[cell.Row]) {
		return 0
	}
	return b[cell.Row][cell.Col]
}

// With is a copy with one cell changed.
func (b Board) With(cell engine.Cell, glyph byte) Board {
	b = slices.Clone(b)
	b[cell.Row] = b[cell.Row][:cell.Col] + string(glyph) + b[cell.Row][cell.Col+1:]
	return b
}

// Unlike lists the cells in which two boards of one size differ.
func (b Board) Unlike(other Board) []engine.Cell {
	var cells []engine.Cell
	for row := range min(len(b), len(other)) {
		for col := range min(len(b[row]), len(other[row])) {
			if b[row][col] != other[row][col] {
				cells = append(cells, engine.Cell{Row: row, Col: col})
			}
		}
	}
	return cells
}

// Picture is a position as the console shows it, with the player on top.
func Picture(s engine.State) Board {
	board := Board(s.Rows)
	for id, piece := range s.Pieces {
		if id != engine.Player {
			board = board.With(piece.Cell, piece.Glyph[0])
		}
	}
	player := s.Pieces[engine.Player]
	return board.With(player.Cell, player.Glyph[0])
}
