package main

import (
	"fmt"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	froggercheck "gridroom/cmd/gridroom/internal/check/frogger"
	mazecheck "gridroom/cmd/gridroom/internal/check/maze"
	"gridroom/cmd/gridroom/internal/check/own/remote"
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
	// A lecturer's own game needs none, since its program is its judge.
	checker check.Suite
}

// gameList is some games, in the home page's order.
type gameList []registered

// registry is the one list of the games that are built in. --games-dir adds to a copy of it.
var registry = gameList{
	{game: frogger.Game(), checker: froggercheck.Suite},
	{game: maze.Game(), checker: mazecheck.Suite},
	{game: survival.Game(), checker: survivalcheck.Suite},
}

// games is for those who need only the rules.
func (l gameList) games() []engine.Game {
	list := make([]engine.Game, len(l))
	for i, line := range l {
		list[i] = line.game
	}
	return list
}

func (l gameList) names() (names []string) {
	for _, line := range l {
		names = append(names, line.game.Info().Name)
	}
	return names
}

// find takes a name in any letter case.
func (l gameList) find(name string) (engine.Game, error) {
	for _, line := range l {
		if strings.EqualFold(line.game.Info().Name, name) {
			return line.game, nil
		}
	}
	return nil, noSuchGame(name, l.names())
}

func noSuchGame(name string, names []string) error {
	return fmt.Errorf("there is no game %q; choose one of %s", name, strings.Join(names, ", "))
}

// checked names the games whose programs can be checked.
func (l gameList) checked() (names []string) {
	for _, line := range l {
		if _, isOwn := line.game.(remote.Game); isOwn || line.checker != nil {
			names = append(names, line.game.Info().Name)
		}
	}
	return names
}

// withCheckers is every game, each with its checker if it has one.
func (l gameList) withCheckers() []check.Game {
	list := make([]check.Game, len(l))
	for i, line := range l {
		list[i] = check.Game{Game: line.game, Suite: line.checker}
	}
	return list
}
