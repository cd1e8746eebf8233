package engine

// Game is the core of a game, which is all that a room needs. Whatever else a
// game can do is a Capability.
//
// Its methods are safe for concurrent use. The text of every error that they
// return is for a person, and gives no secret away.
type Game interface {
	// Info describes the game. Callers must not change the result.
	Info() Info
	// New builds a start position.
	New(Setup) (State, error)
	// Parse reads one command as typed in a room.
	Parse(text string) (Command, error)
	// Step plays a parsed command, leaves the position that it was given as it is, and
	// returns at least one event. An error is a refusal and says why; RuleOf gives its rule.
	Step(State, Command) (State, []Event, error)
	// Level is the position's clean level text, secrets included.
	Level(State) string
}

// Setup chooses a start position. The zero Setup is the assignment's default.
type Setup struct {
	// Level is level text in any form that people save it, or empty.
	Level   string
	Options Options
	// MaxSide caps the height and width; 0 means the console's 1,000.
	MaxSide int
}

// Command is one move or edit in a game's grammar.
type Command struct {
	// Text is the command's canonical spelling, such as "w" or "r 5 3".
	Text string
	// Verb is its first word.
	Verb string
	// Numbers are its integer arguments, in order.
	Numbers []int
	// Glyph is its glyph argument, or 0.
	Glyph byte
	// Move tells the player's steps from edits.
	Move bool
	// Fleeting marks an edit that belongs to one game and not to its level, so that a restart drops it.
	Fleeting bool
}

// Event is something that happened in a step. An edit's first event is "edit". A
// move's is "up", "down", "left" or "right", with nothing else set, if the move has
// that name; for any other move it is "move". A game's last event is "won" or "lost".
type Event struct {
	Type string
	// Cell is where it happened, if anywhere.
	Cell *Cell
	// Text says what an "edit" or a "move" did, after its author's name: "cleared row 3".
	// On "lost" it is "ended" if a Program stopped without saying who had won.
	Text string
	// Secret keeps Cell and Text from those who may not see secrets. Whether it
	// is set never depends on what is hidden.
	Secret bool
}
