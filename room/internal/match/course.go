package match

import (
	"context"
	"math"
	"math/rand/v2"

	"gridroom/engine"
)

// Course is the board that a round begins on, with a shortest win.
type Course struct {
	Board engine.State
	Route string
}

const (
	// variations is how many changes are tried in making a board.
	variations = 400
	// leeway is how far from the wanted par a board may easily stray on the way.
	leeway = 2.0
	// patience is how many changes it may stray for. Some walks never find their way back, and would leave the board as it was.
	patience = 60
)

// Fresh makes a board in the style of another, with the same par. It changes that one a little at a time, and
// mostly keeps the changes that leave the par about right. The same dice give the same board. When ctx ends it
// takes the last that fitted, which at worst is the one that it was given.
func (r Referee) Fresh(ctx context.Context, style Course, dice *rand.Rand) Course {
	fitted, board, off := style, style.Board, 0.0
	fittedAt := 0
	for tried := 0; tried < variations && ctx.Err() == nil; tried++ {
		if tried-fittedAt > patience {
			board, off, fittedAt = fitted.Board, 0, tried
		}
		varied := r.rules.Vary(board, dice)
		solution := r.Shortest(ctx, varied)
		nowOff := math.Abs(float64(len(solution.Moves) - len(style.Route)))
		if solution.Verdict != engine.Winnable || dice.Float64() >= math.Exp((off-nowOff)/leeway) {
			continue
		}
		board, off = varied, nowOff
		if off == 0 {
			fitted, fittedAt = Course{board, solution.Moves.String()}, tried
		}
	}
	return fitted
}
