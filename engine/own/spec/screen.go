package spec

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/width"

	"gridroom/engine/plaintext"
)

const tabStop = 8

// ScreenLines returns output as a terminal would show it, without escapes or control
// characters. Clearing the screen erases nothing here, since every board is wanted.
func ScreenLines(output string) []string {
	if !utf8.ValidString(output) {
		output = plaintext.Decode(output)
	}
	if output == "" {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(plaintext.StripEscapes(output), "\n"), "\n")
	for i, line := range lines {
		if !isPlain(line) && strings.ContainsFunc(line, unicode.IsControl) {
			lines[i] = overtype(line)
		}
	}
	return lines
}

// isPlain reports whether text is printable ASCII, in which each byte is one column.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// overtype follows the tabs, returns and backspaces of one line.
func overtype(line string) string {
	var shown []rune
	at := 0
	for _, r := range line {
		switch {
		case r == '\r':
			at = 0
		case r == '\b':
			at = max(at-1, 0)
		case r == '\t':
			at += tabStop - at%tabStop
		case !unicode.IsControl(r):
			at++
		}
		for len(shown) < at {
			shown = append(shown, ' ')
		}
		if !unicode.IsControl(r) {
			shown[at-1] = r
		}
	}
	return string(shown)
}

// characters cuts text into what a reader takes for single characters, such as an emoji with its modifiers.
func characters(text string) []string {
	all := make([]string, 0, len(text))
	for found := graphemes.FromString(text); found.Next(); {
		all = append(all, found.Value())
	}
	return all
}

// isWide reports whether a character fills two columns of a terminal.
func isWide(character string) bool {
	if len(character) == 1 {
		return false
	}
	properties, _ := width.LookupString(character)
	first, _ := utf8.DecodeRuneInString(character)
	return properties.Kind() == width.EastAsianWide || properties.Kind() == width.EastAsianFullwidth ||
		strings.ContainsRune(character, '\uFE0F') || unicode.Is(unicode.Regional_Indicator, first)
}

// Width returns how many columns of a terminal text fills.
func Width(text string) int { return NewStrip(text, true).Len() }

// Strip is a line of text that can be cut at columns.
type Strip struct {
	text string
	// starts has the byte at which each column begins, and then the text's length. The second
	// column of a wide character is empty. It is nil for plain text.
	starts []int
}

// NewStrip gives a wide character two columns, as a terminal does, or else one.
func NewStrip(text string, wide bool) Strip {
	if isPlain(text) {
		return Strip{text: text}
	}
	starts := make([]int, 0, len(text)+1)
	for found := graphemes.FromString(text); found.Next(); {
		starts = append(starts, found.Start())
		if wide && isWide(found.Value()) {
			starts = append(starts, found.End())
		}
	}
	return Strip{text, append(starts, len(text))}
}

// Len returns the number of columns.
func (s Strip) Len() int {
	if s.starts == nil {
		return len(s.text)
	}
	return len(s.starts) - 1
}

// Cut returns the columns from one up to another, with spaces for those past the end.
func (s Strip) Cut(from, to int) string {
	if length := s.Len(); to > length {
		return s.Cut(min(from, length), length) + strings.Repeat(" ", to-max(from, length))
	}
	if s.starts == nil {
		return s.text[from:to]
	}
	return s.text[s.starts[from]:s.starts[to]]
}
