package frogger

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// shorter yields cases that are smaller than a failed one. Runs of the program are
// scarce and the engine is quick, so the engine picks those that are worth a run.
func (a assignment) shorter(t check.Trial) iter.Seq[judge.Case] {
	failed := t.Step()
	encore := t.Commands[min(t.Failure.Step, len(t.Commands)):]
	whole := t.Through(t.Failure.Step)
	lastStep := func(c judge.Case) (step judge.Step, isLast bool) {
		steps := a.Replay(c, judge.Seen{})
		return judge.Last(steps), len(steps) == len(c.Commands)+1
	}
	testsTheRule := func(c judge.Case) bool {
		step, isLast := lastStep(c)
		blamed := t.Failure.Rules[0]
		return isLast && step.Needs == failed.Needs && (slices.Contains(step.Rules, blamed) || !slices.Contains(failed.Rules, blamed))
	}
	rows := rowsAtFault(t)
	looksTheSame := func(c judge.Case) bool {
		step, _ := lastStep(c)
		return testsTheRule(c) && step.Command == failed.Command && scene(step.Before, rows) == scene(failed.Before, rows)
	}
	return func(yield func(judge.Case) bool) {
		// Most mistakes depend only on what is in the rows where they show.
		if c := smallest(whole, looksTheSame); c.Size() < whole.Size() && !yield(c.Then(encore...)) {
			return
		}
		for c := range smallerCases(whole) {
			if testsTheRule(c) && !yield(c.Then(encore...)) {
				return
			}
		}
		// With the logs laid first, none is blamed for passing under a bug unless it must.
		if c := logsFirst(whole); t.Failure.Cause == "log-under-bug" && !slices.Equal(c.Commands, whole.Commands) {
			yield(c.Then(encore...))
		}
	}
}

// rowsAtFault are the rows with a wrong cell. If there is none, they are those that the step is about.
func rowsAtFault(t check.Trial) (rows []int) {
	for _, cell := range t.Failure.Want.Unlike(t.Failure.Got) {
		rows = append(rows, cell.Row)
	}
	step := t.Step()
	if rows == nil {
		rows = append(numbersOf(step.Command), landing(step.Before, step.Command).Row)
	}
	return rows
}

// scene describes some rows of a position, with the heading of each bug.
func scene(s engine.State, rows []int) string {
	var text strings.Builder
	fmt.Fprint(&text, isMoving(s))
	picture := transcript.Picture(s)
	for row := range riverSize {
		if slices.Contains(rows, row) {
			text.WriteString(s.Rows[row] + picture[row])
			for _, id := range bugsIn(s, row) {
				text.WriteString(s.Pieces[id].Facing)
			}
		}
	}
	return text.String()
}

// smallest shrinks a case for as long as it fits.
func smallest(c judge.Case, fits func(judge.Case) bool) judge.Case {
	for shrunk := true; shrunk; {
		shrunk = false
		for smaller := range withFewerLines(c) {
			if fits(smaller) {
				c, shrunk = smaller, true
				break
			}
		}
	}
	return c
}

// withFewerLines yields a case without some of its turtles or commands, the boldest cuts first.
func withFewerLines(c judge.Case) iter.Seq[judge.Case] {
	return func(yield func(judge.Case) bool) {
		for chunk := len(c.SetUp); chunk > 0; chunk /= 2 {
			for i := 0; i+chunk <= len(c.SetUp); i += chunk {
				if !yield(judge.Case{SetUp: slices.Concat(c.SetUp[:i], c.SetUp[i+chunk:]), Commands: c.Commands}) {
					return
				}
			}
		}
		// The last command is the one that fails, so it stays.
		earlier := len(c.Commands) - 1
		for chunk := earlier; chunk > 0; chunk /= 2 {
			for i := 0; i+chunk <= earlier; i += chunk {
				if !yield(judge.Case{SetUp: c.SetUp, Commands: slices.Concat(c.Commands[:i], c.Commands[i+chunk:])}) {
					return
				}
			}
		}
	}
}

// smallerCases yields withFewerLines, and then the cuts that take two changes at once.
func smallerCases(c judge.Case) iter.Seq[judge.Case] {
	return func(yield func(judge.Case) bool) {
		for smaller := range withFewerLines(c) {
			if !yield(smaller) {
				return
			}
		}
		for i := range len(c.Commands) - 1 {
			for _, smaller := range withoutCommand(c, i) {
				if !yield(smaller) {
					return
				}
			}
		}
	}
}

// withoutCommand lists the ways to make up for taking a command out.
func withoutCommand(c judge.Case, i int) (cases []judge.Case) {
	first := c.Commands[i]
	rest := judge.Case{SetUp: c.SetUp, Commands: slices.Concat(c.Commands[:i], c.Commands[i+1:])}
	isHop := slices.Contains(judge.Moves, first)
	if isHop {
		// Bringing the river to the frog saves it a hop.
		cases = append(cases, shifted(rest, judge.Toward(engine.Cell{}, first)))
	}
	for j := i; j < len(rest.Commands)-1; j++ {
		commands := slices.Concat(rest.Commands[:j], rest.Commands[j+1:])
		if log, ok := joinedLog(first, rest.Commands[j]); ok {
			cases = append(cases, judge.Case{SetUp: c.SetUp, Commands: slices.Insert(commands, i, log)})
		} else if isHop && slices.Contains(judge.Moves, rest.Commands[j]) {
			cases = append(cases, judge.Case{SetUp: c.SetUp, Commands: commands})
		}
	}
	return cases
}

// joinedLog is one log that covers two in the same row.
func joinedLog(first, second string) (string, bool) {
	if first[0] != 'l' || second[0] != 'l' {
		return "", false
	}
	a, b := numbersOf(first), numbersOf(second)
	return fmt.Sprint("l ", a[0], min(a[1], b[1]), max(a[2], b[2])), a[0] == b[0]
}

// shifted moves every turtle and edit against a direction.
func shifted(c judge.Case, against engine.Cell) (moved judge.Case) {
	shift := func(line string) string {
		if line[0] == 'g' {
			return line
		}
		words, numbers := strings.Fields(line), numbersOf(line)
		words = words[:len(words)-len(numbers)]
		for i, n := range numbers {
			by := against.Col
			if i == 0 {
				by = against.Row
			}
			words = append(words, fmt.Sprint(n-by))
		}
		return strings.Join(words, " ")
	}
	for _, line := range c.SetUp {
		moved.SetUp = append(moved.SetUp, shift(line))
	}
	for _, line := range c.Commands {
		moved.Commands = append(moved.Commands, shift(line))
	}
	return moved
}

func logsFirst(c judge.Case) judge.Case {
	c.Commands = slices.Clone(c.Commands)
	slices.SortStableFunc(c.Commands, func(a, b string) int { return strings.Count(b, "l") - strings.Count(a, "l") })
	return c
}
