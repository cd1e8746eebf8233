package engine

import (
	"context"
	"math/rand/v2"
)

// Matchable is a Game that can be played as a match, in which builders edit the
// board between a runner's moves and a search referees them. Its methods are safe
// for concurrent use. The runner is the Player piece, so the game must have one, and
// a match stores routes as words, so each of its moves must be one character.
type Matchable interface {
	// Reveal is the position with nothing hidden. The other methods take only such positions.
	Reveal(State) State
	// Shortest looks for a win in the fewest moves. It gives up after a fixed amount
	// of work, a few milliseconds' worth, so a position gets one verdict on any machine.
	Shortest(context.Context, State) Solution
	// CheckMatchEdit says why a match bars an edit, or returns nil. Step may still refuse it.
	CheckMatchEdit(State, Command) error
	// Obstacles are the edits on a cell that might hinder the player. Step may refuse any of them.
	Obstacles(State, Cell) []Command
	// Openings are the edits on a cell that might give the player another way. Their first two numbers are the cell.
	// Step may refuse these too.
	Openings(State, Cell) []Command
	// Carried is an edit as it must read after one more move, if the ground that it was aimed at moves too.
	Carried(State, Command) Command
	// Vary makes a small change at random, which keeps the board's size and style. The result need not be winnable.
	Vary(State, *rand.Rand) State
	// Lives is the number of mishaps that would lose the game.
	Lives(State) int
}
