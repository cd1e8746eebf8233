package question

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridroom/engine"
)

// The kinds of subject, in the order in which a label speaks of them.
const (
	player = iota
	ground
	walkers
	stat
	ending
)

// subject is one thing that two results can disagree about.
type subject struct {
	kind, row int
	stat      string
}

// facts describe a result in full, so that two look the same just when their facts
// are equal. A row whose ground is as it was has no fact.
type facts map[subject]string

var endings = map[engine.Status]string{engine.Playing: "play goes on", engine.Won: "the game is won", engine.Lost: "the game is lost"}

func factsOf(words names, view frame, before, after engine.State) facts {
	all := facts{{kind: ending}: endings[after.Status]}
	if at, ok := after.Pieces[engine.Player]; ok {
		all[subject{kind: player}] = fmt.Sprintf("the %s is at %s", words.glyphs[at.Glyph], words.place(at.Cell))
	}
	// A game may drop a flag in place of clearing it.
	for name := range before.Flags {
		all[subject{kind: stat, stat: name}] = statName(name) + ": no"
	}
	maps.Copy(all, statsOf(after))
	inRow := map[int][]engine.Piece{}
	for id, piece := range after.Pieces {
		if id != engine.Player && view.holds(piece.Cell) {
			inRow[piece.Row] = append(inRow[piece.Row], piece)
		}
	}
	for row := view.top; row < view.bottom; row++ {
		if changes := groundChanges(words, view, cellsOf(before, row), cellsOf(after, row)); changes != "" {
			all[subject{kind: ground, row: row}] = fmt.Sprintf("in row %d, %s", row+words.first, changes)
		}
		all[subject{kind: walkers, row: row}] = fmt.Sprintf("row %d has %s", row, walkersIn(words, inRow[row], before))
	}
	return all
}

func statsOf(position engine.State) facts {
	stats := facts{}
	for name, count := range position.Counts {
		if name != "turns" {
			stats[subject{kind: stat, stat: name}] = fmt.Sprintf("%s: %d", statName(name), count)
		}
	}
	for name, set := range position.Flags {
		stats[subject{kind: stat, stat: name}] = statName(name) + map[bool]string{true: ": yes", false: ": no"}[set]
	}
	return stats
}

// statName writes an abbreviation, such as HP, in capitals.
func statName(name string) string {
	if len(name) <= 2 {
		return strings.ToUpper(name)
	}
	return name
}

func groundChanges(words names, view frame, before, after []string) string {
	var runs []string
	for col := view.left; col < view.right; col++ {
		if before[col] == after[col] {
			continue
		}
		first := col
		for col+1 < view.right && after[col+1] == after[first] && before[col+1] != after[first] {
			col++
		}
		run := fmt.Sprintf("columns %d to %d become", first+words.first, col+words.first)
		if first == col {
			run = fmt.Sprintf("column %d becomes", col+words.first)
		}
		runs = append(runs, run+" "+words.ofCell(after[col]))
	}
	return strings.Join(runs, " and ")
}

func walkersIn(words names, pieces []engine.Piece, before engine.State) string {
	if len(pieces) == 0 {
		kinds := map[string]bool{}
		for id, piece := range before.Pieces {
			if id != engine.Player {
				kinds[words.glyphs[piece.Glyph]] = true
			}
		}
		if len(kinds) == 0 {
			return "nothing on it"
		}
		return "no " + strings.Join(slices.Sorted(maps.Keys(kinds)), " or ")
	}
	slices.SortFunc(pieces, func(a, b engine.Piece) int { return cmp.Or(a.Col-b.Col, cmp.Compare(a.Facing, b.Facing)) })
	said := make([]string, len(pieces))
	for i, piece := range pieces {
		said[i] = fmt.Sprintf("a %s at column %d", words.glyphs[piece.Glyph], piece.Col)
		if piece.Facing != "" {
			said[i] += " facing " + piece.Facing
		}
	}
	return strings.Join(said, " and ")
}

// disputedIn lists the subjects on which the outcomes do not all agree.
func disputedIn(outcomes []outcome) []subject {
	disputed := map[subject]bool{}
	for _, o := range outcomes {
		for about, fact := range o.facts {
			if slices.ContainsFunc(outcomes, func(other outcome) bool { return other.facts[about] != fact }) {
				disputed[about] = true
			}
		}
	}
	return subjectsOf(disputed)
}

func subjectsOf[V any](about map[subject]V) []subject {
	return slices.SortedFunc(maps.Keys(about), func(a, b subject) int {
		return cmp.Or(a.kind-b.kind, a.row-b.row, cmp.Compare(a.stat, b.stat))
	})
}

// label is a picture in words, for a screen reader or a client that draws none.
// All choices are told alike, so that the wording favours none.
func (f facts) label(disputed []subject) string {
	return cmp.Or(f.about(disputed, player, "; "), "Nothing else changes")
}

func (f facts) caption(disputed []subject) string { return f.about(disputed, stat, ", ") }

// about joins the facts on the subjects from one kind on.
func (f facts) about(subjects []subject, from int, separator string) string {
	var said []string
	for _, about := range subjects {
		if fact := f[about]; fact != "" && about.kind >= from {
			said = append(said, fact)
		}
	}
	text := strings.Join(said, separator)
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
