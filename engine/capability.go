package engine

import "fmt"

// Capability is something that a game may do beyond its core. A game declares one
// by having the methods of its interface. The values are sent to pages.
type Capability string

const (
	// Solving gives hints, outlooks and `gridroom solve`. See Solver and Info.Searchable.
	Solving Capability = "solve"
	// Predicting gives questions about what a command will do. See Predictor.
	Predicting Capability = "predict"
	// Tutoring gives questions with pictures, and about where a piece ends up. See Tutor.
	Tutoring Capability = "tutor"
	// Matches lets builders play against a runner. See Matchable.
	Matches Capability = "match"
	// ConsolePlay gives `gridroom play`. See ConsoleGame.
	ConsolePlay Capability = "console"
	// Scripting lets a room's game be taken home as console input. See Scripter and ProgramState.Input.
	Scripting Capability = "script"
)

// capabilities says how to tell whether a game has each, and what to say if it does not.
var capabilities = []struct {
	name Capability
	has  func(Game) bool
	lack string
}{
	{Solving, func(game Game) bool { return is[Solver](game) || game.Info().Searchable }, "has no solver"},
	{Predicting, is[Predictor], "has no questions about what a command will do"},
	{Tutoring, func(game Game) bool { return is[Tutor](game) && game.Info().hasPieces() }, "has no questions about where a piece ends up"},
	{Matches, is[Matchable], "cannot be played as a match"},
	{ConsolePlay, is[ConsoleGame], "has no console version"},
	{Scripting, func(game Game) bool { return is[Scripter](game) || is[Program](game) }, "cannot be written as console input"},
}

func is[T any](game Game) bool {
	_, ok := game.(T)
	return ok
}

// Capabilities lists what a game can do. It is never nil.
func Capabilities(game Game) []Capability {
	list := []Capability{}
	for _, capability := range capabilities {
		if capability.has(game) {
			list = append(list, capability.name)
		}
	}
	return list
}

// Require returns nil if a game has a capability, and otherwise an error that tells a person what it lacks.
func Require(game Game, wanted Capability) error {
	for _, capability := range capabilities {
		if capability.name == wanted && !capability.has(game) {
			return fmt.Errorf("%s %s", game.Info().Title, capability.lack)
		}
	}
	return nil
}

// Has reports whether a game has a capability.
func Has(game Game, wanted Capability) bool { return Require(game, wanted) == nil }
