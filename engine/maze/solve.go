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
	toExit, toSnowWhite distances
	// escort is the walk from Snow White to the exit.
	escort int
}

// Solve finds a shortest win.
func (game) Solve(ctx context.Context, s engine.State) engine.Solution {
	if s.Status != engine.Playing {
		return search.Ended(s)
	}
	start := search.Place{}.On(grid.Player(s))
	if s.Flags["weapon"] || len(s.Pieces) == 1 {
		start.Flags |= armed
	}
	way, _ := grid.Find(s.Rows, exit)
	v := solver{rows: s.Rows, timeline: patrol.NewTimeline(s.Pieces, open(s.Rows)), toExit: distancesTo(s.Rows, way)}
	if v.toExit.from(start.Cell()) == unreachable {
		return search.None("walls cut the prince off from the exit")
	}
	if waiting, found := grid.Find(s.Rows, snowWhite); found {
		if v.escort = v.toExit.from(waiting); v.escort == unreachable {
			return search.None("walls cut the prince off from Snow White")
		}
		v.toSnowWhite = distancesTo(s.Rows, waiting)
	} else {
		start.Flags |= rescued
	}
	return search.Shortest(ctx, search.Problem{
		Start: start, Step: v.step, Remaining: v.remaining,
		Hopeless: "a monster sees the prince whichever way he goes",
	})
}

func (v *solver) remaining(p search.Place) int {
	if p.Flags&rescued != 0 {
		return v.toExit.from(p.Cell())
	}
	return v.toSnowWhite.from(p.Cell()) + v.escort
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

const unreachable = -1

// distances holds, for each cell, one more than its steps to a goal, or 0.
type distances struct {
	steps []int32
	width int
}

func (d distances) from(cell engine.Cell) int { return int(d.steps[cell.Row*d.width+cell.Col]) - 1 }

func distancesTo(rows []string, goal engine.Cell) distances {
	d := distances{make([]int32, len(rows)*len(rows[0])), len(rows[0])}
	walkable := open(rows)
	d.steps[goal.Row*d.width+goal.Col] = 1
	for queue := []engine.Cell{goal}; len(queue) > 0; queue = queue[1:] {
		for _, direction := range grid.Directions {
			if next := direction.From(queue[0]); walkable(next) && d.from(next) == unreachable {
				d.steps[next.Row*d.width+next.Col] = int32(d.from(queue[0])) + 2
				queue = append(queue, next)
			}
		}
	}
	return d
}
