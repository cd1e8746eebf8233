package frogger

import (
	"context"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/search"
)

const hopeless = "the frog has no safe way to a lily pad"

// Solve finds a shortest win. It spends a life only where that saves moves, as
// for a frog stranded in the river.
func (game) Solve(ctx context.Context, s engine.State) engine.Solution {
	return solve(ctx, s, search.Thorough)
}

func solve(ctx context.Context, s engine.State, bound search.Bound) engine.Solution {
	if s.Status != engine.Playing {
		return engine.Ended(s)
	}
	v := solver{bound: bound, moving: isMoving(s), future: newFuture(sceneOf(s)), toPad: distancesToPad(s)}
	best := v.shortest(ctx, grid.Player(s), 0)
	for spare := range livesWorthSpending(s) {
		dying := v.shortest(ctx, grid.Player(s), uint8(spare+1))
		if best.Verdict != engine.Winnable || dying.Verdict == engine.Winnable && len(dying.Moves) < len(best.Moves) {
			best = dying
		}
	}
	return best
}

// livesWorthSpending is how many deaths a shortest win may have. One takes the frog to its start, where
// it could as well wait as die again, unless there is a superbug that a detour could lure out of the way.
func livesWorthSpending(s engine.State) int {
	switch spare := s.Counts["lives"] - 1; {
	case countSuperbugs(s) > 0:
		return spare
	case grid.Player(s) == home:
		return 0
	default:
		return min(spare, 1)
	}
}

// solver keeps the lives that it may still spend in a place's flags.
type solver struct {
	bound  search.Bound
	moving bool
	future *future
	toPad  distances
}

func (v solver) shortest(ctx context.Context, from engine.Cell, spareLives uint8) engine.Solution {
	start := search.Place{Flags: spareLives}.On(from)
	if v.remaining(start) == search.Unreachable {
		return engine.NoWin(hopeless)
	}
	return search.Shortest(ctx, search.Problem{Start: start, Bound: v.bound, Step: v.step, Remaining: v.remaining, Hopeless: hopeless})
}

func (v solver) remaining(p search.Place) int {
	turn := v.future.turn(p.Phase)
	onward, afresh := v.toPad.from(turn, p.Cell()), v.toPad.from(turn+1, home)
	if p.Flags > 0 && afresh != search.Unreachable && (onward == search.Unreachable || afresh < onward) {
		return afresh + 1
	}
	return onward
}

func (v solver) step(p search.Place, direction grid.Direction) (search.Place, search.Outcome) {
	landed := landing(shores, p.Cell(), direction)
	phase, ok := v.future.after(p.Phase, landed)
	if !ok {
		return p, search.TooBig
	}
	p.Phase = phase
	p = p.On(carried(landed, v.moving))
	if v.future.isDeadly(phase, p.Cell()) {
		if p.Flags == 0 {
			return p, search.Barred
		}
		p.Flags--
		p = p.On(home)
	}
	if v.remaining(p) == search.Unreachable {
		return p, search.Barred
	}
	return p, search.Allowed
}
