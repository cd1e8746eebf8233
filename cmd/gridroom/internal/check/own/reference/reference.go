// Package reference plays games on a lecturer's own program, and reads what it printed.
package reference

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
)

// ErrRandom begins the error for a reference that cannot be relied on to repeat itself.
var ErrRandom = errors.New("this game can be played but not checked, because its program is random")

// Input is a whole standard input, a line to each string.
type Input struct {
	// Opening comes before the first command of play.
	Opening  []string `json:"opening"`
	Commands []string `json:"commands"`
}

// Text is what is typed.
func (in Input) Text() string { return judge.Lines(in.Opening) + judge.Lines(in.Commands) }

// Size counts the lines.
func (in Input) Size() int { return len(in.Opening) + len(in.Commands) }

// Through is the input with only its first n commands.
func (in Input) Through(n int) Input {
	return Input{in.Opening, slices.Clip(in.Commands[:min(n, len(in.Commands))])}
}

// Then is the input with more commands at its end.
func (in Input) Then(commands ...string) Input {
	return Input{in.Opening, slices.Concat(in.Commands, commands)}
}

// Game is what the reference made of an input.
type Game struct {
	Input
	// Printed has the output of the whole opening, and then that of each command that was read.
	Printed []string `json:"printed"`
	// Exited is set if it ended without asking for another line.
	Exited bool `json:"exited,omitempty"`
	// Parting is what it printed once the input had ended. It is nil if it did not then stop by itself.
	Parting *string `json:"parting,omitempty"`
	// Fault, if set, says how it misbehaved, as in "crashed". Nothing is then known of the game.
	Fault string `json:"fault,omitempty"`
	// Hung is set if that fault took time to find out.
	Hung bool `json:"-"`
}

// Output is all that it printed.
func (g Game) Output() string {
	if g.Parting == nil {
		return strings.Join(g.Printed, "")
	}
	return strings.Join(g.Printed, "") + *g.Parting
}

// Through is the game as far as its nth command. What it would then print in parting is not known.
func (g Game) Through(n int) Game {
	if n >= len(g.Commands) {
		return g
	}
	g.Input = g.Input.Through(n)
	if n+1 < len(g.Printed) {
		g.Printed, g.Exited, g.Parting = g.Printed[:n+1], false, nil
	}
	return g
}

// Player plays games on the reference. Its error is never for the program's own misbehaviour.
type Player func(context.Context, Input) (Game, error)

// Program is a reference that is at hand. Both of its players are safe for concurrent use.
type Program interface {
	Play(context.Context, Input) (Game, error)
	// PlayAnew is Play at another time of day, and with other random bytes.
	PlayAnew(context.Context, Input) (Game, error)
}
