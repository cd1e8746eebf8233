package gametest

import (
	"context"
	"math/rand/v2"
	"testing"

	"gridroom/engine"
)

// Wins reports whether a run of moves, all of which must be accepted, wins.
func Wins(t testing.TB, game engine.Game, s engine.State, moves engine.Run) bool {
	t.Helper()
	end, _ := Play(t, game, s, moves...)
	return end.Status == engine.Won
}

// rationed is a game that ends a search after so many steps. Unlike a time limit,
// that passes over the same boards on every machine.
type rationed struct {
	engine.Game
	left *int
	stop context.CancelFunc
}

func (r rationed) Step(s engine.State, command engine.Command) (engine.State, []engine.Event, error) {
	*r.left--
	if *r.left == 0 {
		r.stop()
	}
	return r.Game.Step(s, command)
}

// oracle is engine.Search, which knows only Step and so shares nothing with a game's own solver.
func (c Contract) oracle(ctx context.Context, s engine.State) engine.Solution {
	const steps = 8000
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return engine.Search(ctx, rationed{c.Game, new(steps), stop}, s)
}

// solver holds the game's searches to the oracle, part-way through random games that were edited as they went.
func (c Contract) solver(t *testing.T) {
	const lines = 150
	verdicts := map[engine.Verdict]int{}
	c.eachLine(t, lines, func(dice *rand.Rand, l line) {
		s := l.positions[dice.IntN(len(l.positions))]
		want := c.oracle(t.Context(), s)
		verdicts[want.Verdict]++
		c.agree(t, "the solver", s, engine.Solve(t.Context(), c.Game, s), want, c.Shortest)
		if referee, ok := c.Game.(engine.Matchable); ok {
			revealed := referee.Reveal(s)
			if revealed.HasSecrets() || len(revealed.SecretOptions) > 0 {
				t.Errorf("a match would hide part of\n%s", c.Game.Level(s))
			}
			c.agree(t, "the referee", revealed, referee.Shortest(t.Context(), revealed), want, true)
			c.agree(t, "the count of moves", s, engine.Fewest(t.Context(), c.Game, s), want, true)
		}
		if want.Verdict == engine.Winnable && engine.Solve(Cancelled(), c.Game, s).Verdict == engine.Unwinnable {
			t.Errorf("with no time to search, the solver says that no run wins\n%s", c.Game.Level(s))
		}
	})
	t.Logf("the oracle's verdicts: %v", verdicts)
	if verdicts[engine.Winnable] < lines/8 || verdicts[engine.Unwinnable] < lines/8 || verdicts[engine.GaveUp] > lines/10 {
		t.Errorf("the random levels are too one-sided, or too large, to prove much: %v", verdicts)
	}
}

// agree checks one solution against the oracle's. Where the oracle gave up, a run must still win.
func (c Contract) agree(t *testing.T, who string, s engine.State, got, want engine.Solution, shortest bool) {
	t.Helper()
	switch {
	case got.Verdict == engine.Winnable && !Wins(t, c.Game, s, got.Moves):
		t.Errorf("%s gave %v, which does not win\n%s", who, got.Moves, c.Game.Level(s))
	case got.Verdict != engine.Winnable && got.Reason == "":
		t.Errorf("%s gave no reason for %q\n%s", who, got.Verdict, c.Game.Level(s))
	case want.Verdict == engine.GaveUp:
	case got.Verdict != want.Verdict || shortest && len(got.Moves) != len(want.Moves):
		t.Errorf("%s gave %+v, and a plain search %+v\n%s", who, got, want, c.Game.Level(s))
	}
}
