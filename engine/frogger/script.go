package frogger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

// Script opens with the set-up that builds the board, so that a student's own
// program can read it; it never needs a level.
func (game) Script(start engine.State, commands []engine.Command) (engine.Script, error) {
	// The console takes turtles only at set-up, so a river that was given some
	// before the first move is built as it stood after the last of them.
	for {
		i := slices.IndexFunc(commands, func(c engine.Command) bool { return c.Move || c.Verb == "t" })
		if i < 0 || commands[i].Move {
			break
		}
		for _, c := range commands[:i+1] {
			start = ignoringRefusal(start, c)
		}
		commands = commands[i+1:]
	}
	turtles, building, err := build(start)
	if err != nil {
		return engine.Script{}, err
	}
	var input strings.Builder
	fmt.Fprintln(&input, len(turtles))
	for _, cell := range turtles {
		fmt.Fprintln(&input, cell.Row, cell.Col)
	}
	for _, c := range building {
		fmt.Fprintln(&input, c.Text)
	}
	played, err := typed(commands, isMoving(start))
	if err != nil {
		return engine.Script{}, err
	}
	return engine.Script{Input: input.String() + played}, nil
}

// typed is the input for commands, on a console that is not yet in game mode. The console takes
// no edit in that mode, so the input leaves it for them, which takes no turn.
func typed(commands []engine.Command, roomMoves bool) (string, error) {
	var input strings.Builder
	consoleMoves := false
	setMode := func(on bool) {
		if on != consoleMoves {
			input.WriteString(map[bool]string{true: "g 1\n", false: "g 0\n"}[on])
		}
		consoleMoves = on
	}
	for _, c := range commands {
		if c.Verb == "t" {
			return "", fmt.Errorf("the turtle at %s was added during play, and the console places turtles only at set-up",
				grid.Name(command.Cell(c)))
		}
		setMode(roomMoves && (c.Move || c.Verb == "g"))
		input.WriteString(c.Text + "\n")
		if c.Text == "g 0" || c.Text == "g 1" {
			roomMoves = c.Numbers[0] == 1
			consoleMoves = roomMoves
		}
	}
	setMode(roomMoves)
	return input.String(), nil
}

// build finds the turtles and the edits that make a position from the empty river.
func build(s engine.State) (turtles []engine.Cell, edits []engine.Command, err error) {
	if grid.Player(s) != home || s.Counts["lives"] != startLives {
		return nil, nil, errors.New("this game began part-way through, and the console always starts the frog on the bank with three lives")
	}
	for row, glyphs := range s.Rows {
		if strings.ContainsRune(glyphs, turtle) && strings.ContainsRune(glyphs, log) {
			return nil, nil, fmt.Errorf("row %d has both turtles and logs, and the console lays no log in a turtle's row", row)
		}
		for col := 0; col < size; col++ {
			switch glyphs[col] {
			case turtle:
				turtles = append(turtles, engine.Cell{Row: row, Col: col})
			case log:
				start, end := logThrough(glyphs, col)
				edits, col = append(edits, command.Edit("l", row, start, end)), end
			}
		}
	}
	for _, id := range patrol.InOrder(s.Pieces) {
		piece := s.Pieces[id]
		if piece.Facing == patrol.Left {
			return nil, nil, fmt.Errorf("the bug at %s starts out heading left, and the console's bugs start heading right",
				grid.Name(piece.Cell))
		}
		verb := "b"
		if piece.Glyph[0] == superbug {
			verb = "z"
		}
		edits = append(edits, command.Edit(verb, piece.Row, piece.Col))
	}
	return turtles, edits, nil
}
