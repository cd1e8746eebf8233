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
	Rulebook []Rule       `json:"rulebook"`
	Options  []OptionInfo `json:"options"`
	Glyphs   []GlyphInfo  `json:"glyphs"`
	// Moves are what the player may do, and what a class that steers chooses among.
	Moves []MoveInfo `json:"moves"`
	// Commands are the edits.
	Commands []CommandInfo `json:"commands"`
	// Levels are the built-in levels. The first is the one to offer a newcomer.
	Levels []LevelInfo `json:"levels"`
	// Program is set if the game is one.
	Program *ProgramInfo `json:"program,omitempty"`
	// Searchable lets Search solve the game. It promises that Step is quick, that Moves
	// lists every move, and that Level holds all that bears on play, which the count of turns does not.
	Searchable bool `json:"-"`
}

// MoveInfo describes one of the player's moves.
type MoveInfo struct {
	// Text is the command in its canonical spelling, such as "w" or "m 3".
	Text string `json:"text"`
	// Name is what people call it. Pages give the moves named "up", "down", "left"
	// and "right" the pad, the arrow keys and swipes, and any other a button.
	Name string `json:"name"`
}

// MoveTexts lists the commands of the game's moves.
func (i Info) MoveTexts() []string {
	texts := make([]string, len(i.Moves))
	for n, move := range i.Moves {
		texts[n] = move.Text
	}
	return texts
}

// MoveName is the name of the move with a command, or empty if there is none.
func (i Info) MoveName(text string) string {
	for _, move := range i.Moves {
		if move.Text == text {
			return move.Name
		}
	}
	return ""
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
