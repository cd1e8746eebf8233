//go:build linux

package faulttest

import (
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit/simkit"
)

// simFault is one kind of trouble for one simulated node that is up.
type simFault struct {
	name  string
	begin func(*world, *simNode) (heal func())
}

func linkFault(name string, trouble simkit.Trouble) simFault {
	return simFault{name, func(_ *world, n *simNode) func() { return n.link.Inflict(trouble) }}
}

func endFault(name string, graceful bool) simFault {
	return simFault{name, func(_ *world, n *simNode) func() {
		n.unavailable = true
		n.end(graceful)
		return func() { n.unavailable = false; n.start() }
	}}
}

var simFaults = []simFault{
	linkFault("calls lost", simkit.LosesCalls),
	linkFault("replies lost", simkit.LosesReplies),
	linkFault("writes land late", simkit.WritesLate),
	linkFault("store stalls", simkit.Stalls),
	linkFault("writes refused", simkit.RefusesWrites),
	linkFault("turns withheld", simkit.WithholdsTurns),
	linkFault("notices dropped", simkit.DropsNotices),
	linkFault("notices late and doubled", simkit.GarblesNotices),
	endFault("node killed", false),
	endFault("node stopped", true),
	// Those who leave resend elsewhere what the node will get when it thaws.
	{"node cut off", func(w *world, n *simNode) func() {
		n.unavailable = true
		thaw, resume := n.network.Load().freeze(), n.link.Inflict(simkit.Stalls)
		time.Sleep(w.upTo(pace))
		w.crowd.cutOff(w.random, n)
		return func() { n.unavailable = false; thaw(); resume() }
	}},
	{"clients cut off", func(w *world, n *simNode) func() {
		w.crowd.cutOff(w.random, n)
		return func() {}
	}},
	{"clock jumps", func(w *world, n *simNode) func() {
		by := pick(w.random, -1, 1*time.Nanosecond) * w.upTo(pick(w.random, 5*time.Second, time.Minute, 3*time.Hour))
		n.jumpClock(by)
		return func() { n.jumpClock(-by) }
	}},
}

// failoverSettles covers the promised 5 s to reset every viewer, and the 10 s for
// which a polling client may hold an ack from the lost history.
const failoverSettles = 11 * time.Second

// failOver loses the last moments of every room. A store that waits for replicas
// acknowledges none of them.
func (w *world) failOver() {
	failover := check.Failover{From: time.Now(), Lossy: w.random.IntN(2) == 0}
	promote := w.store.StopReplicating(!failover.Lossy)
	time.Sleep(w.upTo(5 * time.Second))
	promote()
	w.healAll()
	time.Sleep(failoverSettles)
	failover.To = time.Now()
	w.room.failovers = append(w.room.failovers, failover)
}
