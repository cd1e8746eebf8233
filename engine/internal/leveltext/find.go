package leveltext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// findBoard drops the wrapping above and below the board, from the outside in.
// It stops at the first line that may hold part of the board. Such a line is read
// as a row, so it is either used or reported, and never lost.
func (f Format) findBoard(lines []line) ([]line, error) {
	likely := slices.DeleteFunc(slices.Clone(lines), func(l line) bool {
		count := f.census(l.text)
		return f.isProse(l.text) || count.strays >= count.letters+count.symbols || f.isDecoration(l.text)
	})
	separator := separatorOf(likely)
	width := func(l line) int { return len(l.cells(separator, f.spaceIsFloor())) }
	type size struct{ width, span int }
	sizes := map[int]size{} // by line number, since one row may be compared with a thousand lines
	// skips judges the outermost line beside the nearest likely row, which is the first or the last.
	skips := func(l line, fromTop bool) bool {
		if l.blank() || f.isDecoration(l.text) {
			return true
		}
		others := slices.DeleteFunc(slices.Clone(likely), func(other line) bool { return other == l })
		if len(others) == 0 {
			return f.isProse(l.text)
		}
		next := others[len(others)-1]
		if fromTop {
			next = others[0]
		}
		if _, known := sizes[next.number]; !known {
			sizes[next.number] = size{width(next), f.span(next.text)}
		}
		row := sizes[next.number]
		// A short title such as "Map" is looked for only above the board.
		if !fromTop && !f.isProse(l.text) || !f.isWords(l, others, width(l) == row.width) || f.holdsRow(l.text, row.span) {
			return false
		}
		likely = others
		return true
	}
	for len(lines) > 1 && skips(lines[0], true) {
		lines = lines[1:]
	}
	for len(lines) > 1 && skips(lines[len(lines)-1], false) {
		lines = lines[:len(lines)-1]
	}
	if !f.spaceIsFloor() {
		lines = slices.DeleteFunc(lines, line.blank)
	} else if doubleSpaced(lines) {
		return nil, lines[1].start().Errorf("expected no empty line between rows: remove them, or put every row between | bars")
	}
	return lines, f.checkWhole(lines, width)
}

// doubleSpaced reports whether walled rows alternate with empty lines, as a copy
// from a web page may leave them. Those would be read as rows of floor.
func doubleSpaced(lines []line) bool {
	for i, l := range lines {
		text := strings.TrimSpace(l.text)
		walled := len(text) > 2 && text[0] == '#' && text[len(text)-1] == '#'
		if i%2 == 0 && !walled || i%2 == 1 && l.text != "" {
			return false
		}
	}
	return len(lines) >= 5
}

// checkWhole refuses what could be read, but perhaps not as it was meant.
func (f Format) checkWhole(lines []line, width func(line) int) error {
	var players []int
	widest := 0
	for i, l := range lines {
		if !f.isProse(l.text) {
			widest = max(widest, width(l))
			if f.Unique != "" && holds(l.text, rune(f.Unique[0])) {
				players = append(players, i)
			}
		}
	}
	for i, l := range lines {
		switch {
		case len(players) > 1 && players[0] < i && i <= players[len(players)-1] && (l.prompted || f.isProse(l.text)):
			return l.start().Errorf("expected one board, found another below this: keep only the one that you want")
		case l.prompted && f.spaceIsFloor() && width(l) < widest:
			// There is no telling the prompt's spaces from the row's.
			return l.start().Errorf("expected this row on a line of its own, found words before it")
		case l.coded && len(lines) == 1:
			return l.start().Errorf("expected each row on a line or in brackets of its own, found one long row")
		}
	}
	return nil
}

// stray reports whether a character can be no part of a row.
func (f Format) stray(char rune) bool {
	return f.foreign(char) && char != bar && !strings.ContainsRune(padding, char)
}

// census counts a line's characters: the glyphs that are letters, the other glyphs, and the strays.
type census struct{ letters, symbols, strays int }

