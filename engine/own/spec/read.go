package spec

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gridroom/engine"
)

// Reading is what a program printed after one line of input.
type Reading struct {
	// Boards has every board, in order: [board][row][column] is a cell's text, with its
	// lines joined by \n. No cell holds a tab.
	Boards [][][]string
	// Counts has only those that were printed, with the last value of each.
	Counts map[string]int
	// Lines is the output as a terminal would show it, without escapes or control characters.
	Lines []string
	// Messages is the rest, trimmed: no boards, ruled lines, rulers of numbers, blank lines,
	// lines that only state counts, title boxes without figures, or prompts.
	Messages []string
	// Status is Won or Lost if that text was printed (Won goes first), else Playing.
	Status engine.Status
}

// Read finds the boards, counts, messages and ending in a program's output.
func (g *Game) Read(output string) Reading {
	r := Reading{Lines: ScreenLines(output), Counts: map[string]int{}, Status: engine.Playing}
	var rest []string
	r.Boards, rest = g.findBoards(r.Lines)
	for i, line := range rest {
		if hasAny(line, g.Won) {
			r.Status = engine.Won
		} else if hasAny(line, g.Lost) && r.Status != engine.Won {
			r.Status = engine.Lost
		}
		uncounted := line
		for _, count := range g.Counts {
			if n, found, ok := count.lastIn(line); ok {
				r.Counts[count.Name] = n
				uncounted = strings.Replace(uncounted, found, "", 1)
			}
		}
		prompt := i == len(rest)-1 && (endsLikePrompt(line) || strings.HasSuffix(output, " "))
		if hasAny(line, g.Won) || hasAny(line, g.Lost) || !prompt && isMessage(uncounted) {
			r.Messages = append(r.Messages, strings.TrimFunc(line, isBoxSide))
		}
	}
	return r
}

func hasAny(line string, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(line, text) })
}

// lastIn returns the count's last value in a line, and the text that states it.
// Programs pad numbers, so any spaces may stand round it.
func (c Count) lastIn(line string) (n int, found string, ok bool) {
	before, after, _ := strings.Cut(c.Pattern, "{}")
	before, after = strings.TrimRight(before, " "), strings.TrimLeft(after, " ")
	if !strings.Contains(line, before) || !strings.Contains(line, after) {
		return 0, "", false
	}
	for at := 0; at < len(line); at++ {
		number := leadingNumber(line[at:])
		if number == "" {
			continue
		}
		left, begins := strings.CutSuffix(strings.TrimRight(line[:at], " "), before)
		right, ends := strings.CutPrefix(strings.TrimLeft(line[at+len(number):], " "), after)
		// "score: {}" is not the end of "highscore: 9".
		last, _ := utf8.DecodeLastRuneInString(left)
		first, _ := utf8.DecodeRuneInString(before)
		if value, err := strconv.Atoi(number); err == nil && begins && ends && (!unicode.IsLetter(last) || !unicode.IsLetter(first)) {
			n, found, ok = value, line[len(left):len(line)-len(right)], true
		}
		at += len(number) - 1
	}
	return n, found, ok
}

func endsLikePrompt(line string) bool {
	line = strings.TrimRight(line, " ")
	return line != "" && strings.ContainsAny(line[len(line)-1:], ":>?$")
}

func isBoxDrawing(r rune) bool { return r >= '─' && r <= '╿' }
func isBar(r rune) bool        { return r == '|' || r == '│' || r == '┃' || r == '║' }
func isBoxSide(r rune) bool    { return r == ' ' || isBar(r) }

// isMessage reports whether a line, without its counts, says anything.
func isMessage(line string) bool {
	line = strings.TrimSpace(line)
	if isDecoration(line) || IsRuler(line) || strings.Trim(line, `,;.:/\()[]>| `) == "" {
		return false
	}
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(line)
	return !isBar(first) || !isBar(last) || strings.ContainsAny(line, "0123456789")
}

// isDecoration reports whether a line is blank, or has only what rules and frames are drawn with.
func isDecoration(line string) bool {
	for _, r := range line {
		switch r {
		case ' ', '-', '=', '+', '_', '|', '*', '#', '~':
		default:
			if !isBoxDrawing(r) {
				return false
			}
		}
	}
	return true
}

// IsRuler reports whether a line only labels columns, as "0 1 2", "012" and "| A | B | C |" do.
func IsRuler(line string) bool {
	count, previous := 0, noLabel
	for word := range strings.FieldsFuncSeq(line, isBoxSide) {
		if count == 0 && len(word) > 2 {
			const digits = "01234567890123456789012345678901234567890123456789012345678901"
			all := strings.TrimFunc(line, isBoxSide)
			return strings.HasPrefix(digits, all) || strings.HasPrefix(digits[1:], all)
		}
		label := labelValue(word)
		wraps := previous == 9 && label == 0
		if label == noLabel || count > 0 && label != previous+1 && !wraps {
			return false
		}
		count, previous = count+1, label
	}
	return count > 2
}
