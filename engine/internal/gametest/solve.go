package gametest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
)

// Wins reports whether a run of moves, all of which must be accepted, wins.
func Wins(t testing.TB, game engine.Game, s engine.State, moves engine.Run) bool {
	t.Helper()
	end, _ := Play(t, game, s, moves...)
	return end.Status == engine.Won
}

// fewestMoves tries every line of play through Step, breadth first, and so shares
// nothing with a solver. It is -1 if none wins.
func fewestMoves(t testing.TB, game engine.Game, start engine.State) int {
	var moves []engine.Command
	for key := range strings.SplitSeq("wasd", "") {
		moves = append(moves, Parse(t, game, key))
	}
	seen := map[string]bool{}
	for depth, layer := 0, []engine.State{start}; len(layer) > 0; depth++ {
		var following []engine.State
		for _, s := range layer {
			if s.Status == engine.Won {
				return depth
			}
			for _, move := range moves {
				next, _, err := game.Step(s, move)
				if err != nil || next.Status == engine.Lost {
					continue
				}
				if key := game.Level(Timeless(next)); !seen[key] {
					seen[key], following = true, append(following, next)
				}
			}
		}
		layer = following
	}
	return -1
}

func (c Contract) solver(t *testing.T) {
	const lines = 120
	verdicts := map[engine.Verdict]int{}
	c.eachLine(t, lines, func(dice *rand.Rand, l line) {
		// Edits could make the plain search too long, so stop short of the first.
		unedited := slices.IndexFunc(l.commands, func(command engine.Command) bool { return !command.Move })
		if unedited < 0 {
			unedited = len(l.commands)
		}
		s := l.positions[dice.IntN(unedited+1)]
		solution, fewest := engine.Solve(t.Context(), c.Game, s), fewestMoves(t, c.Game, s)
		verdicts[solution.Verdict]++
		c.checkPar(t, s, fewest)
		switch {
		case fewest < 0:
			if solution.Verdict != engine.Unwinnable || solution.Reason == "" {
				t.Errorf("got %+v, but no run wins\n%s", solution, c.Game.Level(s))
			}
		case solution.Verdict != engine.Winnable || !Wins(t, c.Game, s, solution.Moves) || c.Shortest && len(solution.Moves) != fewest:
			t.Errorf("got %+v, but %d moves win\n%s", solution, fewest, c.Game.Level(s))
		case engine.Solve(Cancelled(), c.Game, s).Verdict == engine.Unwinnable:
			t.Errorf("with no time to search, the solver says that no run wins\n%s", c.Game.Level(s))
		}
	})
	if verdicts[engine.Winnable] < lines/8 || verdicts[engine.Unwinnable] < lines/8 {
		t.Errorf("the random levels are too one-sided to prove much: %v", verdicts)
	}
}

// checkPar holds a match's referee to the plain search, which found the fewest moves.
func (c Contract) checkPar(t *testing.T, s engine.State, fewest int) {
	referee, ok := c.Game.(engine.Matchable)
	if !ok {
		return
	}
	if s = referee.Reveal(s); s.HasSecrets() || len(s.SecretOptions) > 0 {
		t.Errorf("a match would hide part of\n%s", c.Game.Level(s))
	}
	got := referee.Shortest(t.Context(), s)
	if won := got.Verdict == engine.Winnable; won != (fewest >= 0) || won && (len(got.Moves) != fewest || !Wins(t, c.Game, s, got.Moves)) {
		t.Errorf("the referee got %+v, but the fewest moves that win are %d\n%s", got, fewest, c.Game.Level(s))
	}
}
