// Package remote lets students check their programs without having the lecturer's. The Desk
// is the server's side, which makes the books and plays the reference, and Server is the student's.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/own"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/engine"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
	"gridroom/room/protocol"
	"gridroom/room/turns"
)

const (
	// maxGames bounds an order's Games, and the other two its Level, which every game of the book repeats.
	maxGames, maxLevelLines, maxLevelBytes = 500, 200, 8 << 10
	// maxWait is how long a request may wait for its turn.
	maxWait = 30 * time.Second
	// maxSpecial is how many books are kept that were ordered with a seed, a level or a number of games.
	maxSpecial = 8
	// maxPrinted bounds the output of a game that is played on request.
	maxPrinted = 4 << 20
)

// Game is a lecturer's game as a server has opened it.
type Game interface {
	engine.Game
	Spec() *spec.Game
	Module() *sandbox.Module
}

// Desk answers checks and comparisons. It runs programs in a pool of its own, and on at most half
// of the cores, so that a class which is checking its work holds up no room. It is safe for concurrent use.
type Desk struct {
	pool  *sandbox.Pool
	games map[string]served
	// places is for all work. Books wait in orders first, so that at most one of them is ahead of any game.
	places, orders *turns.Queue

	mu sync.Mutex
	// books are those that have been ordered, and special has the unusual ones' keys, the oldest first.
	books   map[order]*edition
	special []order
}

type served struct {
	Game
	program *reference.Wasm
}

type order struct {
	game string
	book.Order
}

// edition is a book that is made once, however many ask for it. Its other fields may be read once done has closed.
type edition struct {
	done   chan struct{}
	text   string
	course func() *own.Course
	err    error
}

// NewDesk starts no process until it is asked for something. The caller must close it.
func NewDesk(games []Game) *Desk {
	d := &Desk{
		pool: sandbox.NewPool(), games: map[string]served{}, books: map[order]*edition{},
		places: turns.New(turns.Limits{Places: max(1, runtime.GOMAXPROCS(0)/2), PerOwner: 1, Waiting: 2048, Rest: time.Second}),
		orders: turns.New(turns.Limits{Places: 1, PerOwner: 1, Waiting: 64}),
	}
	for _, game := range games {
		d.games[game.Spec().Name] = served{game, reference.NewWasm(game.Spec(), d.pool, game.Module())}
	}
	return d
}

// Close ends the programs that it runs.
func (d *Desk) Close() { d.pool.Close() }

// Has reports whether a game is one of the desk's.
func (d *Desk) Has(name string) bool { return d.games[name].Game != nil }

func (d *Desk) find(name string) (served, error) {
	if d.Has(name) {
		return d.games[name], nil
	}
	if len(d.games) == 0 {
		return served{}, protocol.Errorf(protocol.NotFound, "this server has no game %.40q, nor any other of a lecturer's own", name)
	}
	names := strings.Join(slices.Sorted(maps.Keys(d.games)), ", ")
	return served{}, protocol.Errorf(protocol.NotFound, "this server has no game %.40q; it checks %s", name, names)
}

func inTurn(ctx context.Context, queue *turns.Queue, caller string, work func() error) error {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	release, err := queue.Take(ctx, caller, false)
	if err != nil {
		return protocol.Errorf(protocol.RateLimited, "too many checks are waiting: try again in a moment")
	}
	defer release()
	return work()
}

// Book answers a book.Order with the book, both as JSON.
func (d *Desk) Book(ctx context.Context, caller, name string, request []byte) (string, error) {
	wanted := order{game: name}
	switch err := json.Unmarshal(request, &wanted.Order); {
	case err != nil:
		return "", protocol.Errorf(protocol.BadRequest, `the request must be JSON with any of "level", "stage", "seed" and "games"`)
	case wanted.Games < 0 || wanted.Games > maxGames:
		return "", protocol.Errorf(protocol.BadRequest, "a server plays from 1 to %d games after the shortest ones", maxGames)
	case len(wanted.Level) > maxLevelBytes || len(book.Lines(wanted.Level)) > maxLevelLines:
		return "", protocol.Errorf(protocol.TooLarge, "a server takes a level of %d lines and %d KiB", maxLevelLines, maxLevelBytes>>10)
	}
	made, err := d.edition(ctx, caller, wanted)
	if err != nil {
		return "", err
	}
	return made.text, nil
}

