package room

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

const (
	// storeTimeout bounds each use of the store, and stepTimeout all those of one
	// step, so that a request which arrives meanwhile is seen before it expires.
	storeTimeout = 2 * time.Second
	stepTimeout  = 2 * storeTimeout
	retryPause   = 50 * time.Millisecond
	tickInterval = time.Second
)

// replica is this node's copy of one room, run by one goroutine.
type replica struct {
	node    *Node
	code    identity.Code
	history model.Log
	inbox   inbox
	feed    feed.Feed

	// Guarded by the node's lock.
	holders  int
	released time.Time

	// The rest belongs to the replica's goroutine.

	// point is the end of the log as far as we know. state is its state as the
	// rules and views see it, which in a breakout room includes the class's.
	point model.Point
	state *model.State
	// frame is what the feed has or is about to get, and events and reset are
	// what has happened since its position.
	frame  feed.Frame
	events []feed.Event
	reset  bool

	pending []*request
	errands []*errand
	// accepted is nil until a request needs it, so that reading a room is cheap.
	accepted *requestIndex
	retryAt  time.Time
	stepEnds time.Time
	losses   int
	// unanswered is how long calls have waited for the store since it last answered.
	unanswered time.Duration

	roster   roster
	pulses   pulses
	ballots  store.BallotBox
	advisor  advisor
	family   family
	tickedAt time.Time
	// ended is why the goroutine is about to return.
	ended *Error
}

func newReplica(node *Node, code identity.Code) *replica {
	r := &replica{node: node, code: code, history: model.Log{Store: node.store, Code: code.String()}, roster: newRoster()}
	r.inbox.wake = make(chan struct{}, 1)
	r.feed.OnSweep = func(took time.Duration) { node.metrics.fanoutSeconds.Observe(took.Seconds()) }
	return r
}

func (r *replica) run() {
	defer r.finish()
	if err := r.open(); err != nil {
		r.ended = r.node.explain(r.history.Code, err)
		return
	}
	r.node.metrics.rooms.Inc()
	defer r.node.metrics.rooms.Dec()
	defer r.node.store.Follow(r.history.Code, func(notice store.Notice) {
		if notice.Node != r.node.id {
			r.inbox.notice(notice)
		}
	})()

	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for r.ended == nil {
		select {
		case <-r.inbox.wake:
			// Go runs a woken goroutine ahead of those that are waiting. On one core
			// that would give each of a crowd's votes a commit of its own.
			runtime.Gosched()
		case <-alarm.C:
		}
		alarm.Reset(time.Until(r.step()))
	}
}

// step does what is waiting, and returns when to come back.
func (r *replica) step() time.Time {
	r.stepEnds = time.Now().Add(stepTimeout)
	mail, closed := r.inbox.collect()
	r.pending, r.errands = append(r.pending, mail.requests...), mail.errands
	r.expireRequests()
	r.pulses.wanted = r.pulses.wanted || mail.hinted
	for _, chore := range mail.chores {
		chore()
	}
	r.followNotices(mail.entries)
	r.followClass(len(mail.requests)+len(mail.errands) > 0)
	r.publish()

	confirmed := false
	if now := time.Now(); !now.Before(r.retryAt) && (len(r.pending) > 0 || r.deadlineDue(now)) {
		confirmed = r.attempt(r.commit)
	}
	r.runErrands(confirmed)

	switch {
	case r.ended != nil:
	case closed == nil:
		r.keepHouse()
	case len(r.pending) == 0:
		r.ended = closed
	}
	return r.nextStep()
}

func (r *replica) runErrands(confirmed bool) {
	if len(r.errands) == 0 {
		return
	}
	confirmed = confirmed || r.attempt(r.confirm)
	if r.ended != nil {
		return
	}
	here := len(r.roster.local)
	for _, errand := range r.errands {
		errand.refusal = errand.do(confirmed)
	}
	if confirmed && len(r.roster.local) > here && r.announcesFirst() {
		r.attempt(r.pulse)
	}
	for _, errand := range r.errands {
		errand.done <- errand.refusal
	}
	r.errands = nil
}

// call runs do on the replica's goroutine, once it has caught up with the store
// or failed to, and waits for it.
func (r *replica) call(do func(confirmed bool) *Error) *Error {
	waiting := &errand{do: do, done: make(chan *Error, 1)}
	if closed := r.inbox.post(func(m *mail) { m.errands = append(m.errands, waiting) }); closed == errEnded {
		return errNoRoom
	} else if closed != nil {
		return closed
	}
	return <-waiting.done
}

