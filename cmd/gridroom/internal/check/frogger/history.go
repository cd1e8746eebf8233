package frogger

import (
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// bugHistory are the rules that have had a hand in where a row's bugs are and which
// way they face, and their close kin. Headings are invisible, so a breach of any
// may show only now.
func bugHistory(v judge.View, row int) []string {
	var rules []string
	for _, step := range v.Steps[1 : v.Index+1] {
		if step.Needs == "move-hop" {
			rules = append(rules, bugRules(step.Before, step.After, row, nil)...)
			if len(bugsIn(step.Before, row)) > 1 {
				rules = append(rules, "bug-meets-bug", "bug-order")
			}
			if len(step.Boards) == 2 && step.Before.Counts["turns"] < v.Before.Counts["turns"] {
				rules = append(rules, "back-to-start")
			}
		} else if step.Needs != "" && numbersOf(step.Command)[0] == row {
			rules = append(rules, slices.DeleteFunc(slices.Clone(step.Rules), func(rule string) bool {
				return !strings.Contains(rule, "bug") || judge.RuleID(rule) == "bug-place"
			})...)
		}
	}
	// A program that turns a bug wrongly does so whatever is in its way.
	if slices.Contains(rules, "bug-meets-bug") || slices.Contains(rules, "bug-stuck") {
		rules = append(rules, "bug-turn", "bug-step")
	}
	return judge.Unique(rules...)
}

// hiddenCause is the rule of the latest command that could have done harm which no
// board showed: a refused one, or one that touched the heading or the life of a
// bug in the row that is now wrong.
func hiddenCause(v judge.View, cells []engine.Cell) (cause, command string) {
	for _, step := range slices.Backward(v.Steps[1:v.Index]) {
		if step.Needs == "river-shift" || inStageFour(step.Before) {
			continue // allowForStageFour knows what those can hide.
		}
		if step.Needs == "move-hop" {
			if slices.Contains(bugRules(step.Before, step.After, cells[0].Row, nil), "bug-stuck") {
				return "bug-stuck", step.Command
			}
			continue
		}
		rule := step.Rules[0]
		if rule != "command-loop" && (step.Needs == "" || slices.Contains(step.Rules, "command-loop")) {
			return rule, step.Command
		}
		if numbersOf(step.Command)[0] == cells[0].Row {
			lostBugs := len(step.After.Pieces) < len(step.Before.Pieces)
			switch {
			case lostBugs && step.Needs == "clear-row":
				return "clear-bugs", step.Command
			case lostBugs:
				return "remove-bugs", step.Command
			case slices.Contains(step.Rules, "log-under-bug"):
				return "log-under-bug", step.Command
			}
		}
	}
	if start := v.Steps[0].Rules[0]; start == "turtle-off-board" || start == "turtle-river-only" {
		return start, ""
	}
	return "", ""
}
