package survival

import (
	"errors"
	"maps"
	"math/rand/v2"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/vary"
)

var _ engine.Matchable = game{}

func (game) Reveal(s engine.State) engine.State {
	s.Options = maps.Clone(s.Options)
	s.Options["mines"], s.PublicRows, s.SecretOptions = visible, nil, nil
	return s
}

func (game) CheckMatchEdit(s engine.State, c engine.Command) error {
	switch {
	case grid.At(s.Rows, command.Cell(c)) == exit:
		return errors.New("nothing can be built on the exit")
	case c.Glyph == exit:
		return errors.New("the exit cannot be moved in a match")
	}
	return nil
}

func (game) Obstacles(s engine.State, cell engine.Cell) []engine.Command {
	switch grid.At(s.Rows, cell) {
	case empty, kit:
		return []engine.Command{command.Put(cell, mine), command.Put(cell, wall)}
	case mine:
		return []engine.Command{command.Put(cell, wall)}
	}
	return nil
}

func (game) Openings(s engine.State, cell engine.Cell) []engine.Command {
	if grid.At(s.Rows, cell) != wall {
		return nil
	}
	return []engine.Command{command.Edit("erase", cell.Row, cell.Col)}
}

func (game) Carried(_ engine.State, c engine.Command) engine.Command { return c }

// Vary drops the seed, which names the map as it was.
func (game) Vary(s engine.State, dice *rand.Rand) engine.State {
	s.Options = maps.Clone(s.Options)
	delete(s.Options, "seed")
	return vary.Walled(s, wall, empty, dice)
}

func (game) Lives(s engine.State) int { return (s.Counts["hp"] + mineHarm - 1) / mineHarm }
