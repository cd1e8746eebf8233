package room

import (
	"gridroom/engine"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// Games returns, as JSON, the node's games with a picture of each built-in level.
func (n *Node) Games() ([]byte, error) {
	type level struct {
		engine.LevelInfo
		State view.Doc `json:"state"`
	}
	type game struct {
		engine.Info
		Levels []level `json:"levels"`
	}
	games := []game{}
	for _, rules := range n.env.Games {
		described := game{Info: rules.Info(), Levels: []level{}}
		described.Rules, described.Options = orEmpty(described.Rules), orEmpty(described.Options)
		described.Glyphs, described.Commands = orEmpty(described.Glyphs), orEmpty(described.Commands)
		described.Rulebook = orEmpty(described.Rulebook)
		for _, info := range described.Info.Levels {
			position, refusal := n.openLevel(wire.Level{Game: described.Name, LevelText: info.Level, Options: wire.Options(info.Options)})
			if refusal != nil {
				return nil, refusal
			}
			described.Levels = append(described.Levels, level{info, view.NewBoard(position, false).Whole()})
		}
		games = append(games, described)
	}
	return wire.JSON(view.Doc{"games": games}), nil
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
	game, _ := n.env.Games.Find(position.Game) // It has just built the position.
	return wire.JSON(view.Doc{"state": view.NewBoard(position, true).Whole(), "level": game.Level(position)}), nil
}
