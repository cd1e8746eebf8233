package survival

import (
	_ "embed" // The level is a file, so that the console can load it too.

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

//go:embed levels/trenches.txt
var trenches string

func optionsUpTo(maxSide int) []engine.OptionInfo {
	return []engine.OptionInfo{
		{Name: "height", Summary: "Rows in the map", Kind: "integer", Min: minSide, Max: int64(maxSide), Default: int64(defaultSide)},
		{Name: "width", Summary: "Columns in the map", Kind: "integer", Min: minSide, Max: int64(maxSide), Default: int64(defaultSide)},
		{Name: "seed", Summary: "The same seed and size always give the same map", Kind: "integer", Max: maxSeed},
		{Name: "mines", Summary: "Whether everyone sees the mines", Kind: "choice", Choices: []string{hidden, visible}, Default: hidden},
	}
}

var info = engine.Info{
	Name:    "survival",
	Title:   "Survival",
	Summary: "Cross a field of hidden mines and reach the exit alive.",
	Rules: []string{
		"Reach the exit before your 100 HP run out.",
		"A mine takes 35 HP, and a first-aid kit gives 35 back.",
		"Every new map has a route that you can survive.",
	},
	Rulebook:   rulebook,
	Moves:      grid.Moves(),
	Searchable: true,
	Options:    optionsUpTo(grid.MaxSide(engine.Setup{})),
	Glyphs: []engine.GlyphInfo{
		{Glyph: string(player), Name: "player"},
		{Glyph: string(empty), Name: "ground"},
		{Glyph: string(wall), Name: "wall"},
		{Glyph: string(mine), Name: "mine"},
		{Glyph: string(kit), Name: "first-aid kit"},
		{Glyph: string(exit), Name: "exit"},
	},
	Commands: []engine.CommandInfo{
		{Usage: "put row col GLYPH", Summary: "Put a wall #, a mine X or a first-aid kit +, or move the exit E", Example: "put 3 4 X"},
		{Usage: "erase row col", Summary: "Remove a wall, a mine or a kit", Example: "erase 2 3"},
	},
	// The presets have no seed, because anyone may read them and a seed gives
	// the mines away.
	Levels: []engine.LevelInfo{
		{
			ID: "classic", Title: "Minefield", Summary: "The assignment's 10 by 10, new every time.",
			Difficulty: "medium", Options: engine.Options{"height": int64(10), "width": int64(10)},
		},
		{
			ID: "daylight", Title: "Daylight", Summary: "The mines are in plain view. Plan your route.",
			Difficulty: "easy", Options: engine.Options{"height": int64(8), "width": int64(12), "mines": visible}, Match: true,
		},
		{
			ID: "long-march", Title: "Long march", Summary: "A wide field, where you will need the first-aid kits.",
			Difficulty: "hard", Options: engine.Options{"height": int64(16), "width": int64(24)},
		},
		{
			ID: "trenches", Title: "Trenches", Summary: "Narrow ways, where every short cut is mined.",
			Difficulty: "medium", Level: trenches, Match: true,
		},
	},
}