func (d *Desk) edition(ctx context.Context, caller string, wanted order) (*edition, error) {
	game, err := d.find(wanted.game)
	if err != nil {
		return nil, err
	}
	last := book.NewGrammar(game.Spec()).LastStage
	if wanted.Stage < 0 || wanted.Stage > last {
		return nil, protocol.Errorf(protocol.BadRequest, "%s has stages 1 to %d", wanted.game, last)
	}
	if wanted.Public = true; wanted.Stage == last {
		wanted.Stage = 0
	}
	d.mu.Lock()
	e := d.books[wanted]
	if e == nil {
		e = &edition{done: make(chan struct{})}
		d.books[wanted] = e
		// Others may come to wait for it, so it is made even if this caller leaves.
		go d.make(context.WithoutCancel(ctx), caller, game, wanted, e)
	}
	d.mu.Unlock()
	select {
	case <-e.done:
		return e, e.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (d *Desk) make(ctx context.Context, caller string, game served, wanted order, e *edition) {
	defer close(e.done)
	random := false
	e.err = inTurn(ctx, d.orders, caller, func() error {
		return inTurn(ctx, d.places, "books", func() (err error) {
			// No request's handler is there to catch it, and one odd game must not end every room.
			defer func() {
				if fault := recover(); fault != nil {
					err = protocol.Errorf(protocol.Refused, "the games for this check could not be made: %v", fault)
				}
			}()
			made, err := book.Make(ctx, game.Spec(), game.program, wanted.Order)
			if random = errors.Is(err, reference.ErrRandom); err != nil {
				return protocol.Errorf(protocol.Refused, "%v", err)
			}
			text, _ := json.Marshal(made) // A book is plain data.
			e.text, e.course = string(text), sync.OnceValue(func() *own.Course { return own.NewCourse(made) })
			return nil
		})
	})
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case e.err != nil && !random:
		delete(d.books, wanted) // The fault may have been the machine's.
	case wanted.Order != book.Order{Stage: wanted.Stage, Public: true}:
		if d.special = append(d.special, wanted); len(d.special) > maxSpecial {
			delete(d.books, d.special[0])
			d.special = slices.Delete(d.special, 0, 1)
		}
	}
}

// Play answers a reference.Input with the game, both as JSON.
func (d *Desk) Play(ctx context.Context, caller, name string, request []byte) (string, error) {
	game, err := d.find(name)
	if err != nil {
		return "", err
	}
	var in reference.Input
	switch err := json.Unmarshal(request, &in); {
	case err != nil || strings.Count(in.Text(), "\n") != in.Size():
		return "", protocol.Errorf(protocol.BadRequest, `the request must be JSON whose "opening" and "commands" are lists of lines`)
	case in.Size() > spec.MaxInputLines:
		return "", protocol.Errorf(protocol.TooLarge, "a game is at most %d lines", spec.MaxInputLines)
	}
	played, err := d.player(game, caller)(ctx, in)
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(played)
	return string(text), err
}

func (d *Desk) player(game served, caller string) reference.Player {
	return func(ctx context.Context, in reference.Input) (played reference.Game, err error) {
		err = inTurn(ctx, d.places, caller, func() (err error) {
			played, err = game.program.Play(ctx, in)
			return err
		})
		if len(played.Output()) > maxPrinted {
			played = reference.Game{Input: in, Fault: fmt.Sprintf("printed more than %d MiB", maxPrinted>>20)}
		}
		return played, err
	}
}

// Subject is a game for one caller to compare a pasted run with.
func (d *Desk) Subject(ctx context.Context, caller, name string) (check.Subject, error) {
	made, err := d.edition(ctx, caller, order{game: name})
	if err != nil {
		return nil, err
	}
	game := d.games[name]
	return made.course().Subject(ctx, d.player(game, caller), game.Info().Levels...), nil
}
