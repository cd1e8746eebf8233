// Package own makes a game of a lecturer's own console program.
//
// The program is the rules, and a position is the input so far. To play a command is to give the
// program one more line and to read the board that it prints. Package spec knows how to read it,
// and package sandbox runs the program.
package own

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// Game is an engine.Program, and has every capability but those that need a solver.
type Game struct {
	spec   *spec.Game
	module *sandbox.Module
	pool   *sandbox.Pool
	info   *engine.Info
	// random is set if the program's seed matters, so that each position needs one.
	random bool
	// build changes with anything that could make the same input give another position.
	build string
	// await is nil unless Via has made this copy of the game.
	await engine.Await
}

// Open reads a game's folder, and compiles its program in the pool.
func Open(dir string, pool *sandbox.Pool) (*Game, error) {
	described, err := spec.Load(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, spec.ProgramFile)
	wasm, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s: make it with gridroom game build %[1]s", dir, spec.ProgramFile)
	} else if err != nil {
		return nil, err
	}
	module, err := sandbox.NewModule(wasm)
	random := false
	if err == nil {
		random, err = IsRandom(context.Background(), pool, module, described)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	g := &Game{spec: described, module: module, pool: pool, random: random, info: describe(described, random)}
	build := sha256.Sum256(fmt.Append(nil, module.Hash(), random, described.Board, described.Counts, described.SecretSetup))
	g.build = hex.EncodeToString(build[:6])
	return g, nil
}

// Spec is the game's description.
func (g *Game) Spec() *spec.Game { return g.spec }

// Module is the game's program.
func (g *Game) Module() *sandbox.Module { return g.module }

// Info describes the game.
func (g *Game) Info() engine.Info { return *g.info }

// Via is the same game, with each call that runs the program done through await.
func (g *Game) Via(await engine.Await) engine.Game {
	awaiting := *g
	awaiting.await = await
	return &awaiting
}

// errNotReady is shown only by a caller who has given up waiting.
var errNotReady = errors.New("there was no time left to run the game's program")

// outcome is what a call that runs the program comes to.
type outcome struct {
	position engine.State
	err      error
}

// slowly does some work at once, or through the game's Await if it has one.
func (g *Game) slowly(key string, work func() (engine.State, error)) (engine.State, error) {
	if g.await == nil {
		return work()
	}
	result, ready := g.await(g.spec.Name+" "+key, func() any {
		position, err := work()
		return outcome{position, err}
	})
	if !ready {
		return engine.State{}, errNotReady
	}
	done := result.(outcome)
	return done.position, done.err
}

// run gives the program a game's input, and returns its output from one step on.
func (g *Game) run(played history, from int) (sandbox.Result, error) {
	return g.pool.Play(context.Background(), sandbox.Run{Module: g.module, Seed: played.seed, Input: played.input, From: from})
}
