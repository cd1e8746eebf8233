// Command gridroom serves and plays the grid games of introductory programming courses.
package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"gridroom/engine/own/sandbox"
)

type commandLine struct {
	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Play    playCommand    `cmd:"" help:"Play an assignment's console game."`
	Check   checkCommand   `cmd:"" help:"Find the mistakes in your own program for one of the games."`
	Bot     botCommand     `cmd:"" help:"Let your own program play in a room or a match."`
	Level   levelCommand   `cmd:"" help:"Print a level's clean text, secrets included."`
	Solve   solveCommand   `cmd:"" help:"Print a winning run of moves."`
	Lesson  lessonCommand  `cmd:"" help:"Check a lesson's file."`
	Game    gameCommand    `cmd:"" help:"Make a game of your own console program."`
	Load    loadCommand    `cmd:"" help:"Rehearse a class against your server."`
	Rooms   roomsCommand   `cmd:"" help:"List rooms, delete or repair one, or get its host link back."`
	Backup  backupCommand  `cmd:"" help:"Write every room to a file."`
	Restore restoreCommand `cmd:"" help:"Store the rooms of a backup."`
	Health  healthCommand  `cmd:"" help:"Check that this machine's server is alive."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// urls finds what a parse error must not quote, because it may hold a password.
var urls = regexp.MustCompile(`(\w+://)[^\s"]+`)

func main() {
	os.Exit(run(os.Args[1:]))
}

// statusError is a command's own choice of exit status, with or without anything to say.
type statusError struct {
	status int
	error
}

// run returns the exit status: 1 when a command fails, 2 when it is misspelt.
func run(args []string) int {
	blank := tidyEnvironment()
	var line commandLine
	for _, board := range []*boardFlags{&line.Play.Board, &line.Level.Board, &line.Solve.Board} {
		board.Options = newOptionFlags(registry.games())
	}
	parser := kong.Must(&line,
		kong.Vars{"games": strings.Join(registry.names(), ", ") + ", or one in --games-dir"},
		kong.Name("gridroom"),
		kong.Description("Frogger, the Snow White maze and a survival game, played together."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)
	command, err := parser.Parse(respelt(args))
	if err != nil {
		fmt.Fprintf(os.Stderr, "gridroom: %v (see %s --help)\n", urls.ReplaceAllString(err.Error(), "${1}..."), commandOf(err))
		return 2
	}
	if err := refuseHarmfulBlanks(command, blank); err != nil {
		fmt.Fprintf(os.Stderr, "gridroom: %v\n", err)
		return 1
	}
	pool := sandbox.NewPool() // It starts no process unless a command runs a lecturer's program.
	defer pool.Close()
	outcome := statusError{error: command.Run(pool)}
	if outcome.error != nil && !errors.As(outcome.error, &outcome) {
		outcome.status = 1
	}
	if outcome.error != nil {
		fmt.Fprintf(os.Stderr, "gridroom: %v\n", outcome.error)
	}
	return outcome.status
}

// respelt accepts the other usual ways of asking for help or the version.
func respelt(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case args[0] == "--version":
		return []string{"version"}
	}
	return args
}

// commandOf names the command whose help explains a parse error.
func commandOf(err error) string {
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context != nil && failure.Context.Selected() != nil {
		return failure.Context.Selected().FullPath()
	}
	return "gridroom"
}
