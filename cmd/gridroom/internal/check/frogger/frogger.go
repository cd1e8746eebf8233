// Package frogger is Frogger's part of the checker: the games that are played on a
// student's program, and the rule to blame when its boards are wrong.
package frogger

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

const riverSize = 9

var frogHome = engine.Cell{Row: riverSize - 1, Col: 4}

// assignment judges one program. A case's SetUp has a line for each turtle.
type assignment struct {
	game  engine.Game
	tutor engine.Tutor
	// withRiver is set if the plan includes the fourth stage. Any input is judged by all four.
	withRiver bool
	// level is empty unless the program starts from one, and so asks for no turtles.
	level string
	start engine.State
	// replayed has the steps of the short cases, each of which is replayed several times.
	replayed map[string][]judge.Step
}

// Suite is a check.Suite.
func Suite(game engine.Game, level string) (check.Assignment, error) {
	start, err := game.New(engine.Setup{Level: level})
	if err == nil && start.Status != engine.Playing {
		err = errors.New("the level's game is already over")
	}
	tutor, teaches := game.(engine.Tutor)
	if !teaches {
		return nil, engine.Require(game, engine.Tutoring)
	}
	return assignment{game: game, tutor: tutor, level: level, start: start, replayed: map[string][]judge.Step{}}, err
}

func (assignment) Ending(status engine.Status) string {
	if status == engine.Won {
		return "Wahoo!! You Won!"
	}
	return "!! GAME OVER !!"
}

func turtleLine(cell engine.Cell) string { return fmt.Sprint(cell.Row, cell.Col) }

func (a assignment) Opening(c judge.Case) []string {
	if a.level != "" {
		return nil
	}
	return append([]string{strconv.Itoa(len(c.SetUp))}, c.SetUp...)
}

func (assignment) Closing() []string { return nil }

func (a assignment) Reference(c judge.Case, _ []judge.Step) (string, error) {
	return judge.Printed(a.game, engine.Setup{Level: a.level}, judge.Lines(slices.Concat(a.Opening(c), c.Commands)))
}

func (assignment) Shape(judge.Case) transcript.Shape {
	return transcript.Grid{Height: riverSize, Width: riverSize, Glyphs: "o~xTLBSFOX", Likeness: func(b transcript.Board) int {
		// A block of one character is a banner.
		if strings.Trim(strings.Join(b, ""), b[0][:1]) == "" {
			return -1
		}
		return min(strings.Count(b[0], "o"), 1) + min(strings.Count(b[riverSize-1], "x"), 1)
	}}
}

// argumentCounts has how many numbers follow each edit's letter.
var argumentCounts = map[string]int{"l": 3, "c": 1, "r": 2, "b": 2, "z": 2, "g": 1}

func (a assignment) Parse(input *judge.Scanner, _ string) (c judge.Case, err error) {
	switch {
	case a.level == "":
		c.SetUp, err = parseTurtles(input)
	case input.AtNumber():
		err = errors.New("this input sets up its own river, so leave the level out")
	}
	for err == nil {
		key, ok := input.Key()
		if !ok {
			break
		}
		var numbers []string
		numbers, err = parseNumbers(input, argumentCounts[key], "a number for the command "+key)
		c.Commands = append(c.Commands, strings.Join(append([]string{key}, numbers...), " "))
	}
	return c, err
}

func parseTurtles(input *judge.Scanner) (lines []string, err error) {
	turtles, err := input.Integer("the number of turtles")
	if err != nil {
		return nil, err
	}
	for range min(turtles, judge.MaxCommands) {
		cell, err := parseNumbers(input, 2, "a turtle's row and column")
		if err != nil {
			return nil, err
		}
		lines = append(lines, strings.Join(cell, " "))
	}
	return lines, nil
}

func parseNumbers(input *judge.Scanner, count int, what string) (numbers []string, err error) {
	for range count {
		n, err := input.Integer(what)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers, nil
}

// numbersOf are the numbers in a line of a case.
func numbersOf(line string) (numbers []int) {
	for word := range strings.FieldsSeq(line) {
		if n, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
