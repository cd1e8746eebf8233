// Package grid holds what every game does with cells, rows and pieces.
package grid

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
)

// maxSide is the largest height and width of any board.
const maxSide = 1000

// MaxSide is the largest height and width that a set-up allows.
func MaxSide(setup engine.Setup) int {
	if setup.MaxSide > 0 {
		return min(setup.MaxSide, maxSide)
	}
	return maxSide
}

// ErrOver refuses every command once a game has ended.
var ErrOver = Refuse("game-over", "the game is over")

// Refuse is the error of a command that a rule does not allow.
func Refuse(rule, format string, args ...any) error {
	return &engine.Refusal{Rule: rule, Text: fmt.Sprintf(format, args...)}
}

// Direction is one of the player's four steps.
type Direction struct {
	Key        byte
	Name       string
	rows, cols int
}

// Directions are the four steps. Seeded maps depend on their order.
var Directions = [4]Direction{
	{'w', "up", -1, 0},
	{'a', "left", 0, -1},
	{'s', "down", 1, 0},
	{'d', "right", 0, 1},
}

// Moves declares the four steps as a game's moves.
func Moves() []engine.MoveInfo {
	var moves []engine.MoveInfo
	for _, direction := range Directions {
		moves = append(moves, engine.MoveInfo{Text: string(direction.Key), Name: direction.Name})
	}
	return moves
}

// DirectionOf finds the step for a lower-case key.
func DirectionOf(key byte) (Direction, bool) {
	for _, direction := range Directions {
		if direction.Key == key {
			return direction, true
		}
	}
	return Direction{}, false
}

// From is the cell one step on, which may be off the board.
func (d Direction) From(cell engine.Cell) engine.Cell {
	return engine.Cell{Row: cell.Row + d.rows, Col: cell.Col + d.cols}
}

// Outside is the glyph of every cell off the board.
const Outside = 0

// At is a cell's glyph, or Outside.
func At(rows []string, cell engine.Cell) byte {
	if cell.Row < 0 || cell.Row >= len(rows) || cell.Col < 0 || cell.Col >= len(rows[0]) {
		return Outside
	}
	return rows[cell.Row][cell.Col]
}

// Cells yields every cell with its glyph, in reading order.
func Cells(rows []string) iter.Seq2[engine.Cell, byte] {
	return func(yield func(engine.Cell, byte) bool) {
		for row, glyphs := range rows {
			for col := range len(glyphs) {
				if !yield(engine.Cell{Row: row, Col: col}, glyphs[col]) {
					return
				}
			}
		}
	}
}

// Find is the first cell that holds a glyph.
func Find(rows []string, glyph byte) (engine.Cell, bool) {
	for row, text := range rows {
		if col := strings.IndexByte(text, glyph); col >= 0 {
			return engine.Cell{Row: row, Col: col}, true
		}
	}
	return engine.Cell{}, false
}

// Fill returns rows with a glyph in the columns from first to last of one row.
func Fill(rows []string, row, first, last int, glyph byte) []string {
	rows = slices.Clone(rows)
	rows[row] = rows[row][:first] + strings.Repeat(string(glyph), last-first+1) + rows[row][last+1:]
	return rows
}

// With returns rows with a glyph in one cell.
func With(rows []string, cell engine.Cell, glyph byte) []string {
	return Fill(rows, cell.Row, cell.Col, cell.Col, glyph)
}

// Name spells a cell for a person.
func Name(cell engine.Cell) string {
	return fmt.Sprintf("row %d, column %d", cell.Row, cell.Col)
}

// OffBoard refuses a command that names a cell outside rows.
func OffBoard(rule string, rows []string, cell engine.Cell) error {
	return Refuse(rule, "%s is off the board, which has rows 0 to %d and columns 0 to %d",
		Name(cell), len(rows)-1, len(rows[0])-1)
}

// Player is where the player stands.
func Player(s engine.State) engine.Cell { return s.Pieces[engine.Player].Cell }

// Turn begins a move. The position it returns counts the turn, and has Pieces
// and Counts of its own for the caller to change.
func Turn(s engine.State, direction Direction) (engine.State, []engine.Event) {
	s.Pieces, s.Counts = maps.Clone(s.Pieces), maps.Clone(s.Counts)
	s.Counts["turns"]++
	return s, []engine.Event{{Type: direction.Name}}
}

// Place moves the player within pieces that the caller owns.
func Place(pieces map[string]engine.Piece, cell engine.Cell) {
	player := pieces[engine.Player]
	player.Cell = cell
	pieces[engine.Player] = player
}

// OtherAt reports whether a piece other than the player is on a cell.
func OtherAt(s engine.State, cell engine.Cell) bool {
	for id, piece := range s.Pieces {
		if id != engine.Player && piece.Cell == cell {
			return true
		}
	}
	return false
}

// Without returns a copy of pieces that lacks those on the doomed cells. The
// player is always kept.
func Without(pieces map[string]engine.Piece, doomed func(engine.Cell) bool) map[string]engine.Piece {
	pieces = maps.Clone(pieces)
	maps.DeleteFunc(pieces, func(id string, piece engine.Piece) bool {
		return id != engine.Player && doomed(piece.Cell)
	})
	return pieces
}

// Add puts a piece under the first free id of its kind, such as "bug2", within
// pieces that the caller owns.
func Add(pieces map[string]engine.Piece, kind string, piece engine.Piece) {
	for n := 1; ; n++ {
		id := kind + strconv.Itoa(n)
		if _, taken := pieces[id]; !taken {
			pieces[id] = piece
			return
		}
	}
}

// Event is something that happened on a cell.
func Event(kind string, cell engine.Cell) engine.Event {
	return engine.Event{Type: kind, Cell: &cell}
}

// Edited is the events of an edit on a cell.
func Edited(cell engine.Cell, format string, args ...any) []engine.Event {
	return []engine.Event{{Type: "edit", Cell: &cell, Text: fmt.Sprintf(format, args...)}}
}

// Picture is the rows with the pieces on top and the player topmost.
func Picture(s engine.State) [][]byte {
	picture := make([][]byte, len(s.Rows))
	for i, row := range s.Rows {
		picture[i] = []byte(row)
	}
	for _, piece := range s.Pieces {
		picture[piece.Row][piece.Col] = piece.Glyph[0]
	}
	if player, ok := s.Pieces[engine.Player]; ok {
		picture[player.Row][player.Col] = player.Glyph[0]
	}
	return picture
}

// Draw is the picture as lines of text, with gap after every cell.
func Draw(s engine.State, gap string) string {
	var text strings.Builder
	text.Grow(s.Height() * (s.Width()*(1+len(gap)) + 1))
	for _, row := range Picture(s) {
		for _, glyph := range row {
			text.WriteByte(glyph)
			text.WriteString(gap)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
