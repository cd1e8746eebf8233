package catalog

import (
	"cmp"

	"gridroom/engine"
	"gridroom/room/internal/question"
	"gridroom/room/internal/results"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Ask is what a host or a lesson wants put to the vote.
type Ask struct {
	// Kind is one of those in package results. All but a vote on a move are about a Command.
	Kind, Command string
	// Pictures asks for a prediction's choices as boards, where that leaks no secret.
	Pictures bool
	// Piece is the id of the piece to follow. Without one, the game chooses.
	Piece string
}

// Question makes a question about a position, with its answer.
func (g Games) Question(position engine.State, ask Ask) (*results.Question, *protocol.Error) {
	if ask.Kind == results.Move {
		return g.whichMove(position)
	}
	if ask.Command == "" {
		return nil, wire.Missing("command")
	}
	game, command, refusal := g.Parse(position, ask.Command)
	if refusal != nil {
		return nil, refusal
	}
	var q question.Question
	var err error
	switch {
	case ask.Kind == results.Where:
		q, err = question.Where(game, position, command, ask.Piece)
	case ask.Pictures:
		q, err = question.Pictured(game, position, command)
	default:
		q, err = question.Sentences(game, position, command)
	}
	if err != nil {
		return nil, Refusal(err)
	}
	mistakes := map[string]results.Ruling{}
	for choice, rule := range q.Broken {
		mistakes[choice] = Ruling(game, rule)
	}
	return &results.Question{
		Kind: ask.Kind, Text: q.Text, Command: command.Text,
		Choices: q.Choices, Labels: q.Labels, Pictures: q.Pictures, Mark: q.Mark,
		Game: position.Game, Scene: new(question.Scene(position, command, q.Mark)),
		Answer: q.Answer, Ruling: Ruling(game, q.Rule), Mistakes: mistakes,
	}, nil
}

func (g Games) whichMove(position engine.State) (*results.Question, *protocol.Error) {
	game, refusal := g.Of(position)
	if refusal != nil {
		return nil, refusal
	}
	if !game.Info().HasMoves() {
		return nil, protocol.Errorf(protocol.Refused, "%s has no moves to vote on", game.Info().Title)
	}
	return &results.Question{Kind: results.Move, Choices: game.Info().MoveTexts()}, nil
}

// Complete fills in what formats 1 and 2 did not store of a question about a
// position, as far as the game still can. It leaves alone all that was stored.
func (g Games) Complete(stored *results.Question, position engine.State) {
	if _, command, refusal := g.Parse(position, stored.Command); refusal == nil {
		stored.Game = position.Game
		stored.Scene = new(question.Scene(position, command, stored.Mark))
	}
	ask := Ask{Kind: stored.Kind, Command: stored.Command, Pictures: stored.Pictures != nil}
	if stored.Mark != nil {
		ask.Piece = stored.Mark.ID
	}
	made, refusal := g.Question(position, ask)
	if refusal != nil {
		return
	}
	stored.Answer = cmp.Or(stored.Answer, made.Answer)
	if stored.Rule == "" {
		stored.Ruling, stored.Mistakes = made.Ruling, made.Mistakes
	}
}

// Parse reads a command of a position's game.
func (g Games) Parse(position engine.State, text string) (engine.Game, engine.Command, *protocol.Error) {
	game, refusal := g.Of(position)
	if refusal != nil {
		return nil, engine.Command{}, refusal
	}
	command, err := game.Parse(text)
	if err != nil {
		return nil, command, protocol.Errorf(protocol.BadCommand, "%v", err)
	}
	return game, command, nil
}

// Ruling looks up one of a game's rules.
func Ruling(game engine.Game, id string) results.Ruling {
	rule, _ := game.Info().Rule(id)
	return results.Ruling{Rule: id, Explanation: rule.Statement}
}

// Refusal passes on what a game said, with its rule.
func Refusal(err error) *protocol.Error {
	return &protocol.Error{Code: protocol.Refused, Message: err.Error(), Rule: engine.RuleOf(err)}
}
