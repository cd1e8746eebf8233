package frogger

import (
	"context"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
	"gridroom/engine/internal/search"
)

// Solve finds a shortest win. It spends a life only where that saves moves, as
// for a frog stranded in the river; a second life never would, because the frog
// can wait on the bank.
func (game) Solve(ctx context.Context, s engine.State) engine.Solution {
	if s.Status != engine.Playing {
		return search.Ended(s)
	}
	unharmed := shortest(ctx, s, 0)
	if unharmed.Verdict == engine.GaveUp || grid.Player(s) == home || s.Counts["lives"] == 1 {
		return unharmed
	}
	dying := shortest(ctx, s, 1)
	if unharmed.Verdict == engine.Winnable && (dying.Verdict != engine.Winnable || len(unharmed.Moves) <= len(dying.Moves)) {
		return unharmed
	}
	return dying
}

// shortest keeps the lives that it may still spend in a place's flags.
func shortest(ctx context.Context, s engine.State, spareLives uint8) engine.Solution {
	timeline := patrol.NewTimeline(s.Pieces, afloat(s.Rows))
	return search.Shortest(ctx, search.Problem{
		Start:    search.Place{Flags: spareLives}.On(grid.Player(s)),
		Hopeless: "the frog has no safe way to a lily pad",
		// The frog is in row 0 only when it has won.
		Remaining: func(p search.Place) int { return int(p.Row) },
		Step: func(p search.Place, direction grid.Direction) (search.Place, search.Outcome) {
			phase, ok := timeline.Next(int(p.Phase))
			if !ok {
				return p, search.TooBig
			}
			p.Phase = int32(phase)
			cell := landing(s.Rows, p.Cell(), direction)
			bitten := slices.ContainsFunc(timeline.Walkers(phase), func(w patrol.Walker) bool { return w.Cell() == cell })
			switch {
			case !bitten && grid.At(s.Rows, cell) != water:
				return p.On(cell), search.Allowed
			case p.Flags == 0:
				return p, search.Barred
			}
			p.Flags--
			return p.On(home), search.Allowed
		},
	})
}
