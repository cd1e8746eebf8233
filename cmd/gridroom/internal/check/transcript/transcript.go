// Package transcript finds the boards in what a console game printed, whatever
// its banners, prompts, spacing and colours.
package transcript

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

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

// Frame is one board in the output.
type Frame struct {
	// Before is the text since the last board.
	Before string
	Board  Board
	// Printed is the board as it was printed.
	Printed string
}

// Transcript is a program's whole output.
type Transcript struct {
	Frames []Frame
	// Ending is the text after the last board.
	Ending string
}

// Shape is what one game's boards look like.
type Shape interface {
	height() int
	// read takes height() lines as a board that starts at that byte of the first
	// line. Its likeness tells it from a reading that is a line too early, and is
	// negative if the lines are no board.
	read(lines []string) (board Board, start, likeness int)
}

// lookAhead is how many lines of decoration, just above a board, can pass for its rows.
const lookAhead = 2

// Read finds the boards in text that Clean has returned.
func Read(text string, shape Shape) Transcript {
	lines := strings.SplitAfter(text, "\n")
	t := readLines(lines, shape)
	if len(t.Frames) > 0 {
		return t
	}
	// Some programs leave a line empty between rows, or rule one.
	if closer := readLines(withRulesJoined(lines), shape); len(closer.Frames) > 0 {
		return closer
	}
	return t
}

// withRulesJoined adds each line that is blank or only a rule to the line above it.
func withRulesJoined(lines []string) (joined []string) {
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || strings.Trim(lines[i], ruling) != "" {
			joined, start = append(joined, strings.Join(lines[start:i], "")), i
		}
	}
	return joined
}

const ruling = " \t\n-=_+|─┼├┤"

func readLines(lines []string, shape Shape) Transcript {
	var t Transcript
	height, from := shape.height(), 0
	for i := 0; i+height <= len(lines); i++ {
		board, start, likeness := shape.read(lines[i : i+height])
		if likeness < 0 {
			continue
		}
		for later, last := i+1, min(i+lookAhead, len(lines)-height); later <= last; later++ {
			if b, s, l := shape.read(lines[later : later+height]); l > likeness {
				board, start, likeness, i = b, s, l, later
			}
		}
		t.Frames = append(t.Frames, Frame{
			Before: abridged(strings.Join(lines[from:i], "") + lines[i][:start]), Board: board,
			Printed: strings.Join(lines[i:i+height], "")[start:],
		})
		from = i + height
		i = from - 1
	}
	t.Ending = abridged(strings.Join(lines[from:], ""))
	return t
}

// abridged drops the middle of a long text, which is searched again at every step.
func abridged(text string) string {
	const kept = 1200
	if len(text) <= 2*kept {
		return text
	}
	return strings.ToValidUTF8(text[:kept]+"\n...\n"+text[len(text)-kept:], "")
}

// escapes matches what follows an escape character that colours, clears or titles a terminal.
var escapes = regexp.MustCompile(`^(?:\[[0-?]*[ -/]*[@-~]|\][^\a\n]*\a?|[ -/]*[0-~])`)

// Clean leaves only text that is safe to print: lines end in "\n", escape
// sequences are gone, and any other control character is '?'.
func Clean(text string) string {
	// Matching only where one starts is several times faster than searching.
	parts := strings.Split(text, "\x1b")
	for i, part := range parts[1:] {
		parts[i+1] = part[len(escapes.FindString(part)):]
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r' || r == '\a' || r == '\f':
			return -1
		case r == '\u00a0':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return '?'
		}
		return r
	}, strings.Join(parts, ""))
}

// Letters is a text's letters in lower case, by which two texts are the same words.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
