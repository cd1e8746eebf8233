package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"text/tabwriter"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
)

// maxLevelBytes holds the largest board in quoted cells and UTF-16.
const maxLevelBytes = 16 << 20

// boardFlags choose a game and its start position.
type boardFlags struct {
	Game    string      `arg:"" help:"The game: ${games}."`
	Level   *string     `placeholder:"FILE" help:"Start from the level in this file." xor:"board"`
	Builtin *string     `placeholder:"ID" help:"Start from a built-in level; gridroom level GAME --list names them." xor:"board"`
	Options optionFlags `embed:""`
	gamesFlag
}

// board is the start position that the flags chose, and how it was asked for.
type board struct {
	game  engine.Game
	setup engine.Setup
	start engine.State
}

// open builds the start position, unless the game lacks something that the command needs.
// A lecturer's program runs in the pool.
func (f boardFlags) open(pool *sandbox.Pool, needs ...engine.Capability) (board, error) {
	list, err := f.gamesFlag.open(pool, f.Game)
	if err != nil {
		return board{}, err
	}
	game, err := list.find(f.Game)
	if err != nil {
		return board{}, err
	}
	for _, capability := range needs {
		if err := engine.Require(game, capability); err != nil {
			return board{}, err
		}
	}
	setup, err := f.setup(game.Info())
	if err != nil {
		return board{}, err
	}
	start, err := game.New(setup)
	if err != nil && f.Level != nil {
		err = fmt.Errorf("%s: %w", *f.Level, err)
	}
	return board{game, setup, start}, err
}

// setup leaves out an option that was not given, so that the level or the game decides.
func (f boardFlags) setup(game engine.Info) (engine.Setup, error) {
	given, err := f.Options.given(game)
	if err != nil {
		return engine.Setup{}, err
	}
	setup := engine.Setup{Options: engine.Options{}}
	switch {
	case f.Level != nil:
		setup.Level, err = readLevelFile(*f.Level)
	case f.Builtin != nil:
		err = useBuiltin(&setup, game, *f.Builtin)
	}
	maps.Copy(setup.Options, given)
	return setup, err
}

func useBuiltin(setup *engine.Setup, info engine.Info, id string) error {
	var ids []string
	for _, level := range info.Levels {
		if level.ID == id {
			setup.Level = level.Level
			maps.Copy(setup.Options, level.Options)
			return nil
		}
		ids = append(ids, level.ID)
	}
	return fmt.Errorf("%s has no built-in level %q; choose one of %s", info.Name, id, strings.Join(ids, ", "))
}

func readLevelFile(path string) (string, error) {
	raw, err := readSavedFile("level", path)
	if err == nil && raw == "" {
		err = fmt.Errorf("%s: line 1, column 1: expected the rows of a board, found an empty file", path)
	}
	return raw, err
}

// readSavedFile returns a level's or a lesson's bytes, whatever their encoding; "-" is standard input.
func readSavedFile(kind, path string) (string, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", fmt.Errorf("cannot read the %s: %w", kind, err)
		}
		defer file.Close()
	}
	raw, err := io.ReadAll(io.LimitReader(file, maxLevelBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read the %s: %w", kind, err)
	case len(raw) > maxLevelBytes:
		return "", fmt.Errorf("%s: this is far too large for a %s: it is over %d MiB", path, kind, maxLevelBytes>>20)
	}
	return string(raw), nil
}

type levelCommand struct {
	Board boardFlags `embed:""`
	List  bool       `help:"List the built-in levels instead."`
}

func (c levelCommand) Run(pool *sandbox.Pool) error {
	b, err := c.Board.open(pool)
	if err != nil {
		return err
	}
	if !c.List {
		_, err = fmt.Print(b.game.Level(b.start))
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, level := range b.game.Info().Levels {
		fmt.Fprintf(table, "%s\t%s\t%s\n", level.ID, level.Difficulty, cmp.Or(level.Summary, level.Title))
	}
	return table.Flush()
}
