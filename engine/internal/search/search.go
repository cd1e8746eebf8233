// Package search finds shortest winning runs in bounded memory.
package search

import (
	"context"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// Bound is the number of places that a search may reach before it gives up.
type Bound int

const (
	// Thorough keeps a search to about a hundred megabytes.
	Thorough Bound = 1 << 20
	// Quick keeps it to a few milliseconds, for a referee whom players wait for.
	Quick Bound = 1 << 14
)

// checkEvery is how many places a search visits between looks at its context.
const checkEvery = 1024

// Place is all that matters about a position to a search.
type Place struct {
	// Phase numbers the rest of the board: the walkers' phase in their timeline, or the items used.
	Phase    int32
	Row, Col int16
	// Flags are the game's own.
	Flags uint8
}

// Cell is where the player is.
func (p Place) Cell() engine.Cell { return engine.Cell{Row: int(p.Row), Col: int(p.Col)} }

// On is p with the player on another cell.
func (p Place) On(cell engine.Cell) Place {
	p.Row, p.Col = int16(cell.Row), int16(cell.Col)
	return p
}

// Outcome is what a step comes to.
type Outcome int

// The outcomes of a step.
const (
	Allowed Outcome = iota
	// Barred is a step that loses or is refused.
	Barred
	// TooBig is a step that cannot be worked out within the memory bound.
	TooBig
)

// Problem is a game as a graph.
type Problem struct {
	Start Place
	Bound Bound
	Step  func(Place, grid.Direction) (Place, Outcome)
	// Remaining is a lower bound on the moves left, which is 0 only for a win
	// and falls by at most 1 a step.
	Remaining func(Place) int
	// Hopeless is the reason to give if no run wins.
	Hopeless string
}

type node struct {
	Place
	parent int32
	moves  int32
	key    byte
}

// tree is the nodes reached so far. It grows by blocks, because copying a long
// slice cannot be interrupted, and a collection would hold up every room for it.
type tree struct {
	blocks []*[blockSize]node
	size   int32
}

const blockSize = 256

func (t *tree) add(n node) (index int32) {
	if t.size%blockSize == 0 {
		t.blocks = append(t.blocks, new([blockSize]node))
	}
	index = t.size
	t.blocks[index/blockSize][index%blockSize] = n
	t.size++
	return index
}

func (t *tree) at(index int32) node { return t.blocks[index/blockSize][index%blockSize] }

// Shortest is A* search. Among equally promising places it takes the newest,
// which on an open board heads straight for the goal.
func Shortest(ctx context.Context, problem Problem) engine.Solution {
	var nodes tree
	least := problem.Remaining(problem.Start)
	// open[n] holds the nodes whose best hope is a run of least+n moves.
	open := [][]int32{{nodes.add(node{Place: problem.Start})}}
	closed := map[Place]struct{}{}
	for excess := 0; excess < len(open); excess++ {
		for len(open[excess]) > 0 {
			last := len(open[excess]) - 1
			index := open[excess][last]
			open[excess] = open[excess][:last]
			current := nodes.at(index)
			if _, done := closed[current.Place]; done {
				continue
			}
			if problem.Remaining(current.Place) == 0 {
				return engine.Found(nodes.runTo(index))
			}
			if len(closed)%checkEvery == 0 && ctx.Err() != nil {
				return engine.OutOfTime()
			}
			closed[current.Place] = struct{}{}
			for _, direction := range grid.Directions {
				next, outcome := problem.Step(current.Place, direction)
				if outcome == TooBig || Bound(nodes.size) == problem.Bound {
					return engine.OutOfRoom()
				}
				if _, done := closed[next]; done || outcome == Barred {
					continue
				}
				hope := int(current.moves) + 1 + problem.Remaining(next) - least
				for len(open) <= hope {
					open = append(open, nil)
				}
				open[hope] = append(open[hope], nodes.add(node{next, index, current.moves + 1, direction.Key}))
			}
		}
		open[excess] = nil
	}
	return engine.NoWin(problem.Hopeless)
}

func (t *tree) runTo(index int32) engine.Run {
	var keys []byte
	for ; index > 0; index = t.at(index).parent {
		keys = append(keys, t.at(index).key)
	}
	slices.Reverse(keys)
	return engine.RunOf(string(keys))
}
