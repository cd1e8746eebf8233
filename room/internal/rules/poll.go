package rules

import (
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

const (
	maxPollSeconds = 600
	// resultMillis is how long a repeating poll shows each round's result.
	resultMillis   = 1500
	maxEmptyRounds = 3
)

var (
	moves     = []string{"w", "a", "s", "d"}
	errNoPoll = refuse("no poll is open")
)

// pollRunning includes the pause between two rounds of a repeating poll.
func (t *Turn) pollRunning() bool {
	poll := t.State.Poll
	return poll != nil && (poll.Open || poll.Deadline != 0)
}

func (t *Turn) openPoll(request *wire.Request) *wire.Error {
	poll := model.Poll{Kind: request.Kind, Seconds: request.Seconds, Repeat: request.Repeat, Choices: moves}
	switch {
	case poll.Kind != model.MovePoll && poll.Kind != model.PredictPoll:
		return invalid(`"kind" must be move or predict`)
	case poll.Seconds < 0 || poll.Seconds > maxPollSeconds:
		return invalid(`"seconds" must be from 1 to %d`, maxPollSeconds)
	case poll.Repeat && (poll.Kind != model.MovePoll || poll.Seconds == 0):
		return invalid(`only a move poll with "seconds" can repeat`)
	case t.pollRunning():
		return refuse("a poll is already open")
	case !t.playing():
		return errGameOver
	}
	if poll.Kind == model.PredictPoll {
		if request.Command == "" {
			return wire.Missing("command")
		}
		command, prediction, refusal := t.predict(request.Command)
		if refusal != nil {
			return refusal
		}
		poll.Command, poll.Question = command.Text, prediction.Question
		poll.Choices, poll.Labels = nil, map[string]string{}
		for _, choice := range prediction.Choices {
			poll.Choices = append(poll.Choices, choice.ID)
			poll.Labels[choice.ID] = choice.Label
		}
	}
	t.startRound(poll)
	return nil
}

func (t *Turn) predict(text string) (engine.Command, engine.Prediction, *wire.Error) {
	game, command, refusal := t.parse(text)
	if refusal != nil {
		return command, engine.Prediction{}, refusal
	}
	prediction, err := game.Predict(t.State.Game, command)
	if err != nil {
		return command, prediction, refuse("%v", err)
	}
	return command, prediction, nil
}

func (t *Turn) startRound(poll model.Poll) {
	poll.ID, poll.Open, poll.Tally, poll.Played = t.Seq, true, nil, ""
	if poll.Seconds > 0 {
		poll.Deadline = t.Now + int64(poll.Seconds)*1000
	}
	t.change().Poll = &poll
	t.tell(model.Event{Type: "poll_opened", Text: poll.Kind})
}

// namesRunningPoll refuses a request that was meant for another poll.
func (t *Turn) namesRunningPoll(request *wire.Request) *wire.Error {
	if !t.pollRunning() {
		return errNoPoll
	}
	if request.Poll != nil && *request.Poll != t.State.Poll.ID {
		return refuse("that poll is over, and another has opened")
	}
	return nil
}

func (t *Turn) vote(request *wire.Request) *wire.Error {
	if request.Choice == "" {
		return wire.Missing("choice")
	}
	if !t.State.PollOpen() {
		return errNoPoll
	}
	if refusal := t.namesRunningPoll(request); refusal != nil {
		return refusal
	}
	if choices := t.State.Poll.Choices; !slices.Contains(choices, request.Choice) {
		return refuse("%.40q is not on offer: choose from %s", request.Choice, strings.Join(choices, ", "))
	}
	t.Vote = request.Choice
	return nil
}

func (t *Turn) closePoll(request *wire.Request) *wire.Error {
	if refusal := t.namesRunningPoll(request); refusal != nil {
		return refusal
	}
	poll := *t.State.Poll
	poll.Repeat, poll.Deadline = false, 0
	if poll.Open {
		t.endRound(poll)
	} else {
		t.change().Poll = &poll
	}
	return nil
}

func (t *Turn) cancelPoll(*wire.Request) *wire.Error {
	if t.State.Poll == nil {
		return nil
	}
	t.change().Poll = &model.Poll{}
	if t.pollRunning() {
		t.tell(model.Event{Type: "poll_cancelled"})
	}
	return nil
}

// AdvancePoll closes or repeats a poll whose deadline has passed.
func (t *Turn) AdvancePoll() {
	if poll := *t.State.Poll; poll.Open {
		t.endRound(poll)
	} else {
		t.startRound(poll)
	}
}

func (t *Turn) endRound(poll model.Poll) {
	poll.Open, poll.Deadline, poll.Tally = false, 0, map[string]int{}
	for _, choice := range poll.Choices {
		poll.Tally[choice] = 0
	}
	poll.EmptyRounds++
	for member, choice := range t.World.Votes() {
		if !t.State.Removed[member] {
			poll.Tally[choice]++
			poll.EmptyRounds = 0
		}
	}
	t.tell(model.Event{Type: "poll_closed", Text: poll.Kind})

	text := poll.Command
	if poll.Kind == model.PredictPoll {
		_, prediction, _ := t.predict(text) // The board is as it was when the poll opened.
		poll.Answer = prediction.Answer
	} else {
		text, t.By = winner(poll.Tally), model.Person{}
	}
	// A tie parses as no command, and "refused" is a fair outcome of any.
	if game, command, refusal := t.parse(text); refusal == nil && t.play(game, command) == nil {
		poll.Played = command.Text
	}

	change := t.change()
	ended := change.Game != nil && (change.Game.Status == engine.Won || change.Game.Status == engine.Lost)
	if poll.Repeat = poll.Repeat && !ended && poll.EmptyRounds < maxEmptyRounds; poll.Repeat {
		poll.Deadline = t.Now + resultMillis
	}
	change.Poll = &poll
}

// winner is the choice with the most votes, or "" for a tie.
func winner(tally map[string]int) string {
	best, most := "", 0
	for choice, votes := range tally {
		switch {
		case votes > most:
			best, most = choice, votes
		case votes == most:
			best = ""
		}
	}
	return best
}
