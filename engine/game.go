package engine

import (
	"context"
	"io"
)

// Game is one game's rules and text. Its methods are safe for concurrent use.
// The text of every error they return is for a person, and gives no secret away.
type Game interface {
	// Info describes the game. Callers must not change the result.
	Info() Info
	// New builds a start position.
	New(Setup) (State, error)
	// Parse reads one command as typed in a room.
	Parse(text string) (Command, error)
	// Step plays a parsed command. An error is a refusal and says why; RuleOf
	// gives its rule.
	Step(State, Command) (State, []Event, error)
	// Level is the position's clean level text, secrets included.
	Level(State) string
	// Solve looks for a winning run in bounded memory, and gives up when ctx ends.
	Solve(context.Context, State) Solution
	// Predict offers the outcomes that a class can choose among for a command.
	Predict(State, Command) (Prediction, error)
	// Play runs the assignment's console game to its end.
	Play(Console) error
	// Script is the console input that plays accepted commands from start. An
	// error says what the console cannot express.
	Script(start State, commands []Command) (Script, error)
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
}

// Event is something that happened in a step. A move's first event is "up",
// "down", "left" or "right", with nothing else set; an edit's is "edit".
type Event struct {
	Type string
	// Cell is where it happened, if anywhere.
	Cell *Cell
	// Text says what an edit did, after its author's name: "cleared row 3".
	Text string
	// Secret keeps Cell and Text from those who may not see secrets. Whether it
	// is set never depends on what is hidden.
	Secret bool
}

// Verdict is what a search found out.
type Verdict string

// The verdicts of a search.
const (
	Winnable   Verdict = "yes"
	Unwinnable Verdict = "no"
	GaveUp     Verdict = "unknown"
)

// Solution is the result of a search.
type Solution struct {
	Verdict Verdict
	// Moves is a winning run of "wasd" when the verdict is Winnable.
	Moves string
	// Reason explains any other verdict.
	Reason string
}

// Prediction is a multiple-choice question about a command. Only Answer and
// Rule may depend on what is hidden.
type Prediction struct {
	Question string
	Choices  []Choice
	// Answer is the ID of the one right choice.
	Answer string
	// Rule is the id of the rule that decides the answer.
	Rule string
}

// Choice is one outcome on offer.
type Choice struct {
	ID    string
	Label string
}

// Console is the terminal that a console game runs on.
type Console struct {
	In  io.Reader
	Out io.Writer
	// Setup holds the level and options given as flags.
	Setup Setup
	// Terminal is set when Out is a screen that may be cleared.
	Terminal bool
}

// Script is a game as console input.
type Script struct {
	Input string
	// NeedsLevel is set when the console must be given the start position's
	// level text, because Input does not build it.
	NeedsLevel bool
}
