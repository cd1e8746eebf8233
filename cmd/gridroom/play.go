package main

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"gridroom/engine"
)

type playCommand struct {
	Board boardFlags `embed:""`
}

func (c playCommand) Run() error {
	if c.Board.Level != nil && *c.Board.Level == "-" {
		return errors.New("play reads its moves from standard input, so --level needs a file")
	}
	game, setup, err := c.Board.setup()
	if err != nil {
		return err
	}
	if c.Board.Level != nil {
		// A fault in the level is reported with the file's name, and one in the input without.
		if _, err := game.New(setup); err != nil {
			return fmt.Errorf("%s: %w", *c.Board.Level, err)
		}
	}
	return game.Play(engine.Console{
		In: os.Stdin, Out: os.Stdout, Setup: setup,
		Terminal: term.IsTerminal(int(os.Stdout.Fd())),
	})
}
