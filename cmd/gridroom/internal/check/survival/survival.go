// Package survival is the survival game's part of the checker: the games that are played
// on a student's program, and the rule to blame when its frames are wrong.
//
// The program rolls its own maps, perhaps a new one on every run. So the keys are
// chosen blind, and the engine plays them on whatever map the first frame shows.
package survival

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

const (
	fullHP = 100
	glyphs = ".#X+PE"
	// maxPastedSide bounds the map that a pasted input may ask for.
	maxPastedSide = 60
)

var entrance = engine.Cell{Row: 0, Col: 1}

// assignment judges one program. A case's SetUp has the height and the width, or is
// empty if the program plays a level.
type assignment struct {
	game engine.Game
	// level is the position that the program starts from, or nil if it rolls its own.
	level *engine.State
	// showsMines is set once a first frame has had a mine in it. A program may hide its
	// mines, as ours does: then a mine is wherever new ground costs HP.
	showsMines bool
	// maps has the latest first frame of each size. It stands in when a crash takes the
	// output with it, and gives the shortest routes if the program rolls it again.
	maps map[size]transcript.Board
	// harm is the most HP that a mine has been seen to take.
	harm int
	// hp is that of each frame in the output that was last replayed.
	hp map[int]int
}

// Suite is a check.Suite.
func Suite(game engine.Game, level string) (check.Assignment, error) {
	a := &assignment{game: game, maps: map[size]transcript.Board{}}
	if level == "" {
		return a, nil
	}
	start, err := game.New(engine.Setup{Level: level, Options: engine.Options{"mines": "visible"}})
	if err == nil && start.Status != engine.Playing {
		err = errors.New("the level's game is already over")
	}
	a.level = &start
	return a, err
}

type size struct{ height, width int }

// sized is a case that answers the first questions, unless the program plays a level and asks none.
func (a *assignment) sized(height, width int, keys string) judge.Case {
	c := judge.Case{Commands: strings.Split(keys, "")}
	if a.level == nil {
		c.SetUp = []string{strconv.Itoa(height), strconv.Itoa(width)}
	}
	return c
}

// asked is the size that a case asks for.
func asked(c judge.Case) (z size) {
	if len(c.SetUp) == 2 {
		z.height, _ = strconv.Atoi(c.SetUp[0]) // Both were written as numbers.
		z.width, _ = strconv.Atoi(c.SetUp[1])
	}
	return z
}

// sizeOf is the size of the map that a case gets.
func (a *assignment) sizeOf(c judge.Case) size {
	if a.level != nil {
		return size{a.level.Height(), a.level.Width()}
	}
	z := asked(c)
	if z.height < 3 {
		z.height = 5
	}
	if z.width < 3 {
		z.width = 4
	}
	return z
}

func (z size) exit() engine.Cell { return engine.Cell{Row: z.height - 1, Col: z.width - 2} }

func (*assignment) Ending(status engine.Status) string {
	if status == engine.Won {
		return "You win!"
	}
	return "You are dead!"
}

func (*assignment) Opening(c judge.Case) []string { return c.SetUp }

func (*assignment) Closing() []string { return []string{"q"} }

func (a *assignment) Shape(c judge.Case) transcript.Shape {
	z := a.sizeOf(c)
	return transcript.Grid{Height: z.height, Width: z.width, Glyphs: glyphs, Likeness: func(b transcript.Board) int {
		hasExitLast := strings.Contains(b[z.height-1], "E")
		switch {
		case hasExitLast && strings.Contains(b[0], "P"):
			return 4
		case hasExitLast:
			return 3
		case b.At(z.exit()) == 'P':
			return 2
		case strings.ContainsAny(strings.Join(b, ""), "PE"):
			return 1
		}
		return -1
	}}
}

// Parse takes an input with no size, as a room gives to take home, to be for the first map in the output.
func (a *assignment) Parse(input *judge.Scanner, output string) (judge.Case, error) {
	z, err := a.parseSize(input, output)
	if err == nil && max(z.height, z.width) > maxPastedSide {
		err = fmt.Errorf("a map of up to %d by %[1]d can be compared", maxPastedSide)
	}
	c := a.sized(z.height, z.width, "")
	c.Commands = input.Keys()
	return c, err
}

func (a *assignment) parseSize(input *judge.Scanner, output string) (z size, err error) {
	switch {
	case input.AtNumber():
		z.height, err = input.Integer("the map's height")
		if err == nil {
			z.width, err = input.Integer("the map's width")
		}
		return z, err
	case a.level != nil:
		return a.sizeOf(judge.Case{}), nil
	}
	first := firstMap(output)
	if len(first) >= 3 && len(first[0]) >= 3 {
		z = size{len(first), len(first[0])}
		if first.At(entrance) == 'P' && first.At(z.exit()) == 'E' {
			return z, nil
		}
	}
	return z, errors.New("the input should start with the map's height and width; or, if the game was played on a level, give that too")
}

// firstMap is the first run of lines that hold nothing but the same number of glyphs.
func firstMap(output string) (rows transcript.Board) {
	for line := range strings.Lines(transcript.Clean(output)) {
		row := strings.Join(strings.Fields(line), "")
		switch {
		case row != "" && strings.Trim(row, glyphs) == "" && (rows == nil || len(row) == len(rows[0])):
			rows = append(rows, row)
		case len(rows.Find('P')) > 0:
			return rows
		default:
			rows = nil
		}
	}
	return rows
}

func (a *assignment) Reference(c judge.Case, steps []judge.Step) (string, error) {
	setup := engine.Setup{Level: a.game.Level(minefield(steps)), Options: engine.Options{"mines": "hidden"}}
	if a.showsMines {
		setup.Options["mines"] = "visible"
	}
	keys := c.Commands
	if !c.RunsOut {
		keys = slices.Concat(keys, a.Closing())
	}
	game, err := judge.Printed(a.game, setup, judge.Lines(keys))
	if a.level == nil {
		game = "Enter the map height: Enter the map width: " + game
	}
	return game, err
}