func (r *replica) keepHouse() {
	if !time.Now().Before(r.pulseDue()) {
		r.attempt(r.pulse)
	}
	now := time.Now()
	r.watchSeat(now)
	r.showPresence(now)
	r.showPointer(now)
	r.advise(now)
	r.superviseOverview()
	if now.Sub(r.tickedAt) >= tickInterval {
		r.tickedAt = now
		r.feed.Publish(r.frame) // For the heartbeats.
		if r.ended == nil && r.node.retire(r) {
			r.ended = errRestarting
		}
	}
}

func (r *replica) nextStep() time.Time {
	next := r.tickedAt.Add(tickInterval)
	sooner := func(at time.Time) {
		if !at.IsZero() && at.Before(next) {
			next = at
		}
	}
	sooner(r.pulseDue())
	sooner(r.presenceDue())
	sooner(r.advisor.due)
	if len(r.pending) > 0 {
		sooner(later(r.retryAt, time.Now()))
	} else if deadline := r.nextDeadline(); !deadline.IsZero() {
		sooner(later(r.retryAt, deadline))
	}
	return next
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// attempt makes one bounded use of the store, shows whatever it learnt, and
// deals with its failure.
func (r *replica) attempt(use func(context.Context) error) bool {
	if r.ended != nil {
		return false
	}
	began := time.Now()
	deadline := began.Add(storeTimeout)
	if !r.stepEnds.IsZero() && r.stepEnds.Before(deadline) {
		deadline = r.stepEnds
	}
	if len(r.pending) > 0 && r.pending[0].deadline.Before(deadline) {
		deadline = r.pending[0].deadline
	}
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	err := use(ctx)
	switch {
	case err == nil || errors.Is(err, errLostRace):
		r.unanswered = 0
	case errors.Is(err, store.ErrNotFound):
		r.ended = errEnded
	case unreadable(err):
		r.ended = r.node.explain(r.history.Code, err)
	case !time.Now().Before(deadline) && r.unanswered+time.Since(began) < storeTimeout:
		r.unanswered += time.Since(began) // A request ran out of time in a backlog, which is not the store's fault.
	default:
		_ = r.node.explain(r.history.Code, err) // Requests wait, in case the store returns.
		r.retryAt = time.Now().Add(retryPause)
		r.setWritable(false)
	}
	r.publish()
	return err == nil
}

func (r *replica) setWritable(writable bool) {
	if writable != r.frame.Writable {
		r.frame.Writable = writable
		r.roster.awaySince = time.Time{} // Nobody can be blamed for an outage.
		r.publish()
		r.feed.Publish(r.frame)
	}
}

// publish shows the feed where the log has got to, if that is news.
func (r *replica) publish() {
	before := r.frame.Position
	if before != nil && before.State == r.state {
		return
	}
	point := r.point
	point.State = r.state
	r.frame.Position = before.Next(point, r.events, r.reset)
	r.events, r.reset = r.events[:0], false
	if before != nil {
		r.expelRemoved(before.State)
	}
	r.feed.Publish(r.frame)
	if before != nil {
		r.tellMembers(before.State)
		r.tellChildren(before.State)
	}
}

// refusalForNewcomers is why the room ended, for someone who never was in it.
func (r *replica) refusalForNewcomers() *Error {
	if r.ended == errEnded {
		return errNoRoom
	}
	return r.ended
}

// finish answers everyone who is still waiting, whatever ended the goroutine.
func (r *replica) finish() {
	if fault := recover(); fault != nil {
		r.node.log.Error("a room failed, and will be loaded afresh", "room", r.history.Code, "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
		r.ended = errUnavailable
	}
	r.node.forget(r)
	r.inbox.close(r.ended)
	mail, _ := r.inbox.collect()
	for _, request := range append(r.pending, mail.requests...) {
		request.refuse(r.ended)
	}
	for _, errand := range append(r.errands, mail.errands...) {
		errand.done <- r.refusalForNewcomers()
	}
	r.stopAdvising()
	for _, member := range r.roster.local {
		member.dismiss(r.ended)
	}
	r.leaveFamily()
	r.withdrawNote()
}
