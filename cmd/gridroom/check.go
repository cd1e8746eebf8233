package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/report"
	"gridroom/cmd/gridroom/internal/check/submission"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine/own/sandbox"
)

const maxGames = 10000

type checkCommand struct {
	Game    string   `arg:"" help:"The game: ${games}."`
	Program []string `arg:"" optional:"" help:"After --, your program and its arguments: -- ./frogger, or -- python3 maze.py."`
	Format  string   `enum:"text,json,csv,gradescope" default:"text" help:"What to print: text, json, csv or gradescope."`
	HTML    string   `name:"html" placeholder:"FILE" help:"Also write the report, with pictures, as one web page."`
	Level   string   `placeholder:"FILE" help:"The program plays this level, and not the assignment's."`
	Stage   int      `placeholder:"N" help:"Check stages 1 to N. Frogger's stage 4 is checked only if you ask."`
	Skip    []string `placeholder:"RULE" help:"Leave a rule out, by its id. May be repeated."`
	Exact   bool     `help:"Count differences of wording and spacing too."`

	gamesFlag `group:"Your course's own game"`
	Server    string `group:"Your course's own game" placeholder:"URL" help:"The course's gridroom server, which plays the lecturer's program."`
	Reference string `group:"Your course's own game" placeholder:"COMMAND" help:"The lecturer's program, in any language, in place of game.wasm."`

	Weights   string        `group:"Marks" placeholder:"FILE" help:"What rules are worth: a rule's id and a number on each line."`
	Points    float64       `group:"Marks" placeholder:"N" help:"Scale the full mark to N."`
	Seed      int64         `group:"Marks" placeholder:"N" help:"Play other random games."`
	Games     int           `group:"Marks" placeholder:"N" help:"Play N games after the written cases, in place of the usual number."`
	HangAfter time.Duration `group:"Marks" default:"5s" help:"A program that computes this long with nothing to show is stuck."`
	TimeLimit time.Duration `group:"Marks" placeholder:"DURATION" help:"Cut a program's check short after this long. It then has no mark."`

	Each      bool   `group:"A class" help:"Check each file or folder after -- as a program of its own."`
	Build     string `group:"A class" placeholder:"COMMAND" help:"What builds each, such as 'gcc {source} -o {program}'."`
	With      string `group:"A class" placeholder:"COMMAND" help:"What runs each, such as python3."`
	Reports   string `group:"A class" placeholder:"DIR" help:"Write a web page for each into this folder."`
	NoIsolate bool   `group:"A class" help:"As root, run them as root, and not each as an unprivileged user of its own."`
}

func (checkCommand) Help() string {
	return "Plays a fixed set of games on your program, explains each rule that it breaks, and gives it a mark. It exits with 0 if " +
		"every rule was seen to hold, 1 if not, and 2 if the program could not be run or the time limit passed.\n\n" +
		"This is no sandbox: a program runs as you, and can do whatever you can. Mark other people's as root in a container, " +
		"where each gets a user of its own."
}

