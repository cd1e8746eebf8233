package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"gridroom/cmd/gridroom/internal/rehearsal"
)

type loadCommand struct {
	URL       string        `arg:"" help:"Your server's home page, such as http://localhost:8080."`
	Viewers   int           `default:"30" help:"Students to bring."`
	Duration  time.Duration `default:"10s" help:"How long to play for."`
	Polling   bool          `help:"Bring students whose network blocks WebSockets, so that they use long polling."`
	CreateKey string        `env:"GRIDROOM_CREATE_KEY" placeholder:"KEY" help:"The server's password for creating rooms, if it has one."`
}

func (c *loadCommand) Run() error {
	ctx, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restoreSignals()
	context.AfterFunc(ctx, restoreSignals) // A second signal ends the process at once.

	report, err := rehearsal.Run(ctx, rehearsal.Plan{
		URL: c.URL, CreateKey: c.CreateKey, Viewers: c.Viewers, Duration: c.Duration, Polling: c.Polling,
		Progress: os.Stderr, Animate: takesEscapes(os.Stderr),
	})
	if report != nil {
		report.Write(os.Stdout)
		if err == nil && !report.Passed() {
			err = errors.New("the rehearsal failed")
		}
	}
	return err
}
