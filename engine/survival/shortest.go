package survival

import (
	"context"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/search"
)

// Shortest finds the win with the fewest moves, whatever it costs in HP. Solve
// finds the one with the fewest mines, which is the better hint.
func (game) Shortest(ctx context.Context, s engine.State) engine.Solution {
	if s.Status != engine.Playing {
		return engine.Ended(s)
	}
	way, _ := grid.Find(s.Rows, exit)
	toExit := search.DistancesTo(s.Rows, func(cell engine.Cell) bool { return walkable(grid.At(s.Rows, cell)) }, way)
	if toExit.From(grid.Player(s)) == search.Unreachable {
		return engine.NoWin(walledIn)
	}
	v := walker{rows: s.Rows, uses: []use{{hp: s.Counts["hp"]}}, numbers: map[use]int32{}}
	return search.Shortest(ctx, search.Problem{
		Start: search.Place{}.On(grid.Player(s)), Bound: search.Quick, Step: v.step, Hopeless: tooManyMines,
		Remaining: func(p search.Place) int { return toExit.From(p.Cell()) },
	})
}

func walkable(ground byte) bool { return ground != wall && ground != grid.Outside }

// use is the latest mine or kit on a route. With those before it, it says all
// that the route has done to the map and to the player.
type use struct {
	before int32
	cell   engine.Cell
	hp     int
}

// walker numbers the uses that a search meets, and keeps the number in a place's
// phase. Number 0 is the start, with nothing used.
type walker struct {
	rows    []string
	uses    []use
	numbers map[use]int32
}

func (v *walker) step(p search.Place, direction grid.Direction) (search.Place, search.Outcome) {
	cell := direction.From(p.Cell())
	ground := grid.At(v.rows, cell)
	if !walkable(ground) {
		return p, search.Barred
	}
	if ground != mine && ground != kit || v.used(p.Phase, cell) {
		return p.On(cell), search.Allowed
	}
	next := use{before: p.Phase, cell: cell, hp: hpAfter(v.uses[p.Phase].hp, ground)}
	if next.hp <= 0 {
		return p, search.Barred
	}
	if v.numbers[next] == 0 {
		v.numbers[next], v.uses = int32(len(v.uses)), append(v.uses, next)
	}
	p.Phase = v.numbers[next]
	return p.On(cell), search.Allowed
}

func (v *walker) used(latest int32, cell engine.Cell) bool {
	for ; latest > 0; latest = v.uses[latest].before {
		if v.uses[latest].cell == cell {
			return true
		}
	}
	return false
}