func (f Format) census(text string) (count census) {
	for _, char := range text {
		switch {
		case strings.ContainsRune(padding, char):
		case f.stray(char):
			count.strays++
		case unicode.IsLetter(char):
			count.letters++
		default:
			count.symbols++
		}
	}
	return count
}

// isProse reports whether a text has words, and more strays than one slip makes.
func (f Format) isProse(text string) bool { return f.census(text).strays >= 2 && hasWord(text) }

var (
	fence      = regexp.MustCompile("^(```+ ?C?[a-z+]*|~~~[A-Za-z]*|</?[a-z]+>)$")
	decoration = regexp.MustCompile(`^[-*=_+/$%{}\[\]();,'" \x{2500}-\x{257F}]+$`)
)

// isDecoration reports whether a line is a Markdown fence, a ruled line or closing brackets.
func (f Format) isDecoration(text string) bool {
	text = strings.Trim(text, padding)
	count := f.census(text)
	return fence.MatchString(text) || count.letters+count.symbols == 0 && decoration.MatchString(text)
}

// isWords tells words from a row with a slip in it.
func (f Format) isWords(l line, others []line, asWideAsNext bool) bool {
	count := f.census(l.text)
	glyphs := count.letters + count.symbols
	switch {
	case asWideAsNext && count.symbols > 0 && glyphs > count.strays && !strings.ContainsFunc(l.text, lowerOrDigit):
		return false
	case f.isProse(l.text), count.strays >= 2 && !asWideAsNext && count.strays > glyphs:
		return true
	case count.strays > 0 && count.strays+count.letters > count.symbols && f.repeatsUnique(l, others):
		return true
	case f.spaceIsFloor():
		// Rows may have been trimmed, so a width says nothing.
		return false
	}
	return count.symbols == 0 && !asWideAsNext && (count.strays > 0 || hasWord(l.text))
}

func lowerOrDigit(r rune) bool { return unicode.IsLower(r) || unicode.IsDigit(r) }

// repeatsUnique reports whether a line has a glyph of which the board already
// has its only one, as the p of "Map" above a maze.
func (f Format) repeatsUnique(l line, others []line) bool {
	return strings.ContainsFunc(f.Unique, func(glyph rune) bool {
		return holds(l.text, glyph) &&
			slices.ContainsFunc(others, func(other line) bool { return holds(other.text, glyph) })
	})
}

func holds(text string, glyph rune) bool {
	return strings.ContainsRune(text, glyph) || strings.ContainsRune(text, unicode.ToLower(glyph))
}

var (
	wordOrDots  = regexp.MustCompile(`\pL+(\.\.\.( |$))?`)
	capitalised = regexp.MustCompile(`^\p{Lu}\p{Ll}+$`)
	// heading is Markdown's, or words with the same run of walls on each side.
	heading = regexp.MustCompile(`^(#{1,3}) \pL|^(#+) [^#]+ (#+)$`)
)

// holdsRow reports whether a line of words also has a run of glyphs that is half as long as a row.
func (f Format) holdsRow(text string, rowSpan int) bool {
	const shortest = 3
	parts := heading.FindStringSubmatch(strings.Trim(text, padding))
	if parts != nil && len(parts[1]) != rowSpan && parts[2] == parts[3] {
		return false
	}
	text = wordOrDots.ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsFunc(word, f.stray) || capitalised.MatchString(word) {
			return "?"
		}
		return word
	})
	return slices.ContainsFunc(strings.FieldsFunc(text, f.stray), func(run string) bool {
		count := f.census(run)
		shouted := count.letters > 0 && !strings.ContainsFunc(run, unicode.IsLower)
		return (count.symbols > 0 || shouted && f.span(run) == rowSpan) &&
			count.symbols+count.letters >= min(shortest, max(2, rowSpan)) && 2*f.span(run) >= rowSpan
	})
}

// span is about how many cells lie between a text's first glyph and its last.
func (f Format) span(text string) int {
	if f.spaceIsFloor() && !strings.ContainsAny(strings.Trim(text, padding), separators) {
		return utf8.RuneCountInString(strings.ReplaceAll(strings.Trim(text, padding), string(mask), ""))
	}
	count := f.census(text)
	return count.letters + count.symbols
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
