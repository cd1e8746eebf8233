package room

import (
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// checking is the capability of a game whose programs can be checked. The checker
// lives outside the engine, so Config.Checked says which games have it.
const checking engine.Capability = "check"

// listedGame is a game as the catalogue describes it. None of its lists is nil.
type listedGame struct {
	engine.Info
	Levels       []listedLevel       `json:"levels"`
	Capabilities []engine.Capability `json:"capabilities"`
}

type listedLevel struct {
	engine.LevelInfo
	State view.Doc `json:"state"`
}

// Games returns, as JSON, the node's games: what each can do, and a picture of each built-in level.
func (n *Node) Games() ([]byte, error) {
	games := []listedGame{}
	for _, game := range n.env.Games {
		listed, refusal := n.listGame(game)
		if refusal != nil {
			return nil, refusal
		}
		games = append(games, listed)
	}
	return wire.JSON(view.Doc{"games": games}), nil
}

func (n *Node) listGame(game engine.Game) (listedGame, *Error) {
	info := game.Info()
	info.Rules, info.Rulebook = orEmpty(info.Rules), orEmpty(info.Rulebook)
	info.Options, info.Glyphs = orEmpty(info.Options), orEmpty(info.Glyphs)
	info.Moves, info.Commands = orEmpty(info.Moves), orEmpty(info.Commands)
	listed := listedGame{Info: info, Levels: []listedLevel{}, Capabilities: engine.Capabilities(game)}
	if slices.Contains(n.checked, info.Name) {
		listed.Capabilities = append(listed.Capabilities, checking)
	}
	for _, level := range info.Levels {
		position, refusal := n.openLevel(wire.Level{Game: info.Name, LevelText: level.Level, Options: wire.Options(level.Options)})
		if refusal != nil {
			return listedGame{}, refusal
		}
		level.Match = level.Match && engine.Has(game, engine.Matches)
		listed.Levels = append(listed.Levels, listedLevel{level, view.NewBoard(position, false).WithoutOutput().Whole()})
	}
	return listed, nil
}

// orEmpty keeps a list that a game left out from being sent as null.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// Preview returns, as JSON, the board and the clean text of the level that a
// JSON body describes. It shows the secrets, which are the caller's own.
func (n *Node) Preview(body []byte) ([]byte, error) {
	var level wire.Level
	if refusal := wire.Parse(body, &level); refusal != nil {
		return nil, refusal
	}
	position, refusal := n.openLevel(level)
	if refusal != nil {
		return nil, refusal
	}
	if position.Program != nil && position.HasSecrets() && strings.TrimSpace(level.LevelText) == "" {
		// This is one of the lecturer's levels, so its secrets are not the caller's.
		return wire.JSON(view.Doc{"state": view.NewBoard(position, false).Whole()}), nil
	}
	game, _ := n.env.Games.Find(position.Game) // It has just built the position.
	return wire.JSON(view.Doc{"state": view.NewBoard(position, true).Whole(), "level": game.Level(position)}), nil
}
