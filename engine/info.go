package engine

// Info describes a game to people and to clients.
type Info struct {
	// Name is the game's name in commands and messages, such as "frogger".
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Rules are a few short sentences for someone about to play.
	Rules []string `json:"rules"`
	// Rulebook is every rule, each under its id.
	Rulebook []Rule        `json:"rulebook"`
	Options  []OptionInfo  `json:"options"`
	Glyphs   []GlyphInfo   `json:"glyphs"`
	Commands []CommandInfo `json:"commands"`
	// Levels are the built-in levels. The first is the one to offer a newcomer.
	Levels []LevelInfo `json:"levels"`
}

// GlyphInfo names one glyph of the board.
type GlyphInfo struct {
	Glyph string `json:"glyph"`
	Name  string `json:"name"`
}

// CommandInfo describes one editing command.
type CommandInfo struct {
	// Usage is its grammar, such as "r row col".
	Usage   string `json:"usage"`
	Summary string `json:"summary"`
	Example string `json:"example"`
}

// LevelInfo is a built-in level: level text, options, both or neither.
type LevelInfo struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Difficulty is "easy", "medium" or "hard", or "sandbox" for a board that
	// must be built before it can be won.
	Difficulty string  `json:"difficulty"`
	Level      string  `json:"level,omitempty"`
	Options    Options `json:"options,omitempty"`
	// Match marks a level that makes a good match: builders have ways to lengthen it.
	Match bool `json:"match,omitempty"`
}
