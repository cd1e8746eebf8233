package main

import (
	"errors"
	"os"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/plaintext"
)

type playCommand struct {
	Board boardFlags `embed:""`
}

func (c playCommand) Run(pool *sandbox.Pool) error {
	if c.Board.Level != nil && *c.Board.Level == "-" {
		return errors.New("play reads its moves from standard input, so --level needs a file")
	}
	b, err := c.Board.open(pool, engine.ConsolePlay)
	if err != nil {
		return err
	}
	return engine.Play(b.game, engine.Console{
		In: plaintext.NewReader(os.Stdin), Out: os.Stdout, Setup: b.setup,
		Terminal: takesEscapes(os.Stdout),
	})
}
