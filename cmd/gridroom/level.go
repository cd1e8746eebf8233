package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"text/tabwriter"

	"gridroom/engine"
)

// maxLevelBytes holds the largest board in quoted cells and UTF-16.
const maxLevelBytes = 16 << 20

// boardFlags choose a game and its start position. An option that is not given
// stays nil, so that the level or the game decides.
type boardFlags struct {
	Game      string  `arg:"" help:"The game: frogger, maze or survival."`
	Level     *string `placeholder:"FILE" help:"Start from the level in this file." xor:"board"`
	Builtin   *string `placeholder:"ID" help:"Start from a built-in level; gridroom level GAME --list names them." xor:"board"`
	Seed      *int64  `placeholder:"N" help:"Survival: the same seed and size always give the same map."`
	Height    *int64  `placeholder:"N" help:"Survival: rows in the map, from 3 to 1000."`
	Width     *int64  `placeholder:"N" help:"Survival: columns in the map, from 3 to 1000."`
	Mines     *string `placeholder:"hidden|visible" help:"Survival: whether mines show during play."`
	Forgiving *bool   `help:"Maze: refuse a step into a wall instead of losing."`
}

func (f boardFlags) game() (engine.Game, error) {
	var names []string
	for _, game := range games {
		if strings.EqualFold(game.Info().Name, f.Game) {
			return game, nil
		}
		names = append(names, game.Info().Name)
	}
	return nil, fmt.Errorf("there is no game %q; choose one of %s", f.Game, strings.Join(names, ", "))
}

func (f boardFlags) setup() (engine.Game, engine.Setup, error) {
	setup := engine.Setup{Options: engine.Options{}}
	game, err := f.game()
	switch {
	case err != nil:
	case f.Level != nil:
		setup.Level, err = readLevelFile(*f.Level)
	case f.Builtin != nil:
		err = useBuiltin(&setup, game.Info(), *f.Builtin)
	}
	setOption(setup.Options, "seed", f.Seed)
	setOption(setup.Options, "height", f.Height)
	setOption(setup.Options, "width", f.Width)
	setOption(setup.Options, "mines", f.Mines)
	setOption(setup.Options, "forgiving", f.Forgiving)
	return game, setup, err
}

func (f boardFlags) start() (engine.Game, engine.State, error) {
	game, setup, err := f.setup()
	if err != nil {
		return nil, engine.State{}, err
	}
	start, err := game.New(setup)
	if err != nil && f.Level != nil {
		err = fmt.Errorf("%s: %w", *f.Level, err)
	}
	return game, start, err
}

func setOption[T any](options engine.Options, name string, flag *T) {
	if flag != nil {
		options[name] = *flag
	}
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

func (c levelCommand) Run() error {
	game, start, err := c.Board.start()
	if err != nil {
		return err
	}
	if !c.List {
		_, err = fmt.Print(game.Level(start))
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, level := range game.Info().Levels {
		fmt.Fprintf(table, "%s\t%s\t%s\n", level.ID, level.Difficulty, level.Summary)
	}
	return table.Flush()
}
