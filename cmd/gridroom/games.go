package main

import (
	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

// games are all the games this program plays, in the home page's order.
var games = []engine.Game{
	frogger.Game(),
	maze.Game(),
	survival.Game(),
}
