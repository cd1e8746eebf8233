package main

import (
	"errors"
	"fmt"
	"os"

	"gridroom/engine"
	"gridroom/engine/plaintext"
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
	return engine.Play(game, engine.Console{
		In: plaintext.NewReader(os.Stdin), Out: os.Stdout, Setup: setup,
		Terminal: takesEscapes(os.Stdout),
	})
}
