package own

import (
	"iter"
	"slices"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/engine"
)

// cursor is how far the shortening of one game has got. Starting over after each success would try the same cuts again.
type cursor struct {
	// offered is the last case that was yielded.
	offered *judge.Case
	guesses int
	// The next cut is of size lines, which end before the one at end.
	size, end int
	// shrunk is set if the game has got shorter since the cuts were last of two lines.
	shrunk bool
}

// cut says which of the commands before a failure to leave out, by their place among all those of set-up and play.
type cut func(i int) bool

// shorter yields a failed game with fewer and fewer of its commands left out, as long as the reference can play it.
func (a *assignment) shorter(t check.Trial) iter.Seq[judge.Case] {
	return func(yield func(judge.Case) bool) {
		r, c := a.playable(t.Case), &a.cursor
		lines := r.before(t.Failure.Step)
		if c.offered != nil && inputOf(c.offered.Through(len(t.Commands))).Text() == inputOf(t.Case).Text() {
			c.shrunk, c.end = true, min(c.end, len(lines))
		} else {
			*c = cursor{size: len(lines)}
		}
		guesses := a.guesses(r, t, lines)
		for leaveOut := c.next(guesses, len(lines)); leaveOut != nil; leaveOut = c.next(guesses, len(lines)) {
			candidate := a.without(t.Case, leaveOut, len(lines))
			if candidate.Size() == t.Size() {
				continue
			}
			// The command that failed must still be played.
			if len(a.replayOf(candidate).steps) > t.Failure.Step-(len(t.Commands)-len(candidate.Commands)) {
				if c.offered = &candidate; !yield(candidate) {
					return
				}
			}
		}
		c.offered = nil
	}
}

// next gives the guesses, and then runs of lines from the last to the first: long ones, pairs, and single lines.
func (c *cursor) next(guesses []cut, lines int) cut {
	if c.guesses < len(guesses) {
		c.guesses++
		return guesses[c.guesses-1]
	}
	if c.end <= 0 {
		switch {
		case c.size > 2:
			c.size = max(min(c.size, lines)/2, 2)
		case c.size == 2 || c.size == 1 && c.shrunk:
			c.size = 1
		default:
			return nil
		}
		c.end, c.shrunk = lines, false
	}
	from, to := c.end-c.size, c.end
	// Two steps may undo each other, so that neither can go alone. Every pair is tried for that.
	if c.end = from; c.size == 2 {
		c.end++
	}
	return func(i int) bool { return i >= from && i < to }
}

// guesses are the cuts that are likely to leave out the most at once.
func (a *assignment) guesses(r *replay, t check.Trial, lines []book.Line) []cut {
	setups, step := len(r.setUp), t.Failure.Step
	turnOf := func(i int) book.Event { return r.events[i-setups+1] }
	touched := slices.Concat(t.Failure.Want.Unlike(t.Failure.Got), r.events[step].Cells, r.events[step].Before.Unlike(r.events[step].After))
	isFar := func(i int) bool {
		return i < setups && !slices.ContainsFunc(lines[i].Cells, func(cell engine.Cell) bool { return isNear(cell, touched) })
	}
	guesses := []cut{
		func(int) bool { return true },
		func(i int) bool { return i >= setups },
		func(i int) bool { return i >= setups && !turnOf(i).Changes },
		isFar,
	}
	// What is known to be wrong already, or is of a later stage, is the likeliest to be in the way.
	for _, rule := range slices.Backward(a.info.Rulebook) {
		guesses = append(guesses, func(i int) bool { return lines[i].Rule.ID == rule.ID })
	}
	return guesses
}

func isNear(cell engine.Cell, others []engine.Cell) bool {
	return slices.ContainsFunc(others, func(other engine.Cell) bool {
		return max(cell.Row-other.Row, other.Row-cell.Row, cell.Col-other.Col, other.Col-cell.Col) <= 1
	})
}

// without leaves some of a case's first commands out.
func (a *assignment) without(c judge.Case, leaveOut cut, first int) judge.Case {
	i := -1
	goes := func() bool {
		i++
		return i < first && leaveOut(i)
	}
	c.SetUp = a.grammar.Keep(c.SetUp, func(book.Line) bool { return a.book.OneLevel || !goes() })
	var kept []string
	for _, command := range c.Commands {
		if !goes() {
			kept = append(kept, command)
		}
	}
	c.Commands = kept
	return c
}
