package leveltext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridroom/engine"
)

// note is a line such as "lives: 2".
type note struct {
	line
	name  string
	words []word
}

type word struct {
	Position
	text string
}

var (
	notePattern = regexp.MustCompile(`^[\t,; "\x00]*([A-Za-z]{2,})[ \x00]*:`)
	// nearNote is a note with its colon forgotten, which must not be skipped as words.
	nearNote    = regexp.MustCompile(`(?i)^[\t,; "\x00]*([a-z]{2,})[\t,; "=]+(-?\d|(yes|no|visible|hidden)\W*$)`)
	wordPattern = regexp.MustCompile(`/|[^\t,; "/\x00]+`)
)

// maxWords is more than any note has.
const maxWords = 5

// noteOf reads a line that has the form of a note, and reports whether the game knows its name.
func (f Format) noteOf(l line) (n note, known bool) {
	if !strings.Contains(l.text, ":") {
		return note{}, false
	}
	head := notePattern.FindStringSubmatch(l.text)
	if head == nil {
		return note{}, false
	}
	n = note{line: l, name: strings.ToLower(head[1])}
	offset := len(head[0])
	for _, span := range wordPattern.FindAllStringIndex(l.text[offset:], maxWords) {
		from, to := offset+span[0], offset+span[1]
		n.words = append(n.words, word{Position{l.number, utf8.RuneCountInString(l.text[:from]) + 1}, l.text[from:to]})
	}
	return n, slices.Contains(f.Notes, n.name)
}

// noteReader takes a note's words in turn. The level keeps the first error.
type noteReader struct {
	note
	level *Level
}

// expect consumes a word, which must satisfy accept.
func (r *noteReader) expect(what string, accept func(string) bool) {
	if len(r.words) == 0 {
		r.level.Fail(r.end(), "expected %s, found the end of the line", what)
		return
	}
	next := r.words[0]
	r.words = r.words[1:]
	if !accept(next.text) {
		r.level.Fail(next.Position, "expected %s, found %.24q", what, next.text)
	}
}

// integer is least if the word is not a number in range.
func (r *noteReader) integer(what string, least, most int) int {
	number := least
	r.expect(what+" from "+strconv.Itoa(least)+" to "+strconv.Itoa(most), func(text string) bool {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return false
		}
		number = n
		return true
	})
	return number
}

// choice is the first of the choices if the word is none of them.
func (r *noteReader) choice(choices ...string) string {
	chosen := 0
	r.expect(strings.Join(choices, " or "), func(text string) bool {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		chosen = max(i, 0)
		return i >= 0
	})
	return choices[chosen]
}

func (r *noteReader) cell() engine.Cell {
	row := r.integer("a row", 0, len(r.level.picture)-1)
	return engine.Cell{Row: row, Col: r.integer("a column", 0, len(r.level.picture[0])-1)}
}

// each reads every note of a name to its end.
func (l *Level) each(name string, read func(*noteReader)) {
	for _, n := range l.notes {
		if n.name != name {
			continue
		}
		r := &noteReader{n, l}
		read(r)
		if len(r.words) > 0 {
			l.Fail(r.words[0].Position, "expected the end of the line, found %.24q", r.words[0].text)
		}
	}
}

// once reads the note of a name, if there is one.
func (l *Level) once(name string, read func(*noteReader)) {
	seen := false
	l.each(name, func(r *noteReader) {
		if seen {
			l.Fail(r.start(), "expected one %q line, found a second", name+":")
		}
		seen = true
		read(r)
	})
}

// Count is the number in a note, or fallback without one. As on a console, the
// number may be followed by its maximum: "65 / 100".
func (l *Level) Count(name string, least, most, fallback int) int {
	l.once(name, func(r *noteReader) {
		fallback = r.integer("a number", least, most)
		if len(r.words) > 0 && r.words[0].text == "/" {
			r.choice("/")
			r.choice(strconv.Itoa(most))
		}
	})
	return fallback
}

// Turns is the number of moves played so far.
func (l *Level) Turns() int { return l.Count("turns", 0, 1<<30, 0) }

// Choice is the word in a note, or the first of the choices without one.
func (l *Level) Choice(name string, choices ...string) string {
	chosen := choices[0]
	l.once(name, func(r *noteReader) { chosen = r.choice(choices...) })
	return chosen
}

// Flag reports whether a note says yes.
func (l *Level) Flag(name string) bool { return l.Choice(name, "no", "yes") == "yes" }
