// Package replica keeps a node's copies of rooms in step with the store: it
// commits what the rules decide, follows what other nodes commit, and shows both.
package replica

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"gridroom/room/internal/coursework"
	"gridroom/room/internal/crowd"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/overview"
	"gridroom/room/internal/presence"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/solver"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

const (
	// StoreTimeout bounds each use of the store.
	StoreTimeout = 2 * time.Second
	// stepTimeout bounds all those of one step, so that a request which arrives
	// meanwhile is seen before it expires.
	stepTimeout  = 2 * StoreTimeout
	retryPause   = 50 * time.Millisecond
	tickInterval = time.Second
)

// Replica is this node's copy of one room, run by one goroutine. Others reach it through a Held.
type Replica struct {
	*Env
	pool    *Pool
	code    identity.Code
	history model.Log

	// Safe for concurrent use.
	inbox  inbox
	feed   feed.Feed
	recent feed.Recent
	groups groupLinks

	// Guarded by the pool's lock.
	holders  int
	released time.Time

	// The rest belongs to the replica's goroutine.

	// head is the end of the log as far as we know. state is its state as the
	// rules and views see it, which in a breakout room includes the class's.
	head  model.Revision
	state *model.State
	class classLink
	// frame is what the feed has, and events and reset are what has happened since.
	frame  feed.Frame
	events []feed.Event
	reset  bool

	backlog backlog
	calls   []*call
	// accepted is nil until a request needs it, so that reading a room is cheap.
	accepted *requestIndex
	// deadline holds the searches of the change that is due.
	deadline searches
	// losses counts the races lost in a row.
	losses int
	// unanswered is how long the store has been waited for since it last answered.
	unanswered                  time.Duration
	retryAt, stepEnds, tickedAt time.Time
	// ended is why the goroutine is about to return.
	ended *protocol.Error

	// These parts take the state and the time, and never see the replica.
	crowd     *crowd.Crowd
	roster    *presence.Roster
	pointer   presence.Pointer
	exchange  presence.Exchange
	announcer presence.Announcer
	adviser   solver.Adviser
	overview  overview.Supervisor
	places    coursework.Places
}

func newReplica(pool *Pool, code identity.Code) *Replica {
	env := pool.env
	r := &Replica{Env: env, pool: pool, code: code, history: model.Log{Store: env.Store, Code: code.String()}}
	r.inbox.wake = make(chan struct{}, 1)
	r.feed.OnSweep = func(took time.Duration) { env.Metrics.FanoutSeconds.Observe(took.Seconds()) }
	r.roster = presence.NewRoster(time.Now())
	r.crowd = crowd.New(code, &r.feed, r.roster)
	r.exchange = presence.Exchange{Node: env.Node, Roster: r.roster, Pointer: &r.pointer}
	r.adviser = solver.Adviser{Pool: env.Solver, Games: env.Games, Room: code.Room, Wake: r.inbox.ring}
	r.overview = overview.Supervisor{Code: code.Room, Class: &r.feed, Open: pool.openForOverview, Go: pool.running.Go}
	return r
}

