package match

import (
	"slices"
	"strings"
	"time"

	"gridroom/engine"
)

// Table moves a match on. Its methods replace Match, Round and Board and never
// write through them, so the caller can tell what changed by comparing pointers.
// The caller has checked whose turn it is.
//
// This file has the run, wave.go the building, and clock.go what time does.
type Table struct {
	Referee Referee
	Match   *Match
	Round   *Round
	Board   engine.State
	// Seq is the number that the room's next change gets, and Now is in Unix milliseconds.
	Seq uint64
	Now int64
	// Up is how long the server has been serving the room without a break.
	Up time.Duration
	// Away reports whether a contestant is not connected, and for how long they have not been.
	Away func(member string) (time.Duration, bool)
}

// Begin opens the next round, or the first, on a board.
func (t *Table) Begin(course Course) {
	t.Board = course.Board
	// No change holds more than one turn, so a match that counts from its ID never repeats an earlier match's turns.
	r := Round{
		Number: len(t.Match.Results) + 1, Began: t.Seq, TurnID: t.Match.ID - 1,
		WaveAt: min(FirstWave, max(len(course.Route)/4, 2)),
		Route:  course.Route, Best: t.Referee.walk(t.Board, course.Route), Trail: Path{standing(t.Board)},
	}
	if t.Round != nil {
		r.TurnID = t.Round.TurnID
	}
	if r.Number > len(t.Match.Contestants) {
		first := t.Match.Results[t.Match.Index(t.Match.Runner(r.Number))]
		r.Wasted, r.LivesLost = first.Wasted, first.LivesLost
	}
	r.RunFrom = r.TurnID + 1
	r.Builders = map[string]Builder{}
	for _, id := range t.Match.Builders(&r) {
		r.Builders[id] = Builder{Since: r.RunFrom}
	}
	t.hand(Run, r, t.runnersClock(&r))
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
	lives := max(t.Referee.rules.Lives(t.Board)-t.Referee.rules.Lives(ruling.Board), 0)
	if wasted > 0 {
		r.Wasted += wasted
		r.LivesLost += lives
		r.Slips = append(slices.Clip(r.Slips), len(t.Round.Trail))
	} else {
		// A life that a shortest win spends is free, or builders could make the runner pay for playing well.
		r.LivesSpent += lives
	}
	t.carryPlans(&r)
	r.Barren = r.Barren && strings.HasPrefix(r.Route, ruling.Command.Text)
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
	case r.Moves == r.WaveAt:
		t.openWave(r)
	default:
		t.hand(Run, r, moveClock)
	}
}

// HasNextRound reports whether another round follows the one that has ended. After everyone has run it
// adds one for a runner who ran out of time and is here, since nobody should pay for the network.
func (t *Table) HasNextRound() bool {
	if len(t.Match.Results) < t.Match.Rounds() {
		return true
	}
	for _, c := range t.Match.Contestants {
		if !t.Match.OwesRerun(c.ID) {
			continue
		}
		if _, away := t.awayFor(c.ID); !away {
			m := *t.Match
			m.Reruns = append(slices.Clip(m.Reruns), c.ID)
			t.Match = &m
			return true
		}
	}
	return false
}

// OwesRerun reports whether a contestant ran out of time, and has not been given another round. It does not ask whether
// they were away: a phone that loses its signal closes nothing, and still looks connected when its clock runs out.
func (m *Match) OwesRerun(member string) bool {
	place := m.Index(member)
	return place >= 0 && place < len(m.Results) && m.Results[place].Outcome == Forfeited && !slices.Contains(m.Reruns, member)
}

// Finish ends the match, with the scores as they stand.
func (t *Table) Finish() {
	m := *t.Match
	m.Over = true
	m.Stopped = len(m.Results) < len(m.Contestants)
	if len(m.Results) == m.Rounds() {
		m.TieBreak = m.breakTie(t.Round)
	}
	t.Match = &m
}

func (t *Table) end(outcome Outcome, r Round) {
	result := Result{Outcome: outcome, Points: r.buildPoints(), Began: r.Began}
	result.Added = map[string]int{}
	for _, built := range r.Builds {
		result.Added[built.By] += built.Added
	}
	if outcome == Won {
		result.Points[t.Match.Runner(r.Number)] = r.Worth()
	}
	if outcome == Forfeited {
		result.Away, result.Wasted, result.LivesLost = r.Away, r.Wasted, r.LivesLost
	}
	m := *t.Match
	m.Results = append(slices.Clip(m.Results), result)
	t.Match = &m
	r.Builders = nil
	t.hand(Between, r, resultClock)
}

// hand begins the next turn.
func (t *Table) hand(phase Phase, r Round, clock time.Duration) {
	r.Phase = phase
	r.TurnID++
	r.Away = false
	t.startClock(r, clock)
}
