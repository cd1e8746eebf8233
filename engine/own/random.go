package own

import (
	"context"
	"slices"
	"strings"

	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// triedInputs is how many of a game's levels, and how many of its examples, show whether it is random.
const triedInputs = 4

// otherSeeds are compared with seed 0. They are fixed, so that every node comes to the same answer.
var otherSeeds = []int64{86_399, 271_828_182}

// IsRandom reports whether a program's seed is seen to matter. That it can read the clock does not settle
// it, since some languages always do. A program that is taken not to be random always gets seed 0, so it still repeats itself.
func IsRandom(ctx context.Context, pool *sandbox.Pool, module *sandbox.Module, game *spec.Game) (bool, error) {
	traits, err := pool.Inspect(ctx, module)
	if err != nil || !traits.Random {
		return false, err
	}
	var inputs []string
	everyMove := strings.Join(describe(game, false).MoveTexts(), "\n") + "\n"
	for _, level := range game.Levels[:min(len(game.Levels), triedInputs)] {
		inputs = append(inputs, level.Text+everyMove)
	}
	for _, example := range game.Examples[:min(len(game.Examples), triedInputs)] {
		inputs = append(inputs, example.Text)
	}
	for _, input := range inputs {
		usual, err := pool.Play(ctx, sandbox.Run{Module: module, Input: input})
		if err != nil {
			return false, err
		}
		for _, seed := range otherSeeds {
			other, err := pool.Play(ctx, sandbox.Run{Module: module, Input: input, Seed: seed})
			if err != nil || !slices.Equal(usual.Steps, other.Steps) {
				return true, err
			}
		}
	}
	return false, nil
}
