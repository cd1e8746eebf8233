package frogger

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// riverGames is how many more random games the fourth stage brings.
const riverGames = 15

// climb takes the frog up turtles to row 3, so that a superbug can be below it.
const climb = "t 7 4, t 6 4, t 5 4, t 4 4, t 3 4"

// riverCases are writtenCases for the fourth stage. Only a case that is about an open rule
// depends on one. So in the others, a superbug's step is the same if distances are cut to whole numbers.
var riverCases = []writtenCase{
	{"a log on the move", "l 3 3 5, g 1, ad"},
	{"turtles on the move", "t 5 3, t 5 5, g 1, ad"},
	{"a row that goes right", "l 4 3 5, g 1, ad"},
	{"every row on the move", "l 1 3 5, l 2 3 5, l 3 3 5, l 4 3 5, l 5 3 5, l 6 3 5, l 7 3 5, g 1, a"},
	{"game mode on and off", "l 3 2 6, b 3 4, g 1, g 0"},
	{"a log off the left", "l 3 0 2, g 1, ad"},
	{"a log off the right", "l 4 6 8, g 1, ad"},
	{"turtles round each side", "t 1 0, t 2 8, g 1, ad"},
	{"a hop into the bottom edge", "l 3 3 5, g 1, s"},
	{"a hop after game mode", "l 3 3 5, g 1, a, g 0, d, g 1, a"},
	{"an edit after game mode", "g 1, g 0, l 3 3 5"},
	{"a log in game mode", "l 5 2 4, g 1, l 3 1 4"},
	{"clearing and removing in game mode", "l 5 2 4, g 1, c 5, r 5 3"},
	{"a bug and a superbug in game mode", "l 5 2 4, g 1, b 5 3, z 5 2"},
	{"game mode turned on twice", "l 3 3 5, g 1, g 1, a"},
	{"game mode turned off twice", "l 3 3 5, g 0, a"},
	{"another number for game mode", "l 3 3 5, g 2, a, g 1, g 2, d"},
	{"riding left", "l 7 2 6, w, g 1, da"},
	{"hopping off a moving log", "l 7 2 6, w, g 1, s"},
	{"hopping onto a moving log", "l 7 2 6, g 1, w"},
	{"riding right", "l 7 2 6, l 6 1 5, g 1, wwa"},
	{"riding a turtle", "t 7 4, g 1, ws"},
	{"hopping onto the last cell of a log", "l 7 2 4, g 1, w"},
	{"riding to the left edge", "l 7 0 7, aaa, g 1, wa"},
	{"riding to the right edge", "l 7 0 8, l 6 1 8, wddd, g 1, wd"},
	{"losing a log at the edge", "l 7 0 0, aaaa, g 1, w"},
	{"gaining a log at the edge", "l 7 1 3, aaaa, g 1, ws"},
	{"drowning in game mode", "l 3 3 5, g 1, wa"},
	{"hopping ahead of a log", "l 7 5 7, g 1, w"},
	{"a bug riding left", "l 3 1 7, b 3 3, g 1, ad"},
	{"a bug riding right", "l 4 1 5, b 4 2, g 1, ad"},
	{"a bug round the left", "t 3 0, b 3 0, g 1, ad"},
	{"a bug round the right", "l 4 0 8, b 4 7, g 1, ad"},
	{"a bug that rides heading left", "l 3 1 6, b 3 6, g 1, ad"},
	{"a bug round a side, heading left", "l 5 0 1, b 5 1, g 1, ad"},
	{"a bug that turns before its row shifts", "l 4 0 8, b 4 8, g 1, a"},
	{"a bug that slides under the frog", "l 7 0 8, aaaa, b 7 0, g 1, w"},

	{"a superbug on a log", "l 3 2 6, z 3 4"},
	{"a superbug on a turtle", "t 5 2, z 5 2"},
	{"a superbug on water, a lily pad or the bank", "z 3 4, z 0 2, z 8 2"},
	{"a superbug off the board", "l 2 0 8, l 3 0 8, l 4 0 8, z 3 9, z 3 -1, z 1000000 3, z -1000000 3"},
	{"a superbug on a bug", "l 3 2 6, b 3 4, z 3 4"},
	{"a superbug on the frog", "t 7 4, w, z 7 4, s"},
	{"a superbug coming down", "t 2 3, t 3 3, t 4 3, z 2 3, ad"},
	{"a superbug coming right", "l 7 0 8, z 7 0, da"},
	{"a superbug coming left", "l 7 0 8, z 7 8, ad"},
	{"a superbug coming up", climb + ", wwwww, l 2 3 5, z 6 4, w"},
	{"a superbug after the frog's new cell", "l 5 0 8, l 6 0 8, z 5 1, a"},
	{"a superbug during edits", "l 7 0 8, z 7 0, l 5 2 4, r 5 3, c 6"},
	{"a superbug that takes the straighter way", "l 3 0 8, l 4 0 8, z 3 2, a"},
	{"a superbug that is nearest already", "l 3 2 6, z 3 3, a"},
	{"a superbug between right and down", "l 5 0 8, l 6 0 8, z 5 2, d"},
	{"a superbug between left and down", "l 5 0 8, l 6 0 8, z 5 6, a"},
	{"a superbug between up and left", "l 7 0 8, l 6 0 8, l 5 0 8, l 4 0 8, www, z 7 7, w"},
	{"a superbug between up and right", "l 7 0 8, l 6 0 8, l 5 0 8, l 4 0 8, www, z 7 1, w"},
	{"a superbug before water", "l 3 3 3, z 3 3, a"},
	{"a superbug before the bank", "l 7 3 3, z 7 3, a"},
	{"a superbug behind a bug", "t 3 3, t 4 3, b 4 3, z 3 3, a"},
	{"a bug behind a superbug", "l 3 1 3, b 3 2, z 3 3, a"},
	{"a superbug ahead of a bug below", "l 3 3 3, l 4 3 5, z 3 3, b 4 3, a"},
	{"a bug and a superbug after one cell", "l 7 4 8, b 7 6, z 7 8, a"},
	{"two superbugs", "t 2 3, t 3 3, t 4 3, z 2 3, z 3 3, ad"},
	{"a superbug on a moving row", "t 3 4, z 3 4, g 1, ad"},
	{"a superbug round a side", "t 3 0, z 3 0, g 1, ad"},
	{"a superbug that steps before its row shifts", "l 2 3 3, l 3 3 3, z 2 3, g 1, a"},
	{"a superbug that gains a little", "l 3 2 6, z 3 4, a"},
	{"a superbug that reaches the frog", "l 7 4 5, z 7 5, wa"},
	{"clearing and removing under superbugs", "l 3 2 6, l 5 2 6, z 3 4, z 5 4, c 3, r 5 3, l 3 2 6"},
	{"a bug on a superbug", "l 3 2 6, z 3 3, b 3 3, a"},
}

