package leveltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isTitle tells a title from a row with a slip in it. A line that one slip could
// have made of a row is never a title, because skipping it would lose the row.
func (f Format) isTitle(l line, below []line, asWideAsNext bool) bool {
	var foreign, letters, symbols int
	for _, char := range l.text {
		switch {
		case strings.ContainsRune(padding, char):
		case f.foreign(char) && char != bar:
			foreign++
		case unicode.IsLetter(char):
			letters++
		default:
			symbols++
		}
	}
	switch {
	case foreign >= 2 && (hasWord(l.text) || !asWideAsNext && foreign > letters+symbols):
		return true
	case foreign > 0 && foreign+letters > symbols && f.repeatsUnique(l, below):
		return true
	case f.spaceIsFloor():
		// Rows may have been trimmed, so a width says nothing.
		return false
	}
	return symbols == 0 && !asWideAsNext && (foreign > 0 || hasWord(l.text))
}

// repeatsUnique reports whether a line has a glyph of which the board below
// already has its only one, as the p of "Map" above a maze.
func (f Format) repeatsUnique(l line, below []line) bool {
	return strings.ContainsFunc(f.Unique, func(glyph rune) bool {
		holds := func(l line) bool { return strings.ContainsAny(l.text, string([]rune{glyph, unicode.ToLower(glyph)})) }
		return holds(l) && slices.ContainsFunc(below, holds)
	})
}

// hasWord looks for three letters in a row that are not all the same.
func hasWord(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		first, _ := utf8.DecodeRuneInString(word)
		if utf8.RuneCountInString(word) >= 3 && strings.Trim(word, string(first)) != "" {
			return true
		}
	}
	return false
}
