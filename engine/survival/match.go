package survival

import (
	"errors"
	"maps"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
)

var _ engine.Matchable = game{}

func (game) Reveal(s engine.State) engine.State {
	s.Options = maps.Clone(s.Options)
	s.Options["mines"], s.PublicRows, s.SecretOptions = visible, nil, nil
	return s
}

func (game) CheckMatchEdit(_ engine.State, c engine.Command) error {
	if c.Glyph == exit {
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

func (game) Lives(s engine.State) int { return (s.Counts["hp"] + mineHarm - 1) / mineHarm }
