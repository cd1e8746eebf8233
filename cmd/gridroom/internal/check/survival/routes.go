package survival

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// routes has a short way to each rule that a map can put to the test. Each ends with a
// step back, which shows what is left behind, or that the game has not ended.
func (a *assignment) routes(start engine.State) map[string][]string {
	return a.routesWithin(start, start.Height()*start.Width())
}

func (a *assignment) routesWithin(start engine.State, longest int) map[string][]string {
	type place struct {
		engine.Cell
		hp       int
		fromItem bool
	}
	type way struct {
		state   engine.State
		keys    []string
		trodden map[engine.Cell]byte
		onItem  bool
	}
	found := map[string][]string{}
	seen := map[place]bool{}
	for queue := []way{{state: start, trodden: map[engine.Cell]byte{}}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, key := range judge.Moves {
			step := a.step(from.state, key, from.trodden)
			next := way{state: step.After, keys: append(slices.Clip(from.keys), key), trodden: from.trodden}
			for _, rule := range step.Rules {
				if found[rule] == nil {
					found[rule] = append(slices.Clip(next.keys), opposite(key))
				}
			}
			at := judge.Player(step.After)
			if ground := transcript.Board(step.Before.Rows).At(at); ground == 'X' || ground == '+' {
				next.onItem, next.trodden = true, maps.Clone(from.trodden)
				next.trodden[at] = ground
			}
			reached := place{at, step.After.Counts["hp"], from.onItem}
			if !seen[reached] && step.After.Status == engine.Playing && len(next.keys) < longest {
				seen[reached] = true
				queue = append(queue, next)
			}
		}
	}
	return found
}

// shorter yields the shortest routes to a failed step's rule, on the maps that the program
// has shown. They fail in the same way if it rolls the same map again.
func (a *assignment) shorter(t check.Trial) iter.Seq[judge.Case] {
	const (
		// shortEnough is the number of keys that a beginner can follow.
		shortEnough = 8
		mostTries   = 4
	)
	if t.Failure.Step == 0 || len(t.Commands) <= 3 {
		return slices.Values([]judge.Case(nil))
	}
	var cases []judge.Case
	add := func(z size, start engine.State, longest int) {
		keys := a.routesWithin(start, longest)[t.Step().Rules[0]]
		if keys != nil && len(keys) < len(t.Commands) {
			cases = append(cases, a.sized(z.height, z.width, strings.Join(keys, "")))
		}
	}
	add(a.sizeOf(t.Case), minefield(t.Verdict.Steps), len(t.Commands))
	if len(t.Commands) > shortEnough {
		bySize := func(a, b size) int { return cmp.Or(a.height*a.width-b.height*b.width, a.height-b.height) }
		for _, z := range slices.SortedFunc(maps.Keys(a.maps), bySize) {
			if max(z.height, z.width) <= 20 {
				add(z, a.startOf(z), shortEnough)
			}
		}
	}
	slices.SortStableFunc(cases, func(a, b judge.Case) int { return a.Size() - b.Size() })
	return slices.Values(cases[:min(len(cases), mostTries)])
}
