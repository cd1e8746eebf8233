package frogger

import (
	"fmt"
	"maps"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/console"
	"gridroom/engine/internal/grid"
)

// consoleEdits names the arguments of the edits that the console has.
var consoleEdits = map[byte]string{
	'l': "row start end", 'c': "row", 'r': "row column", 'b': "row column", 'z': "row column", 'g': "mode",
}

func (g game) Play(c engine.Console) error {
	s, err := g.New(c.Setup)
	if err != nil {
		return err
	}
	return console.Run(c, func(t *console.Terminal) error {
		t.Print("Welcome to CSE Frogger!\n")
		if c.Setup.Level == "" {
			if s, err = askForTurtles(t, s); err != nil {
				return err
			}
		}
		t.Print("Game Started\n", grid.Draw(s, " "))
		for s.Status == engine.Playing {
			t.Print("Enter command: ")
			key, ok := t.Key()
			if !ok {
				break
			}
			if s, err = obey(t, s, key); err != nil {
				return err
			}
		}
		switch s.Status {
		case engine.Won:
			t.Print("\nWahoo!! You Won!\n\n")
		case engine.Lost:
			t.Print("\n !! GAME OVER !! \n\n")
		}
		t.Print("Thank you for playing CSE Frogger!\n")
		return nil
	})
}

func askForTurtles(t *console.Terminal, s engine.State) (engine.State, error) {
	t.Print("How many turtles? ")
	if t.Ended() {
		return s, nil
	}
	count, err := t.Integer("the number of turtles")
	if err != nil {
		return s, err
	}
	if count > 0 {
		t.Print("Enter pairs:\n")
	}
	for n := range count {
		pair, err := readNumbers(t, "row column", fmt.Sprint("turtle ", n+1))
		if err != nil {
			return s, err
		}
		s = ignoringRefusal(s, command.Edit("t", pair...))
	}
	return s, nil
}

// obey plays the command that a key begins, and prints the board.
func obey(t *console.Terminal, s engine.State, key byte) (engine.State, error) {
	numbers, err := readNumbers(t, consoleEdits[key], "command "+string(key))
	if err != nil {
		return s, err
	}
	switch direction, isMove := grid.DirectionOf(key); {
	case isMove:
		s = hopAndTell(t, s, direction)
	case key == 'g':
		s = switchAndTell(t, s, numbers[0])
	case isMoving(s):
		t.Print("This command is not supported in game mode.\n")
	case numbers != nil:
		s = ignoringRefusal(s, command.Edit(string(key), numbers...))
	}
	t.Print(grid.Draw(s, " "))
	return s, nil
}

// hopAndTell plays a move. If that costs a life and the game goes on, it shows the frog where it died.
func hopAndTell(t *console.Terminal, s engine.State, direction grid.Direction) engine.State {
	next, events := hop(s, direction)
	if lives := next.Counts["lives"]; lives < s.Counts["lives"] && lives > 0 {
		dying := next
		dying.Pieces = maps.Clone(next.Pieces)
		grid.Place(dying.Pieces, *events[len(events)-1].Cell)
		t.Printf("%s\n# LIVES LEFT: %d #\n\n", grid.Draw(dying, " "), lives)
	}
	return next
}

func switchAndTell(t *console.Terminal, s engine.State, number int) engine.State {
	next, _, refusal := switchMode(s, number)
	switch {
	case refusal != nil:
	case isMoving(next):
		t.Print("\n### GAME MODE ACTIVATED ###\n\n")
	default:
		t.Print("\n### GAME MODE EXITED ###\n\n")
	}
	return next
}

func readNumbers(t *console.Terminal, names, owner string) ([]int, error) {
	var numbers []int
	for name := range strings.FieldsSeq(names) {
		number, err := t.Integer("the " + name + " of " + owner)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

// ignoringRefusal edits as the console does, where a refusal is silent.
func ignoringRefusal(s engine.State, c engine.Command) engine.State {
	if next, _, err := edit(s, c); err == nil {
		return next
	}
	return s
}
