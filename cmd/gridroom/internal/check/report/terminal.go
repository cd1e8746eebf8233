package report

import (
	"strings"
	"unicode/utf8"

	"gridroom/engine/own/spec"
)

const (
	lineWidth = 79
	indent    = "   "
)

// The terminal's styles.
const (
	bold    = "1"
	dim     = "2"
	red     = "1;31"
	green   = "1;32"
	yellow  = "1;33"
	onRed   = "1;37;41"
	onGreen = "1;30;42"
)

// page is text for a terminal. Nothing is said by colour alone.
type page struct {
	strings.Builder
	colour bool
	own    *spec.Game
}

func (p *page) styled(style, text string) string {
	if !p.colour || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p *page) line(parts ...string) {
	p.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

// wrap writes a paragraph under a label, breaking lines between words but not within `code`.
func (p *page) wrap(label, text string) {
	line, margin, inCode := label, len(label), false
	var words []string
	for word := range strings.FieldsSeq(text) {
		if inCode {
			words[len(words)-1] += " " + word
		} else {
			words = append(words, word)
		}
		inCode = inCode != (strings.Count(word, "`")%2 == 1)
	}
	for _, word := range words {
		if len(line) > margin && utf8.RuneCountInString(line+word) > lineWidth {
			p.line(line)
			line = strings.Repeat(" ", margin)
		}
		line += word + " "
	}
	p.line(line)
}
