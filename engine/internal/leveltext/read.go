// Package leveltext reads and writes levels: a picture of the board, and notes
// for what a picture cannot say. It reads them however they were saved, and
// every error gives its place.
package leveltext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gridroom/engine"
	"gridroom/engine/plaintext"
)

const (
	// bar frames a row whose floor would otherwise be taken for white space.
	bar = '|'
	// maxLineBytes is far more than the widest board takes in quoted cells.
	maxLineBytes = 32 << 10
	// maxExtraLines is far more than any board's wrapping and notes take.
	maxExtraLines = 1000
)

// Format is one game's level text.
type Format struct {
	// Glyphs are the picture's glyphs. If a space is one, rows may be framed in
	// bars or trimmed; if not, spaces between cells mean nothing.
	Glyphs string
	// Unique are the glyphs, in upper case, that a board has at most one of. The first is the player,
	// by which two boards in one text are told apart. A game with no player may leave it empty.
	Unique string
	// Inner are those of the glyphs that a first or last row never has. In the search for the
	// board's edges they count as any other letter does, so "Test" stays a word though S is a glyph.
	Inner string
	// Notes are the names of the notes that the game knows.
	Notes []string
	// Console's groups match what the game's console prints on the same line as a row or a note.
	Console *regexp.Regexp
	// MinSide and MaxSide bound the height and the width.
	MinSide, MaxSide int
}

func (f Format) spaceIsFloor() bool { return strings.Contains(f.Glyphs, " ") }

// atEdges is the format of a board's first and last rows.
func (f Format) atEdges() Format {
	for _, glyph := range f.Inner {
		f.Glyphs = strings.ReplaceAll(f.Glyphs, string(glyph), "")
	}
	return f
}

// glyph finds a character among the glyphs, in either case.
func (f Format) glyph(char rune) (byte, bool) {
	if char > unicode.MaxASCII {
		return 0, false
	}
	for _, form := range [2]rune{unicode.ToUpper(char), unicode.ToLower(char)} {
		if strings.ContainsRune(f.Glyphs, form) {
			return byte(form), true
		}
	}
	return 0, false
}

func (f Format) foreign(char rune) bool {
	_, known := f.glyph(char)
	return !known
}

// Position is a place in the text, counted from 1 as editors do.
type Position struct{ Line, Column int }

// Errorf is an error at the position.
func (p Position) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d, column %d: %s", p.Line, p.Column, fmt.Sprintf(format, args...))
}

// row is a line of the picture.
type row struct {
	line
	cells []cell
}

// at is where a cell was written, or the end of a line that stops short of it.
func (r row) at(col int) Position {
	if col < len(r.cells) {
		return Position{r.number, int(r.cells[col].column)}
	}
	return r.end()
}

// Read finds the picture and the notes in a text.
func (f Format) Read(raw string) (*Level, error) {
	lines, notes, err := f.sort(plaintext.Document(raw))
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, Position{1, 1}.Errorf("expected the rows of a board, found none")
	}
	rows, extra, err := f.rowsOf(lines)
	if err != nil {
		return nil, err
	}
	framed, err := f.unframe(rows)
	if err != nil {
		return nil, err
	}
	if !framed {
		unindent(rows)
	}
	level := &Level{rows: rows, notes: notes}
	if level.picture, err = f.glyphsOf(rows); err != nil {
		return nil, err
	}
	if err := f.square(level, f.spaceIsFloor() && !framed); err != nil {
		return nil, err
	}
	// This comes last, because a stray line higher up is the likelier fault.
	if i := slices.IndexFunc(extra, line.filled); i >= 0 {
		return nil, extra[i].start().Errorf("expected the board to end after %d rows, found another line", f.MaxSide)
	}
	return level, nil
}

// sort parts the notes from the other lines, and drops the blank lines around those.
func (f Format) sort(text string) (lines []line, notes []note, err error) {
	number, begun := 0, false
	for content := range strings.SplitSeq(text, "\n") {
		number++
		whole := line{number: number, text: content}
		if len(content) > maxLineBytes {
			return nil, nil, whole.start().Errorf("expected at most %d columns, found a far longer line", f.MaxSide)
		}
		for _, l := range f.unwrap(whole) {
			full := len(lines)+len(notes) > f.MaxSide+maxExtraLines
			if l.blank() && (len(lines) == 0 || full) {
				continue
			}
			if full {
				return nil, nil, l.start().Errorf("expected at most %d rows, found far more lines", f.MaxSide)
			}
			n, known := f.noteOf(l)
			switch near := nearNote.FindStringSubmatch(l.text); {
			case known:
				notes = append(notes, n)
			case begun && strings.ContainsFunc(n.name, f.foreign):
				return nil, nil, l.start().Errorf("expected a row or a note (%s), found %.24q",
					strings.Join(f.Notes, ", "), n.name+":")
			case near != nil && slices.Contains(f.Notes, strings.ToLower(near[1])):
				return nil, nil, l.start().Errorf("expected a colon after %q, as in a note", near[1])
			default:
				lines = append(lines, l)
				begun = begun || l.filled() && !strings.ContainsFunc(l.text, f.atEdges().stray)
			}
		}
	}
	for len(lines) > 0 && lines[len(lines)-1].blank() {
		lines = lines[:len(lines)-1]
	}
	return lines, notes, nil
}

