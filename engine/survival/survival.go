// Package survival is the game of crossing a random map to its exit, past walls,
// hidden mines and first-aid kits.
package survival

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
)

const (
	empty  = '.'
	wall   = '#'
	mine   = 'X'
	kit    = '+'
	exit   = 'E'
	player = 'P'
)

const (
	fullHP   = 100
	mineHarm = 35
	kitCure  = 35
)

const (
	minSide     = 3
	defaultSide = 10
	maxSeed     = 1 << 53
)

// The values of the option "mines".
const (
	hidden  = "hidden"
	visible = "visible"
)

type game struct{}

// Game returns the survival game.
func Game() engine.Game { return game{} }

func (game) Info() engine.Info { return info }

func (game) New(setup engine.Setup) (engine.State, error) {
	options, err := checkOptions(setup)
	if err != nil {
		return engine.State{}, err
	}
	if setup.Level != "" {
		return readLevel(setup.Level, options, grid.MaxSide(setup))
	}
	// A random seed takes the whole range, so that trying seeds against the
	// visible walls is no way to find the mines.
	seed := engine.OptionOr(options, "seed", rand.Int64N(maxSeed))
	height, width := engine.OptionOr[int64](options, "height", defaultSide), engine.OptionOr[int64](options, "width", defaultSide)
	s := newState(generate(int(height), int(width), seed), engine.OptionOr(options, "mines", hidden))
	s.Pieces = map[string]engine.Piece{engine.Player: {Glyph: string(player), Cell: entrance}}
	s.Counts = map[string]int{"turns": 0, "hp": fullHP}
	if s.HasSecrets() {
		s.SecretOptions = engine.Options{"seed": seed}
	} else {
		s.Options["seed"] = seed
	}
	return s, nil
}

func checkOptions(setup engine.Setup) (engine.Options, error) {
	return engine.Info{Name: info.Name, Options: optionsUpTo(grid.MaxSide(setup))}.CheckOptions(setup.Options)
}

// newState is a map with its options, and as yet no player.
func newState(rows []string, mines string) engine.State {
	s := engine.State{
		Game: info.Name, Status: engine.Playing, Rows: rows,
		Options: engine.Options{"height": int64(len(rows)), "width": int64(len(rows[0])), "mines": mines},
	}
	if mines == hidden {
		s.PublicRows = make([]string, len(rows))
		for i, row := range rows {
			s.PublicRows[i] = strings.ReplaceAll(row, string(mine), string(empty))
		}
	}
	return s
}

// set changes one cell, in public too unless it is a mine.
func set(s engine.State, cell engine.Cell, glyph byte) engine.State {
	s.Rows = grid.With(s.Rows, cell, glyph)
	if s.HasSecrets() {
		if glyph == mine {
			glyph = empty
		}
		s.PublicRows = grid.With(s.PublicRows, cell, glyph)
	}
	return s
}

func (game) Parse(text string) (engine.Command, error) {
	return command.Grammar{Moves: info.Moves, Edits: info.Commands, Glyphs: "#X+E"}.Parse(text)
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

func walk(s engine.State, direction grid.Direction) (engine.State, []engine.Event, error) {
	cell := direction.From(grid.Player(s))
	ground := grid.At(s.Rows, cell)
	switch ground {
	case wall:
		return s, nil, grid.Refuse("wall-blocks", "a wall is in the way")
	case grid.Outside:
		return s, nil, grid.Refuse("edge-blocks", "that is the edge of the map")
	}
	s, events := grid.Turn(s, direction)
	grid.Place(s.Pieces, cell)
	s.Counts["hp"] = hpAfter(s.Counts["hp"], ground)
	switch ground {
	case mine:
		s, events = set(s, cell, empty), append(events, grid.Event("mine", cell))
	case kit:
		s, events = set(s, cell, empty), append(events, grid.Event("healed", cell))
	case exit:
		s.Status, events = engine.Won, append(events, grid.Event("won", cell))
	}
	if s.Counts["hp"] <= 0 {
		s.Status, events = engine.Lost, append(events, grid.Event("lost", cell))
	}
	return s, events, nil
}

// hpAfter is the player's HP once they have entered a cell.
func hpAfter(hp int, ground byte) int {
	switch ground {
	case mine:
		return hp - mineHarm
	case kit:
		return min(hp+kitCure, fullHP)
	}
	return hp
}

// things names what an editor can put.
var things = map[byte]string{wall: "a wall", mine: "a mine", kit: "a first-aid kit", exit: "the exit"}

// edit looks at nothing hidden, so neither its refusals nor its text tell of a mine.
func edit(s engine.State, c engine.Command) (engine.State, []engine.Event, error) {
	cell := command.Cell(c)
	switch ground := grid.At(s.Rows, cell); {
	case ground == grid.Outside:
		return s, nil, grid.OffBoard("edit-off-board", s.Rows, cell)
	case cell == grid.Player(s):
		return s, nil, grid.Refuse("edit-player", "the player is there")
	case ground == exit && c.Glyph != exit:
		return s, nil, grid.Refuse("edit-goal", "the exit can be moved, but not erased or covered")
	}
	glyph, text := c.Glyph, fmt.Sprintf("put %s at", things[c.Glyph])
	switch {
	case c.Verb == "erase":
		glyph, text = empty, "erased"
	case glyph == exit:
		old, _ := grid.Find(s.Rows, exit)
		s, text = set(s, old, empty), "moved the exit to"
	}
	events := grid.Edited(cell, "%s %s", text, grid.Name(cell))
	// Erasing is as secret as laying a mine, or one would give the other away.
	events[0].Secret = s.HasSecrets() && (glyph == mine || glyph == empty)
	return set(s, cell, glyph), events, nil
}
