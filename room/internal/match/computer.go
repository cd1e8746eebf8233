package match

import (
	"context"
	"math/rand/v2"

	"gridroom/engine"
)

// Skill is how well the computer builds.
type Skill string

// The computer's skills.
const (
	Easy Skill = "easy"
	Hard Skill = "hard"
)

// Known reports whether s is one of the skills.
func (s Skill) Known() bool { return s == Easy || s == Hard }

const (
	// glances is the most edits that the computer has the referee search for one choice.
	glances = 60
	// The easy computer adds at most easyEdit moves at a time, and stops once it has added easyRound.
	easyEdit  = 2
	easyRound = 6
	// Once it has scored, one of its edits in quietOneIn is any near the route, whether that scores or not.
	quietOneIn = 3
)

// Choose picks the computer's edit, or nil if it finds none to make. It looks at obstacles in a random order,
// and takes the first that is good enough, so it seldom plays a board the same way twice. If none is, it takes the nearest.
// The same dice give the same edit. When ctx ends, it takes the best so far.
func (r Referee) Choose(ctx context.Context, board engine.State, round *Round, skill Skill, dice *rand.Rand) (best *Ruling) {
	scored := round.buildPoints()[Computer]
	least, most := 2+dice.IntN(MaxEditPoints-1), MaxPar
	if skill == Easy {
		least, most = 1, min(easyEdit, max(easyRound-scored, 0))
	}
	candidates := r.candidates(board, round.Route, dice)
	// On a narrow board there is often one edit that scores. Without a quiet one now and then, every run there would go the same way.
	if scored > 0 && dice.IntN(quietOneIn) == 0 {
		least = 0
		dice.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	}
	// shortfall ranks an edit that is not good enough. Too much is worse than nothing, unless it has given no resistance yet.
	shortfall := func(added int) int {
		switch {
		case added <= most:
			return max(least-added, 0) * MaxPar
		case scored == 0:
			return added
		}
		return -1
	}
	looked := 0
	for _, command := range candidates {
		ruling, err := r.Try(board, round.Route, command)
		if err != nil {
			continue
		}
		ruling, err = ruling.Settled(r.Shortest(ctx, ruling.Board))
		added := ruling.Added()
		if err == nil && added >= 0 && shortfall(added) >= 0 && (best == nil || shortfall(added) < shortfall(best.Added())) {
			best = &ruling
		}
		looked++
		if best != nil && shortfall(best.Added()) == 0 || looked == glances || ctx.Err() != nil {
			break
		}
	}
	return best
}

// candidates are the obstacles on the runner's best route, and then those near it. An edit
// that scores nothing still closes a way, if it is on the route, and the next may then score.
func (r Referee) candidates(board engine.State, route string, dice *rand.Rand) []engine.Command {
	return r.around(board, r.walk(board, route), 2, r.rules.Obstacles, dice)
}

// around lists some kind of edits on the cells of a path, then on the cells next to those, and so on as far as reach.
// Each lot is in a random order.
func (r Referee) around(
	board engine.State, path Path, reach int, edits func(engine.State, engine.Cell) []engine.Command, dice *rand.Rand,
) (commands []engine.Command) {
	seen := map[engine.Cell]bool{}
	for away := range reach + 1 {
		var lot []engine.Command
		for _, at := range path {
			for row := at[0] - away; row <= at[0]+away; row++ {
				for col := at[1] - away; col <= at[1]+away; col++ {
					if cell := (engine.Cell{Row: row, Col: col}); !seen[cell] {
						seen[cell] = true
						lot = append(lot, edits(board, cell)...)
					}
				}
			}
		}
		dice.Shuffle(len(lot), func(i, j int) { lot[i], lot[j] = lot[j], lot[i] })
		commands = append(commands, lot...)
	}
	return commands
}