// rowsOf splits the board's lines into cells. The extra lines are those past the greatest height.
func (f Format) rowsOf(lines []line) (rows []row, extra []line, err error) {
	if lines, err = f.atEdges().findBoard(lines); err != nil {
		return nil, nil, err
	}
	separator := separatorOf(lines)
	rows = make([]row, min(len(lines), f.MaxSide))
	for i := range rows {
		rows[i] = row{lines[i], lines[i].cells(separator, f.spaceIsFloor())}
		// Twice the limit leaves room for indentation, and bounds the memory.
		if len(rows[i].cells) > 2*f.MaxSide+maxIndent {
			return nil, nil, f.tooWide(rows[i])
		}
	}
	return rows, lines[len(rows):], nil
}

// maxIndent is more indentation than anyone uses.
const maxIndent = 100

func (f Format) tooWide(r row) error {
	return r.at(f.MaxSide).Errorf("expected the row to end after %d cells, found more", f.MaxSide)
}

// unframe takes the bars off, if most rows start with one.
func (f Format) unframe(rows []row) (bool, error) {
	opening := func(r row) int {
		if i := slices.IndexFunc(r.cells, func(c cell) bool { return !c.blank() }); i >= 0 && r.cells[i].char == bar {
			return i
		}
		return -1
	}
	barred := 0
	for _, r := range rows {
		if opening(r) >= 0 {
			barred++
		}
	}
	if !f.spaceIsFloor() || 2*barred <= len(rows) {
		return false, nil
	}
	for i, r := range rows {
		first, last := opening(r), len(r.cells)-1
		if first < 0 {
			return false, r.start().Errorf("expected | to open the row, like the others")
		}
		if last == first || r.cells[last].char != bar {
			return false, r.end().Errorf("expected | to close the row")
		}
		rows[i].cells = r.cells[first+1 : last]
	}
	return true, nil
}

// unindent drops the blanks that every row starts with.
func unindent(rows []row) {
	var indent []cell
	found := false
	for _, r := range rows {
		if len(r.cells) == 0 {
			continue
		}
		if !found {
			indent, found = r.cells, true
		}
		n := 0
		for n < len(indent) && r.cells[n].blank() && r.cells[n].char == indent[n].char {
			n++
		}
		indent = indent[:n]
	}
	for i, r := range rows {
		rows[i].cells = r.cells[min(len(indent), len(r.cells)):]
	}
}

func (f Format) glyphsOf(rows []row) ([][]byte, error) {
	picture := make([][]byte, len(rows))
	for i, r := range rows {
		picture[i] = make([]byte, len(r.cells))
		for col, c := range r.cells {
			glyph, known := f.glyph(c.char)
			switch {
			case !known && c.char == ' ':
				return nil, r.at(col).Errorf("expected %s, found an empty cell", spell(f.Glyphs))
			case !known:
				return nil, r.at(col).Errorf("expected %s, found %q", spell(f.Glyphs), c.char)
			case c.crowded:
				return nil, r.at(col).Errorf("expected one glyph in each cell, found %q as well", c.char)
			}
			picture[i][col] = glyph
		}
	}
	return picture, nil
}

// square makes sure that the picture is a rectangle of an allowed size. With
// pad, short rows have lost their floor; otherwise the odd row out is an error.
func (f Format) square(level *Level, pad bool) error {
	width, rowsOfWidth := 0, map[int]int{}
	for _, r := range level.rows {
		if len(r.cells) > f.MaxSide {
			return f.tooWide(r)
		}
		rowsOfWidth[len(r.cells)]++
		if pad && len(r.cells) > width || !pad && rowsOfWidth[len(r.cells)] > rowsOfWidth[width] {
			width = len(r.cells)
		}
	}
	for i, r := range level.rows {
		switch {
		case pad:
			level.picture[i] = append(level.picture[i], strings.Repeat(" ", width-len(r.cells))...)
		case f.MinSide == f.MaxSide && len(r.cells) != f.MaxSide:
			return r.end().Errorf("expected %d cells in a row, found %d", f.MaxSide, len(r.cells))
		case f.MinSide < f.MaxSide && len(r.cells) != width:
			return r.at(width).Errorf("expected %d cells like the other rows, found %d", width, len(r.cells))
		}
	}
	if width < f.MinSide {
		return level.rows[0].end().Errorf("expected at least %d cells in a row, found %d", f.MinSide, width)
	}
	if height := len(level.rows); height < f.MinSide {
		return Position{level.rows[height-1].number + 1, 1}.Errorf("expected %s rows, found %d", f.least(), height)
	}
	return nil
}

func (f Format) least() string {
	if f.MinSide == f.MaxSide {
		return fmt.Sprint(f.MinSide)
	}
	return fmt.Sprint("at least ", f.MinSide)
}

// spell lists glyphs for a person.
func spell(glyphs string) string {
	visible := strings.Split(strings.ReplaceAll(glyphs, " ", ""), "")
	list := strings.Join(visible, " ")
	if len(visible) > 1 {
		list = "one of " + list
	}
	if len(visible) < len(glyphs) {
		list += " or a space"
	}
	return list
}

// At is where a cell of the board was written.
func (l *Level) At(cell engine.Cell) Position { return l.rows[cell.Row].at(cell.Col) }
