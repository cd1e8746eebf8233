// Package maze is the game of a prince who fetches Snow White from a maze and
// leads her to the exit, keeping out of the monsters' sight until he is armed.
package maze

import (
	"maps"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

const (
	wall      = '#'
	floor     = ' '
	prince    = 'P'
	monster   = 'M'
	weapon    = 'W'
	snowWhite = 'S'
	exit      = 'E'
)

const maxMonsters = 100

type game struct{}

// Game returns the maze.
func Game() engine.Game { return game{} }

func (game) Info() engine.Info { return info }

func (game) New(setup engine.Setup) (engine.State, error) {
	options, err := info.CheckOptions(setup.Options)
	if err != nil {
		return engine.State{}, err
	}
	if setup.Level == "" {
		setup.Level = classic
	}
	return readLevel(setup.Level, options, grid.MaxSide(setup))
}

func (game) Parse(text string) (engine.Command, error) {
	return command.Grammar{Moves: info.Moves, Edits: info.Commands, Glyphs: "#MWSE"}.Parse(text)
}

func (game) Step(s engine.State, c engine.Command) (engine.State, []engine.Event, error) {
	if s.Status != engine.Playing {
		return s, nil, grid.ErrOver
	}
	if c.Move {
		return walk(s, command.Direction(c))
	}
	return edit(s, c)
}

func forgiving(s engine.State) bool { return engine.OptionOr(s.Options, "forgiving", false) }

func walk(s engine.State, direction grid.Direction) (engine.State, []engine.Event, error) {
	cell := direction.From(grid.Player(s))
	ground := grid.At(s.Rows, cell)
	if ground == wall || ground == grid.Outside {
		return crash(s, direction)
	}
	s, events := grid.Turn(s, direction)
	grid.Place(s.Pieces, cell)
	switch ground {
	case weapon:
		s, events = collect(s, "weapon"), append(events, grid.Event("armed", cell))
	case snowWhite:
		s, events = collect(s, "rescued"), append(events, grid.Event("rescued", cell))
	}

	patrol.Step(s.Pieces, open(s.Rows))
	for _, id := range patrol.InOrder(s.Pieces) {
		at := s.Pieces[id].Cell
		if !inSight(s.Rows, cell, at) {
			continue
		}
		if !s.Flags["weapon"] {
			s.Status = engine.Lost
			return s, append(events, grid.Event("caught", cell), grid.Event("lost", cell)), nil
		}
		delete(s.Pieces, id)
		events = append(events, grid.Event("slain", at))
	}

	if ground == exit && s.Flags["rescued"] {
		s.Status = engine.Won
		events = append(events, grid.Event("won", cell))
	}
	return s, events, nil
}

// crash is a step into a wall or off the grid. The prince stays where he was.
func crash(s engine.State, direction grid.Direction) (engine.State, []engine.Event, error) {
	at := grid.Player(s)
	walled := grid.At(s.Rows, direction.From(at)) == wall
	if forgiving(s) {
		if walled {
			return s, nil, grid.Refuse("forgiving", "a wall is in the way")
		}
		return s, nil, grid.Refuse("forgiving", "that is the edge of the maze")
	}
	s, events := grid.Turn(s, direction)
	s.Status = engine.Lost
	crashed := grid.Event("crashed", at)
	if !walled {
		crashed.Text = "edge"
	}
	return s, append(events, crashed, grid.Event("lost", at)), nil
}

// collect takes what the prince stands on, and sets its flag.
func collect(s engine.State, flag string) engine.State {
	s.Rows = grid.With(s.Rows, grid.Player(s), floor)
	s.Flags = maps.Clone(s.Flags)
	s.Flags[flag] = true
	return s
}

// open is the ground that the prince and the monsters walk on.
func open(rows []string) patrol.Ground {
	return func(cell engine.Cell) bool {
		glyph := grid.At(rows, cell)
		return glyph != wall && glyph != grid.Outside
	}
}

// inSight reports whether two cells share a row or a column with no wall between.
func inSight(rows []string, a, b engine.Cell) bool {
	if a.Row != b.Row && a.Col != b.Col {
		return false
	}
	for row := min(a.Row, b.Row); row <= max(a.Row, b.Row); row++ {
		for col := min(a.Col, b.Col); col <= max(a.Col, b.Col); col++ {
			if rows[row][col] == wall {
				return false
			}
		}
	}
	return true
}
