package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
)

type solveCommand struct {
	Board   boardFlags    `embed:""`
	Timeout time.Duration `default:"30s" help:"Give up after this long."`
}

func (c solveCommand) Run(pool *sandbox.Pool) error {
	b, err := c.Board.open(pool, engine.Solving)
	if err != nil {
		return err
	}
	// A run is no use without its map, and a random one cannot be had again otherwise.
	seed := cmp.Or(b.start.SecretOptions["seed"], b.start.Options["seed"])
	if seed != nil && b.setup.Options["seed"] == nil {
		fmt.Fprintf(os.Stderr, "gridroom: this map is random; --seed %d gives it again\n", seed)
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.Timeout)
	defer cancel()
	switch solution := engine.Solve(ctx, b.game, b.start); solution.Verdict {
	case engine.Winnable:
		_, err = fmt.Println(strings.TrimSuffix(solution.Moves.String(), "\n"))
		return err
	case engine.Unwinnable:
		return fmt.Errorf("no winning run exists: %s", solution.Reason)
	default:
		return fmt.Errorf("gave up, so there may still be a winning run: %s", solution.Reason)
	}
}
