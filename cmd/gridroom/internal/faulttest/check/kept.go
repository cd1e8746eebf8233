package check

import (
	"slices"
	"time"
)

// Answers holds a homework's report to what its students were told, and to nothing else.
// It needs no log, so it can judge a run in which repairs and restores have rewritten the logs.
func Answers(record *Record) Report {
	var report Report
	c := &checker{Record: record, Report: &report}
	c.checkAnswersKept()
	return report
}

// attempt is one student at one step.
type attempt struct {
	member string
	step   int
}

// sentVote is a choice that was sent for a step. promisedAt is when it got an ack that must hold, if it did.
type sentVote struct {
	choice             string
	sentAt, promisedAt time.Time
}

// checkAnswersKept wants an answer in the report wherever a vote was acknowledged. It
// must be that vote or an earlier one, which may have been stored with no word to its sender.
func (c *checker) checkAnswersKept() {
	if c.Results.Incomplete {
		c.fail(AnswersKept, "the report says that it is incomplete")
	}
	votes := map[attempt][]*sentVote{}
	for _, group := range c.Groups {
		for _, connection := range group.Connections {
			c.gatherVotes(connection, votes)
		}
	}
	for at, sent := range votes {
		var promisedAt time.Time
		for _, vote := range sent {
			if !vote.promisedAt.IsZero() && (promisedAt.IsZero() || vote.promisedAt.Before(promisedAt)) {
				promisedAt = vote.promisedAt
			}
		}
		if promisedAt.IsZero() {
			continue
		}
		c.Kept++
		reported := c.Results.answerOf(at)
		if !slices.ContainsFunc(sent, func(vote *sentVote) bool { return vote.choice == reported && !vote.sentAt.After(promisedAt) }) {
			c.fail(AnswersKept, "%s had an answer to step %d acknowledged at %s, and the report has %q",
				at.member, at.step, promisedAt.Format(time.TimeOnly), reported)
		}
	}
}

// gatherVotes knows a vote's step by the question that its sender was looking at.
func (c *checker) gatherVotes(connection Connection, votes map[attempt][]*sentVote) {
	var state State
	byID := map[string]*sentVote{}
	for _, event := range connection.Events {
		switch sent, got := event.Sent, event.Received; {
		case sent != nil && sent.Type == "vote" && sent.Poll == PollOf(state).ID:
			at := attempt{connection.Member, number(state, "poll", "step")}
			byID[sent.ID] = &sentVote{choice: sent.Choice, sentAt: event.At}
			votes[at] = append(votes[at], byID[sent.ID])
		case sent != nil:
			delete(byID, sent.ID)
		case got.Type == "snapshot":
			state = got.State
		case got.Type == "patch":
			state = Merge(state, got.Diff)
		case got.Type == "ack" && byID[got.ID] != nil && !c.mayLose(event.At):
			byID[got.ID].promisedAt = event.At
		}
	}
}

func (r *Results) answerOf(at attempt) string {
	question := slices.IndexFunc(r.Questions, func(q Question) bool { return q.Step == at.step })
	student := slices.IndexFunc(r.Students, func(s Student) bool { return s.ID == at.member })
	if question < 0 || student < 0 {
		return ""
	}
	return r.Students[student].Answers[question]
}
