package main

import (
	"context"
	"errors"
	"fmt"

	"gridroom/cmd/gridroom/internal/check"
	owncheck "gridroom/cmd/gridroom/internal/check/own"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/own/remote"
	"gridroom/cmd/gridroom/internal/check/pasted"
	"gridroom/cmd/gridroom/internal/check/submission"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine/own"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
	"gridroom/hub"
)

// subject is the game that programs are checked against. The description is nil for one that is built in.
func (c checkCommand) subject(ctx context.Context, pool *sandbox.Pool, options check.Options) (check.Subject, *spec.Game, error) {
	if game, err := registry.find(c.Game); err == nil && c.Reference != "" {
		return nil, nil, fmt.Errorf("--reference is for a game in --games-dir, and %s is built in", game.Info().Name)
	} else if err == nil {
		subject, _ := check.Find(registry.withCheckers(), game.Info().Name)
		return subject, nil, nil
	}
	made, play, err := c.book(ctx, pool, book.Order{Level: options.Level, Stage: c.Stage, Seed: c.Seed, Games: c.Games})
	if err != nil {
		return nil, nil, err
	}
	course := owncheck.NewCourse(made)
	return course.Subject(ctx, play), made.Spec, course.Usable()
}

// book has the games of a lecturer's own game, and what plays any others.
func (c checkCommand) book(ctx context.Context, pool *sandbox.Pool, order book.Order) (*book.Book, reference.Player, error) {
	if c.Server != "" {
		server, err := remote.NewServer(c.Server, c.Game)
		if err != nil {
			return nil, nil, err
		}
		made, err := server.Book(ctx, order)
		return made, server.Play, err
	}
	game, played, err := c.reference(pool)
	if err != nil {
		return nil, nil, err
	}
	made, err := book.Make(ctx, game, played, order)
	return made, played.Play, err
}

func (c checkCommand) reference(pool *sandbox.Pool) (*spec.Game, reference.Program, error) {
	dir, err := c.folder(c.Game)
	if err != nil {
		return nil, nil, fmt.Errorf("%w; for your course's own game, add --server URL or --games-dir DIR", err)
	}
	if c.Reference == "" {
		game, err := own.Open(dir, pool)
		if err != nil {
			return nil, nil, err
		}
		return game.Spec(), reference.NewWasm(game.Spec(), pool, game.Module()), nil
	}
	game, err := spec.Load(dir)
	if err != nil {
		return nil, nil, err
	}
	words := program.Command(c.Reference)
	if words == nil {
		return nil, nil, errors.New("--reference names no program")
	}
	p, err := program.Find(words)
	if err != nil {
		return nil, nil, fmt.Errorf("--reference: %w", err)
	}
	// It shares a C library with the programs that it is compared with, so its sources may call rand.
	game.Sources = nil
	return game, reference.NewNative(game, p, book.NewGrammar(game).Filler(), c.HangAfter), nil
}

// referencePaths are a lecturer's folder and program, which a submission could otherwise run in place of its own.
func (c checkCommand) referencePaths() []string {
	dir, _ := c.folder(c.Game) // With --server there is none.
	return []string{dir, submission.FileOf(program.Command(c.Reference))}
}

// serveChecks gives a hub the routes that compare and check programs. The caller must call stop.
func serveChecks(config *hub.Config, list gameList) (stop func()) {
	var games []remote.Game
	for _, line := range list {
		if game, ok := line.game.(remote.Game); ok {
			games = append(games, game)
		}
	}
	desk, builtIn := remote.NewDesk(games), pasted.Among(list.withCheckers())
	config.Checks = desk
	config.Compare = func(ctx context.Context, caller string, request []byte) ([]byte, error) {
		return pasted.Compare(func(name string) (check.Subject, error) {
			if desk.Has(name) {
				return desk.Subject(ctx, caller, name)
			}
			return builtIn(name)
		}, request)
	}
	return desk.Close
}