func (c checkCommand) Run(pool *sandbox.Pool) error {
	r, err := c.check(pool)
	if err == nil {
		err = c.write(r)
	}
	if err != nil {
		return statusError{2, err}
	}
	return exitStatus(r)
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

// check returns once nothing that it started is still running.
func (c checkCommand) check(pool *sandbox.Pool) (r report.Report, err error) {
	if err := c.validate(); err != nil {
		return r, err
	}
	options, err := c.options()
	if err != nil {
		return r, err
	}
	// A check makes much garbage and keeps little, so it need not be collected often.
	debug.SetGCPercent(300)
	ctx, finish := supervise()
	finish = sync.OnceFunc(finish)
	defer finish()
	game, own, err := c.subject(ctx, pool, options)
	if ctx.Err() != nil {
		return r, errInterrupted
	} else if err != nil {
		return r, err
	}
	checker, err := check.New(game, options)
	if err != nil {
		return r, err
	}
	if c.Reports != "" {
		if err := os.MkdirAll(c.Reports, 0o755); err != nil {
			return r, fmt.Errorf("cannot make the folder for the reports: %w", err)
		}
	}
	r = report.Report{Game: game.Info(), Own: own, Version: buildVersion(), Seed: c.Seed, Class: c.Each}
	r.Entries, err = c.checkAll(ctx, finish, checker)
	return r, err
}

// validate finds the flags that make no sense, alone or together.
func (c checkCommand) validate() error {
	switch {
	case len(c.Program) == 0:
		return fmt.Errorf("name your program after --, as in: gridroom check %s -- ./%[1]s", c.Game)
	case c.TimeLimit < 0 || c.HangAfter <= 0 || c.HangAfter > time.Hour:
		return errors.New("--time-limit must be more than 0, and --hang-after from more than 0 to an hour")
	case c.Games < 0 || c.Games > maxGames:
		return fmt.Errorf("--games must be from 1 to %d", maxGames)
	case c.Points < 0 || c.Points > 1e6 || math.IsNaN(c.Points):
		return errors.New("--points must be more than 0, and at most a million")
	case c.Server != "" && c.Reference != "":
		return errors.New("--server plays the server's own reference, so it cannot go with --reference")
	case c.Each && c.Format == "gradescope":
		return errors.New("a Gradescope result is for one program, so it cannot go with --each")
	case !c.Each && c.Build != "" && len(c.Program) > 1:
		return errors.New("--build takes one file or folder after --; for several students' work, add --each")
	case !c.Each && c.Build == "" && c.With != "":
		return errors.New("--with goes with --each or --build; for one program, put the whole command after --")
	case c.Build != "" && c.With == "" && !strings.Contains(c.Build, "{program}"):
		return errors.New("--build must make {program}, as in 'gcc {source} -o {program}', unless --with says what to run")
	}
	return nil
}

func (c checkCommand) options() (options check.Options, err error) {
	options = check.Options{
		Stage: c.Stage, Skip: c.Skip, Exact: c.Exact, Points: c.Points, Seed: c.Seed, Games: c.Games,
		HangAfter: c.HangAfter, TimeLimit: c.TimeLimit,
	}
	if c.Level != "" {
		if options.Level, err = readLevelFile(c.Level); err != nil {
			return options, err
		}
	}
	if c.Weights == "" {
		return options, nil
	}
	text, err := readSavedFile("file of weights", c.Weights)
	if err != nil {
		return options, err
	}
	if options.Weights, err = check.ParseWeights(text); err != nil {
		return options, fmt.Errorf("%s: %w", c.Weights, err)
	}
	return options, nil
}

// isolates reports whether programs must be kept from root's powers: they are other people's, and are being marked.
func (c checkCommand) isolates() bool {
	return os.Geteuid() == 0 && !c.NoIsolate && (c.Each || c.Format == "gradescope")
}

func (c checkCommand) submissions() []*submission.Submission {
	recipe := submission.Recipe{Build: c.Build, With: c.With, Isolate: c.isolates()}
	switch {
	case c.Each:
		return submission.Each(c.Program, recipe)
	case c.Build != "":
		return []*submission.Submission{submission.New(c.Program[0], recipe)}
	}
	return []*submission.Submission{submission.FromCommand(c.Program, recipe.Isolate)}
}

// write prints the marks even if a page cannot be written, since they took the time to get.
func (c checkCommand) write(r report.Report) error {
	var pagesErr, pageErr, err error
	if c.Reports != "" {
		pagesErr = r.WritePages(c.Reports)
	}
	if c.HTML != "" {
		pageErr = r.WritePage(c.HTML)
	}
	switch {
	case c.Format == "json":
		err = r.JSON(os.Stdout)
	case c.Format == "csv":
		err = r.CSV(os.Stdout)
		for _, warning := range r.Warnings() {
			fmt.Fprintln(os.Stderr, warning)
		}
	case c.Format == "gradescope":
		err = r.Gradescope(os.Stdout)
	case c.Each || r.Entries[0].Error == nil:
		err = r.Text(os.Stdout, isScreen(os.Stdout) && os.Getenv("NO_COLOR") == "")
	}
	return errors.Join(pagesErr, pageErr, err)
}

// exitStatus is 0 only if every rule of every program was seen to hold.
func exitStatus(r report.Report) statusError {
	every := func(test func(report.Entry) bool) bool {
		return !slices.ContainsFunc(r.Entries, func(e report.Entry) bool { return !test(e) })
	}
	switch {
	case every(func(e report.Entry) bool { return e.Sound() }):
		return statusError{}
	case every(func(e report.Entry) bool { return e.Error != nil }):
		return statusError{2, r.Entries[0].Error}
	case every(func(e report.Entry) bool { return e.NoMark != "" && len(e.Findings) == 0 }):
		return statusError{status: 2}
	}
	return statusError{status: 1}
}

// isScreen reports whether a file is a terminal that takes escape codes, which
// Windows's old console does not.
func isScreen(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") != "")
}
