package engine

import (
	"slices"
	"strings"
)

// Program is a Game whose rules are a lecturer's own console program, so that a position is
// the input so far. Any of its methods that runs the program may take a second or more.
type Program interface {
	Game
	// Via is the same game, with its slow work done through await.
	Via(await Await) Game
	// Verify refuses a position that the program no longer leads to, because it has been rebuilt.
	Verify(State) error
	// Renew is the position that the same input leads to now.
	Renew(State) (State, error)
}

// Await has work done elsewhere, and returns its result if that is ready. If it is not, the game gives an
// error, and whoever supplied the Await calls the game again later or gives up. Equal keys stand for the same work.
type Await func(key string, work func() any) (result any, ready bool)

// These are the rules of refusals that a page explains, and offers a way out of.
const (
	ProgramChanged = "program-changed"
	ProgramRemoved = "program-removed"
)

// ProgramState is what a position holds besides its board if its game is a Program. It is immutable.
type ProgramState struct {
	// Input is every line that the program has been given, and PlayLines how many of the last were
	// commands of play. In a game with secrets, Input is one of them.
	Input     string
	PlayLines int
	// Build tells which build of the program printed the screen.
	Build string
	// Ended is set if the program exited without saying that the game was won or lost.
	Ended  bool
	Screen Screen
	// PublicScreen takes Screen's place for those who may not see secrets. It is nil if there is no difference.
	PublicScreen *Screen
}

// Screen is what a program has shown.
type Screen struct {
	// Cells has a string for each row, in which tabs part the cells' own texts.
	Cells []string
	// Output is the lines that the latest command printed, and Messages are those that say something beyond the board.
	Output, Messages []string
}

// Row is the texts of one row's cells.
func (s Screen) Row(row int) []string { return strings.Split(s.Cells[row], "\t") }

// public is the part that anyone may see of a position with secrets.
func (p *ProgramState) public() *ProgramState {
	shown := &ProgramState{Ended: p.Ended, Screen: p.Screen}
	if p.PublicScreen != nil {
		shown.Screen = *p.PublicScreen
	}
	return shown
}

// ProgramInfo tells pages how to draw a Program's cells, and how to spell its commands.
type ProgramInfo struct {
	Commands    []ProgramCommand `json:"commands"`
	Cells       []ProgramCell    `json:"cells"`
	SecretSetup bool             `json:"secret_setup,omitempty"`
	// First is what its commands, and so all that people read, call the top row and the left column.
	First int `json:"first,omitempty"`
}

// hasPieces is false for a Program with no player, since that is the only piece that one can have.
func (i Info) hasPieces() bool {
	return i.Program == nil || slices.ContainsFunc(i.Program.Cells, func(cell ProgramCell) bool { return cell.Player })
}

// HasMoves reports whether the player can do anything. Moves lacks those of a Program that name a cell.
func (i Info) HasMoves() bool {
	isMove := func(command ProgramCommand) bool { return command.Kind == "move" }
	return len(i.Moves) > 0 || i.Program != nil && slices.ContainsFunc(i.Program.Commands, isMove)
}

// ProgramCommand is one of a Program's commands. Its Kind is "move", "edit" or "setup".
type ProgramCommand struct {
	Name  string        `json:"name"`
	Kind  string        `json:"kind"`
	Text  string        `json:"text"`
	Rule  string        `json:"rule,omitempty"`
	Parts []CommandPart `json:"parts"`
}

// CommandPart is a piece of a command's text. Its Kind is "literal", "row", "col", "range" or "choice".
type CommandPart struct {
	Kind    string   `json:"kind"`
	Text    string   `json:"text,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Min     *int     `json:"min,omitempty"`
	Max     *int     `json:"max,omitempty"`
}

// ProgramCell says what a line of a cell's text stands for.
type ProgramCell struct {
	Text   string `json:"text"`
	Name   string `json:"name"`
	Look   string `json:"look,omitempty"`
	Glyph  string `json:"glyph"`
	Player bool   `json:"player,omitempty"`
}
