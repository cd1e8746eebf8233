package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/report"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
)

const maxGames = 10000

type checkCommand struct {
	Game      string        `arg:"" help:"The game: frogger, maze or survival."`
	Program   []string      `arg:"" optional:"" help:"After --, your program and its arguments: -- ./frogger, or -- python3 maze.py."`
	Format    string        `enum:"text,json,gradescope" default:"text" help:"What to print: text, json or gradescope."`
	HTML      string        `name:"html" placeholder:"FILE" help:"Also write the report, with pictures, as one web page."`
	Stage     int           `placeholder:"N" help:"Check only stages 1 to N."`
	Skip      []string      `placeholder:"RULE" help:"Leave a rule out, by its id. May be repeated."`
	Exact     bool          `help:"Count differences of wording and spacing too."`
	Seed      int64         `placeholder:"N" help:"Play other random games."`
	Games     int           `placeholder:"N" help:"Frogger and the maze: play N games after the written cases, in place of 300 or all."`
	TimeLimit time.Duration `default:"60s" help:"Stop searching a program after this long."`
	Each      bool          `help:"For a tutor: check each file after -- as a program of its own, and count the mistakes."`
	With      string        `placeholder:"COMMAND" help:"With --each, what runs each file, such as python3."`
}

func (checkCommand) Help() string {
	return "Plays hundreds of games on your program and explains each rule that it breaks. It exits with 0 if there is none, " +
		"1 if there is one, and 2 if the program could not be run.\n\n" +
		"This is no sandbox: the program runs as you, and can do whatever you can. Check other people's programs in a container."
}

func (c checkCommand) Run() error {
	status, err := c.run()
	if err != nil {
		return statusError{2, err}
	}
	return statusError{status: status}
}

// supervise is for a command that runs programs. They have their own process
// groups, which a Ctrl-C does not reach, so it must end the context instead.
func supervise() (context.Context, func()) {
	sweep := program.Supervise()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	return ctx, func() {
		sweep()
		stop()
	}
}

func (c checkCommand) run() (status int, err error) {
	game, err := boardFlags{Game: c.Game}.game()
	if err != nil {
		return 0, err
	}
	options := check.Options{Stage: c.Stage, Skip: c.Skip, Exact: c.Exact, Seed: uint64(c.Seed), Games: c.Games, TimeLimit: c.TimeLimit}
	commands, err := c.commands()
	if err = errors.Join(err, options.Validate(game.Info())); err != nil {
		return 0, err
	}
	ctx, finish := supervise()
	defer finish()
	r := report.Report{Game: game.Info(), Class: c.Each, Results: checkAll(ctx, game, commands, options)}
	if ctx.Err() != nil {
		return 0, errors.New("the check was interrupted")
	}
	if slices.ContainsFunc(r.Results, func(result check.Result) bool { return result.Error != "" || len(result.Findings) > 0 }) {
		status = 1
	}
	var failure error
	if !slices.ContainsFunc(r.Results, func(result check.Result) bool { return result.Error == "" }) {
		failure = errors.New(r.Results[0].Error)
	}
	switch {
	case c.Format == "json":
		err = r.JSON(os.Stdout)
	case c.Format == "gradescope":
		err = r.Gradescope(os.Stdout)
	case failure == nil || c.Each:
		err = r.Text(os.Stdout, isScreen(os.Stdout) && os.Getenv("NO_COLOR") == "")
	}
	if err == nil && c.HTML != "" {
		err = writePage(r, c.HTML)
	}
	return status, errors.Join(failure, err)
}

// commands has the command line of each program to check.
func (c checkCommand) commands() ([][]string, error) {
	switch {
	case len(c.Program) == 0:
		return nil, fmt.Errorf("name your program after --, as in: gridroom check %s -- ./%[1]s", c.Game)
	case c.TimeLimit <= 0 || c.Games < 0 || c.Games > maxGames:
		return nil, fmt.Errorf("--time-limit must be more than 0, and --games from 1 to %d", maxGames)
	case c.Each && c.Format == "gradescope":
		return nil, errors.New("a Gradescope result is for one program, so it cannot go with --each")
	case !c.Each && c.With != "":
		return nil, errors.New("--with goes with --each; for one program, put the whole command after --")
	case !c.Each:
		return [][]string{c.Program}, nil
	}
	var commands [][]string
	for _, pattern := range c.Program {
		// Windows's shells leave patterns to the program.
		files, _ := filepath.Glob(pattern)
		if _, err := os.Stat(pattern); err == nil || files == nil {
			files = []string{pattern}
		}
		for _, file := range files {
			if c.With == "" && filepath.Base(file) == file {
				file = "." + string(filepath.Separator) + file
			}
			commands = append(commands, append(strings.Fields(c.With), file))
		}
	}
	return commands, nil
}

// checkAll shares the cores among one program's games, or else among the programs.
func checkAll(ctx context.Context, game engine.Game, commands [][]string, options check.Options) []check.Result {
	cores := runtime.GOMAXPROCS(0)
	options.Workers = max(1, cores/len(commands))
	progress := check.NewProgress(os.Stderr, isScreen(os.Stderr), len(commands))
	defer progress.Clear()
	if len(commands) == 1 {
		options.Progress = progress.Game
	}
	results := make([]check.Result, len(commands))
	var group errgroup.Group
	group.SetLimit(cores)
	for i, command := range commands {
		group.Go(func() error {
			defer progress.ProgramDone()
			p, err := program.Find(command)
			if err == nil {
				results[i], err = check.Run(ctx, game, p, options)
			}
			if err != nil {
				results[i] = check.Result{Program: program.Program{Args: command}.String(), Error: err.Error()}
			}
			return nil
		})
	}
	_ = group.Wait() // Each result has its own error.
	return results
}

func writePage(r report.Report, path string) error {
	var page bytes.Buffer
	if err := r.HTML(&page); err != nil {
		return err
	}
	if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
		return fmt.Errorf("cannot write the page: %w", err)
	}
	return nil
}

// isScreen reports whether a file is a terminal that takes escape codes, which
// Windows's old console does not.
func isScreen(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") != "")
}
