package rules

import (
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
)

// deadline is a change that a room makes by itself. Every node tries to make it
// when it is due, and the conditional append lets one succeed.
type deadline struct {
	// due is in steady time, and zero while the change is not coming. It runs after every step, so it must be quick.
	due func(*model.State, Roster, clock.Moment) time.Time
	// meet must leave the room with a later due time, or none.
	meet func(*Turn)
	// abandon does so without the game's code, after that has panicked in meet.
	abandon func(*Turn)
}

var deadlines = []deadline{
	{seatDue, (*Turn).passSeat, (*Turn).passSeat},
	{queueDue, (*Turn).dropAbsent, (*Turn).dropAbsent},
	{pollDue, (*Turn).advancePoll, (*Turn).dropPoll},
	{matchDue, (*Turn).advanceMatch, (*Turn).dropMatch},
}

// NextDeadline is when the room next changes by itself, or zero.
func NextDeadline(state *model.State, roster Roster, now clock.Moment) time.Time {
	_, at := earliest(state, roster, now)
	return at
}

func earliest(state *model.State, roster Roster, now clock.Moment) (first deadline, at time.Time) {
	if state.Class != nil && !state.ClassIsOut() {
		return first, at
	}
	for _, next := range deadlines {
		if due := next.due(state, roster, now); !due.IsZero() && (at.IsZero() || due.Before(at)) {
			first, at = next, due
		}
	}
	return first, at
}

// MeetDeadline decides the earliest change that is due, if one is.
func (t *Turn) MeetDeadline() {
	if first, passed := t.passedDeadline(); passed {
		first.meet(t)
	}
}

// AbandonDeadline takes the place of a MeetDeadline that panicked, and would do so for ever.
func (t *Turn) AbandonDeadline() {
	if first, passed := t.passedDeadline(); passed {
		first.abandon(t)
	}
}

func (t *Turn) passedDeadline() (deadline, bool) {
	first, at := earliest(t.State, t.Facts.Roster, t.Now)
	return first, t.Now.Reached(at)
}
