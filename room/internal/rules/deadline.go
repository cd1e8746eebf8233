package rules

import (
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/matches"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/rules/polls"
)

// deadline is a change that a room makes by itself. Every node tries to make it
// when it is due, and the conditional append lets one succeed.
type deadline struct {
	// due is in steady time, and zero while the change is not coming. It runs after every step, so it must be quick.
	due func(*model.State, draft.Roster, clock.Moment) time.Time
	// meet must leave the room with a later due time, or none.
	meet func(*draft.Draft)
	// abandon does so without the game's code, after that has panicked in meet.
	abandon func(*draft.Draft)
}

var deadlines = []deadline{
	{people.SeatDue, people.PassSeat, people.PassSeat},
	{people.VisitDue, people.EndVisit, people.EndVisit},
	{people.QueueDue, people.DropAbsent, people.DropAbsent},
	{polls.Due, polls.Advance, polls.Drop},
	{matches.Due, matches.Advance, matches.Drop},
}

// NextDeadline is when the room next changes by itself, or zero.
func NextDeadline(state *model.State, roster draft.Roster, now clock.Moment) time.Time {
	_, at := earliest(state, roster, now)
	return at
}

func earliest(state *model.State, roster draft.Roster, now clock.Moment) (first deadline, at time.Time) {
	if kinds[state.Kind()].checkOpen(state) != nil {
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
func MeetDeadline(d *draft.Draft) {
	if first, at := earliest(d.State, d.Facts.Roster, d.Now); d.Now.Reached(at) {
		room := kinds[d.State.Kind()]
		d.Play = room.play
		first.meet(d)
		room.finish(d)
	}
}

// AbandonDeadline takes the place of a MeetDeadline that panicked, and would do so for ever.
func AbandonDeadline(d *draft.Draft) {
	if first, at := earliest(d.State, d.Facts.Roster, d.Now); d.Now.Reached(at) {
		first.abandon(d)
	}
}
