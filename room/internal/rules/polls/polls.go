// Package polls has the rules for putting a question or a move to the vote, and for recording how it went.
package polls

import (
	"slices"
	"strings"
	"time"

	"gridroom/room/internal/catalog"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var errNoPoll = draft.Refuse("no poll is open")

// Open puts a question or a move to the vote.
func Open(d *draft.Draft, request *wire.Request) *protocol.Error {
	switch {
	case !slices.Contains([]string{results.Move, results.Predict, results.Where}, request.Kind):
		return draft.Invalid(`"kind" must be move, predict or where`)
	case request.Seconds < 0 || request.Seconds > catalog.MaxPollSeconds:
		return draft.Invalid(`"seconds" must be from 1 to %d`, catalog.MaxPollSeconds)
	case request.Repeat && (request.Kind != results.Move || request.Seconds == 0):
		return draft.Invalid(`only a move poll with "seconds" can repeat`)
	case d.State.PollRunning():
		return draft.Refuse("a poll is already open")
	case !d.Playing():
		return draft.ErrGameOver
	}
	ask := catalog.Ask{Kind: request.Kind, Command: request.Command, Pictures: request.Pictures, Piece: request.Piece}
	question, refusal := d.Games.Question(d.State.Game, ask)
	if refusal != nil {
		return refusal
	}
	Start(d, model.Poll{Question: *question, Seconds: request.Seconds, Repeat: request.Repeat})
	return nil
}

// Start opens a round of a poll under a new id, so that every vote is cast anew.
func Start(d *draft.Draft, poll model.Poll) {
	poll.ID = d.Seq
	poll.Open = true
	if poll.Seconds > 0 {
		poll.Deadline = d.Now.Wall + int64(poll.Seconds)*1000
	}
	d.Change().Poll = &poll
	d.Tell(model.Event{Type: "poll_opened", Text: poll.Kind})
}

// namesRunningPoll refuses a request that was meant for another poll.
func namesRunningPoll(d *draft.Draft, request *wire.Request) *protocol.Error {
	if !d.State.PollRunning() {
		return errNoPoll
	}
	if request.Poll != nil && *request.Poll != d.State.Poll.ID {
		return draft.Refuse("that poll is over, and another has opened")
	}
	return nil
}

// Vote casts a ballot, or changes one.
func Vote(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := CheckVote(d, request); refusal != nil {
		return refusal
	}
	d.Vote = request.Choice
	if d.State.ReportsNames() && d.State.Poll.Kind != results.Move {
		d.Vote = model.Ballot(request.Choice, d.By.Name)
	}
	return nil
}

// CheckVote refuses a vote that is not for one of the open poll's choices.
func CheckVote(d *draft.Draft, request *wire.Request) *protocol.Error {
	if request.Choice == "" {
		return wire.Missing("choice")
	}
	if !d.State.PollOpen() {
		return errNoPoll
	}
	if refusal := namesRunningPoll(d, request); refusal != nil {
		return refusal
	}
	switch asked := d.State.Asked(); {
	case slices.Contains(asked.Choices, request.Choice):
		return nil
	case asked.Kind == results.Move && d.State.Game.Program != nil:
		return checkAnyMove(d, request.Choice)
	case asked.Mark != nil:
		const unknownCell = `%.40q is not on offer: choose from the poll's "choices", where a cell is written as in %q`
		return draft.Refuse(unknownCell, request.Choice, asked.Choices[0])
	default:
		return draft.Refuse("%.40q is not on offer: choose from %s", request.Choice, strings.Join(asked.Choices, ", "))
	}
}

// checkAnyMove is for a lecturer's own game, whose moves may name cells and be too many to list.
func checkAnyMove(d *draft.Draft, choice string) *protocol.Error {
	_, command, refusal := d.Games.Parse(d.State.Game, choice)
	switch {
	case refusal != nil:
		return draft.Refuse("%s", refusal.Message)
	case !command.Move:
		return draft.Refuse("%.40q is an edit, and the vote is on a move", choice)
	case command.Text != choice:
		return draft.Refuse("spell that vote as %q, so that it is counted with the others", command.Text)
	}
	return nil
}

// VoteAgain keeps the answer back, and puts the same question a second time.
func VoteAgain(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := namesRunningPoll(d, request); refusal != nil {
		return refusal
	}
	poll := *d.State.Poll
	switch {
	case poll.Kind == results.Move:
		return draft.Refuse("a vote on a move has no answer to discuss")
	case poll.SecondVote:
		return draft.Refuse("this is already the second vote")
	}
	poll.SecondVote = true
	poll.FirstVotes = collect(d)
	poll.FirstTally = tally(poll.FirstVotes)
	// A discussion takes as long as the host lets it.
	poll.Seconds, poll.Deadline = 0, 0
	d.Tell(model.Event{Type: "poll_again"})
	Start(d, poll)
	return nil
}

// Close ends the open round, and stops a poll from repeating.
func Close(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := namesRunningPoll(d, request); refusal != nil {
		return refusal
	}
	poll := *d.State.Poll
	poll.Repeat, poll.Deadline = false, 0
	if poll.Open {
		EndRound(d, poll, collect(d))
	} else {
		d.Change().Poll = &poll
	}
	return nil
}

// PlayerMayClose keeps a poll whose host has gone from holding the board for ever. A lesson's
// question waits for its teacher, because its reveal decides the students' marks.
func PlayerMayClose(d *draft.Draft) bool {
	poll := d.State.Poll
	closable := d.State.PollRunning() && (poll.Step == 0 || poll.Kind == results.Move)
	return closable && d.State.Seated(d.By.ID) && !board.HostIsPresent(d)
}

// Cancel takes a poll down and plays nothing.
func Cancel(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if d.State.Poll != nil {
		Drop(d)
	}
	if d.State.PollRunning() {
		d.Tell(model.Event{Type: "poll_cancelled"})
	}
	return nil
}

// Drop takes the poll down without any of the game's code.
func Drop(d *draft.Draft) { d.Change().Poll = &model.Poll{} }

// Due is when the poll closes or repeats by itself, or zero.
func Due(state *model.State, _ draft.Roster, now clock.Moment) time.Time {
	if poll := state.Poll; poll != nil && poll.Deadline != 0 {
		return now.SteadyAt(poll.Deadline)
	}
	return time.Time{}
}

// Advance closes or repeats a poll whose deadline has passed.
func Advance(d *draft.Draft) {
	poll := *d.State.Poll
	if poll.Open {
		EndRound(d, poll, collect(d))
		return
	}
	poll.Tally, poll.Played, poll.Reason, poll.Ruling = nil, "", "", results.Ruling{}
	Start(d, poll)
}
