// Package transcript finds the boards in what a console game printed, whatever
// its banners, prompts, spacing and colours.
package transcript

import (
	"strings"
	"unicode"

	"gridroom/engine/plaintext"
)

// Frame is one board in the output.
type Frame struct {
	// Before is the text since the last board.
	Before string
	Board  Board
	// Printed is the board as it was printed.
	Printed string
	// Beside is any text that stands next to its rows.
	Beside string
}

// Transcript is a program's whole output.
type Transcript struct {
	Frames []Frame
	// Ending is the text after the last board.
	Ending string
}

// Text is what comes before the nth frame, or the ending if there is no such frame.
func (t Transcript) Text(n int) string {
	if n < len(t.Frames) {
		return t.Frames[n].Before
	}
	return t.Ending
}

// Shape is what one game's boards look like.
type Shape interface {
	// Cells counts a board's cells.
	Cells() int
	// Read finds the boards in text that Clean has returned.
	Read(text string) Transcript
}

// glyphShape is a shape whose cells are single glyphs.
type glyphShape interface {
	height() int
	// mayBeRow is false only for a line that is sure to be no row of a board.
	mayBeRow(line string) bool
	// read takes height() lines as a board that starts at that byte of the first
	// line. Its likeness tells it from a reading that is a line too early, and is
	// negative if the lines are no board.
	read(lines []string) (board Board, start, likeness int)
}

// lookAhead is how many lines of decoration, just above a board, can pass for its rows.
const lookAhead = 2

func readGlyphs(text string, shape glyphShape) Transcript {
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
			joined = append(joined, strings.Join(lines[start:i], ""))
			start = i
		}
	}
	return joined
}

const ruling = " \t\n-=_+|─┼├┤"

func readLines(lines []string, shape glyphShape) Transcript {
	var t Transcript
	height, from := shape.height(), 0
	for i := 0; i+height <= len(lines); i++ {
		board, start, likeness := shape.read(lines[i : i+height])
		if likeness < 0 {
			continue
		}
		last := min(i+lookAhead, len(lines)-height)
		if i+height < len(lines) && !shape.mayBeRow(lines[i+height]) {
			last = i // A board that starts later would have to take that line in.
		}
		for later := i + 1; later <= last; later++ {
			if b, s, l := shape.read(lines[later : later+height]); l > likeness {
				board, start, likeness, i = b, s, l, later
			}
		}
		t.Frames = append(t.Frames, Frame{
			Before: Abridged(strings.Join(lines[from:i], "") + lines[i][:start]), Board: board,
			Printed: strings.Join(lines[i:i+height], "")[start:],
		})
		from = i + height
		i = from - 1
	}
	t.Ending = Abridged(strings.Join(lines[from:], ""))
	return t
}

// Abridged drops the middle of a long text, which is searched again at every step.
func Abridged(text string) string {
	const kept = 1200
	if len(text) <= 2*kept {
		return text
	}
	return strings.ToValidUTF8(text[:kept]+"\n...\n"+text[len(text)-kept:], "")
}

// lineEnds has the longer ones first. A carriage return alone ends a line in some pastes.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\n\r", "\n", "\r", "\n")

// Clean leaves only text that is safe to print: lines end in "\n", escape
// sequences are gone, and any other control character is '?'.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\a' || r == '\f':
			return -1
		case r == '\u00a0':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return '?'
		}
		return r
	}, lineEnds.Replace(plaintext.StripEscapes(text)))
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
