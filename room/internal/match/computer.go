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

// glances are how many allowed edits the computer has the referee search at each skill.
var glances = map[Skill]int{Easy: 4, Hard: 60}

// ambitions are the most points that it goes for with one edit.
var ambitions = map[Skill]int{Easy: 2, Hard: MaxEditPoints}

// Known reports whether s is one of the skills.
func (s Skill) Known() bool { return glances[s] > 0 }

// Choose picks the computer's edit, or reports false if it finds none to make.
// The same dice give the same edit. When ctx ends, it takes the best so far.
func (r Referee) Choose(ctx context.Context, board engine.State, round *Round, skill Skill, dice *rand.Rand) (best Ruling, found bool) {
	left := glances[skill]
	for _, command := range r.candidates(board, round.Route, dice) {
		ruling, err := r.Try(board, round.Route, command)
		if err != nil {
			continue
		}
		ruling, err = ruling.Settled(r.Shortest(ctx, ruling.Board))
		if err == nil {
			added := ruling.Added(round)
			fits := added >= 0 && Points(added) <= ambitions[skill]
			if fits && (!found || Points(added) > Points(best.Added(round))) {
				best, found = ruling, true
			}
		}
		// With nothing to play yet it looks on past its glances, but not for ever.
		left--
		satisfied := found && (left <= 0 || Points(best.Added(round)) == ambitions[skill])
		if satisfied || left <= -glances[Hard] || ctx.Err() != nil {
			break
		}
	}
	return best, found
}

// candidates are the obstacles on the runner's best route, and then those near
// it, each lot in a random order. An edit that scores nothing still closes a way,
// if it is on the route, and the next may then score.
func (r Referee) candidates(board engine.State, route string, dice *rand.Rand) (commands []engine.Command) {
	path := r.walk(board, route)
	seen := map[engine.Cell]bool{}
	for reach := range 3 {
		var lot []engine.Command
		for _, at := range path {
			for row := at[0] - reach; row <= at[0]+reach; row++ {
				for col := at[1] - reach; col <= at[1]+reach; col++ {
					if cell := (engine.Cell{Row: row, Col: col}); !seen[cell] {
						seen[cell] = true
						lot = append(lot, r.rules.Obstacles(board, cell)...)
					}
				}
			}
		}
		dice.Shuffle(len(lot), func(i, j int) { lot[i], lot[j] = lot[j], lot[i] })
		commands = append(commands, lot...)
	}
	return commands
}
