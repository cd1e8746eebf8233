package main

import (
	"context"
	"fmt"
	"time"

	"gridroom/engine"
)

type solveCommand struct {
	Board   boardFlags    `embed:""`
	Timeout time.Duration `default:"30s" help:"Give up after this long."`
}

func (c solveCommand) Run() error {
	game, start, err := c.Board.start()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.Timeout)
	defer cancel()
	switch solution := game.Solve(ctx, start); solution.Verdict {
	case engine.Winnable:
		_, err = fmt.Println(solution.Moves)
		return err
	case engine.Unwinnable:
		return fmt.Errorf("no winning run exists: %s", solution.Reason)
	default:
		return fmt.Errorf("gave up, so there may still be a winning run: %s", solution.Reason)
	}
}
