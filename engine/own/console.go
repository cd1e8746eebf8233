package own

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
)

// Play runs the program on a console. It reads its set-up from there too, unless a level has been chosen.
func (g *Game) Play(console engine.Console) error {
	played, err := g.historyFor(console.Setup)
	if err != nil {
		return err
	}
	run := sandbox.Run{Module: g.module, Seed: played.seed}
	if console.Setup.Level != "" || console.Setup.Options[levelOption] != nil {
		run.Input = played.input
	}
	typed := bufio.NewScanner(console.In)
	for {
		result, err := g.pool.Play(context.Background(), run)
		if run.EndInput && result.End.Failed() {
			return typed.Err() // Many programs do not test what scanf returns, and repeat their last command for ever.
		}
		if err == nil {
			_, err = io.WriteString(console.Out, strings.Join(result.Steps, ""))
		}
		switch {
		case err != nil:
			return err
		case result.End.Failed():
			return fmt.Errorf("the program %v", result.End)
		case result.End == sandbox.Exited:
			return typed.Err()
		}
		run.From = result.Lines + 1
		run.EndInput = !typed.Scan()
		if !run.EndInput {
			run.Input += typed.Text() + "\n"
		}
	}
}
