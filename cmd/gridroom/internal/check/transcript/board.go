package transcript

import (
	"slices"
	"strings"

	"gridroom/engine"
)

// Board is rows of one ASCII glyph a cell. A cell that is no such glyph is '?'.
//
// A lecturer's own game has a wide board instead, in which a cell is any text and ends
// in a tab. Find, At and With are not for those.
type Board []string

// Wide makes a wide board of each cell's text.
func Wide(cells [][]string) Board {
	board := make(Board, len(cells))
	for i, row := range cells {
		board[i] = strings.Join(row, "\t") + "\t"
	}
	return board
}

// IsWide reports whether Wide made the board.
func (b Board) IsWide() bool { return len(b) > 0 && strings.HasSuffix(b[0], "\t") }

// Row has the text of each cell in a row.
func (b Board) Row(row int) []string {
	if cells, wide := strings.CutSuffix(b[row], "\t"); wide {
		return strings.Split(cells, "\t")
	}
	return strings.Split(b[row], "")
}

// Cells has every Row.
func (b Board) Cells() (cells [][]string) {
	for row := range b {
		cells = append(cells, b.Row(row))
	}
	return cells
}

// Text is what one cell shows, or empty off the board.
func (b Board) Text(cell engine.Cell) string {
	if cell.Row < 0 || cell.Row >= len(b) || cell.Col < 0 {
		return ""
	}
	if row := b.Row(cell.Row); cell.Col < len(row) {
		return row[cell.Col]
	}
	return ""
}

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
		if b[row] == other[row] {
			continue
		}
		ours, theirs := b.Row(row), other.Row(row)
		for col := range min(len(ours), len(theirs)) {
			if ours[col] != theirs[col] {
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
	if player, ok := s.Pieces[engine.Player]; ok {
		return board.With(player.Cell, player.Glyph[0])
	}
	return board
}
