// Command gridroom serves and plays three grid games from introductory
// programming courses.
package main

import (
	"fmt"
	"os"
	"regexp"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Play    playCommand    `cmd:"" help:"Play an assignment's console game."`
	Level   levelCommand   `cmd:"" help:"Print a level's clean text, secrets included."`
	Solve   solveCommand   `cmd:"" help:"Print a winning run of moves."`
	Load    loadCommand    `cmd:"" help:"Rehearse a class against your server."`
	Rooms   roomsCommand   `cmd:"" help:"List rooms, delete one, or get its host link back."`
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

// run returns the exit status: 1 when a command fails, 2 when it is misspelt.
func run(args []string) int {
	parser := kong.Must(&commandLine{},
		kong.Name("gridroom"),
		kong.Description("Frogger, the Snow White maze and a survival game, played together."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "gridroom: %v (see gridroom --help)\n", urls.ReplaceAllString(err.Error(), "${1}..."))
		return 2
	}
	if err := command.Run(); err != nil {
		fmt.Fprintf(os.Stderr, "gridroom: %v\n", err)
		return 1
	}
	return 0
}
