// Package catalog is the games that a server plays, as rooms use them. It turns levels, commands,
// questions and lessons as people write them into what a game makes of them, or into a refusal.
package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// MaxSide bounds a room's board, and MaxPollSeconds a round of voting.
const (
	MaxSide        = 200
	MaxPollSeconds = 600
)

// Games are the games that a server plays.
type Games []engine.Game

// Find returns the game with a name.
func (g Games) Find(name string) (engine.Game, *protocol.Error) {
	for _, game := range g {
		if game.Info().Name == name {
			return game, nil
		}
	}
	var names []string
	for _, game := range g {
		names = append(names, game.Info().Name)
	}
	return nil, protocol.Errorf(protocol.BadRequest, "there is no game called %.40q: choose from %s", name, strings.Join(names, ", "))
}

// Of returns a position's game. A lecturer's own may have been taken off the server since.
func (g Games) Of(position engine.State) (engine.Game, *protocol.Error) {
	game, refusal := g.Find(position.Game)
	if refusal != nil && position.Program != nil {
		return nil, removed(position.Game)
	}
	return game, refusal
}

func removed(game string) *protocol.Error {
	const text = "the game %q is no longer on this server, so it cannot be played: ask the admin to put it back"
	return Refusal(&engine.Refusal{Rule: engine.ProgramRemoved, Text: fmt.Sprintf(text, game)})
}

// Via returns the same games, with the slow work of those that are programs done through await.
func (g Games) Via(await engine.Await) Games {
	games := slices.Clone(g)
	for i, game := range games {
		if program, isProgram := game.(engine.Program); isProgram {
			games[i] = program.Via(await)
		}
	}
	return games
}

// Renew returns a start position as its game would build it today, which differs only if a program has been rebuilt.
func (g Games) Renew(start engine.State) (engine.State, *protocol.Error) {
	game, refusal := g.Of(start)
	program, isProgram := game.(engine.Program)
	if !isProgram {
		return start, refusal
	}
	renewed, err := program.Renew(start)
	if err != nil {
		return start, Refusal(fmt.Errorf("the game's program has changed, and no longer plays this level: %w", err))
	}
	return renewed, nil
}

// Outdated reports whether play cannot go on from a position, because its game's program has been rebuilt.
func (g Games) Outdated(position engine.State) bool {
	game, _ := g.Of(position)
	program, isProgram := game.(engine.Program)
	return isProgram && engine.RuleOf(program.Verify(position)) == engine.ProgramChanged
}

// Require refuses what a position's game cannot do.
func (g Games) Require(position engine.State, capability engine.Capability) *protocol.Error {
	game, refusal := g.Of(position)
	if refusal != nil {
		return refusal
	}
	if err := engine.Require(game, capability); err != nil {
		return protocol.Errorf(protocol.Refused, "%v", err)
	}
	return nil
}

// Open builds a start position that fits in a room.
func (g Games) Open(level wire.Level) (engine.State, *protocol.Error) {
	if level.Game == "" {
		return engine.State{}, wire.Missing("game")
	}
	game, refusal := g.Find(level.Game)
	if refusal != nil {
		return engine.State{}, refusal
	}
	position, err := game.New(engine.Setup{Level: level.LevelText, Options: engine.Options(level.Options), MaxSide: MaxSide})
	if err != nil {
		return engine.State{}, protocol.Errorf(protocol.BadRequest, "%v", err)
	}
	return position, nil
}

// seedOption is what a game calls the option that its random boards come from.
const seedOption = "seed"

// Seeded reports whether a position was made at random, from a seed.
func Seeded(position engine.State) bool {
	return position.Options[seedOption] != nil || position.SecretOptions[seedOption] != nil
}

// Reroll returns another random board with the options of one that a seed made.
func (g Games) Reroll(start engine.State) (engine.State, *protocol.Error) {
	options := maps.Clone(start.Options)
	delete(options, seedOption)
	level := wire.Level{Game: start.Game, Options: wire.Options(options)}
	if start.Program != nil {
		level.LevelText = start.Program.Input
	}
	return g.Open(level)
}
