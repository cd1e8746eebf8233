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

	"gridroom/room/internal/faulttest/check"
)

// part is a way to behave in a room.
type part struct {
	name  string
	count int
	// window is how many requests may be unsettled at once.
	window int
	next   func(*rand.Rand, sight) check.Request
}

var parts = []part{{"host", 1, 1, hostRequest}, {"player", 2, 4, playerRequest}, {"editor", 3, 4, editorRequest}, {"voter", 5, 1, voterRequest}}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func lookUp(state check.State, path ...string) (value any) {
	for _, name := range path {
		value = state[name]
		state, _ = value.(check.State)
	}
	return value
}

func hostRequest(random *rand.Rand, now sight) check.Request {
	poll, roll := check.PollOf(now.state), random.IntN(100)
	switch {
	case now.state["status"] != "playing":
		return check.Request{Type: "restart"}
	case poll.Open && roll < 20:
		return check.Request{Type: "poll_close", Poll: poll.ID}
	case roll < 10:
		return check.Request{Type: "poll_open", Kind: "move", Seconds: pick(random, 0, 1)}
	case roll < 20 && !poll.Open:
		return check.Request{Type: "undo"}
	case lookUp(now.state, "seat", "id") == now.member:
		return check.Request{Type: "leave_seat"}
	}
	return check.Request{Type: "point", Row: 1 + random.IntN(8), Col: 1 + random.IntN(8)}
}

func playerRequest(random *rand.Rand, now sight) check.Request {
	switch {
	case lookUp(now.state, "seat", "id") != now.member:
		return check.Request{Type: "take_seat"}
	case random.IntN(30) == 0:
		return check.Request{Type: "leave_seat"}
	}
	return command("", pick(random, "w", "a", "a", "s", "s", "d", "d"))
}

func editorRequest(random *rand.Rand, now sight) check.Request {
	if lookUp(now.state, "roles", now.member) == nil {
		return check.Request{Type: "set_role", Role: "editor"}
	}
	row, col := 1+random.IntN(7), random.IntN(9)
	logs := fmt.Sprintf("l %d %d %d", row, col, col+random.IntN(9-col))
	return command("", pick(random, logs, logs, logs, fmt.Sprint("c ", row), fmt.Sprint("r ", row, " ", col), fmt.Sprint("b ", row, " ", col)))
}

func voterRequest(random *rand.Rand, now sight) check.Request {
	// No poll opens at change 0, so with none to see the vote names one that never will.
	poll := check.PollOf(now.state).ID
	if poll == 0 {
		poll = 1 << 40
	}
	return check.Request{Type: "vote", Poll: poll, Choice: pick(random, "w", "a", "s", "d")}
}

// actor is a member who keeps making requests, and resends each to any node
// until it is settled. It never gives up on a silent connection, so a request
// that a server drops is not papered over.
type actor struct {
	part
	crowd  *crowd
	random *rand.Rand
	token  string
	made   int
	// unsettled is in the order made. acknowledged holds the last few.
	unsettled, acknowledged []errand

	socket atomic.Pointer[socket]
	// settledUpTo is when the newest request that has been settled was made.
	settledUpTo atomic.Pointer[time.Time]
	idle        atomic.Bool
}

type errand struct {
	check.Request
	madeAt time.Time
}

// crowd is the actors in a room, and someone who reads it over HTTP.
type crowd struct {
	room    *room
	actors  []*actor
	resting atomic.Bool
	// stop returns once the crowd has. It leaves the sockets open.
	stop func()
}

func gather(r *room, seed uint64) *crowd {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	c := &crowd{room: r, stop: func() { cancel(); running.Wait() }}
	r.t.Cleanup(c.stop)
	for _, part := range parts {
		for i := range part.count {
			a := &actor{part: part, crowd: c, random: rand.New(rand.NewPCG(seed, uint64(len(c.actors)+1)))}
			if part.name == "host" {
				a.token = r.hostToken
			}
			a.name = fmt.Sprint(part.name, i+1)
			a.settledUpTo.Store(&time.Time{})
			c.actors = append(c.actors, a)
			running.Go(func() {
				for rest(ctx, time.Duration(5+a.random.IntN(70))*time.Millisecond) {
					a.act(ctx)
				}
			})
		}
	}
	for _, n := range r.nodes {
		running.Go(func() {
			for rest(ctx, 200*time.Millisecond) {
				_, _ = r.read(ctx, n) // Only an answer promises anything.
			}
		})
	}
	return c
}

func rest(ctx context.Context, duration time.Duration) (goOn bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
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
		a.unsettled = append(a.unsettled, next)
		s.send(next.Request)
	}
}

// connect tries any node, and sends it all that is unsettled.
func (a *actor) connect(ctx context.Context) *socket {
	s, err := a.crowd.room.dial(ctx, pick(a.random, a.crowd.room.nodes...), a.name, a.token)
	if err != nil {
		return nil
	}
	for s.look().state == nil {
		if s.look().closed != nil || !rest(ctx, 5*time.Millisecond) {
			return nil
		}
	}
	a.token = s.look().token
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

// waitForPlay waits until everyone has settled a request made from now on. A node
// confirms the log before it answers, so all are then on the surviving history.
func (c *crowd) waitForPlay() bool {
	since := time.Now()
	return c.waitForAll("played on", func(a *actor) bool { return a.settledUpTo.Load().After(since) })
}

// finish has the crowd settle its requests and stop, once the room has no change
// left to make by itself.
func (c *crowd) finish() {
	c.resting.Store(true)
	c.waitForAll("settled everything", func(a *actor) bool {
		s := a.socket.Load()
		if !a.idle.Load() || s == nil {
			return false
		}
		state := s.look().state
		return lookUp(state, "poll", "deadline") == nil && (state["seat"] != nil || state["queue_length"] == 0.0)
	})
	c.stop()
}

func (c *crowd) waitForAll(what string, done func(*actor) bool) bool {
	var behind *actor
	if eventually(func() bool {
		place := slices.IndexFunc(c.actors, func(a *actor) bool { return !done(a) })
		if place >= 0 {
			behind = c.actors[place]
		}
		return place < 0
	}) {
		return true
	}
	c.room.t.Errorf("%s never %s", behind.name, what)
	return false
}

// cutOff drops about half of the connections to the given nodes.
func (c *crowd) cutOff(random *rand.Rand, nodes ...*node) {
	for _, a := range c.actors {
		if chosen, s := random.IntN(2) == 0, a.socket.Load(); chosen && s != nil && slices.Contains(nodes, s.node) {
			s.cut()
		}
	}
}
