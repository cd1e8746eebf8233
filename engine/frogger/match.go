package frogger

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/search"
	"gridroom/engine/internal/vary"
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

func (game) Openings(s engine.State, cell engine.Cell) []engine.Command {
	if grid.At(s.Rows, cell) != water {
		return nil
	}
	return []engine.Command{command.Edit("t", cell.Row, cell.Col)}
}

func (game) Carried(s engine.State, c engine.Command) engine.Command {
	if !isMoving(s) || len(c.Numbers) != 2 {
		return c
	}
	cell := drifted(command.Cell(c), current(c.Numbers[0]))
	return command.Edit(c.Verb, cell.Row, cell.Col)
}

// Vary exchanges two rows of the river, which may be the same, and slides one of them along.
func (game) Vary(s engine.State, dice *rand.Rand) engine.State {
	row, other, columns := 1+dice.IntN(bankRow-1), 1+dice.IntN(bankRow-1), dice.IntN(size)
	return vary.Rearranged(s, func(cell engine.Cell) engine.Cell {
		switch cell.Row {
		case row:
			return drifted(engine.Cell{Row: other, Col: cell.Col}, columns)
		case other:
			return engine.Cell{Row: row, Col: cell.Col}
		}
		return cell
	})
}

func (game) Lives(s engine.State) int { return s.Counts["lives"] }
