package model

import (
	"strings"

	"gridroom/room/internal/question"
)

// The kinds of poll.
const (
	MovePoll    = "move"
	PredictPoll = "predict"
	WherePoll   = "where"
)

// Poll is a question to the room. Its ballots are kept beside the log.
type Poll struct {
	// ID is the number of the change that opened it.
	ID       uint64            `json:"id,omitempty"`
	Kind     string            `json:"kind,omitempty"`
	Open     bool              `json:"open,omitempty"`
	Question string            `json:"question,omitempty"`
	Command  string            `json:"command,omitempty"`
	Choices  []string          `json:"choices,omitempty"`
	Labels   map[string]string `json:"labels,omitempty"`
	Seconds  int               `json:"seconds,omitempty"`
	Repeat   bool              `json:"repeat,omitempty"`
	// Deadline, in Unix milliseconds, is when an open poll closes or a closed
	// one repeats. Zero is never.
	Deadline int64 `json:"deadline,omitempty"`
	// EmptyRounds counts the latest rounds in a row that nobody voted in.
	EmptyRounds int            `json:"empty_rounds,omitempty"`
	Tally       map[string]int `json:"tally,omitempty"`
	Answer      string         `json:"answer,omitempty"`
	Played      string         `json:"played,omitempty"`

	// Step is the lesson's step that asks it, if any.
	Step     int                         `json:"step,omitempty"`
	Pictures map[string]question.Picture `json:"pictures,omitempty"`
	Mark     *question.Mark              `json:"mark,omitempty"`
	// FirstTally is set once the class has been asked to vote again.
	FirstTally map[string]int `json:"first_tally,omitempty"`

	// Remarks are stored on an event and not in the change, so that a plain poll
	// stays in the first format. A poll that an older node closed has none.
	Remarks Remarks `json:"-"`
}

func usesNewPolls(c *Change) bool {
	poll := c.Poll
	return poll != nil && (poll.Step != 0 || poll.Pictures != nil || poll.Mark != nil || poll.FirstTally != nil) ||
		c.Identity != nil && c.Identity.ReportNames
}

// Remarks explain a closed poll to people. No decision depends on them.
type Remarks struct {
	// Ruling is the rule behind the answer, or behind the refusal of the class's move.
	Ruling
	// Reason is the game's refusal of the command, if it refused.
	Reason string `json:"reason,omitempty"`
	// Mistakes are the rules that the wrong pictures break, by choice.
	Mistakes map[string]Ruling `json:"mistakes,omitempty"`
	// Stale is set once the room has turned to another player, or to breakouts.
	Stale bool `json:"stale,omitempty"`
}

// Ruling is a game's rule: its id, and the rule in a sentence.
type Ruling struct {
	Rule        string `json:"rule,omitempty"`
	Explanation string `json:"explanation,omitempty"`
}

// Answers are who chose what in one round of a question, for the report.
type Answers struct {
	// Voters are member ids, by choice.
	Voters map[string][]string `json:"voters,omitempty"`
	// Names are by member id, and kept only for a report that has names.
	Names map[string]string `json:"names,omitempty"`
}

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

// remark gives s's poll the remarks that it has after an entry. S is new, and
// before is the state that it was made from.
func (s *State) remark(before *State, entry *Entry) {
	if s.Poll == nil {
		return
	}
	turned := s.Seat.ID != before.Seat.ID && s.Seat.ID != "" || s.Breakout.ID != before.Breakout.ID
	if entry.Change.Poll == nil && (!turned || s.Poll.Open || s.Poll.Repeat || s.Poll.Step != 0) {
		return
	}
	poll := *s.Poll
	poll.Remarks = Remarks{}
	if before.Poll != nil && before.Poll.ID == poll.ID {
		poll.Remarks = before.Poll.Remarks
	}
	poll.Remarks.Stale = poll.Remarks.Stale || entry.Change.Poll == nil
	for _, event := range entry.Events {
		if event.Remarks != nil && !poll.Open {
			poll.Remarks = *event.Remarks
		}
	}
	s.Poll = &poll
}

// remarkEvents carry the remarks through a snapshot.
func (s *State) remarkEvents() []Event {
	if s.Poll == nil || s.Poll.Open {
		return nil
	}
	return []Event{{Type: "poll_closed", Remarks: &s.Poll.Remarks}}
}

// ReportsNames reports whether the class's report says who answered what.
func (s *State) ReportsNames() bool {
	return s.Identity.ReportNames || s.Class != nil && s.Class.Identity.ReportNames
}
