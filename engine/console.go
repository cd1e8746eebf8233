package engine

import (
	"cmp"
	"errors"
	"io"
)

// ConsoleGame is a Game that also runs in a terminal, as its assignment does.
type ConsoleGame interface {
	// Play runs the console game to its end.
	Play(Console) error
}

// Scripter is a Game that can write what happened in a room as input for a console.
type Scripter interface {
	// Script is the console input that plays accepted commands from start. An
	// error says what the console cannot express.
	Script(start State, commands []Command) (Script, error)
}

// Play runs a game on a console, or says that it has no console version.
func Play(game Game, console Console) error {
	playable, ok := game.(ConsoleGame)
	if !ok {
		return Require(game, ConsolePlay)
	}
	return playable.Play(console)
}

// ScriptOf asks a game's Scripter, or says that it has none. A Program needs none, since its positions hold their input.
func ScriptOf(game Game, start State, commands []Command) (Script, error) {
	scripter, ok := game.(Scripter)
	if !ok {
		return Script{}, cmp.Or(Require(game, Scripting), errors.ErrUnsupported)
	}
	return scripter.Script(start, commands)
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
