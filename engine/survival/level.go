package survival

import (
	"errors"
	"fmt"

	"gridroom/engine"
	"gridroom/engine/internal/leveltext"
)

var cast = leveltext.Cast{
	Player: player, PlayerName: "the player",
	Under:  []string{string(exit)},
	Ground: func(engine.Cell) byte { return empty },
}

func (game) Level(s engine.State) string {
	var notes leveltext.Notes
	notes.Pieces(s, cast)
	notes.Add("hp", s.Counts["hp"], fullHP)
	notes.Add("turns", s.Counts["turns"], 0)
	notes.Add("mines", s.Options["mines"], hidden)
	return leveltext.Spaced(s) + notes.String()
}

func readLevel(text string, options engine.Options, maxSide int) (engine.State, error) {
	if _, given := options["seed"]; given {
		return engine.State{}, errors.New("a seed makes a map of its own, so give a seed or a level but not both")
	}
	level, err := leveltext.Format{
		Glyphs:  ".#X+PE",
		Unique:  "PE",
		Notes:   []string{"hp", "turns", "mines", "under"},
		MinSide: minSide, MaxSide: maxSide,
	}.Read(text)
	if err != nil {
		return engine.State{}, err
	}
	rows, pieces := level.Split(cast)
	s := newState(rows, engine.OptionOr(options, "mines", level.Choice("mines", hidden, visible)))
	s.Pieces = pieces
	s.Counts = map[string]int{"turns": level.Turns(), "hp": level.Count("hp", 1-mineHarm, fullHP, fullHP)}
	switch way := level.One(rows, exit, things[exit]); {
	case s.Counts["hp"] <= 0:
		s.Status = engine.Lost
	case way == pieces[engine.Player].Cell:
		s.Status = engine.Won
	}
	if err := level.Err(); err != nil {
		return engine.State{}, err
	}
	for _, side := range []string{"height", "width"} {
		if asked, given := options[side]; given && asked != s.Options[side] {
			return engine.State{}, fmt.Errorf("the level's %s is %d, not %d", side, s.Options[side], asked)
		}
	}
	return s, nil
}
