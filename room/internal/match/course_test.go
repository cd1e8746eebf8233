package match

import (
	"maps"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

// tally counts what a board is made of.
func tally(board engine.State) map[string]int {
	counts := map[string]int{"height": board.Height(), "width": board.Width()}
	for _, glyph := range strings.Join(board.Rows, "") {
		counts[string(glyph)]++
	}
	for _, piece := range board.Pieces {
		counts[piece.Glyph]++
	}
	return counts
}

func TestAFreshBoardIsNewAndLikeItsStyle(t *testing.T) {
	for _, game := range games {
		for _, level := range game.Info().Levels {
			if level.Difficulty == "sandbox" {
				continue
			}
			a := newArena(t, game, level)
			seen := map[string]bool{game.Level(a.Board): true}
			for seed := range uint64(max(2, *scale)) {
				fresh := a.course(t.Context(), true, seed)
				text := game.Level(fresh.Board)
				if seen[text] || !maps.Equal(tally(fresh.Board), tally(a.Board)) {
					t.Errorf("%s gave an old board, or one of another style:\n%s", a.name, text)
				}
				seen[text] = true
				read, err := game.New(engine.Setup{Level: text})
				if err != nil {
					t.Fatalf("%s gave a board that is no level: %v\n%s", a.name, err, text)
				}
				if par := len(a.referee.Shortest(t.Context(), read).Moves); par != len(a.Route) || par != len(fresh.Route) {
					t.Errorf("%s has par %d, and gave a board with par %d:\n%s", a.name, len(a.Route), par, text)
				}
			}
		}
	}
}

// With these dice the first changes lead away from the par, and no later one leads back.
func TestABoardIsNewThoughItsMakingStrays(t *testing.T) {
	for _, c := range []struct {
		game    engine.Game
		options engine.Options
		seed    uint64
	}{{maze.Game(), nil, 235}, {survival.Game(), engine.Options{"seed": 205}, 205}} {
		start, err := c.game.New(engine.Setup{Options: c.options})
		if err != nil {
			t.Fatal(err)
		}
		a := newArena(t, c.game, engine.LevelInfo{Level: c.game.Level(start)})
		was, now := strings.Join(a.Board.Rows, ""), strings.Join(a.course(t.Context(), true, c.seed).Board.Rows, "")
		changed := 0
		for i := range was {
			if was[i] != now[i] {
				changed++
			}
		}
		if changed < 10 {
			t.Errorf("%s changed in only %d cells", a.name, changed)
		}
	}
}
