package maze

import (
	"context"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
	"gridroom/engine/internal/search"
)

// The flags of a place in the search.
const (
	armed uint8 = 1 << iota
	rescued
)

// solver searches one position. The monsters ignore the prince until he is
// armed and cannot stop him afterwards, so one timeline covers every line of play.
type solver struct {
	rows     []string
	timeline *patrol.Timeline
	// toExit and toSnowWhite are the walks that walls alone allow.
	toExit, toSnowWhite search.Distances
	// escort is the walk from Snow White to the exit.
	escort int
}

// Solve finds a shortest win.
func (game) Solve(ctx context.Context, s engine.State) engine.Solution {
	return solve(ctx, s, search.Thorough)
}

func solve(ctx context.Context, s engine.State, bound search.Bound) engine.Solution {
	if s.Status != engine.Playing {
		return engine.Ended(s)
	}
	start := search.Place{}.On(grid.Player(s))
	if s.Flags["weapon"] || len(s.Pieces) == 1 {
		start.Flags |= armed
	}
	way, _ := grid.Find(s.Rows, exit)
	v := solver{rows: s.Rows, timeline: patrol.NewTimeline(s.Pieces, open(s.Rows)), toExit: search.DistancesTo(s.Rows, open(s.Rows), way)}
	if v.toExit.From(start.Cell()) == search.Unreachable {
		return engine.NoWin("walls cut the prince off from the exit")
	}
	if waiting, found := grid.Find(s.Rows, snowWhite); found {
		v.escort = v.toExit.From(waiting)
		if v.escort == search.Unreachable {
			return engine.NoWin("walls cut the prince off from Snow White")
		}
		v.toSnowWhite = search.DistancesTo(s.Rows, open(s.Rows), waiting)
	} else {
		start.Flags |= rescued
	}
	return search.Shortest(ctx, search.Problem{
		Start: start, Bound: bound, Step: v.step, Remaining: v.remaining,
		Hopeless: "a monster sees the prince whichever way he goes",
	})
}

func (v *solver) remaining(p search.Place) int {
	if p.Flags&rescued != 0 {
		return v.toExit.From(p.Cell())
	}
	return v.toSnowWhite.From(p.Cell()) + v.escort
}

func (v *solver) step(p search.Place, direction grid.Direction) (search.Place, search.Outcome) {
	cell := direction.From(p.Cell())
	switch grid.At(v.rows, cell) {
	case wall, grid.Outside:
		return p, search.Barred
	case weapon:
		p.Flags |= armed
	case snowWhite:
		p.Flags |= rescued
	}
	if p.Flags&armed != 0 {
		p.Phase = 0
		return p.On(cell), search.Allowed
	}
	phase, ok := v.timeline.Next(int(p.Phase))
	if !ok {
		return p, search.TooBig
	}
	for _, walker := range v.timeline.Walkers(phase) {
		if inSight(v.rows, cell, walker.Cell()) {
			return p, search.Barred
		}
	}
	p.Phase = int32(phase)
	return p.On(cell), search.Allowed
}
