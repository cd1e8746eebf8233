package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

const (
	randomFroggerGames = 300
	// encoreKey follows a game's end, and the program must not play it.
	encoreKey = "s"
)

var froggerPlan = plan{
	search: searchFrogger, last: judge.Case{Commands: []string{"l 3 2 5"}}, filler: "l 1 1 1", editable: true,
	steady: judge.Case{Commands: []string{"l 3 2 5", "l 5 1 3"}}, rhythm: "command-loop",
	features: []string{
		"turtle-place", "log-lay", "clear-row", "remove-log", "move-hop", "win-lily-pad",
		"water-costs-life", "last-life", "bug-place", "bug-step", "bug-bite",
	},
}

func searchFrogger(s *session) {
	var cases []judge.Case
	for _, named := range froggerCases {
		c := s.withEncore(parseFroggerCase(named.script))
		c.Name = named.name
		cases = append(cases, c)
	}
	if !s.examineAll("Each rule and edge", append(cases, s.crossings()...)) {
		return
	}
	s.random, cases = true, nil
	for range cmp.Or(s.Games, randomFroggerGames) {
		cases = append(cases, s.randomFroggerGame())
	}
	s.examineAll("Random games", cases)
}

// parseFroggerCase reads commands between commas, with "t row col" for a turtle and
// a word such as "wwd" for that many keys.
func parseFroggerCase(script string) (c judge.Case) {
	for command := range strings.SplitSeq(script, ", ") {
		var turtle engine.Cell
		if _, err := fmt.Sscanf(command, "t %d %d", &turtle.Row, &turtle.Col); err == nil {
			c.Turtles = append(c.Turtles, turtle)
		} else if strings.Contains(command, " ") {
			c.Commands = append(c.Commands, command)
		} else {
			c.Commands = append(c.Commands, strings.Split(command, "")...)
		}
	}
	return c
}

// caseName is that of the written case that found a mistake, unless what is left of
// the case is too little for the name to fit.
func caseName(c judge.Case) string {
	for _, named := range froggerCases {
		if named.name == c.Name && editsIn(parseFroggerCase(named.script)) == editsIn(c) {
			return c.Name
		}
	}
	return ""
}

// editsIn lists the kinds of edit that a case makes.
func editsIn(c judge.Case) (kinds string) {
	for _, kind := range "lcrb" {
		if slices.ContainsFunc(c.Commands, func(command string) bool { return rune(command[0]) == kind }) {
			kinds += string(kind)
		}
	}
	return kinds
}

// withEncore gives a game that ends one more key.
func (s *session) withEncore(c judge.Case) judge.Case {
	if steps := s.judge.Replay(c); steps[len(steps)-1].After.Status != engine.Playing {
		c = c.Through(len(steps) - 1)
		c.Commands = append(c.Commands, encoreKey)
	}
	return c
}

// crossings are the solver's wins, past bugs, on rivers that lead to one lily pad each.
func (s *session) crossings() []judge.Case {
	var cases []judge.Case
	for pad := 0; pad < 9; pad += 2 {
		c := parseFroggerCase(fmt.Sprintf("l 7 0 8, l 6 0 8, l 5 0 8, l 4 0 8, l 3 0 8, l 2 0 8, l 1 %d %d, b 6 %d, b 3 %d", pad, pad, pad, 8-pad))
		steps := s.judge.Replay(c)
		c.Commands = append(c.Commands, engine.Solve(s.runner.ctx, s.game, steps[len(steps)-1].After).Moves...)
		cases = append(cases, s.withEncore(c))
	}
	return cases
}

// randomFroggerGame builds a river, since on open water little can happen, and then
// plays and edits where the frog and the bugs are.
func (s *session) randomFroggerGame() (c judge.Case) {
	dice := s.dice
	// Many games have no logs or no bugs, so that a fault in those spoils only some.
	turtleRows, bugs := []int{0, 2, 2, 8}[dice.IntN(4)], []int{0, 2, 5, 9}[dice.IntN(4)]
	for row := 7; row > 0; row-- {
		start, end := dice.IntN(5)*dice.IntN(2), 8-dice.IntN(5)*dice.IntN(2)
		switch {
		case dice.IntN(8) < turtleRows:
			// A program may have room for only so many.
			for col := start; col <= end && len(c.Turtles) < 30; col++ {
				if dice.IntN(5) > 0 {
					c.Turtles = append(c.Turtles, engine.Cell{Row: row, Col: col})
				}
			}
		case dice.IntN(8) > 0:
			c.Commands = append(c.Commands, fmt.Sprint("l ", row, start, end))
		}
	}
	if dice.IntN(8) == 0 {
		c.Turtles = slices.Insert(c.Turtles, dice.IntN(len(c.Turtles)+1), engine.Cell{Row: s.coordinate(), Col: s.coordinate()})
	}
	steps := s.judge.Replay(c)
	state := steps[len(steps)-1].After
	for n, length := 0, bugs+10+dice.IntN(25); n < length && state.Status == engine.Playing; n++ {
		text := s.randomFroggerCommand(state, n < bugs, bugs > 0)
		command, _ := s.game.Parse(text) // It is well formed.
		if next, _, refusal := s.game.Step(state, command); refusal == nil {
			state = next
		}
		c.Commands = append(c.Commands, text)
	}
	if state.Status != engine.Playing {
		c.Commands = append(c.Commands, encoreKey)
	}
	return c
}

// coordinate is a row or a column: often at an edge, and sometimes past it.
func (s *session) coordinate() int {
	if s.dice.IntN(3) == 0 {
		return []int{-4, -1, 0, 0, 1, 7, 8, 8, 9, 12}[s.dice.IntN(10)]
	}
	return s.dice.IntN(9)
}

func (s *session) randomFroggerCommand(state engine.State, mustBeBug, mayBeBug bool) string {
	dice, frog := s.dice, state.Pieces[engine.Player].Cell
	cell := engine.Cell{Row: s.coordinate(), Col: s.coordinate()}
	if bugs := transcript.Picture(state).Find('B'); len(bugs) > 0 && dice.IntN(2) == 0 {
		cell = bugs[dice.IntN(len(bugs))]
		cell.Col += dice.IntN(5) - 2
	} else if dice.IntN(2) == 0 {
		cell.Row = min(frog.Row-dice.IntN(2), 7)
	}
	switch roll := dice.IntN(20); {
	case mustBeBug || mayBeBug && roll < 2:
		return fmt.Sprint("b ", cell.Row, cell.Col)
	case roll < 4:
		return fmt.Sprint("l ", cell.Row, cell.Col, max(s.coordinate(), cell.Col-1))
	case roll < 6:
		return fmt.Sprint("r ", cell.Row, cell.Col)
	case roll < 7:
		return fmt.Sprint("c ", cell.Row)
	}
	// Most hops keep out of the water, so that games last and get somewhere.
	for {
		key := string("wwwaadds"[dice.IntN(8)])
		if transcript.Board(state.Rows).At(judge.Toward(frog, key)) != '~' || dice.IntN(8) == 0 {
			return key
		}
	}
}
