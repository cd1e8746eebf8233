package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
)

// What shrinking one failure may cost: runs, and those of them that hang.
const maxShrinkRuns, maxShrinkHangs = 600, 5

// shrink makes a failing Frogger case as short as it can. The failure may turn into
// another, but not into one that is known.
func (s *session) shrink(t trial) trial {
	runs, hangs := 0, 0
	fails := func(c judge.Case) bool {
		runs++
		candidate := s.try(s.admit(c))
		if candidate.run.Ending == program.TimedOut {
			hangs++
		}
		if candidate.failure == nil || candidate.fatal() != t.fatal() || candidate.run.Ending != t.run.Ending && t.fatal() {
			return false
		}
		if candidate = s.locate(candidate); s.explain(candidate) != nil {
			return false
		}
		// A written case knows best which rule it is about.
		was, now := t.failure, candidate.failure
		if t.Name != "" && !t.fatal() && (judge.RuleID(now.Rules[0]) != judge.RuleID(was.Rules[0]) || now.Cause != "" && now.Cause != was.Cause) {
			return false
		}
		candidate.Name = t.Name
		t = candidate
		return true
	}
	// Each search starts over from a smaller case, until none finds one.
	for smaller := true; smaller; {
		smaller = false
		for candidate := range smallerCases(t.Case) {
			if runs >= maxShrinkRuns || hangs >= maxShrinkHangs || s.stopped() {
				return t
			}
			if smaller = fails(candidate); smaller {
				break
			}
		}
	}
	// With the logs laid first, none is blamed for passing under a bug unless it must.
	if t.failure.Cause == "log-under-bug" {
		hoisted := t.Case
		hoisted.Commands = slices.Clone(t.Commands)
		slices.SortStableFunc(hoisted.Commands, func(a, b string) int { return strings.Count(b, "l") - strings.Count(a, "l") })
		fails(hoisted)
	}
	return t
}

// smallerCases yields variations on a case that are all shorter, the boldest first.
func smallerCases(c judge.Case) iter.Seq[judge.Case] {
	return func(yield func(judge.Case) bool) {
		with := func(commands []string) bool { return yield(judge.Case{Turtles: c.Turtles, Commands: commands}) }
		for chunk := len(c.Turtles); chunk > 0; chunk /= 2 {
			for i := 0; i+chunk <= len(c.Turtles); i += chunk {
				if !yield(judge.Case{Turtles: slices.Concat(c.Turtles[:i], c.Turtles[i+chunk:]), Commands: c.Commands}) {
					return
				}
			}
		}
		for chunk := (len(c.Commands) + 1) / 2; chunk > 0; chunk /= 2 {
			for i := 0; i+chunk <= len(c.Commands); i += chunk {
				if !with(slices.Concat(c.Commands[:i], c.Commands[i+chunk:])) {
					return
				}
			}
		}
		for i, first := range c.Commands {
			rest := judge.Case{Turtles: c.Turtles, Commands: slices.Concat(c.Commands[:i], c.Commands[i+1:])}
			// Bringing the river to the frog saves it a hop.
			if slices.Contains(judge.Moves, first) && !yield(shifted(rest, judge.Toward(engine.Cell{}, first))) {
				return
			}
			for j := i; j < len(rest.Commands); j++ {
				if second := rest.Commands[j]; len(first) == 1 && len(second) == 1 {
					if !with(slices.Concat(rest.Commands[:j], rest.Commands[j+1:])) {
						return
					}
				} else if log, ok := joinedLog(first, second); ok && !with(slices.Concat(c.Commands[:i], []string{log}, c.Commands[i+1:j+1], c.Commands[j+2:])) {
					return
				}
			}
		}
	}
}

func joinedLog(a, b string) (string, bool) {
	var rowA, rowB, startA, startB, endA, endB int
	n, _ := fmt.Sscanf(a+" "+b, "l %d %d %d l %d %d %d", &rowA, &startA, &endA, &rowB, &startB, &endB)
	return fmt.Sprint("l ", rowA, min(startA, startB), max(endA, endB)), n == 6 && rowA == rowB
}

// shifted moves every turtle and edit against a direction.
func shifted(c judge.Case, against engine.Cell) judge.Case {
	var moved judge.Case
	for _, cell := range c.Turtles {
		moved.Turtles = append(moved.Turtles, engine.Cell{Row: cell.Row - against.Row, Col: cell.Col - against.Col})
	}
	for _, command := range c.Commands {
		words := strings.Fields(command)
		for i := 1; i < len(words); i++ {
			var n int
			_, _ = fmt.Sscan(words[i], &n) // Cases have only whole numbers.
			if i == 1 {
				words[i] = fmt.Sprint(n - against.Row)
			} else {
				words[i] = fmt.Sprint(n - against.Col)
			}
		}
		moved.Commands = append(moved.Commands, strings.Join(words, " "))
	}
	return moved
}
