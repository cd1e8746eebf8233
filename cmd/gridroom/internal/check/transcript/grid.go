package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// margin is what may stand before a row: a frame, or the row's number.
const margin = " \t|│:0123456789"

// Grid is a board with no blank cells, so that any spacing between them will do.
type Grid struct {
	Height, Width int
	Glyphs        string
	// Likeness is higher for a board that starts on the right line, and negative
	// for decoration.
	Likeness func(Board) int
}

// Cells counts a board's cells.
func (g Grid) Cells() int { return g.Height * g.Width }

// Read finds the boards in text that Clean has returned.
func (g Grid) Read(text string) Transcript { return readGlyphs(text, g) }

func (g Grid) height() int { return g.Height }

func (g Grid) mayBeRow(line string) bool {
	line, _, _ = strings.Cut(line, "\n")
	row, from := g.lastCells(line)
	return row != "" && strings.Trim(line[:from], margin) == ""
}

func (g Grid) read(lines []string) (Board, int, int) {
	var board Board
	start := 0
	for i, line := range lines {
		line, _, _ = strings.Cut(line, "\n") // A ruled line may follow.
		row, from := g.lastCells(line)
		// Only the first row can follow a prompt, but any may have a number.
		if row == "" || i > 0 && strings.Trim(line[:from], margin) != "" {
			return nil, 0, -1
		}
		if i == 0 {
			board, start = make(Board, 0, g.Height), from
		}
		board = append(board, row)
	}
	return board, start, g.Likeness(board)
}

// lastCells reads a row from the end of a line, and says where it starts. Most of
// its cells must be the game's glyphs.
func (g Grid) lastCells(line string) (row string, start int) {
	if len(line) < g.Width {
		return "", 0
	}
	cells, known := make([]byte, g.Width), 0
	start = len(line)
	for col := g.Width - 1; col >= 0; {
		r, size := utf8.DecodeLastRuneInString(line[:start])
		if size == 0 {
			return g.withBlanks(line), 0
		}
		start -= size
		if r == ' ' || r == '|' || r == '│' || unicode.IsSpace(r) {
			continue
		}
		cells[col] = glyphOf(r)
		if strings.IndexByte(g.Glyphs, cells[col]) >= 0 {
			known++
		}
		col--
	}
	if 2*known <= g.Width {
		return "", 0
	}
	return string(cells), start
}

// withBlanks reads a row in the assignment's spacing of which a few cells are blank.
func (g Grid) withBlanks(line string) string {
	if len(line) != 2*g.Width {
		return ""
	}
	cells, known := make([]byte, g.Width), 0
	for col := range cells {
		if line[2*col+1] != ' ' {
			return ""
		}
		cells[col] = glyphOf(rune(line[2*col]))
		if strings.IndexByte(g.Glyphs, cells[col]) >= 0 {
			known++
		}
	}
	if 2*known <= g.Width {
		return ""
	}
	return string(cells)
}

func glyphOf(r rune) byte {
	if r < ' ' || r > '~' {
		return '?'
	}
	return byte(r)
}
