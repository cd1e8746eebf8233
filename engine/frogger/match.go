package frogger

import (
	"context"
	"errors"
	"fmt"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/search"
)

// matchBugsInRow keeps the referee quick: bugs that jostle take very long to repeat themselves.
const matchBugsInRow = 3

var _ engine.Matchable = game{}

func (game) Reveal(s engine.State) engine.State { return s }

func (game) Shortest(ctx context.Context, s engine.State) engine.Solution {
	return solve(ctx, s, search.Quick)
}

func (game) CheckMatchEdit(s engine.State, c engine.Command) error {
	switch {
	case c.Verb == "c":
		return errors.New("whole rows cannot be cleared in a match")
	case c.Verb == "g":
		return errors.New("the river cannot be started or stopped in a match")
	case c.Verb == "z":
		return errors.New("a superbug cannot be added in a match")
	case c.Verb == "b" && grid.OthersInRow(s, c.Numbers[0]) >= matchBugsInRow:
		return fmt.Errorf("a row holds at most %d bugs in a match", matchBugsInRow)
	}
	return nil
}

func (game) Obstacles(s engine.State, cell engine.Cell) []engine.Command {
	switch grid.At(s.Rows, cell) {
	case log:
		return []engine.Command{command.Edit("b", cell.Row, cell.Col), command.Edit("r", cell.Row, cell.Col)}
	case turtle:
		return []engine.Command{command.Edit("b", cell.Row, cell.Col)}
	}
	return nil
}

func (game) Lives(s engine.State) int { return s.Counts["lives"] }
