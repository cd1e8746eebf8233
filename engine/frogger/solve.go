package frogger

import (
	"context"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
	"gridroom/engine/internal/search"
)

const hopeless = "the frog has no safe way to a lily pad"

// Solve finds a shortest win. It spends a life only where that saves moves, as
// for a frog stranded in the river; a second life never would, because the frog
// can wait on the bank.
func (game) Solve(ctx context.Context, s engine.State) engine.Solution {
	return solve(ctx, s, search.Thorough)
}

func solve(ctx context.Context, s engine.State, bound search.Bound) engine.Solution {
	if s.Status != engine.Playing {
		return engine.Ended(s)
	}
	var pads []engine.Cell
	for col := 0; col < size; col += 2 {
		pads = append(pads, engine.Cell{Col: col})
	}
	v := solver{
		rows: s.Rows, bound: bound, timeline: patrol.NewTimeline(s.Pieces, afloat(s.Rows)),
		toPad: search.DistancesTo(s.Rows, func(cell engine.Cell) bool { return everSafe(s, cell) }, pads...),
	}
	unharmed := v.shortest(ctx, grid.Player(s), 0)
	if grid.Player(s) == home || s.Counts["lives"] == 1 {
		return unharmed
	}
	dying := v.shortest(ctx, grid.Player(s), 1)
	if unharmed.Verdict == engine.Winnable && (dying.Verdict != engine.Winnable || len(unharmed.Moves) <= len(dying.Moves)) {
		return unharmed
	}
	return dying
}

// everSafe rules out water, and a log or a line of turtles so full of bugs that
// none can ever move. That settles most hopeless rivers without a search, which
// could otherwise wait through a million turns for the bugs to repeat themselves.
func everSafe(s engine.State, cell engine.Cell) bool {
	if glyph := grid.At(s.Rows, cell); glyph == water || glyph == grid.Outside {
		return false
	}
	for _, step := range []int{-1, 1} {
		for at := cell; afloat(s.Rows)(at); at.Col += step {
			if !grid.OtherAt(s, at) {
				return true
			}
		}
	}
	return !inRiver(cell.Row)
}

// solver keeps the lives that it may still spend in a place's flags.
type solver struct {
	rows     []string
	bound    search.Bound
	timeline *patrol.Timeline
	toPad    search.Distances
}

func (v solver) shortest(ctx context.Context, from engine.Cell, spareLives uint8) engine.Solution {
	start := search.Place{Flags: spareLives}.On(from)
	if v.remaining(start) == search.Unreachable {
		return engine.NoWin(hopeless)
	}
	return search.Shortest(ctx, search.Problem{Start: start, Bound: v.bound, Step: v.step, Remaining: v.remaining, Hopeless: hopeless})
}

func (v solver) remaining(p search.Place) int {
	onward, afresh := v.toPad.From(p.Cell()), v.toPad.From(home)
	if p.Flags > 0 && afresh != search.Unreachable && (onward == search.Unreachable || afresh < onward) {
		return afresh + 1
	}
	return onward
}

func (v solver) step(p search.Place, direction grid.Direction) (search.Place, search.Outcome) {
	phase, ok := v.timeline.Next(int(p.Phase))
	if !ok {
		return p, search.TooBig
	}
	p.Phase = int32(phase)
	cell := landing(v.rows, p.Cell(), direction)
	bitten := slices.ContainsFunc(v.timeline.Walkers(phase), func(w patrol.Walker) bool { return w.Cell() == cell })
	switch {
	case !bitten && grid.At(v.rows, cell) != water:
		return p.On(cell), search.Allowed
	case p.Flags == 0 || v.toPad.From(home) == search.Unreachable:
		return p, search.Barred
	}
	p.Flags--
	return p.On(home), search.Allowed
}
