package frogger

import (
	_ "embed" // The levels are files, so that the console can load them too.

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

var (
	//go:embed levels/first-hops.txt
	firstHops string
	//go:embed levels/boardwalk.txt
	boardwalk string
	//go:embed levels/turtle-steps.txt
	turtleSteps string
	//go:embed levels/log-jam.txt
	logJam string
	//go:embed levels/switchback.txt
	switchback string
	//go:embed levels/swarm.txt
	swarm string
	//go:embed levels/downstream.txt
	downstream string
	//go:embed levels/rapids.txt
	rapids string
	//go:embed levels/hunted.txt
	hunted string
)

var info = engine.Info{
	Name:    "frogger",
	Title:   "Frogger",
	Summary: "Hop across the river to a lily pad while your friends rebuild it.",
	Rules: []string{
		"Reach any lily pad in the top row to win.",
		"Logs and turtles hold you up. Water costs one of your three lives.",
		"Bugs step each time you do, and landing with one costs a life too. A superbug chases you.",
		"Where the river moves, each hop shifts every row along its arrows, and you ride with it.",
	},
	Rulebook:   rulebook,
	Moves:      grid.Moves(),
	Searchable: true,
	Options:    []engine.OptionInfo{},
	Glyphs: []engine.GlyphInfo{
		{Glyph: string(frog), Name: "frog"},
		{Glyph: string(bug), Name: "bug"},
		{Glyph: string(superbug), Name: "superbug"},
		{Glyph: string(pad), Name: "lily pad"},
		{Glyph: string(water), Name: "water"},
		{Glyph: string(log), Name: "log"},
		{Glyph: string(turtle), Name: "turtle"},
		{Glyph: string(bank), Name: "bank"},
	},
	Commands: []engine.CommandInfo{
		{Usage: "l row start end", Summary: "Lay a log from one column to another", Example: "l 3 2 6"},
		{Usage: "t row col", Summary: "Put a turtle in the water", Example: "t 7 4"},
		{Usage: "b row col", Summary: "Put a bug on a log or a turtle", Example: "b 3 2"},
		{Usage: "c row", Summary: "Clear a row to water", Example: "c 3"},
		{Usage: "r row col", Summary: "Remove the whole log through a cell", Example: "r 5 3"},
		{Usage: "z row col", Summary: "Put a superbug, which chases the frog", Example: "z 3 4"},
		{Usage: "g mode", Summary: "Set the river moving with 1, or stop it with 0", Example: "g 1"},
	},
	Levels: []engine.LevelInfo{
		{
			ID: "downstream", Title: "Downstream", Summary: "The river moves when you do. Hop on, and ride.",
			Difficulty: "easy", Level: downstream,
		},
		{
			ID: "first-hops", Title: "First hops", Summary: "Wide logs, friendly turtles and two slow bugs.",
			Difficulty: "easy", Level: firstHops,
		},
		{
			ID: "boardwalk", Title: "Boardwalk", Summary: "Long logs, and more than one turtle to cross by.",
			Difficulty: "easy", Level: boardwalk, Match: true,
		},
		{
			ID: "turtle-steps", Title: "Turtle steps", Summary: "Two trails of turtles, and only one gets there.",
			Difficulty: "easy", Level: turtleSteps,
		},
		{
			ID: "log-jam", Title: "Log jam", Summary: "A bug on every long log. Count before you hop.", Difficulty: "medium",
			Level: logJam, Match: true,
		},
		{
			ID: "switchback", Title: "Switchback", Summary: "Walk the length of each log, and slip past its bug.",
			Difficulty: "medium", Level: switchback,
		},
		{
			ID: "rapids", Title: "Rapids", Summary: "Short logs on the move. Hop against the current to hold your place.",
			Difficulty: "medium", Level: rapids, Match: true,
		},
		{
			ID: "swarm", Title: "Swarm", Summary: "Bugs turn each other round, and nowhere is safe for long.",
			Difficulty: "hard", Level: swarm,
		},
		{
			ID: "hunted", Title: "Hunted", Summary: "Two superbugs follow you over a moving river. Lead them astray.",
			Difficulty: "hard", Level: hunted,
		},
		{ID: "empty", Title: "Empty river", Summary: "The assignment's start: build your own way across.", Difficulty: "sandbox"},
	},
}
