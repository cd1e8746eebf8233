package main

import (
	"gridroom/cmd/gridroom/internal/check"
	froggercheck "gridroom/cmd/gridroom/internal/check/frogger"
	mazecheck "gridroom/cmd/gridroom/internal/check/maze"
	survivalcheck "gridroom/cmd/gridroom/internal/check/survival"
	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

// registered is one line of the registry.
type registered struct {
	game engine.Game
	// checker has the game's cases and judge for `gridroom check` and /compare, or is nil.
	checker check.Suite
}

// registry is the one list of the games that this program plays, in the home page's order.
var registry = []registered{
	{game: frogger.Game(), checker: froggercheck.Suite},
	{game: maze.Game(), checker: mazecheck.Suite},
	{game: survival.Game(), checker: survivalcheck.Suite},
}

// games are the registry's games, for those who need only their rules.
var games = gamesOf(registry)

func gamesOf(lines []registered) []engine.Game {
	list := make([]engine.Game, len(lines))
	for i, line := range lines {
		list[i] = line.game
	}
	return list
}

// checkedGames names the games whose programs can be checked.
func checkedGames() []string {
	var names []string
	for _, line := range registry {
		if line.checker != nil {
			names = append(names, line.game.Info().Name)
		}
	}
	return names
}

// gamesWithCheckers are all the registry's games, each with its checker if it has one.
func gamesWithCheckers() []check.Game {
	list := make([]check.Game, len(registry))
	for i, line := range registry {
		list[i] = check.Game{Game: line.game, Suite: line.checker}
	}
	return list
}
