package maze

import (
	"context"
	"fmt"
	"math/rand/v2"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/search"
	"gridroom/engine/internal/vary"
)

// matchMonstersInRow keeps the referee quick: monsters that jostle take very long to repeat themselves.
const matchMonstersInRow = 3

var _ engine.Matchable = game{}

func (game) Reveal(s engine.State) engine.State { return s }

func (game) Shortest(ctx context.Context, s engine.State) engine.Solution {
	return solve(ctx, s, search.Quick)
}

func (game) CheckMatchEdit(s engine.State, c engine.Command) error {
	switch ground := grid.At(s.Rows, command.Cell(c)); {
	case ground == snowWhite || ground == exit:
		return fmt.Errorf("nothing can be built on %s", things[ground])
	case c.Glyph == snowWhite || c.Glyph == exit:
		return fmt.Errorf("%s cannot be moved in a match", things[c.Glyph])
	case c.Glyph == monster && grid.OthersInRow(s, c.Numbers[0]) >= matchMonstersInRow:
		return fmt.Errorf("a row holds at most %d monsters in a match", matchMonstersInRow)
	}
	return nil
}

func (game) Obstacles(s engine.State, cell engine.Cell) []engine.Command {
	if !open(s.Rows)(cell) {
		return nil
	}
	return []engine.Command{command.Put(cell, wall), command.Put(cell, monster)}
}

func (game) Openings(s engine.State, cell engine.Cell) []engine.Command {
	if grid.At(s.Rows, cell) != wall {
		return nil
	}
	return []engine.Command{command.Edit("erase", cell.Row, cell.Col)}
}

func (game) Carried(_ engine.State, c engine.Command) engine.Command { return c }

func (game) Vary(s engine.State, dice *rand.Rand) engine.State {
	return vary.Walled(s, wall, floor, dice)
}

func (game) Lives(s engine.State) int {
	if s.Status == engine.Lost {
		return 0
	}
	return 1
}
