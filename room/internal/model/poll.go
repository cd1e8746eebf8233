package model

import (
	"strings"

	"gridroom/room/internal/results"
)

// Poll is a question to the room, or a vote on a move. Its ballots are kept beside the log.
type Poll struct {
	// ID is the number of the change that opened it.
	ID   uint64 `json:"id,omitempty"`
	Open bool   `json:"open,omitempty"`
	// Step is the lesson's step that asks it, if any, which is then the step on show. Question
	// has only its Kind if that step holds the rest. State.Asked finds it in either place.
	results.Question
	Step int `json:"step,omitempty"`
	// Practice marks a homework's question that its student has answered before.
	Practice bool `json:"practice,omitempty"`

	Seconds int  `json:"seconds,omitempty"`
	Repeat  bool `json:"repeat,omitempty"`
	// Deadline, in Unix milliseconds, is when an open poll closes or a closed
	// one repeats. Zero is never.
	Deadline int64 `json:"deadline,omitempty"`
	// EmptyRounds counts the latest rounds in a row that nobody voted in.
	EmptyRounds int `json:"empty_rounds,omitempty"`

	// SecondVote is set once the class has been asked to vote again. FirstVotes then has the
	// first round's choices by member, until the poll closes and they go into the room's results.
	SecondVote bool              `json:"second_vote,omitempty"`
	FirstVotes map[string]string `json:"first_votes,omitempty"`
	// The tallies may leave out the choices that nobody made.
	FirstTally map[string]int `json:"first_tally,omitempty"`
	Tally      map[string]int `json:"tally,omitempty"`

	// Played is the command that closing the poll played. If the game refused it, Reason says why.
	Played string `json:"played,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Stale is set on a result once the room has turned to another player.
	Stale bool `json:"stale,omitempty"`
}

// Asked is the question of the poll on show, of which there must be one.
func (s *State) Asked() *results.Question {
	if step := s.Lesson.Current(); s.Poll.Step != 0 && step.Question != nil {
		return step.Question
	}
	return &s.Poll.Question
}

// PollOpen reports whether votes are being taken.
func (s *State) PollOpen() bool { return s.Poll != nil && s.Poll.Open }

// PollRunning is PollOpen, and also holds in the pause between two rounds of a repeating poll.
func (s *State) PollRunning() bool { return s.Poll != nil && (s.Poll.Open || s.Poll.Deadline != 0) }

// maxEmptyRounds is how many rounds in a row a poll repeats for without a vote.
const maxEmptyRounds = 3

// Deserted reports whether a repeating poll has gone without votes for so long that it stops.
func (p *Poll) Deserted() bool { return p.EmptyRounds >= maxEmptyRounds }

// Winner is the choice with the most votes, or "" for a tie.
func (p *Poll) Winner() string {
	best, most := "", 0
	for choice, votes := range p.Tally {
		switch {
		case votes > most:
			best, most = choice, votes
		case votes == most:
			best = ""
		}
	}
	return best
}

// Ballot is a vote as it is kept beside the log. It carries a name only for a report
// that has names, since the voter may have left by the time of the count.
func Ballot(choice, name string) string { return strings.TrimSuffix(choice+"\n"+name, "\n") }

// ReadBallot undoes Ballot.
func ReadBallot(ballot string) (choice, name string) {
	choice, name, _ = strings.Cut(ballot, "\n")
	return choice, name
}

// StalePoll returns the result on show marked as stale, for when the room turns to another
// player. It returns nil if there is none that goes stale: a lesson's stays until the next step.
func (s *State) StalePoll() *Poll {
	if s.Poll == nil || s.Poll.Open || s.Poll.Repeat || s.Poll.Step != 0 {
		return nil
	}
	poll := *s.Poll
	poll.Stale = true
	return &poll
}
