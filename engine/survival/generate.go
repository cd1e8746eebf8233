package survival

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"gridroom/engine"
)

// A seed names the same map in every release, so nothing here may change what
// is drawn from the generator, in what order, or how ties are broken.
const (
	wallPercent = 20
	minePercent = 10
	kitPercent  = 5
	maxRolls    = 20
	// survivable is how many mines a player at full health can cross.
	survivable = (fullHP - 1) / mineHarm
)

var entrance = engine.Cell{Row: 0, Col: 1}

// generate makes a map that can be won. ChaCha8's output is specified, and the
// walls that it shows tell nothing about the mines that it hides.
func generate(height, width int, seed int64) []string {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(seed))
	dice := rand.NewChaCha8(key)
	f := newField(height, width)
	start, goal := f.index(entrance), f.index(engine.Cell{Row: height - 1, Col: width - 2})
	for range maxRolls {
		f.roll(dice, start, goal)
		if mines := f.routesFrom(start).mines[goal]; mines != unreached && mines <= survivable {
			return f.rows()
		}
	}
	f.clearRoute(start, goal)
	return f.rows()
}

// roll draws once for each cell but the start and the goal, in reading order.
func (f field) roll(dice rand.Source, start, goal int32) {
	for row := range f.height() {
		first := f.index(engine.Cell{Row: row})
		for index := first; index < first+f.stride-2; index++ {
			if index != start && index != goal {
				f.cells[index] = glyphFor(dice.Uint64() % 100)
			}
		}
	}
	f.cells[start], f.cells[goal] = empty, exit
}

func glyphFor(percentile uint64) byte {
	switch {
	case percentile < wallPercent:
		return wall
	case percentile < wallPercent+minePercent:
		return mine
	case percentile < wallPercent+minePercent+kitPercent:
		return kit
	}
	return empty
}

// clearRoute empties the fewest walls and mines that leave a survivable route.
// It searches nodes that pair a cell with the number of mines kept so far,
// taking all that n clearings reach before any that needs another.
func (f field) clearRoute(start, goal int32) {
	const layers = survivable + 1
	cost, parent := make([]int32, len(f.cells)*layers), make([]int32, len(f.cells)*layers)
	for node := range cost {
		cost[node] = math.MaxInt32
	}
	cost[start*layers] = 0
	queues := [2][]int32{{start * layers}}
	reach := func(from, to, extra int32) {
		if cost[from]+extra < cost[to] {
			cost[to], parent[to] = cost[from]+extra, from
			queues[extra] = append(queues[extra], to)
		}
	}
	offsets := f.offsets()
	for {
		if len(queues[0]) == 0 {
			queues[0], queues[1] = queues[1], nil
		}
		node := queues[0][0]
		queues[0] = queues[0][1:]
		if node/layers == goal {
			for ; node != start*layers; node = parent[node] {
				if cost[node] > cost[parent[node]] {
					f.cells[node/layers] = empty
				}
			}
			return
		}
		for _, offset := range offsets {
			next := node + offset*layers
			switch glyph := f.cells[next/layers]; {
			case !f.inside(next / layers):
			case glyph == mine && node%layers < survivable:
				reach(node, next+1, 0)
			case glyph == mine || glyph == wall:
				reach(node, next, 1)
			default:
				reach(node, next, 0)
			}
		}
	}
}