// riverWins are the solver's ways over a moving river, which meet every row and end the game in game mode.
func (a assignment) riverWins() []judge.Case {
	starts := []judge.Case{a.scripted("l 7 0 5, l 6 3 7, l 5 1 4, l 4 4 8, l 3 0 3, l 2 2 6, l 1 3 8, b 4 5, g 1")}
	if inStageFour(a.start) {
		starts = append(starts, judge.Case{})
	}
	for i, c := range starts {
		starts[i] = a.won(c)
	}
	return starts
}

// randomRiverGame builds a river, and then mostly hops on it in game mode.
func (a assignment) randomRiverGame(dice *rand.Rand) judge.Case {
	c := a.opened(randomRiver(dice, pick(dice, 0, 2)))
	for _, verb := range strings.Repeat("b", pick(dice, 0, 2, 5)) + strings.Repeat("z", pick(dice, 0, 0, 1, 3)) {
		c = c.Then(fmt.Sprintf("%c %d %d", verb, 1+dice.IntN(riverSize-2), dice.IntN(riverSize)))
	}
	state := a.after(c)
	for range 30 + dice.IntN(30) {
		command := pick(dice, "w", "w", "w", "a", "a", "d", "d", "s")
		switch roll := dice.IntN(20); {
		case !isMoving(state) && roll < 12:
			command = "g 1"
		case isMoving(state) && roll == 0:
			command = "g 0"
		case isMoving(state) && roll == 1:
			c = c.Then(fmt.Sprint("c ", 1+dice.IntN(riverSize-2)))
		}
		next, _, _ := judge.Play(a.game, state, command)
		if endsALife(state, next) && dice.IntN(5) > 0 {
			continue
		}
		state, c = next, c.Then(command)
		if state.Status != engine.Playing {
			return c.Then(encoreKey)
		}
	}
	return c
}
