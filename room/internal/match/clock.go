package match

import "time"

// The clocks.
const (
	moveClock = 30 * time.Second
	// awayClock is for a runner who is not connected when their round begins. It is long enough for a reload.
	awayClock = 10 * time.Second
	// editClock is for a builder who has not chosen when their turn comes. Once one has run out, the next has only lastCallClock.
	editClock     = 8 * time.Second
	lastCallClock = time.Second
	resultClock   = 5 * time.Second
	// Notice is how long a runner must be away for the others to be told, so that a reload goes unremarked.
	Notice = 2 * time.Second
	// goneAfter is how long a builder must be away for no wave to wait for them.
	goneAfter = 5 * time.Second
	// A clock that ran out more than overslept ago did so while no node could act on it.
	overslept = 2 * time.Second
)

// startClock stores a round whose turn has so long from now. Someone who plays alone keeps nobody waiting, and has no clock.
func (t *Table) startClock(r Round, clock time.Duration) {
	r.Deadline, r.Seconds = t.Now+clock.Milliseconds(), int(clock.Seconds())
	if t.Match.Computer != "" && r.Phase != Between {
		r.Deadline, r.Seconds = 0, 0
	}
	t.Round = &r
}

// awayFor is how long someone has been away by their own doing. Everyone is away
// when a server starts, so for a while after that nobody counts as away.
func (t *Table) awayFor(member string) (time.Duration, bool) {
	if t.Up < moveClock {
		return 0, false
	}
	return t.Away(member)
}

func (t *Table) isGone(builder string) bool {
	long, away := t.awayFor(builder)
	return away && long >= goneAfter
}

func (t *Table) runnersClock(r *Round) time.Duration {
	if _, away := t.awayFor(t.Match.Runner(r.Number)); away {
		return awayClock
	}
	return moveClock
}

// NoteRunner records whether the runner is away, and reports whether that is news. One who is back gets a whole clock.
func (t *Table) NoteRunner() bool {
	r := *t.Round
	if r.Phase != Run || r.Deadline == 0 {
		return false
	}
	long, away := t.Away(t.Match.Runner(r.Number))
	switch {
	case r.Away && !away:
		r.Away = false
		t.startClock(r, moveClock)
	case !r.Away && away && long >= Notice:
		r.Away = true
		t.Round = &r
	default:
		return false
	}
	return true
}

// Renew gives a turn its clock back, and reports whether it did, if that ran out while the
// server was away, or so soon after it was back that the contestant had no time to return.
func (t *Table) Renew() bool {
	late := time.Duration(t.Now-t.Round.Deadline) * time.Millisecond
	if t.Round.Phase == Between || late <= overslept && t.Up-late >= awayClock {
		return false
	}
	clock := moveClock
	if t.Round.Phase == Build {
		clock = editClock
	}
	t.startClock(*t.Round, clock)
	return true
}

// Expire ends the turn of a runner or a builder whose clock has run out.
func (t *Table) Expire() {
	if t.Round.Phase == Run {
		t.end(Forfeited, *t.Round)
	} else {
		t.spend(*t.Round, Built{By: t.Round.Waiting[0]}, true)
	}
}
