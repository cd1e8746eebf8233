// Package engine defines what a grid game is: a position, the commands that
// change it and its level text, and the capabilities that it may have besides. It
// touches no file, socket or clock.
package engine

// Status says whether a game goes on.
type Status string

// The statuses of a game.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Lost    Status = "lost"
)

// Player is the id of the piece that moves steer. A game need not have one.
const Player = "player"

// Cell is a place on the board, counted from 0 at the top left.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// Piece is something that moves over the ground.
type Piece struct {
	Glyph string `json:"glyph"`
	Cell
	// Facing is "left" or "right", or empty for a piece with no heading.
	Facing string `json:"facing,omitempty"`
}

// State is one whole position of any game.
//
// A State is immutable: its slices and maps are shared between positions and
// goroutines. A step copies only what it changes, so a move that leaves the
// ground alone costs the same on a board of any size.
type State struct {
	Game   string
	Status Status
	// Rows is the ground and the items on it, secrets included, one ASCII
	// glyph a cell.
	Rows []string
	// PublicRows is Rows as seen by someone who may not see secrets. It is nil
	// when the game keeps none, and never depends on what is hidden.
	PublicRows []string
	// Pieces holds what moves, under ids that last as long as the piece.
	Pieces map[string]Piece
	// Counts and Flags are the game's stats. Counts always has "turns".
	Counts map[string]int
	Flags  map[string]bool
	// Options are the options in force that anyone may know.
	Options Options
	// SecretOptions are those that would give the secrets away.
	SecretOptions Options
	// Program is nil unless the game is one.
	Program *ProgramState
}

// Height is the number of rows.
func (s State) Height() int { return len(s.Rows) }

// Width is the number of columns.
func (s State) Width() int { return len(s.Rows[0]) }

// HasSecrets reports whether the game keeps part of this position hidden.
func (s State) HasSecrets() bool { return s.PublicRows != nil }

// Public is the position built from only what anyone may see. It shares its
// rows with s.
func (s State) Public() State {
	rows, program := s.Rows, s.Program
	if s.HasSecrets() {
		rows = s.PublicRows
	}
	if s.HasSecrets() && program != nil {
		program = program.public()
	}
	return State{
		Game: s.Game, Status: s.Status, Rows: rows, PublicRows: s.PublicRows,
		Pieces: s.Pieces, Counts: s.Counts, Flags: s.Flags, Options: s.Options, Program: program,
	}
}
