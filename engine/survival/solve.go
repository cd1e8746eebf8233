package survival

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// forageBudget bounds the search for a route by way of kits. It is spent on
// each cell visited and each byte kept, so it bounds both time and memory.
const forageBudget = 40 << 20

// Why no run wins.
const (
	walledIn     = "walls cut the player off from the exit"
	tooManyMines = "every route to the exit crosses more mines than the player can survive"
)

// Solve finds the route with the fewest mines. Only if that would be fatal does
// it look for one that picks up kits between them.
func (game) Solve(ctx context.Context, s engine.State) engine.Solution {
	if s.Status != engine.Playing {
		return engine.Ended(s)
	}
	f, hp := fieldOf(s.Rows), s.Counts["hp"]
	way, _ := grid.Find(s.Rows, exit)
	start, goal := f.index(grid.Player(s)), f.index(way)
	direct := f.routesFrom(start)
	if direct.mines[goal] == unreached {
		return engine.NoWin(walledIn)
	}
	if hp > mineHarm*int(direct.mines[goal]) {
		return engine.Found(engine.RunOf(f.keys(direct.arrival, start, goal)))
	}

	v := forager{
		field: f, start: start, goal: goal, toGoal: f.routesFrom(goal).mines,
		tried: map[string]int{}, budget: forageBudget,
		flooded: make([]int32, len(f.cells)), arrival: make([]uint8, len(f.cells)),
	}
	for index, glyph := range f.cells {
		if glyph == kit && direct.mines[index] != unreached {
			v.kits++
		}
	}
	switch {
	case v.forage(ctx, hp):
		return v.run(ctx, fieldOf(s.Rows))
	case ctx.Err() != nil:
		return engine.OutOfTime()
	case v.budget < 0:
		return engine.OutOfRoom()
	}
	return engine.NoWin(tooManyMines)
}

// keys spells the route to a cell by following its arrivals back.
func (f field) keys(arrival []uint8, from, to int32) string {
	var keys []byte
	for offsets := f.offsets(); to != from; to -= offsets[arrival[to]] {
		keys = append(keys, grid.Directions[arrival[to]].Key)
	}
	slices.Reverse(keys)
	return string(keys)
}

// forager tries every order of using up mines and kits. The player can walk
// freely over all that is empty, so where they stand does not matter: a position
// is the set of items used and the HP left.
type forager struct {
	// field has the items in used emptied.
	field
	start, goal int32
	// toGoal is the fewest mines between the goal and each cell, at the outset.
	toGoal []int32
	used   []int32
	// kits is how many are left.
	kits int
	// tried has the most HP with which each set of used items has failed.
	tried  map[string]int
	budget int

	// flooded marks with floods the cells that the latest flood reached.
	flooded []int32
	floods  int32
	arrival []uint8
	queue   []int32
}

// flood walks the empty cells around one, and returns the items next to them.
func (v *forager) flood(from int32) (items []int32) {
	v.floods++
	v.flooded[from] = v.floods
	v.queue = append(v.queue[:0], from)
	offsets := v.offsets()
	for i := 0; i < len(v.queue); i++ {
		for direction, offset := range offsets {
			next := v.queue[i] + offset
			if v.cells[next] == wall || v.flooded[next] == v.floods {
				continue
			}
			v.flooded[next], v.arrival[next] = v.floods, uint8(direction)
			if v.cells[next] == empty {
				v.queue = append(v.queue, next)
			} else {
				items = append(items, next)
			}
		}
	}
	v.budget -= len(v.queue) + 4*cap(items)
	return items
}

// forage reports whether the exit can be reached, and if so leaves the way in used.
func (v *forager) forage(ctx context.Context, hp int) bool {
	if !v.firstTry(hp) {
		return false
	}
	items := v.flood(v.start)
	if v.flooded[v.goal] == v.floods {
		return true
	}
	slices.SortStableFunc(items, func(a, b int32) int { return v.rank(a, hp) - v.rank(b, hp) })
	if !v.enoughKits(items, hp) {
		return false
	}
	for _, item := range items {
		if v.budget < 0 || ctx.Err() != nil {
			return false
		}
		if glyph := v.cells[item]; hpAfter(hp, glyph) > 0 {
			v.swap(item, empty)
			v.used = append(v.used, item)
			if v.forage(ctx, hpAfter(hp, glyph)) {
				return true
			}
			v.used = v.used[:len(v.used)-1]
			v.swap(item, glyph)
		}
	}
	return false
}

// swap changes a cell and keeps count of the kits.
func (v *forager) swap(item int32, glyph byte) {
	if v.cells[item] == kit {
		v.kits--
	} else if glyph == kit {
		v.kits++
	}
	v.cells[item] = glyph
}

// firstTry records the position, unless one as good has been tried.
func (v *forager) firstTry(hp int) bool {
	const entryBytes = 64
	var key []byte
	for _, item := range slices.Sorted(slices.Values(v.used)) {
		key = binary.LittleEndian.AppendUint32(key, uint32(item))
	}
	v.budget -= len(key) + entryBytes
	if v.tried[string(key)] >= hp {
		return false
	}
	v.tried[string(key)] = hp
	return true
}

// rank puts first a kit that is not wasted, then whatever is nearest the goal.
func (v *forager) rank(item int32, hp int) int {
	if v.cells[item] == kit && hp+kitCure <= fullHP {
		return -1
	}
	return int(v.toGoal[item])
}

// enoughKits reports whether all the kits left could pay for the mines ahead.
// Every used item is behind the player, so toGoal still holds for the nearest.
func (v *forager) enoughKits(items []int32, hp int) bool {
	return slices.ContainsFunc(items, func(item int32) bool {
		return hp+kitCure*v.kits > mineHarm*int(v.toGoal[item])
	})
}

// run walks to each used item in turn over a fresh field, and then to the goal.
func (v *forager) run(ctx context.Context, fresh field) engine.Solution {
	v.field = fresh
	var moves strings.Builder
	at := v.start
	for _, item := range append(v.used, v.goal) {
		if ctx.Err() != nil {
			return engine.OutOfTime()
		}
		v.flood(at)
		moves.WriteString(v.keys(v.arrival, at, item))
		v.cells[item], at = empty, item
	}
	return engine.Found(engine.RunOf(moves.String()))
}
