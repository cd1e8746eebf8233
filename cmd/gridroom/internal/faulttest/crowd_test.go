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
	"gridroom/room/testkit"
)

// crowd is the actors in a room, and someone who reads it over HTTP.
type crowd struct {
	room   *watch
	actors []*actor
	// pace is an actor's longest pause.
	pace    time.Duration
	resting atomic.Bool
	running sync.WaitGroup
	// stop returns once the crowd has. It leaves the sockets open.
	stop func()
}

func gather(r *watch, parts []part, seed uint64, pace time.Duration) *crowd {
	ctx, cancel := context.WithCancel(context.Background())
	c := &crowd{room: r, pace: pace}
	c.stop = func() { cancel(); c.running.Wait() }
	r.t.Cleanup(c.stop)
	seeds := rand.New(rand.NewPCG(seed, 1))
	for _, part := range parts {
		for i := range part.count {
			a := c.newActor(part, r, seeds.Uint64())
			if part.name == "host" {
				a.token = r.hostToken
			}
			a.name, a.polls = fmt.Sprint(part.name, i+1), i%2 == 1
			c.actors = append(c.actors, a)
			c.running.Go(func() { a.run(ctx) })
		}
	}
	for _, n := range r.servers {
		c.running.Go(func() {
			for rest(ctx, 3*pace) {
				_, _ = r.read(ctx, n) // Only an answer promises anything.
			}
		})
	}
	return c
}

func (c *crowd) newActor(part part, in *watch, seed uint64) *actor {
	a := &actor{part: part, crowd: c, room: in, random: rand.New(rand.NewPCG(seed, 0))}
	a.settledUpTo.Store(&time.Time{})
	return a
}

func (c *crowd) pause(random *rand.Rand) time.Duration {
	return c.pace - time.Duration(random.Int64N(int64(c.pace*14/15)))
}

// everyone is the actors, and after them those who are in groups now.
func (c *crowd) everyone() []*actor {
	all := slices.Clone(c.actors)
	for _, a := range c.actors {
		if visitor := a.visitor.Load(); visitor != nil {
			all = append(all, visitor)
		}
	}
	return all
}

func rest(ctx context.Context, duration time.Duration) (goOn bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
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
		return check.Look(state, "poll", "deadline") == nil && (state["seat"] != nil || state["queue_length"] == 0.0)
	})
	c.stop()
}

func (c *crowd) waitForAll(what string, done func(*actor) bool) bool {
	var behind *actor
	if testkit.Eventually(func() bool {
		all := c.everyone()
		place := slices.IndexFunc(all, func(a *actor) bool { return !done(a) })
		if place >= 0 {
			behind = all[place]
		}
		return place < 0
	}) {
		return true
	}
	c.room.t.Errorf("%s never %s", behind.name, what)
	return false
}

// cutOff drops about half of the connections that use the given nodes.
func (c *crowd) cutOff(random *rand.Rand, nodes ...server) {
	for _, a := range c.everyone() {
		if chosen, s := random.IntN(2) == 0, a.socket.Load(); chosen && s != nil && (a.polls || slices.Contains(nodes, s.node)) {
			s.cut()
		}
	}
}
