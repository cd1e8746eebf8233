package rules

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/question"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Ask is a question about a command, as a host or a lesson puts it.
type Ask struct {
	// Kind is model.PredictPoll or model.WherePoll.
	Kind, Command string
	// Pictures asks for a prediction's choices as boards, where that leaks no secret.
	Pictures bool
	// Piece is the id of the piece to follow. Without one, the game chooses.
	Piece string
}

// AskOf is what was asked to make a poll.
func AskOf(poll *model.Poll) Ask {
	ask := Ask{Kind: poll.Kind, Command: poll.Command, Pictures: poll.Pictures != nil}
	if poll.Mark != nil {
		ask.Piece = poll.Mark.ID
	}
	return ask
}

// Question is the poll for a question on a position, with its answer and its rule.
func (g Games) Question(position engine.State, ask Ask) (model.Poll, *protocol.Error) {
	if ask.Command == "" {
		return model.Poll{}, wire.Missing("command")
	}
	game, command, refusal := g.Parse(position, ask.Command)
	if refusal != nil {
		return model.Poll{}, refusal
	}
	var q question.Question
	var err error
	switch {
	case ask.Kind == model.WherePoll:
		q, err = question.Where(game, position, command, ask.Piece)
	case ask.Pictures:
		q, err = question.Pictured(game, position, command)
	default:
		q, err = question.Sentences(game, position, command)
	}
	if err != nil {
		return model.Poll{}, gameRefusal(err)
	}
	poll := model.Poll{
		Kind: ask.Kind, Command: command.Text, Question: q.Text, Choices: q.Choices, Labels: q.Labels,
		Pictures: q.Pictures, Mark: q.Mark, Answer: q.Answer,
		Remarks: model.Remarks{Ruling: ruling(game, q.Rule), Mistakes: map[string]model.Ruling{}},
	}
	for choice, rule := range q.Broken {
		poll.Remarks.Mistakes[choice] = ruling(game, rule)
	}
	return poll, nil
}

// Parse reads a command of a position's game.
func (g Games) Parse(position engine.State, text string) (engine.Game, engine.Command, *protocol.Error) {
	game, refusal := g.Find(position.Game)
	if refusal != nil {
		return nil, engine.Command{}, refusal
	}
	command, err := game.Parse(text)
	if err != nil {
		return nil, command, protocol.Errorf(protocol.BadCommand, "%v", err)
	}
	return game, command, nil
}

func ruling(game engine.Game, id string) model.Ruling {
	rule, _ := game.Info().Rule(id)
	return model.Ruling{Rule: id, Explanation: rule.Statement}
}

// gameRefusal passes on what a game said, with its rule.
func gameRefusal(err error) *protocol.Error {
	return &protocol.Error{Code: protocol.Refused, Message: err.Error(), Rule: engine.RuleOf(err)}
}

// ask opens a question on a position, which the room must be showing by the end
// of this change. Step is the lesson's step that asks it, or 0.
func (t *Turn) ask(position engine.State, ask Ask, step int) *protocol.Error {
	poll, refusal := t.Games.Question(position, ask)
	if refusal == nil {
		poll.Step = step
		t.startRound(poll)
	}
	return refusal
}

// voteAgain keeps the answer back, and puts the same question under a new id so
// that every vote is cast anew.
func (t *Turn) voteAgain(request *wire.Request) *protocol.Error {
	if refusal := t.namesRunningPoll(request); refusal != nil {
		return refusal
	}
	poll := *t.State.Poll
	switch {
	case poll.Kind == model.MovePoll:
		return refuse("a vote on a move has no answer to discuss")
	case poll.FirstTally != nil:
		return refuse("this is already the second vote")
	}
	var answers model.Answers
	poll.FirstTally, answers = t.count(&poll, t.votes())
	poll.Seconds, poll.Deadline = 0, 0 // A discussion takes as long as the host lets it.
	t.tell(model.Event{Type: "poll_again", Answers: &answers})
	t.startRound(poll)
	return nil
}
