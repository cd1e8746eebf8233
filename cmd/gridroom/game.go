package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"gridroom/cmd/gridroom/internal/drafting"
	"gridroom/engine/own/spec"
)

type gameCommand struct {
	Init  gameInitCommand  `cmd:"" help:"Draft game.toml and levels from a program's sources and example inputs."`
	Build gameBuildCommand `cmd:"" help:"Compile game.wasm, and try game.toml on every level and example."`
}

type gameInitCommand struct {
	Dir         string `arg:"" help:"The game's folder, with its sources and examples/*.in."`
	SecretSetup *bool  `negatable:"" help:"Whether the set-up is hidden from players, as mines are. Without this, you are asked."`
}

func (c gameInitCommand) Run() error {
	if err := checkGameFolder(c.Dir); err != nil {
		return err
	}
	return drafting.Init(context.Background(), c.Dir, os.Stdout, c.decide)
}

// decide has no answer in a script that gave no flag.
func (c gameInitCommand) decide(question string) (secret, decided bool) {
	if c.SecretSetup != nil {
		return *c.SecretSetup, true
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return false, false
	}
	for answers := bufio.NewScanner(os.Stdin); ; {
		fmt.Printf("%s (y/n) ", question)
		if !answers.Scan() {
			return false, false
		}
		switch strings.ToLower(strings.TrimSpace(answers.Text())) {
		case "y", "yes":
			return true, true
		case "n", "no":
			return false, true
		}
	}
}

type gameBuildCommand struct {
	Dir string `arg:"" help:"The game's folder, with its game.toml."`
}

func (c gameBuildCommand) Run() error {
	if err := checkGameFolder(c.Dir); err != nil {
		return err
	}
	return drafting.Build(context.Background(), c.Dir, os.Stdout)
}

// checkGameFolder refuses now what a server would refuse later.
func checkGameFolder(dir string) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder: give the one that has the game's sources and its examples/*.in", dir)
	}
	name, err := spec.NameOf(dir)
	if err != nil {
		return err
	}
	return checkGameName(name)
}
