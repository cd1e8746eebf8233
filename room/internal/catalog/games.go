// Package catalog is the games that a server plays, as rooms use them. It turns levels, commands,
// questions and lessons as people write them into what a game makes of them, or into a refusal.
package catalog

import (
	"maps"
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

// Require refuses what a position's game cannot do.
func (g Games) Require(position engine.State, capability engine.Capability) *protocol.Error {
	game, refusal := g.Find(position.Game)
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
	return g.Open(wire.Level{Game: start.Game, Options: wire.Options(options)})
}
