package main

import (
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

// registered is one line of the registry.
type registered struct {
	game engine.Game
}

// registry is the one list of the games that this program plays, in the home page's order.
var registry = []registered{
	{game: frogger.Game()},
	{game: maze.Game()},
	{game: survival.Game()},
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
		if _, err := judge.New(line.game); err == nil {
			names = append(names, line.game.Info().Name)
		}
	}
	return names
}
