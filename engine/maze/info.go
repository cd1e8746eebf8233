package maze

import (
	_ "embed" // The levels are files, so that the console can load them too.

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

var (
	//go:embed levels/garden.txt
	garden string
	//go:embed levels/classic.txt
	classic string
	//go:embed levels/armoury.txt
	armoury string
	//go:embed levels/sentries.txt
	sentries string
	//go:embed levels/dungeon.txt
	dungeon string
	//go:embed levels/clockwork.txt
	clockwork string
	//go:embed levels/courtyard.txt
	courtyard string
	//go:embed levels/hedges.txt
	hedges string
	//go:embed levels/cloister.txt
	cloister string
)

var info = engine.Info{
	Name:    "maze",
	Title:   "Save Snow White",
	Summary: "Find Snow White and lead her out, unseen by the monsters.",
	Rules: []string{
		"Reach Snow White, then the exit, to win.",
		"Monsters see along rows and columns. Unarmed you lose; with a weapon you slay them.",
		"Walking into a wall loses, unless the maze is forgiving.",
	},
	Rulebook:   rulebook,
	Moves:      grid.Moves(),
	Searchable: true,
	Options: []engine.OptionInfo{
		{Name: "forgiving", Summary: "Refuse a step into a wall instead of losing", Kind: "boolean", Default: false},
	},
	Glyphs: []engine.GlyphInfo{
		{Glyph: string(prince), Name: "prince"},
		{Glyph: string(monster), Name: "monster"},
		{Glyph: string(wall), Name: "wall"},
		{Glyph: string(floor), Name: "floor"},
		{Glyph: string(weapon), Name: "weapon"},
		{Glyph: string(snowWhite), Name: "Snow White"},
		{Glyph: string(exit), Name: "exit"},
	},
	Commands: []engine.CommandInfo{
		{Usage: "put row col GLYPH", Summary: "Put a wall #, a monster M or a weapon W, or move S or E", Example: "put 3 4 #"},
		{Usage: "erase row col", Summary: "Remove a wall, a monster or a weapon", Example: "erase 2 3"},
	},
	Levels: []engine.LevelInfo{
		{
			ID: "garden", Title: "Palace garden", Summary: "One monster, a weapon on the way, and walls that forgive.",
			Difficulty: "easy", Level: garden, Options: engine.Options{"forgiving": true},
		},
		{
			ID: "classic", Title: "The assignment", Summary: "The course's own maze. The shortest win takes 30 moves.",
			Difficulty: "medium", Level: classic,
		},
		{
			ID: "armoury", Title: "Armoury", Summary: "The weapon is a long way round, and worth the walk.",
			Difficulty: "medium", Level: armoury,
		},
		{
			ID: "sentries", Title: "Sentries", Summary: "No weapon. Watch the guards, and cross when they cannot see.",
			Difficulty: "medium", Level: sentries,
		},
		{
			ID: "dungeon", Title: "Dungeon", Summary: "Sneak past the guards to the weapon, then fight your way out.",
			Difficulty: "hard", Level: dungeon,
		},
		{
			ID: "clockwork", Title: "Clockwork", Summary: "Every corridor is watched, each to its own beat.",
			Difficulty: "hard", Level: clockwork,
		},
		{
			ID: "courtyard", Title: "Courtyard", Summary: "No monsters yet, and always another way round.",
			Difficulty: "easy", Level: courtyard, Options: engine.Options{"forgiving": true}, Match: true,
		},
		{
			ID: "hedges", Title: "Hedges", Summary: "A longer walk, with many ways round and nobody on guard.",
			Difficulty: "easy", Level: hedges, Options: engine.Options{"forgiving": true}, Match: true,
		},
		{
			ID: "cloister", Title: "Cloister", Summary: "Winding walks, with a guard on the short cut.",
			Difficulty: "medium", Level: cloister, Options: engine.Options{"forgiving": true}, Match: true,
		},
	},
}
