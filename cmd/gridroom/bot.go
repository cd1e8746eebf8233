package main

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"gridroom/cmd/gridroom/internal/bot"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/hub/client"
)

type botCommand struct {
	URL     string        `arg:"" help:"The server's home page, such as http://localhost:8080."`
	Code    string        `arg:"" help:"The room's code."`
	Program []string      `arg:"" optional:"" help:"After --, your program and its arguments."`
	Name    string        `help:"Its name in the room; by default, the program's."`
	Delay   time.Duration `default:"250ms" help:"The pause after each move, so that people can follow."`
	Timeout time.Duration `default:"10s" help:"How long the program may take over a move."`
	Stay    bool          `help:"Stay for the next game or match."`
	Polling bool          `help:"Use long polling, on a network that blocks WebSockets."`
}

func (botCommand) Help() string {
	return "On each turn your program reads the board's height and width, and then each row as one word. " +
		"It prints one of the game's moves, such as w, a, s or d, and flushes. It runs on this computer, as you, with no sandbox."
}

func (c botCommand) Run() error {
	p, err := program.Find(c.Program)
	if err != nil {
		return statusError{2, err}
	}
	ctx, finish := supervise()
	defer finish()
	name := filepath.Base(c.Program[0])
	if last := c.Program[len(c.Program)-1]; filepath.Ext(last) != "" {
		name = filepath.Base(last) // A script says more than its interpreter.
	}
	err = bot.Run(ctx, bot.Plan{
		Server: client.Server{URL: c.URL, Polling: c.Polling}, Code: c.Code, Name: cmp.Or(c.Name, name), Program: p,
		Delay: c.Delay, Patience: c.Timeout, Stay: c.Stay, Log: os.Stderr,
	})
	if ctx.Err() != nil {
		return nil
	}
	return err
}
