// Package frogger is the game of a frog that crosses a river on logs and
// turtles, avoiding the bugs that pace along them. In the assignment's last stage
// the river moves, and superbugs chase the frog.
package frogger

import (
	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

const (
	pad      = 'o'
	water    = '~'
	bank     = 'x'
	turtle   = 'T'
	log      = 'L'
	bug      = 'B'
	superbug = 'S'
	frog     = 'F'
)

const (
	size       = 9
	bankRow    = size - 1
	startLives = 3
)

// home is where the frog starts each life.
var home = engine.Cell{Row: bankRow, Col: 4}

type game struct{}

// Game returns Frogger.
func Game() engine.Game { return game{} }

func (game) Info() engine.Info { return info }

func (game) New(setup engine.Setup) (engine.State, error) {
	if _, err := info.CheckOptions(setup.Options); err != nil {
		return engine.State{}, err
	}
	if setup.Level != "" {
		return readLevel(setup.Level)
	}
	return emptyRiver(), nil
}

func emptyRiver() engine.State {
	rows := make([]string, size)
	for row := range rows {
		rows[row] = "~~~~~~~~~"
	}
	rows[0], rows[bankRow] = "o~o~o~o~o", "xxxxxxxxx"
	return engine.State{
		Game: info.Name, Status: engine.Playing, Rows: rows,
		Pieces: map[string]engine.Piece{engine.Player: {Glyph: string(frog), Cell: home}},
		Counts: map[string]int{"turns": 0, "lives": startLives},
	}
}

func (game) Parse(text string) (engine.Command, error) {
	return command.Grammar{Moves: info.Moves, Edits: info.Commands}.Parse(text)
}

func (game) Step(s engine.State, c engine.Command) (engine.State, []engine.Event, error) {
	if s.Status != engine.Playing {
		return s, nil, grid.ErrOver
	}
	if c.Move {
		next, events := hop(s, command.Direction(c))
		return next, events, nil
	}
	return edit(s, c)
}

func hop(s engine.State, direction grid.Direction) (engine.State, []engine.Event) {
	s, events := grid.Turn(s, direction)
	r := sceneOf(s)
	r.move(direction)
	s = r.onto(s)
	return judge(s, events)
}

// judge ends a move by what is on the frog's cell. The caller owns s's maps.
func judge(s engine.State, events []engine.Event) (engine.State, []engine.Event) {
	cell := grid.Player(s)
	switch ground := grid.At(s.Rows, cell); {
	case ground == pad:
		s.Status = engine.Won
		return s, append(events, grid.Event("won", cell))
	case ground == water:
		events = append(events, grid.Event("drowned", cell))
	case grid.OtherAt(s, cell):
		events = append(events, grid.Event("bitten", cell))
	default:
		return s, events
	}
	if loseLife(&s); s.Status == engine.Lost {
		events = append(events, grid.Event("lost", cell))
	}
	return s, events
}

func loseLife(s *engine.State) {
	s.Counts["lives"]--
	if s.Counts["lives"] == 0 {
		s.Status = engine.Lost
	} else {
		grid.Place(s.Pieces, home)
	}
}

// landing is where a hop ends: at an edge, where it began.
func landing(rows []string, from engine.Cell, direction grid.Direction) engine.Cell {
	if to := direction.From(from); grid.At(rows, to) != grid.Outside {
		return to
	}
	return from
}

// afloat is the ground that bugs walk on.
func afloat(rows []string) patrol.Ground {
	return func(cell engine.Cell) bool {
		glyph := grid.At(rows, cell)
		return glyph == log || glyph == turtle
	}
}

func inRiver(row int) bool { return row > 0 && row < bankRow }
