package reference

import (
	"context"
	"strings"
	"sync"

	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// Wasm is a game's game.wasm.
type Wasm struct {
	pool   *sandbox.Pool
	module *sandbox.Module
	// stops reports whether the program stops when its input ends. If so every
	// run is given that end, which also leaves the pool no paused program to keep.
	stops func() bool
}

// NewWasm runs nothing yet.
func NewWasm(game *spec.Game, pool *sandbox.Pool, module *sandbox.Module) *Wasm {
	return &Wasm{pool, module, sync.OnceValue(func() bool {
		run, _ := pool.Play(context.Background(), sandbox.Run{Module: module, Input: game.Levels[0].Text, EndInput: true})
		return !run.End.Failed() // The next run will meet any error again.
	})}
}

// Play runs the program on an input.
func (w *Wasm) Play(ctx context.Context, in Input) (Game, error) { return w.play(ctx, in, 0) }

// PlayAnew is Play with another seed.
func (w *Wasm) PlayAnew(ctx context.Context, in Input) (Game, error) { return w.play(ctx, in, 1234567) }

func (w *Wasm) play(ctx context.Context, in Input, seed int64) (Game, error) {
	run, err := w.pool.Play(ctx, sandbox.Run{Module: w.module, Seed: seed, Input: in.Text(), EndInput: w.stops()})
	if err != nil {
		return Game{}, err
	}
	game, steps := Game{Input: in}, run.Steps
	switch parted := len(steps) > in.Size()+1; {
	case run.End.Failed():
		return Game{Input: in, Fault: run.End.String(), Hung: run.End == sandbox.Hung}, nil
	case parted:
		steps, game.Parting = steps[:in.Size()+1], &steps[in.Size()+1]
	case run.End == sandbox.Exited:
		game.Exited, game.Parting = true, new("")
	}
	opening := min(len(in.Opening)+1, len(steps))
	game.Printed = append([]string{strings.Join(steps[:opening], "")}, steps[opening:]...)
	return game, nil
}
