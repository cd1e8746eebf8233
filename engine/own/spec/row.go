package spec

import (
	"strconv"
	"strings"
	"unicode"
)

// What counts for and against reading a line as a row of the board.
const (
	forCell      = 2 // Each cell, so that two boards are worth more than one that straddles them.
	forListed    = 4 // Each cell that [cells] lists.
	againstDoubt = 1 // A line that is short, follows a prompt, or could be a frame.
)

// wallLike is what programs draw both frames and walls with.
const wallLike = "#*+"

// noLabel stands for a margin that does not number its row.
const noLabel = -1

// row is a line of output, read as a line of the board that begins at some column.
type row struct {
	fits        bool
	listed      int // How many of its cells [cells] lists.
	score       int
	left, right int  // The labels in its margins.
	solid       bool // Whether it and its margins are all one character, as the top of a frame is.
	barred      bool // Whether a bar stands before it.
}

// grid measures lines against a board's shape.
type grid struct {
	*Game
	wide         bool // Whether a wide character counts as two.
	pitch, width int  // Columns from one cell to the next, and in all the cells.
	bar          string
}

func (g *Game) grid(wide bool) grid {
	gap := NewStrip(g.Board.Separator, wide).Len()
	pitch := g.Board.Cell + gap
	return grid{g, wide, pitch, g.Board.Columns*pitch - gap, strings.TrimSpace(g.Board.Separator)}
}

func (g grid) cell(line Strip, at, column int) string {
	from := at + column*g.pitch
	return line.Cut(from, from+g.Board.Cell)
}

// row reads line with its first cell at a column. Cells are cut at fixed widths, never at
// separators, because a cell may hold the separator: a wall can be three bars between bars.
func (g grid) row(line Strip, at int) row {
	end := at + g.width
	missing := end - line.Len()
	// A row that opens with a bar closes with one, or else it is a cell short.
	if missing > 0 && g.bar != "" && (missing > g.pitch || strings.Contains(line.Cut(0, at), g.bar)) {
		return row{}
	}
	var r row
	var ok bool
	if r.left, ok = g.margin(line.Cut(0, at)); !ok {
		return row{}
	}
	r.barred = strings.ContainsFunc(line.Cut(0, at), isBar)
	for from := at + g.Board.Cell; from < end && g.pitch > g.Board.Cell; from += g.pitch {
		if line.Cut(from, from+g.pitch-g.Board.Cell) != g.Board.Separator {
			return row{}
		}
	}
	for column := range g.Board.Columns {
		if g.listed(g.cell(line, at, column)) != nil {
			r.listed++
		}
	}
	// A program need not print the spaces at the end of a line, but any short message could pass for that.
	doubtful := missing >= g.Board.Cell || missing > 0 && strings.ContainsFunc(line.text, unicode.IsLower)
	if doubtful && g.bar == "" && !g.familiar(r, line, at) {
		return row{}
	}
	after := line.Cut(min(end, line.Len()), line.Len())
	if r.right, ok = g.margin(after); !ok && (!g.isPanel(after) || g.bar == "" && !g.familiar(r, line, at)) {
		return row{}
	}
	// A frame that could be walls is on both sides. Otherwise one side of it has been taken for cells.
	side := strings.TrimSpace(line.Cut(0, at))
	if g.bar == "" && ok && strings.ContainsAny(side, wallLike) != strings.ContainsAny(after, wallLike) {
		return row{}
	}
	r.fits, r.score = true, forCell*g.Board.Columns+forListed*r.listed
	r.solid = side != "" && !r.barred && strings.Count(line.text, side) > g.Board.Columns*g.Board.Cell+1
	switch {
	case line.Len() == 0 || r.solid || IsRuler(line.text):
		r.score = -againstDoubt
	case missing > 0 || isDecoration(line.text) && !strings.Contains(line.text, " "):
		r.score -= againstDoubt
	}
	return r
}

// familiar reports whether a line is too like a row to be prose: most of its cells are
// listed, and so are most of those that are not blank, unless they are only a few figures.
func (g grid) familiar(r row, line Strip, at int) bool {
	known, words := 0, 0
	for column := range g.Board.Columns {
		switch cell := g.cell(line, at, column); {
		case strings.TrimSpace(cell) == "":
		case g.listed(cell) != nil:
			known++
		case strings.ContainsFunc(cell, unicode.IsLetter):
			words++
		}
	}
	return 2*r.listed > g.Board.Columns && 2*words <= known
}

// margin reports whether text can stand beside the cells: a frame or a pointer, the row's label, both or neither.
func (g grid) margin(text string) (label int, ok bool) {
	text = strings.TrimSpace(text)
	if text == "" || text == g.bar {
		return noLabel, true
	}
	inner := strings.TrimFunc(text, func(r rune) bool {
		return r == ' ' || isBoxDrawing(r) || strings.ContainsRune(wallLike+"|:[]()<>", r) || strings.ContainsRune(g.bar, r)
	})
	if inner == "" {
		// Two bars with a gap between them are one more cell.
		return noLabel, !strings.Contains(text, " ") && len([]rune(text)) <= 2
	}
	label = labelValue(inner)
	return label, label != noLabel
}

// isPanel reports whether text, after the last cell, is words that the program prints beside the board.
func (g grid) isPanel(text string) bool {
	words := strings.TrimLeftFunc(strings.TrimPrefix(text, g.Board.Separator), isBar)
	return strings.HasPrefix(words, " ") && strings.ContainsFunc(words, unicode.IsLetter) && len(strings.TrimSpace(words)) > g.pitch &&
		(g.bar == "" || !strings.Contains(words, g.bar))
}

// labelValue orders the labels of rows and columns, which are small numbers or single letters.
func labelValue(text string) int {
	if len(text) == 1 && unicode.IsLetter(rune(text[0])) {
		return 100 + int(text[0])
	}
	if len(text) > 2 || text == "" || text[0] == '-' || leadingNumber(text) != text {
		return noLabel
	}
	n, _ := strconv.Atoi(text)
	return n
}
