// Package check holds what a room's clients saw against what its store kept.
// It knows the protocol and shares no code with the server, so that a mistake
// there cannot hide itself here. The room must have no secrets, so that all
// views of it are the same.
package check

import (
	"fmt"
	"slices"
	"time"
)

// Rule is one of the promises in docs/reliability.md.
type Rule string

// The rules.
const (
	OneHistory    Rule = "one history"
	NothingLost   Rule = "nothing lost"
	NothingTwice  Rule = "nothing twice"
	NothingElse   Rule = "nothing else"
	InOrder       Rule = "in order"
	OneAnswer     Rule = "one answer"
	PatchesChain  Rule = "patches chain"
	ViewsAgree    Rule = "views agree"
	NeverStale    Rule = "never stale"
	VotesAllCount Rule = "votes all count"
	TurnsKept     Rule = "turns kept"
	ScoresAddUp   Rule = "scores add up"
	ReportsAddUp  Rule = "reports add up"
	AnswersKept   Rule = "answers kept"
)

// Violation is a broken rule and its evidence.
type Violation struct {
	Rule   Rule
	Detail string
}

func (v Violation) String() string { return string(v.Rule) + ": " + v.Detail }

// Report is a verdict, with how much it rests on.
type Report struct {
	Violations []Violation
	// Requests counts ids, and Resent and Acknowledged count some of them.
	Requests, Resent, Acknowledged int
	// Votes is the sum of the tallies, and Views the number of states compared.
	Changes, Votes, Views int
	// Turns counts the moves, edits and passes made in matches, and Points what they scored.
	Turns, Points int
	// Answers and Solved count what a host's report said of students.
	Answers, Solved int
	// Kept counts the acknowledged answers that a homework's report was held to.
	Kept int
	// Lost counts the acknowledged changes that lossy failovers took.
	Lost int
}

// Add counts another report's evidence into this one.
func (r *Report) Add(other Report) {
	for sum, more := range map[*int]int{
		&r.Requests: other.Requests, &r.Resent: other.Resent, &r.Acknowledged: other.Acknowledged, &r.Changes: other.Changes,
		&r.Votes: other.Votes, &r.Views: other.Views, &r.Turns: other.Turns, &r.Points: other.Points,
		&r.Answers: other.Answers, &r.Solved: other.Solved, &r.Kept: other.Kept, &r.Lost: other.Lost,
	} {
		*sum += more
	}
	r.Violations = append(r.Violations, other.Violations...)
}

func (r Report) String() string {
	return fmt.Sprintf("%d requests, %d resent, %d acknowledged, %d changes, %d votes tallied, %d turns and %d points in matches, "+
		"%d answers and %d wins in reports, %d answers kept, %d views compared, %d lost in lossy failovers, %d violations",
		r.Requests, r.Resent, r.Acknowledged, r.Changes, r.Votes, r.Turns, r.Points, r.Answers, r.Solved, r.Kept,
		r.Views, r.Lost, len(r.Violations))
}

// Broke reports whether a rule was broken.
func (r Report) Broke(rule Rule) bool {
	return slices.ContainsFunc(r.Violations, func(v Violation) bool { return v.Rule == rule })
}

type checker struct {
	*Record
	*Report
	// states is indexed by seq.
	states   []State
	requests map[requestKey]*request
	// sends has each connection's, in order.
	sends [][]*send
	// ballots is by poll, and then by member.
	ballots map[uint64]map[string]ballot
}

// Check applies every rule to a record, and to those of its groups.
func Check(record *Record) Report {
	var report Report
	class := checkRoom(record, &report)
	var groups []*checker
	for _, group := range record.Groups {
		groups = append(groups, checkRoom(group, &report))
	}
	if record.Results != nil {
		class.checkResults(groups)
	}
	if record.Results != nil && class.isHomework() {
		class.checkAnswersKept()
	}
	return report
}

func checkRoom(record *Record, report *Report) *checker {
	c := &checker{Record: record, Report: report, requests: map[requestKey]*request{}}
	c.replayHistory()
	for _, connection := range c.Connections {
		c.sends = append(c.sends, c.replayConnection(connection))
	}
	c.checkLog()
	for _, request := range c.requests {
		c.checkOutcome(request)
	}
	for _, sends := range c.sends {
		c.checkOrder(sends)
	}
	c.checkReads()
	c.checkTallies()
	c.checkMatches()
	c.checkScores()
	return c
}

func (c *checker) fail(rule Rule, format string, args ...any) {
	c.Violations = append(c.Violations, Violation{rule, c.Code + ": " + fmt.Sprintf(format, args...)})
}

func (f Failover) covers(at time.Time) bool { return !at.Before(f.From) && !at.After(f.To) }

// mayRewind reports whether a state shown at that time may be of a lost history.
func (c *checker) mayRewind(at time.Time) bool {
	return slices.ContainsFunc(c.Failovers, func(f Failover) bool { return f.covers(at) })
}

// mayLose reports whether an ack given at that time may be for a lost change.
func (c *checker) mayLose(at time.Time) bool {
	return slices.ContainsFunc(c.Failovers, func(f Failover) bool { return f.Lossy && f.covers(at) })
}
