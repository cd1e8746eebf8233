package leveltext

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// separators are what spreadsheets put between cells.
const separators = "\t,;"

// padding is what a spreadsheet or an editor may leave around a line's content.
const padding = separators + ` "` + string(mask)

// line is one line of the text.
type line struct {
	number int
	text   string
	// prompted and coded say that the row was found after a prompt, or in source code.
	prompted, coded bool
}

func (l line) blank() bool { return strings.Trim(l.text, padding) == "" }

func (l line) filled() bool { return !l.blank() }

// start is where the line's content begins.
func (l line) start() Position {
	return Position{l.number, len(l.text) - len(strings.TrimLeft(l.text, padding)) + 1}
}

// end is just past the line's content.
func (l line) end() Position {
	return Position{l.number, utf8.RuneCountInString(strings.TrimRight(l.text, " \t\x00")) + 1}
}

// cell is one character of a row, and the column it was written in.
type cell struct {
	char   rune
	column int32
	// crowded marks a second character in one spreadsheet cell.
	crowded bool
}

func (c cell) blank() bool { return c.char == ' ' || c.char == '\t' }

// separatorOf is the separator between cells, or 0. It must outnumber the glyphs
// that have none between them, so that a stray comma is reported as a wrong glyph.
func separatorOf(lines []line) rune {
	unparted := 0
	var counts [len(separators)]int
	for n, l := range slices.Backward(lines) {
		// The first line may be a title, so it counts only if no other says anything.
		if n == 0 && unparted+slices.Max(counts[:]) > 0 {
			break
		}
		parted := true
		// Tabs at either end may be mere white space.
		for _, char := range strings.TrimSpace(l.text) {
			if i := strings.IndexRune(separators, char); i >= 0 {
				counts[i]++
				parted = true
			} else if char != ' ' && char != '"' && char != mask {
				if !parted {
					unparted++
				}
				parted = false
			}
		}
	}
	most := slices.Max(counts[:])
	if most <= unparted {
		return 0
	}
	return rune(separators[slices.Index(counts[:], most)])
}

// cells splits a line, leaving out the blanks at its end.
func (l line) cells(separator rune, spaceIsFloor bool) []cell {
	var cells []cell
	column, filled := int32(0), false
	for _, char := range l.text {
		column++
		next := cell{char: char, column: column}
		switch {
		case char == mask:
		case separator == 0:
			if spaceIsFloor || !next.blank() {
				cells = append(cells, next)
			}
		case char == separator:
			if !filled {
				cells = append(cells, cell{char: ' ', column: column})
			}
			filled = false
		case !next.blank() && char != '"':
			next.crowded, filled = filled, true
			cells = append(cells, next)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1].blank() {
		cells = cells[:len(cells)-1]
	}
	return cells
}
