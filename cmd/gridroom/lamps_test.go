package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridroom/engine"
)

// lamps is the toy game of the tests. It has a game's core and nothing more, no
// player piece, and none of the usual moves. The tests of whole servers and of the
// pages build gridroom with this file and one more line of the registry.
type lamps struct{}

const (
	lampsSide = 3
	// lampsPatience is how many moves a brief game allows.
	lampsPatience = 3
	lampsLevel    = "o**\n*oo\no**\n"
)

var lampsInfo = engine.Info{
	Name:    "lamps",
	Title:   "Lamps",
	Summary: "Light every lamp, a whole row or column at a time.",
	Rules:   []string{"A move switches every lamp in a row or a column.", "Light them all to win."},
	Options: []engine.OptionInfo{{Name: "brief", Summary: "Lose unless three moves win", Kind: "boolean", Default: false}},
	Glyphs:  []engine.GlyphInfo{{Glyph: "*", Name: "lit lamp"}, {Glyph: "o", Name: "dark lamp"}},
	Moves: []engine.MoveInfo{
		{Text: "r 0", Name: "row 0"}, {Text: "r 1", Name: "row 1"}, {Text: "r 2", Name: "row 2"},
		{Text: "c 0", Name: "column 0"}, {Text: "c 1", Name: "column 1"}, {Text: "c 2", Name: "column 2"},
	},
	Commands: []engine.CommandInfo{{Usage: "switch row col", Summary: "Switch one lamp", Example: "switch 0 2"}},
	Levels:   []engine.LevelInfo{{ID: "cross", Title: "Cross", Summary: "Two moves win.", Difficulty: "easy", Level: lampsLevel}},
}

func (lamps) Info() engine.Info { return lampsInfo }

func (lamps) New(setup engine.Setup) (engine.State, error) {
	options, err := lampsInfo.CheckOptions(setup.Options)
	if err != nil {
		return engine.State{}, err
	}
	if setup.Level == "" {
		setup.Level = lampsLevel
	}
	rows := strings.Fields(setup.Level)
	isBad := func(row string) bool { return len(row) != lampsSide || strings.Trim(row, "o*") != "" }
	if len(rows) != lampsSide || slices.ContainsFunc(rows, isBad) {
		return engine.State{}, errors.New("expected three rows of three lamps, each o or *")
	}
	s := engine.State{Game: lampsInfo.Name, Rows: rows, Counts: map[string]int{"turns": 0}, Options: options}
	s.Status = lampsStatus(s)
	return s, nil
}

func (lamps) Parse(text string) (engine.Command, error) {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	if slices.Contains(lampsInfo.MoveTexts(), text) {
		return engine.Command{Text: text, Verb: text[:1], Numbers: []int{int(text[2] - '0')}, Move: true}, nil
	}
	for row := range lampsSide {
		for col := range lampsSide {
			if text == fmt.Sprintf("switch %d %d", row, col) {
				return engine.Command{Text: text, Verb: "switch", Numbers: []int{row, col}}, nil
			}
		}
	}
	return engine.Command{}, errors.New("send r row, c col or switch row col, with numbers from 0 to 2")
}

func (lamps) Step(s engine.State, c engine.Command) (engine.State, []engine.Event, error) {
	if s.Status != engine.Playing {
		return s, nil, errors.New("the game is over")
	}
	next := s
	next.Rows = slices.Clone(s.Rows)
	if !c.Move {
		cell := engine.Cell{Row: c.Numbers[0], Col: c.Numbers[1]}
		switchLamp(next.Rows, cell)
		if lampsStatus(next) == engine.Won {
			return s, nil, errors.New("the last lamp is the player's to light")
		}
		return next, []engine.Event{{Type: "edit", Cell: &cell, Text: "switched a lamp"}}, nil
	}

	for i := range lampsSide {
		cell := engine.Cell{Row: c.Numbers[0], Col: i}
		if c.Verb == "c" {
			cell = engine.Cell{Row: i, Col: c.Numbers[0]}
		}
		switchLamp(next.Rows, cell)
	}
	next.Counts = maps.Clone(s.Counts)
	next.Counts["turns"]++
	next.Status = lampsStatus(next)
	events := []engine.Event{{Type: "move", Text: "switched " + lampsInfo.MoveName(c.Text)}}
	if next.Status != engine.Playing {
		events = append(events, engine.Event{Type: string(next.Status)})
	}
	return next, events, nil
}

func (lamps) Level(s engine.State) string { return strings.Join(s.Rows, "\n") + "\n" }

// switchLamp changes rows that the caller owns.
func switchLamp(rows []string, cell engine.Cell) {
	row := []byte(rows[cell.Row])
	row[cell.Col] = map[byte]byte{'o': '*', '*': 'o'}[row[cell.Col]]
	rows[cell.Row] = string(row)
}

func lampsStatus(s engine.State) engine.Status {
	switch {
	case !strings.Contains(strings.Join(s.Rows, ""), "o"):
		return engine.Won
	case s.Options["brief"] == true && s.Counts["turns"] >= lampsPatience:
		return engine.Lost
	}
	return engine.Playing
}