// run loads the room, and then takes a step whenever mail comes or something is due.
func (r *Replica) run() {
	defer r.finish()
	if err := r.open(); err != nil {
		r.ended = r.Failures.Explain(r.history.Code, err)
		return
	}
	r.Metrics.Rooms.Inc()
	defer r.Metrics.Rooms.Dec()
	defer r.Store.Follow(r.history.Code, func(notice store.Notice) {
		if notice.Node != r.Node {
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

// step takes in the mail, commits one batch, answers the calls and runs the
// timers. It returns when to come back.
func (r *Replica) step() time.Time {
	mail, closed := r.inbox.collect()
	if slices.ContainsFunc(mail.requests, func(request *Request) bool { return rules.ReplacesBoard(request.Type) }) {
		defer r.class.waitToHandleBoard()()
	}
	r.stepEnds = time.Now().Add(stepTimeout)
	r.backlog, r.calls = append(r.backlog, mail.requests...).expire(time.Now()), mail.calls
	for _, client := range mail.departures {
		r.crowd.Disconnect(client)
	}
	r.crowd.Shed(mail.shed)
	// A notice is trusted only as far as it continues the log. A sync settles anything else.
	if r.apply(mail.entries) != nil || mail.hinted {
		r.exchange.Wanted = true
	}
	r.followClass(len(mail.requests)+len(mail.calls) > 0)
	r.publish()

	confirmed := passed(r.commitDue(), time.Now()) && r.attempt(r.commit)
	r.answerCalls(confirmed)
	if r.ended == nil && closed != nil && !r.backlog.anyReady() {
		r.ended = closed
	}
	if r.ended != nil || closed != nil {
		return r.commitDue()
	}
	return soonest(r.runTimers(), r.commitDue())
}

// commitDue is when there is next something to decide, or zero.
func (r *Replica) commitDue() time.Time {
	var due time.Time
	r.deadline.collect()
	if r.backlog.anyReady() {
		due = r.tickedAt // Any time that has passed.
	} else if !r.deadline.waiting() {
		due = rules.NextDeadline(r.state, r.roster, r.Clock.Read())
	}
	if !due.IsZero() && due.Before(r.retryAt) {
		return r.retryAt
	}
	return due
}

func (r *Replica) answerCalls(confirmed bool) {
	if len(r.calls) == 0 {
		return
	}
	confirmed = confirmed || r.attempt(r.confirm)
	if r.ended != nil {
		return
	}
	here := r.roster.CountHere()
	for _, waiting := range r.calls {
		waiting.refusal = waiting.do(confirmed)
	}
	if confirmed && r.frame.Writable && r.roster.CountHere() > here && r.exchange.AnnouncesFirst() {
		r.attempt(r.sync)
	}
	for _, waiting := range r.calls {
		waiting.done <- waiting.refusal
	}
	r.calls = nil
}

// runTimers lets each part do what is due, and returns when the next thing is.
func (r *Replica) runTimers() time.Time {
	if passed(r.exchange.Due(r.frame.Writable, r.state.PollOpen()), time.Now()) {
		r.attempt(r.sync)
	}
	now := time.Now()
	announcement, announceAt := r.announcer.Announce(r.state, r.roster, r.crowd.Voters(), now)
	if announcement != nil {
		r.frame.Presence, r.frame.Round = announcement, r.frame.Round+1
		r.feed.Publish(r.frame)
		r.crowd.RecountQueue()
	}
	r.showPointer(now)
	adviseAt := r.adviser.Advise(r.state, r.head.Seq, r.crowd.OutlookReaders(), now)
	var hosts []*feed.Viewer
	if r.state.Breakout.Open && len(r.state.Groups) > 0 {
		hosts = r.crowd.Hosts()
	}
	r.overview.Show(r.state.Breakout.ID, hosts)

	if now.Sub(r.tickedAt) >= tickInterval {
		r.tickedAt = now
		r.feed.Publish(r.frame) // For the heartbeats.
		if r.ended == nil && r.pool.retire(r) {
			r.ended = failure.Restarting
		}
	}
	return soonest(r.tickedAt.Add(tickInterval), r.exchange.Due(r.frame.Writable, r.state.PollOpen()), announceAt, adviseAt)
}

func (r *Replica) showPointer(now time.Time) {
	if message := r.pointer.Show(r.state.Game, now); message != nil {
		r.frame.Pointer = message
		r.feed.Publish(r.frame)
	}
}

// attempt makes one bounded use of the store, shows whatever it learnt, and
// deals with its failure.
func (r *Replica) attempt(use func(context.Context) error) bool {
	if r.ended != nil {
		return false
	}
	began := time.Now()
	deadline := soonest(began.Add(StoreTimeout), r.stepEnds)
	if len(r.backlog) > 0 {
		deadline = soonest(deadline, r.backlog[0].expires)
	}
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	err := use(ctx)
	switch {
	case err == nil || errors.Is(err, errLostRace) || errors.Is(err, errAllWaiting):
		r.unanswered = 0
	case errors.Is(err, store.ErrNotFound):
		r.ended = failure.Ended
		if r.code.Group == 0 && r.roster.CountHere() > 0 {
			r.Log.Info("a room ended with people in it: if nobody deleted it, it expired, so check the store's clock", "room", r.history.Code)
		}
	case failure.Unreadable(err):
		r.ended = r.Failures.Explain(r.history.Code, err)
	case !time.Now().Before(deadline) && r.unanswered+time.Since(began) < StoreTimeout:
		r.unanswered += time.Since(began) // A request ran out of time in a backlog, which is not the store's fault.
	default:
		_ = r.Failures.Explain(r.history.Code, err) // Requests wait, in case the store returns.
		r.retryAt = time.Now().Add(retryPause)
		r.setWritable(false)
	}
	r.publish()
	return err == nil
}

func (r *Replica) setWritable(writable bool) {
	if writable != r.frame.Writable {
		r.frame.Writable = writable
		r.roster.Pardon(time.Now())
		r.publish()
		r.feed.Publish(r.frame)
	}
}

// publish shows the feed where the log has got to, if that is news.
func (r *Replica) publish() {
	before := r.frame.Version
	if before != nil && before.State == r.state {
		return
	}
	shown := r.head
	shown.State = r.state
	r.crowd.Expel(r.state, r.reset)
	r.frame.Version = before.Next(shown, r.events, r.reset)
	r.feed.Publish(r.frame)
	r.crowd.Follow(r.state, r.reset)
	r.events, r.reset = r.events[:0], false
	if before != nil {
		r.exchange.Wanted = r.exchange.Wanted || before.State.Poll != r.state.Poll // For the ballots.
		r.groups.classChanged(before.State, r.state)
	}
}

// finish answers everyone who is still waiting, whatever ended the goroutine.
func (r *Replica) finish() {
	if fault := recover(); fault != nil {
		r.Log.Error("a room failed, and will be loaded afresh",
			"room", r.history.Code, "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
		r.ended = failure.Unavailable
	}
	r.pool.forget(r)
	r.inbox.close(r.ended)
	mail, _ := r.inbox.collect()
	for _, request := range append(r.backlog, mail.requests...) {
		request.refuse(r.ended)
	}
	for _, waiting := range append(r.calls, mail.calls...) {
		waiting.done <- forNewcomers(r.ended)
	}
	r.deadline.reset()
	r.adviser.Stop(r.ended)
	r.overview.Show(0, nil)
	r.crowd.Dismiss(r.ended)
	r.groups.classEnded(r.ended)
	r.class.leave(&r.inbox)
	if farewell, needed := r.exchange.Farewell(); needed && r.ended != failure.Ended && r.frame.Writable {
		ctx, cancel := context.WithTimeout(context.Background(), StoreTimeout/4)
		defer cancel()
		_, _ = r.Store.Sync(ctx, r.history.Code, farewell) // The record would lapse anyway.
	}
}

// soonest is the earliest of some times, where zero is never.
func soonest(times ...time.Time) (first time.Time) {
	for _, at := range times {
		if !at.IsZero() && (first.IsZero() || at.Before(first)) {
			first = at
		}
	}
	return first
}

func passed(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }
