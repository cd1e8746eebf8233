package room

import (
	"slices"
	"time"

	"gridroom/room/internal/model"
)

// seatGrace is how long the seat waits for a holder who is away.
const seatGrace = 30 * time.Second

// watchSeat times the absence of the seat's holder, and works out when the seat
// is to pass on. Every node does, and the conditional append lets one act.
func (r *replica) watchSeat(now time.Time) {
	roster, holder := &r.roster, r.state.Seat.ID
	if holder != roster.watched {
		roster.watched, roster.awaySince, roster.stale = holder, time.Time{}, true
	}
	roster.seatDue = time.Time{}
	if _, present := roster.find(holder); present {
		roster.awaySince = time.Time{}
		return
	}
	if roster.awaySince.IsZero() {
		roster.awaySince = now
	}
	due := roster.awaySince
	if holder != "" {
		due = due.Add(seatGrace)
	}
	if now.Add(tickInterval).After(due) && slices.ContainsFunc(r.state.Queue, func(person model.Person) bool {
		_, present := roster.find(person.ID)
		return present
	}) {
		roster.seatDue = due
	}
}

// nextDeadline is when the room next changes by itself, or zero.
func (r *replica) nextDeadline() time.Time {
	next := r.roster.seatDue
	if poll := r.pollDeadline(); next.IsZero() || !poll.IsZero() && poll.Before(next) {
		next = poll
	}
	if r.state.Class != nil && !r.state.ClassIsOut() {
		return time.Time{}
	}
	return next
}

func (r *replica) pollDeadline() time.Time {
	if poll := r.state.Poll; poll != nil && poll.Deadline != 0 {
		return time.UnixMilli(poll.Deadline)
	}
	return time.Time{}
}

func passed(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }

func (r *replica) deadlineDue(now time.Time) bool {
	r.watchSeat(now)
	return passed(r.nextDeadline(), now)
}

// meetDeadline opens the batch with the change that is due, if one is.
func (b *batch) meetDeadline(now time.Time) {
	r := b.replica
	if !r.deadlineDue(now) {
		return
	}
	turn := b.turn(model.Person{})
	if passed(r.roster.seatDue, now) {
		turn.PassSeat()
	} else if r.node.guard(func() *Error { turn.AdvancePoll(); return nil }) != nil {
		turn.Entry = &model.Entry{Change: model.Change{Poll: &model.Poll{}}} // Or it would panic for ever.
	}
	if turn.Entry != nil {
		b.append(turn.Entry)
	}
}
