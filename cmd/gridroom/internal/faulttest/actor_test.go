//go:build linux

package faulttest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
)

// actor is a member who keeps making requests, and resends each to any node
// until it is settled. It never gives up on a silent connection, so a request
// that a server drops is not papered over.
type actor struct {
	part
	crowd  *crowd
	room   *watch
	random *rand.Rand
	token  string
	// polls is set for one whose network blocks WebSockets.
	polls bool
	made  int
	// unsettled is in the order made. acknowledged holds the last few.
	unsettled, acknowledged []errand

	socket atomic.Pointer[socket]
	// visitor is the same member in a breakout's room.
	visitor   atomic.Pointer[actor]
	visits    int
	isVisitor bool
	// settledUpTo is when the newest request that has been settled was made.
	settledUpTo      atomic.Pointer[time.Time]
	idle, turnedAway atomic.Bool
}

type errand struct {
	check.Request
	madeAt time.Time
}

// run acts until the context ends, and leaves the socket open.
func (a *actor) run(ctx context.Context) {
	leave := func() {}
	for rest(ctx, a.crowd.pause(a.random)) {
		a.act(ctx)
		s, visitor := a.socket.Load(), a.visitor.Load()
		if s == nil || a.inGroup == nil {
			continue
		}
		switch now := s.look(); {
		case now.group != "" && (visitor == nil || visitor.room.code != now.group):
			leave()
			leave = a.visit(ctx, now.group)
		case now.state["breakout"] == nil:
			leave()
		case visitor != nil && visitor.turnedAway.Load():
			leave()
			s.cut() // As a student would reload.
		}
	}
}

// visit sends the member to a group's room. Leaving abandons whatever is unsettled there.
func (a *actor) visit(ctx context.Context, code string) (leave func()) {
	a.visits++
	visitor := a.crowd.newActor(part{name: fmt.Sprint(a.name, ".", a.visits), window: 1, next: a.inGroup}, a.room.group(code),
		a.random.Uint64())
	visitor.token, visitor.polls, visitor.isVisitor = a.token, a.polls, true
	a.visitor.Store(visitor)
	ctx, cancel := context.WithCancel(ctx)
	left := make(chan struct{})
	a.crowd.running.Go(func() {
		defer close(left)
		visitor.run(ctx)
	})
	return sync.OnceFunc(func() {
		a.visitor.Store(nil)
		cancel()
		if <-left; visitor.socket.Load() != nil {
			visitor.socket.Load().cut()
		}
	})
}

func (a *actor) act(ctx context.Context) {
	s := a.socket.Load()
	if s == nil || s.look().closed != nil {
		a.idle.Store(false)
		if s != nil {
			a.collect(s)
		}
		a.socket.Store(a.connect(ctx))
		return
	}
	if a.collect(s) {
		a.resend(s)
		return
	}
	resting := a.crowd.resting.Load()
	a.idle.Store(resting && len(a.unsettled) == 0)
	for burst := 1 + a.random.IntN(a.window); burst > 0 && len(a.unsettled) < a.window && !resting; burst-- {
		next := a.invent(s.look())
		if next.Type == "" {
			return
		}
		a.unsettled = append(a.unsettled, next)
		s.send(next.Request)
	}
}

// connect tries any node, and sends it all that is unsettled.
func (a *actor) connect(ctx context.Context) *socket {
	var to server
	if !a.polls {
		to = pick(a.random, a.room.servers...)
	}
	s, err := a.room.dial(ctx, to, a.name, a.token)
	if err != nil {
		return nil
	}
	for s.look().state == nil {
		if s.look().closed != nil || !rest(ctx, a.crowd.pace/15) {
			a.turnedAway.Store(s.look().state == nil && s.answer("") != nil && s.answer("").Settles())
			s.cut()
			return nil
		}
	}
	a.token = s.look().token
	// A host reads any other group's room, since a failover can give its code to other students.
	if a.isVisitor && check.Look(s.look().state, "lesson", "pace") == "own" {
		a.room.letRead(a.token)
	}
	for _, errand := range a.unsettled {
		s.send(errand.Request)
	}
	return s
}

// collect takes in answers, and reports whether any was "unavailable".
func (a *actor) collect(s *socket) (unavailable bool) {
	a.unsettled = slices.DeleteFunc(a.unsettled, func(e errand) bool {
		answer := s.answer(e.ID)
		if answer == nil || !answer.Settles() {
			unavailable = unavailable || answer != nil
			return false
		}
		if e.madeAt.After(*a.settledUpTo.Load()) {
			a.settledUpTo.Store(&e.madeAt)
		}
		if answer.Type == "ack" && !e.madeAt.IsZero() {
			a.acknowledged = append(a.acknowledged[max(0, len(a.acknowledged)-8):], e)
		}
		return true
	})
	return unavailable
}

func (a *actor) resend(s *socket) {
	if a.random.IntN(2) == 0 {
		s.cut()
		return
	}
	for _, errand := range a.unsettled {
		if answer := s.answer(errand.ID); answer != nil && !answer.Settles() {
			s.send(errand.Request)
		}
	}
}

// idLife is well within the two minutes for which a room remembers an id.
const idLife = 10 * time.Second

// invent now and then repeats a request that was acknowledged, as a client that
// missed the ack would.
func (a *actor) invent(now sight) errand {
	if len(a.acknowledged) > 0 && a.random.IntN(15) == 0 {
		oldest := a.acknowledged[0]
		if a.acknowledged = a.acknowledged[1:]; time.Since(oldest.madeAt) < idLife {
			return errand{Request: oldest.Request}
		}
	}
	request := a.next(a.random, now)
	a.made++
	request.ID = fmt.Sprint(a.name, "-", a.made)
	return errand{request, time.Now()}
}
