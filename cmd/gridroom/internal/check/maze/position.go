package maze

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// positionSeen is the evidence that a program prints positions at all.
const positionSeen = "position-shown/seen"

var (
	// positionLine is one of the assignment's own sentences that give a position.
	positionLine = regexp.MustCompile(`(?:(prince|monster|exit) \([PME]\) is in|current position is at:?)\s*[({](-?\d+),\s*(-?\d+)[)}]`)
	// numberPair is two numbers near each other, in any words.
	numberPair = regexp.MustCompile(`(\d+)[^\d\n]{1,16}(\d+)`)
	// namedAxes are the words with which a program says which number is which.
	namedAxes = regexp.MustCompile(`(?i)\b(?:row|col|column|line|[rcxy])\b`)
	speakers  = map[string]byte{"": 'P', "prince": 'P', "monster": 'M', "exit": 'E'}
)

// notePositionShown adds positionSeen to the first step beside whose board the prince's
// position is printed, with a column and a row that cannot be taken for each other.
func notePositionShown(steps []judge.Step, seen judge.Seen) {
	const enough = 6
	for i := 1; i < min(len(steps), len(seen.Frames), enough); i++ {
		at := judge.Player(steps[i].After)
		if at.Row != at.Col && givesPosition(seen.Text(i)+"\n"+seen.Text(i+1), at) {
			steps[i].Rules = append(slices.Clip(steps[i].Rules), positionSeen)
			return
		}
	}
}

// givesPosition reports whether a text has a cell's column and then its row, or says which is which.
func givesPosition(text string, at engine.Cell) bool {
	col, row := strconv.Itoa(at.Col), strconv.Itoa(at.Row)
	for line := range strings.Lines(text) {
		// Pairs may overlap, as in "Move 3: (2, 1)".
		for rest := line; ; {
			pair := numberPair.FindStringSubmatchIndex(rest)
			if pair == nil {
				break
			}
			first, second := rest[pair[2]:pair[3]], rest[pair[4]:pair[5]]
			if first == col && second == row || first == row && second == col && namedAxes.MatchString(line) {
				return true
			}
			rest = rest[pair[4]:]
		}
	}
	return false
}

// comparePositions holds the positions that a program prints against its own board.
func comparePositions(v judge.View) []judge.Difference {
	text, got := v.Text(1), v.Board(0)
	if first := v.Seen.Frames[0].Before; strings.Contains(first, "current position") {
		text = v.Text(0) // This program says it above the board.
	} else if v.Index == 0 {
		text = first + text
	}
	at := judge.Player(v.After)
	if v.Index > 0 && strings.Contains(text, fmt.Sprintf("is at: (%d, %d)", at.Col, at.Row)) {
		return nil // The usual case, which is worth not searching for.
	}
	for _, match := range positionLine.FindAllStringSubmatch(text, -1) {
		glyph, said := speakers[match[1]], "("+match[2]+", "+match[3]+")"
		if cells := got.Find(glyph); len(cells) == 1 && said != pairOf(cells[0]) {
			return wrongPosition(v, glyph, cells[0], said)
		}
	}
	// In a program's own words, only the two numbers the wrong way round are sure to be wrong.
	around := v.Text(0) + "\n" + v.Text(1)
	swapped := pairOf(engine.Cell{Row: at.Col, Col: at.Row})
	if v.Index == 1 && got.At(at) == 'P' && strings.Contains(v.Text(1), swapped) && !givesPosition(around, at) {
		return wrongPosition(v, 'P', at, swapped)
	}
	return nil
}

func pairOf(cell engine.Cell) string { return fmt.Sprintf("(%d, %d)", cell.Col, cell.Row) }

func wrongPosition(v judge.View, glyph byte, at engine.Cell, said string) []judge.Difference {
	return []judge.Difference{{
		Minor: true, Rules: []string{"position-shown"}, Want: v.Boards[0], Got: v.Board(0), WantText: pairOf(at), GotText: said,
		Detail: fmt.Sprintf("%c is at column %d, row %d, but your program gives its position as %s.", glyph, at.Col, at.Row, said),
	}}
}
