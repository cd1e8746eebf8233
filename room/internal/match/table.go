package match

import (
	"slices"
	"time"

	"gridroom/engine"
)

// Table moves a match on. Its methods replace Match, Round and Board and never
// write through them, so the caller can tell what changed by comparing pointers.
// The caller has checked whose turn it is.
type Table struct {
	Referee Referee
	Match   *Match
	Round   *Round
	Board   engine.State
	// Start is the position that every round begins on, before it is revealed.
	Start engine.State
	// Now is in Unix milliseconds.
	Now int64
	// Away reports whether a contestant is not connected.
	Away func(member string) bool
}

// Begin opens the next round, or the first.
func (t *Table) Begin() {
	t.Board = t.Referee.Reveal(t.Start)
	t.hand(Run, Round{
		Number: len(t.Match.Results) + 1, Route: t.Match.Opening,
		Best: t.Referee.walk(t.Board, t.Match.Opening), Trail: Path{standing(t.Board)},
	})
}

// Move plays the runner's move.
func (t *Table) Move(ruling Ruling) {
	r := *t.Round
	r.Moves++
	r.Trail = append(slices.Clip(r.Trail), t.Referee.steps(t.Board, ruling.Board, ruling.Events)...)
	wasted := 1
	if r.Route != "" && ruling.Verdict == engine.Winnable {
		wasted += len(ruling.Moves) - len(r.Route)
	} else if ruling.Board.Status == engine.Won {
		wasted = 0
	}
	// A life that a shortest win spends is free, or builders could make the runner pay for playing well.
	if wasted > 0 {
		r.Wasted += wasted
		r.LivesLost += max(t.Referee.rules.Lives(t.Board)-t.Referee.rules.Lives(ruling.Board), 0)
		r.Slips = append(slices.Clip(r.Slips), len(t.Round.Trail))
	}
	t.Board, r.Route = ruling.Board, ruling.Moves.String()
	switch {
	case t.Board.Status == engine.Won:
		t.end(Won, r)
	case t.Board.Status == engine.Lost:
		t.end(Lost, r)
	case ruling.Verdict == engine.Unwinnable:
		t.end(Trapped, r)
	case r.Wasted >= MaxWasted:
		t.end(Wandered, r)
	case len(r.Builds) < Edits && r.MovesBeforeEdit() == 0:
		t.hand(Build, r)
	default:
		t.hand(Run, r)
	}
}

// Edit plays a builder's edit that the referee has allowed.
func (t *Table) Edit(ruling Ruling) {
	r := *t.Round
	r.Builds = append(slices.Clip(r.Builds), Built{By: t.Match.Builder(&r), At: &ruling.At, Added: ruling.Added(&r)})
	t.Board, r.Route = ruling.Board, ruling.Moves.String()
	r.Best = t.Referee.walk(t.Board, r.Route)
	t.hand(Run, r)
}

// Pass spends a builder's turn on nothing.
func (t *Table) Pass() {
	r := *t.Round
	r.Builds = append(slices.Clip(r.Builds), Built{By: t.Match.Builder(&r)})
	t.hand(Run, r)
}

// Renew gives a turn its clock back, and reports whether it did, if that ran out
// while the server was away or so soon after it was back that the contestant had
// no time to return. It does so once a turn, so that a room which is loaded only
// now and then still gets to the end of its match.
func (t *Table) Renew(backAt int64) bool {
	missed := t.Now-t.Round.Deadline > overslept.Milliseconds() || t.Round.Deadline-backAt < awayClock.Milliseconds()
	if !missed || t.Round.Renewed || t.Round.Phase == Between {
		return false
	}
	r := *t.Round
	r.Deadline, r.Renewed = t.Now+int64(r.Seconds)*time.Second.Milliseconds(), true
	t.Round = &r
	return true
}

// Expire does what follows when the clock runs out.
func (t *Table) Expire() {
	switch {
	case t.Round.Phase == Run:
		t.end(Forfeited, *t.Round)
	case t.Round.Phase == Build:
		t.Pass()
	case t.Round.Number < len(t.Match.Contestants):
		t.Begin()
	default:
		t.finish(false)
	}
}

// Stop ends the match early, with the scores as they stand.
func (t *Table) Stop() { t.finish(len(t.Match.Results) < len(t.Match.Contestants)) }

func (t *Table) finish(early bool) {
	m := *t.Match
	m.Over, m.Stopped = true, early
	t.Match = &m
}

func (t *Table) end(outcome Outcome, r Round) {
	result := Result{Outcome: outcome, Points: r.buildPoints()}
	if outcome == Won {
		result.Points[t.Match.Runner(&r)] = r.Worth()
	}
	m := *t.Match
	m.Results = append(slices.Clip(m.Results), result)
	t.Match = &m
	t.hand(Between, r)
}

// hand starts a phase, and its clock.
func (t *Table) hand(phase Phase, r Round) {
	r.Phase = phase
	clock := moveClock
	switch turn := t.Match.Turn(&r); {
	case phase == Between:
		clock = resultClock
	case turn == Computer:
		clock = computerClock
	case t.Away(turn):
		clock = awayClock
	case phase == Build:
		clock = editClock
	}
	r.Deadline, r.Seconds, r.Renewed = t.Now+clock.Milliseconds(), int(clock.Seconds()), false
	t.Round = &r
}
