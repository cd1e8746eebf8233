package leveltext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"gridroom/engine/plaintext"
)

// This file takes off what shares a line with a row. Each such character becomes
// a mask, so that errors still give the columns that an editor shows.
const mask = '\x00'

// maxSplitBytes bounds the copies of a line of source code, of which each row in it gets one.
const maxSplitBytes = 256 << 10

func masked(text string) string { return strings.Repeat(string(mask), utf8.RuneCountInString(text)) }

var (
	// margin is how mail and Markdown quote a line, and the comments of code.
	margin = regexp.MustCompile(`^[ \t]*(?:(?:> ?)+|// ?|\* )|[ \t]//.*`)
	// quotes open or close a block of text on the line of its first or last row.
	quotes = regexp.MustCompile("^[ \t]*(```|<pre>|(\\w+ *= *)?\"\"\")|(```|</pre>|\"\"\")[ \t]*$")
	// typed is the answer to a prompt, which a terminal shows where a piped run has the next row.
	typed = regexp.MustCompile(`^[\x00 ]*([a-z][a-z ]*|[A-Z])$`)
	// prompt is a question, after which a console prints the next frame with no line between.
	prompt = regexp.MustCompile(`^([ \t\x00]*)(\pL{2}.*[:?)>] *)(\S.+)$`)
	// literal is a string or a character in source code, or what ends a list or a line of them.
	literal = regexp.MustCompile(`'[^']*'|"[^"]*"|[}\]]|//.*|/\*.*?\*/`)
)

// unwrap returns a line without its wrapping: as several, if it is source code that holds several rows.
func (f Format) unwrap(l line) []line {
	l.text = strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return mask
		}
		return r
	}, l.text)
	if !strings.ContainsFunc(l.text, f.stray) && !strings.Contains(l.text, `"`) {
		return []line{l}
	}
	l.text = plaintext.ReplaceEscapes(l.text, masked)
	// The patterns are slow, so each is tried only on a line with a character that it needs.
	if strings.ContainsAny(l.text, ">/*") {
		l.text = margin.ReplaceAllStringFunc(l.text, masked)
	}
	if strings.ContainsAny(l.text, "`<\"") && !f.isDecoration(l.text) {
		l.text = quotes.ReplaceAllStringFunc(l.text, masked)
	}
	if rest := f.withoutConsole(l.text); rest != l.text && !typed.MatchString(rest) {
		l.text = rest
	}
	if _, isNote := f.noteOf(l); isNote {
		return []line{l}
	}
	if rows := f.rowsInCode(l); rows != nil {
		return rows
	}
	return []line{f.withoutPrompt(l)}
}

// withoutConsole masks what the game's own console is known to print.
func (f Format) withoutConsole(text string) string {
	if f.Console == nil {
		return text
	}
	spans := f.Console.FindStringSubmatchIndex(text)
	for i := len(spans) - 2; i > 0; i -= 2 {
		text = text[:spans[i]] + masked(text[spans[i]:spans[i+1]]) + text[spans[i+1]:]
	}
	return text
}

// withoutPrompt masks a question that is followed by a note or a row.
func (f Format) withoutPrompt(l line) line {
	if !strings.ContainsAny(l.text, ":?)>") {
		return l
	}
	for _, name := range f.Notes {
		at := strings.LastIndex(strings.Map(lowerASCII, l.text), " "+name+":")
		if at > 0 && strings.ContainsAny(l.text[at-1:at], ":?)>") {
			return line{number: l.number, text: masked(l.text[:at]) + l.text[at:]}
		}
	}
	parts := prompt.FindStringSubmatch(l.text)
	if parts == nil || !f.isProse(parts[2]) || strings.ContainsFunc(parts[3], f.stray) {
		return l
	}
	// Letters alone are more likely the moves that were typed.
	if rest := parts[3]; f.census(rest).symbols == 0 && (!strings.Contains(rest, " ") || rest != strings.ToUpper(rest)) {
		return l
	}
	return line{number: l.number, text: parts[1] + masked(parts[2]) + parts[3], prompted: true}
}

func lowerASCII(r rune) rune {
	if r > unicode.MaxASCII {
		return r
	}
	return unicode.ToLower(r)
}

// rowsInCode finds rows written as strings, or as lists of characters. It is nil for any other line.
func (f Format) rowsInCode(l line) []line {
	if !strings.ContainsAny(l.text, `'"`) {
		return nil
	}
	// A spreadsheet quotes single glyphs too, but in double quotes and with no brackets.
	listed := strings.ContainsAny(l.text, "'{}[]")
	var rows []line
	var cells [][]int
	endRow := func() {
		if len(cells) > 0 {
			rows = append(rows, line{number: l.number, text: f.keepOnly(l.text, cells), coded: true})
		}
		cells = nil
	}
	from, found := 0, false
	for _, span := range literal.FindAllStringIndex(l.text, -1) {
		token, between := l.text[span[0]:span[1]], l.text[from:span[0]]
		from = span[1]
		// Something unquoted among the cells would be lost.
		if found && strings.Trim(between, " \t,;+(){[\x00") != "" || len(rows)*len(l.text) > maxSplitBytes {
			return nil
		}
		if token[0] != '\'' && token[0] != '"' {
			if token[0] != '/' {
				endRow()
			}
			continue
		}
		if !found && !opensCode.MatchString(l.text[:span[0]]) {
			return nil
		}
		found = true
		content := strings.TrimSuffix(token[1:len(token)-1], `\n`)
		cell := []int{span[0] + 1, span[0] + 1 + len(content)}
		switch size := utf8.RuneCountInString(content); {
		case size == 0, size == 1 && !listed, f.isProse(content):
			return nil
		case size == 1 || len(cells) > 0 || token[0] == '\'' && size == 2:
			cells = append(cells, cell)
		default:
			cells = append(cells, cell)
			endRow()
		}
	}
	if strings.Trim(l.text[from:], " \t,;+)\\\x00") != "" {
		return nil
	}
	endRow()
	return rows
}

// opensCode is what may come before the first literal of a line: nothing, or a declaration or a call.
var opensCode = regexp.MustCompile(`(?:^|[=({\[]|\*/)[ \t\x00]*$`)

// keepOnly masks all but the spans. Bars stand for the outermost quotes, which keep the floor at a row's ends.
func (f Format) keepOnly(text string, spans [][]int) string {
	side := string(mask)
	if f.spaceIsFloor() {
		side = string(bar)
	}
	var kept strings.Builder
	from := spans[0][0]
	kept.WriteString(masked(text[:from-1]) + side)
	for _, span := range spans {
		kept.WriteString(masked(text[from:span[0]]) + text[span[0]:span[1]])
		from = span[1]
	}
	return kept.String() + side
}
