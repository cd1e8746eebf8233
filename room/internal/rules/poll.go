package rules

import (
	"maps"
	"slices"
	"strings"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

const (
	maxPollSeconds = 600
	// resultMillis is how long a repeating poll shows each round's result.
	resultMillis   = 1500
	maxEmptyRounds = 3
)

var errNoPoll = refuse("no poll is open")

// pollRunning includes the pause between two rounds of a repeating poll.
func (t *Turn) pollRunning() bool {
	poll := t.State.Poll
	return poll != nil && (poll.Open || poll.Deadline != 0)
}

func (t *Turn) openPoll(request *wire.Request) *protocol.Error {
	poll := model.Poll{Kind: request.Kind, Choices: t.Games.Moves(t.State.Game)}
	switch {
	case !slices.Contains([]string{model.MovePoll, model.PredictPoll, model.WherePoll}, poll.Kind):
		return invalid(`"kind" must be move, predict or where`)
	case request.Seconds < 0 || request.Seconds > maxPollSeconds:
		return invalid(`"seconds" must be from 1 to %d`, maxPollSeconds)
	case request.Repeat && (poll.Kind != model.MovePoll || request.Seconds == 0):
		return invalid(`only a move poll with "seconds" can repeat`)
	case t.pollRunning():
		return refuse("a poll is already open")
	case !t.playing():
		return errGameOver
	}
	if poll.Kind != model.MovePoll {
		var refusal *protocol.Error
		ask := Ask{Kind: request.Kind, Command: request.Command, Pictures: request.Pictures, Piece: request.Piece}
		if poll, refusal = t.Games.Question(t.State.Game, ask); refusal != nil {
			return refusal
		}
	}
	poll.Seconds, poll.Repeat = request.Seconds, request.Repeat
	t.startRound(poll)
	return nil
}

// startRound stores no answer: it is worked out again at the reveal.
func (t *Turn) startRound(poll model.Poll) {
	poll.ID, poll.Open, poll.Tally, poll.Played = t.Seq, true, nil, ""
	poll.Answer, poll.Remarks = "", model.Remarks{}
	if poll.Seconds > 0 {
		poll.Deadline = t.Now.Wall + int64(poll.Seconds)*1000
	}
	t.change().Poll = &poll
	t.tell(model.Event{Type: "poll_opened", Text: poll.Kind})
}

// namesRunningPoll refuses a request that was meant for another poll.
func (t *Turn) namesRunningPoll(request *wire.Request) *protocol.Error {
	if !t.pollRunning() {
		return errNoPoll
	}
	if request.Poll != nil && *request.Poll != t.State.Poll.ID {
		return refuse("that poll is over, and another has opened")
	}
	return nil
}

func (t *Turn) vote(request *wire.Request) *protocol.Error {
	if request.Choice == "" {
		return wire.Missing("choice")
	}
	if !t.State.PollOpen() {
		return errNoPoll
	}
	if refusal := t.namesRunningPoll(request); refusal != nil {
		return refusal
	}
	if refusal := checkChoice(t.State.Poll, request.Choice); refusal != nil {
		return refusal
	}
	t.Vote = request.Choice
	if t.State.ReportsNames() && t.State.Poll.Kind != model.MovePoll {
		t.Vote = model.Ballot(request.Choice, t.By.Name)
	}
	if t.State.IsHomework() {
		t.answer(request.Choice)
	}
	return nil
}

func checkChoice(poll *model.Poll, choice string) *protocol.Error {
	switch {
	case slices.Contains(poll.Choices, choice):
		return nil
	case poll.Mark != nil:
		return refuse(`%.40q is not on offer: choose from the poll's "choices", where a cell is written as in %q`, choice, poll.Choices[0])
	}
	return refuse("%.40q is not on offer: choose from %s", choice, strings.Join(poll.Choices, ", "))
}

func (t *Turn) closePoll(request *wire.Request) *protocol.Error {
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

func (t *Turn) cancelPoll(*wire.Request) *protocol.Error {
	if t.State.Poll == nil {
		return nil
	}
	t.change().Poll = &model.Poll{}
	if t.pollRunning() {
		t.tell(model.Event{Type: "poll_cancelled"})
	}
	return nil
}

func pollDue(state *model.State, _ Roster, now clock.Moment) time.Time {
	if poll := state.Poll; poll != nil && poll.Deadline != 0 {
		return now.SteadyAt(poll.Deadline)
	}
	return time.Time{}
}

func (t *Turn) dropPoll() { t.change().Poll = &model.Poll{} }

// advancePoll closes or repeats a poll whose deadline has passed.
func (t *Turn) advancePoll() {
	if poll := *t.State.Poll; poll.Open {
		t.endRound(poll)
	} else {
		t.startRound(poll)
	}
}

func (t *Turn) endRound(poll model.Poll) { t.reveal(poll, t.votes()) }

// count tallies ballots by member, less those of the removed.
func (t *Turn) count(poll *model.Poll, ballots map[string]string) (map[string]int, model.Answers) {
	tally, answers := map[string]int{}, model.Answers{Voters: map[string][]string{}, Names: map[string]string{}}
	for _, choice := range poll.Choices {
		tally[choice] = 0
	}
	for _, member := range slices.Sorted(maps.Keys(ballots)) {
		if t.State.Removed[member] {
			continue
		}
		choice, name := model.ReadBallot(ballots[member])
		tally[choice]++
		answers.Voters[choice] = append(answers.Voters[choice], member)
		if name != "" {
			answers.Names[member] = name
		}
	}
	return tally, answers
}

// reveal closes a poll with some ballots, and plays its command or the class's move.
func (t *Turn) reveal(poll model.Poll, ballots map[string]string) {
	tally, answers := t.count(&poll, ballots)
	poll.Open, poll.Deadline, poll.Tally = false, 0, tally
	if poll.EmptyRounds++; len(answers.Voters) > 0 {
		poll.EmptyRounds = 0
	}

	closed := model.Event{Type: "poll_closed", Text: poll.Kind, Remarks: &model.Remarks{}}
	text := poll.Command
	if poll.Kind != model.MovePoll {
		asked, _ := t.Games.Question(t.State.Game, AskOf(&poll)) // The board is as it was when the poll opened.
		poll.Answer, closed.Remarks, closed.Answers = asked.Answer, &asked.Remarks, &answers
	}
	t.tell(closed)
	t.noteRevealed(poll)
	if poll.Kind == model.MovePoll {
		text, t.By = poll.Winner(), model.Person{}
	}
	// A tie parses as no command, and "refused" is a fair outcome of any.
	if game, command, refusal := t.parse(text); refusal == nil {
		if refusal = t.play(game, command); refusal == nil {
			poll.Played = command.Text
		} else if closed.Remarks.Reason = refusal.Message; poll.Kind == model.MovePoll {
			closed.Remarks.Ruling = ruling(game, refusal.Rule)
		} else {
			t.playRefused(command)
		}
	}

	change := t.change()
	ended := change.Game != nil && (change.Game.Status == engine.Won || change.Game.Status == engine.Lost)
	if poll.Repeat = poll.Repeat && !ended && poll.EmptyRounds < maxEmptyRounds; poll.Repeat {
		poll.Deadline = t.Now.Wall + resultMillis
	}
	change.Poll = &poll
}
