package judge

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Case is one game to play.
type Case struct {
	// Name says what the case is about, if it was written for something.
	Name string
	// SetUp has the answers that come before the first board, such as Frogger's
	// turtles or the size of survival's map. The game's Console gives them their meaning.
	SetUp    []string
	Commands []string
	// RunsOut lets the input end, with no key to quit and nothing to pad it.
	RunsOut bool
}

// Through is the case with only its first n commands.
func (c Case) Through(n int) Case {
	c.Commands = slices.Clip(c.Commands[:min(n, len(c.Commands))])
	return c
}

// Then is the case with more commands at its end.
func (c Case) Then(commands ...string) Case {
	c.Commands = slices.Concat(c.Commands, commands)
	return c
}

// Size counts the case's lines.
func (c Case) Size() int { return len(c.SetUp) + len(c.Commands) }

// Step is the start of a game, or one command, as the engine plays it.
type Step struct {
	Command       string
	Before, After engine.State
	// Boards are what the console prints: two when a life is lost, and none when a maze ends.
	Boards []transcript.Board
	// Rules are those that the step puts to the test, the most particular first.
	Rules []string
	// Needs is the rule without which the command itself is unknown to a program.
	Needs string
	// Cause and Culprit are a Difference's, for a crash or a hang at this step.
	Cause, Culprit string
	// BoardRule is the rule that asks for the step's board. If it is empty, that is BoardShown.
	BoardRule string
	// Unprinted is set if the program printed no board for the step, but a later
	// board shows that it played it.
	Unprinted bool
}

// Printed are the boards that the program's output should have for the step.
func (s Step) Printed() []transcript.Board {
	if s.Unprinted {
		return nil
	}
	return s.Boards
}

// Last is the last of some steps.
func Last(steps []Step) Step { return steps[len(steps)-1] }

// CountBoards counts the boards that are printed for some steps.
func CountBoards(steps []Step) (n int) {
	for _, step := range steps {
		n += len(step.Printed())
	}
	return n
}

// Moves are the keys that step.
var Moves = []string{"w", "a", "s", "d"}

var directions = map[string]engine.Cell{"w": {Row: -1}, "a": {Col: -1}, "s": {Row: 1}, "d": {Col: 1}}

// Toward is the cell that a move heads for, which may be off the board.
func Toward(from engine.Cell, key string) engine.Cell {
	by := directions[key]
	return engine.Cell{Row: from.Row + by.Row, Col: from.Col + by.Col}
}

// Player is the cell of the piece that moves steer.
func Player(s engine.State) engine.Cell { return s.Pieces[engine.Player].Cell }

// Heading is the step along its row that a piece faces.
func Heading(piece engine.Piece) int {
	if piece.Facing == "left" {
		return -1
	}
	return 1
}

// Play runs a command, and names the rule that decides it. A refused command leaves
// the position as it is.
func Play(game engine.Game, s engine.State, text string) (next engine.State, rule string, refused bool) {
	command, err := game.Parse(text)
	if err != nil {
		return s, "", true
	}
	prediction, _ := engine.Predict(game, s, command) // It fails only once the game is over.
	next, _, err = game.Step(s, command)
	if err != nil {
		return s, prediction.Rule, true
	}
	return next, prediction.Rule, false
}
