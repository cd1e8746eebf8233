package judge

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Symptom is how a difference shows.
type Symptom int

// The symptoms. The last two are for whoever runs the program to set.
const (
	// Wrong is something else than should have happened.
	Wrong Symptom = iota
	// Ignored is nothing, where something should have happened.
	Ignored
	// Forbidden is a change, where a rule refuses the command.
	Forbidden
	// Silent is no board where there should be one.
	Silent
	// Extra is a board where there should be none.
	Extra
	Crash
	Hang
)

// Fatal reports whether the symptom ends the program's run.
func (s Symptom) Fatal() bool { return s == Crash || s == Hang }

// Difference is a place where a program and the engine part.
//
// A rule is named by its id, perhaps followed by a slash and the circumstance in
// which it failed, as in "bug-step/side". A mistake that shows only in one
// circumstance then does not pass for an explanation of all the others.
type Difference struct {
	// Step counts commands from 1; 0 is the start.
	Step int
	// Through is how many commands it takes to see it.
	Through int
	Symptom Symptom
	// Rules has the rule to blame, and then more general ones: a program known to
	// break one of those with the same symptom has no new mistake here.
	Rules []string
	// Guess is set if the rule is blamed only because nothing points to another.
	Guess bool
	// Unless are rules whose breach would lead to this, whatever its symptom.
	Unless []string
	// Shows are further names by which a later difference's Unless may know this one.
	Shows []string
	// Cause is the rule of an earlier command whose damage may only now show. It
	// is to blame if the case cannot do without that command, Culprit.
	Cause, Culprit string
	// Minor is set if the rest of the game can still be compared.
	Minor bool
	// Spoils is set for a minor difference after which its step proves no rule at all.
	Spoils bool
	// Detail says what happened, to the program's author.
	Detail string
	// Want and Got are the two boards, where there are any, and Ground is what
	// lies under their pieces.
	Want, Got, Ground transcript.Board
	// WantText and GotText are words that belong beside the boards.
	WantText, GotText string
}

// RuleID drops the circumstance from a rule's name.
func RuleID(rule string) string {
	id, _, _ := strings.Cut(rule, "/")
	return id
}

// Unique lists rules once each, in order, and leaves out empty names.
func Unique(rules ...string) []string {
	var kept []string
	for _, rule := range rules {
		if rule != "" && !slices.Contains(kept, rule) {
			kept = append(kept, rule)
		}
	}
	return kept
}

// Except is a copy of a list of rules, less some.
func Except(rules []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(rules), func(rule string) bool { return slices.Contains(unwanted, rule) })
}

// Describe says what is wrong with the first of some cells.
func Describe(info engine.Info, want, got transcript.Board, cells []engine.Cell) string {
	cell := cells[0]
	return Mismatch(cell, glyphName(info, got.At(cell)), glyphName(info, want.At(cell)), len(cells)-1)
}

// Mismatch says what one cell has in place of what, and how many more differ.
func Mismatch(cell engine.Cell, has, lacks string, more int) string {
	text := fmt.Sprintf("At %s, your board has %s in place of %s", Place(cell), has, lacks)
	switch more {
	case 0:
		return text + "."
	case 1:
		return text + ", and one more cell differs."
	default:
		return fmt.Sprintf("%s, and %d more cells differ.", text, more)
	}
}

func glyphName(info engine.Info, glyph byte) string {
	switch glyph {
	case ' ':
		return "a blank"
	case '?':
		return "an unreadable character"
	}
	for _, known := range info.Glyphs {
		if known.Glyph == string(glyph) {
			return fmt.Sprintf("%c (%s)", glyph, known.Name)
		}
	}
	return string(glyph)
}

// Place names a cell for a person.
func Place(cell engine.Cell) string { return fmt.Sprintf("row %d, column %d", cell.Row, cell.Col) }
