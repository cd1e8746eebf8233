package frogger

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// maxTurtles is as many as any program can be expected to have room for.
const maxTurtles = 30

func pick[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

// randomGame builds a river, since on open water little can happen, and then plays
// and edits where the frog and the bugs are.
func (a assignment) randomGame(dice *rand.Rand) judge.Case {
	// Many games have no logs or no bugs, so that a fault in those spoils only some.
	c := a.opened(randomRiver(dice, pick(dice, 0, 2, 2, 8)))
	bugs := pick(dice, 0, 2, 5, 9)
	state := a.after(c)
	for n := range bugs + 80 + dice.IntN(80) {
		command := randomCommand(dice, state, n < bugs, bugs > 0)
		next, _, _ := judge.Play(a.game, state, command)
		if endsALife(state, next) && dice.IntN(5) > 0 {
			continue
		}
		state = next
		c.Commands = append(c.Commands, command)
		if state.Status != engine.Playing {
			return c.Then(encoreKey)
		}
	}
	return c
}

// endsALife is true of a death or a win. A game that ends early tests little, so most such moves are not taken.
func endsALife(before, after engine.State) bool {
	return after.Status != engine.Playing || after.Counts["lives"] < before.Counts["lives"]
}

// randomRiver has turtles in about so many rows out of eight, and a log in most others.
func randomRiver(dice *rand.Rand, turtleRows int) (c judge.Case) {
	for row := riverSize - 2; row > 0; row-- {
		start, end := dice.IntN(5)*dice.IntN(2), 8-dice.IntN(5)*dice.IntN(2)
		switch {
		case dice.IntN(8) < turtleRows:
			for col := start; col <= end && len(c.SetUp) < maxTurtles; col++ {
				if dice.IntN(5) > 0 {
					c.SetUp = append(c.SetUp, turtleLine(engine.Cell{Row: row, Col: col}))
				}
			}
		case dice.IntN(8) > 0:
			c.Commands = append(c.Commands, fmt.Sprint("l ", row, start, end))
		}
	}
	if dice.IntN(8) == 0 {
		c.SetUp = slices.Insert(c.SetUp, dice.IntN(len(c.SetUp)+1), turtleLine(randomCell(dice)))
	}
	return c
}

// coordinate is a row or a column: often at an edge, and sometimes past it.
func coordinate(dice *rand.Rand) int {
	if dice.IntN(3) == 0 {
		return pick(dice, -4, -1, 0, 0, 1, 7, 8, 8, 9, 12)
	}
	return dice.IntN(riverSize)
}

func randomCell(dice *rand.Rand) engine.Cell {
	return engine.Cell{Row: coordinate(dice), Col: coordinate(dice)}
}

func randomCommand(dice *rand.Rand, state engine.State, mustBeBug, mayBeBug bool) string {
	frog, cell := judge.Player(state), randomCell(dice)
	if bugs := transcript.Picture(state).Find('B'); len(bugs) > 0 && dice.IntN(2) == 0 {
		cell = pick(dice, bugs...)
		cell.Col += dice.IntN(5) - 2
	} else if dice.IntN(2) == 0 {
		cell.Row = min(frog.Row-dice.IntN(2), 7)
	}
	switch roll := dice.IntN(20); {
	case mustBeBug || mayBeBug && roll < 2:
		return fmt.Sprint("b ", cell.Row, cell.Col)
	case roll < 5:
		return fmt.Sprint("l ", cell.Row, cell.Col, max(coordinate(dice), cell.Col-1))
	case roll < 7:
		return fmt.Sprint("r ", cell.Row, cell.Col)
	case roll < 8:
		return fmt.Sprint("c ", cell.Row)
	}
	// Most hops keep out of the water, so that games last and get somewhere.
	for {
		key := pick(dice, "w", "w", "w", "a", "a", "d", "d", "s")
		if transcript.Board(state.Rows).At(judge.Toward(frog, key)) != '~' || dice.IntN(4) == 0 {
			return key
		}
	}
}
