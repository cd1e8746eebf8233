//go:build linux

package faulttest

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// outage returns nodes, and a way to take their store away.
type outage func(*testing.T) (nodes []*node, begin func() (end func()))

func onRedis(begin func(*redistest.Server) (end func())) outage {
	return func(t *testing.T) ([]*node, func() func()) {
		server := redistest.Start(t)
		return startNodes(t, server, server), func() func() { return begin(server) }
	}
}

func withoutReplica(t *testing.T) ([]*node, func() func()) {
	group := redistest.StartSentinel(t).Patient()
	only := startNode(t, rig.Program(t), redistest.Flags(group)...)
	return []*node{only}, func() func() {
		group.Replica().Kill()
		return group.Settle
	}
}

func withoutDisk(t *testing.T) ([]*node, func() func()) {
	only := startNode(t, rig.Program(t), "--data", t.TempDir())
	return []*node{only}, only.refuseDiskWrites
}

func TestRoomsPauseWhileTheStoreIsAway(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name  string
		start outage
		// mayStore is set where the store can take a write without confirming it.
		mayStore bool
	}{
		{"Redis killed", onRedis(func(s *redistest.Server) func() { s.Kill(); return s.Restart }), false},
		{"Redis paused", onRedis(func(s *redistest.Server) func() { s.Pause(); return s.Resume }), true},
		{"out of memory", onRedis((*redistest.Server).FillMemory), false},
		{"read-only", onRedis((*redistest.Server).MakeReadOnly), false},
		{"failed save", onRedis((*redistest.Server).FailSaves), false},
		{"no replica", withoutReplica, true},
		{"disk refusing writes", withoutDisk, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			nodes, begin := c.start(t)
			r, far := openRoom(t, nodes...), nodes[len(nodes)-1]
			host, viewer := r.host(nodes[0]), r.join(far, "viewer", "")
			host.expect(1, command("before", "a"))
			viewer.waitForSeq(1)

			end, began := begin(), time.Now()
			first, second := command("first", "a"), command("second", "d")
			host.send(first)
			host.send(second)
			for _, request := range []check.Request{first, second} {
				if answer := host.waitForAnswer(request.ID); answer.Code != check.Unavailable {
					t.Fatalf("%s got %+v, want unavailable", request.ID, answer)
				}
			}
			wasPrompt(t, "unavailable came", began)

			newcomer := r.join(far, "newcomer", "")
			for _, s := range []*socket{host, viewer, newcomer} {
				s.waitFor("word of the pause", func(now sight) bool { return now.paused })
			}
			far.expect(http.StatusOK, http.MethodGet, "/healthz", "")
			far.expect(http.StatusServiceUnavailable, http.MethodGet, "/readyz", "")
			far.expect(http.StatusServiceUnavailable, http.MethodPost, "/api/rooms", emptyRiver)
			far.AwaitLog("rooms are paused")

			end()
			ended := time.Now()
			for _, s := range []*socket{host, viewer, newcomer} {
				s.waitFor("word that play goes on", func(now sight) bool { return !now.paused })
			}
			far.waitUntilReady()
			wasPrompt(t, "all resumed", ended)
			if seq := host.look().seq; seq != 1 && !c.mayStore {
				t.Errorf("the room is at %d: a request was tried again after its answer", seq)
			}
			host.expect(2, first)
			host.expect(3, second)
			viewer.waitForSeq(3)
			newcomer.waitForSeq(3)
			r.verify()
		})
	}
}

// Timers, reads and pulses all wait on the store in the room's one goroutine,
// and a request that arrives behind them must still be answered in time.
func TestBusyRoomAnswersWhileRedisHangs(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := openRoom(t, startNodes(t, server)...)
	host := r.host(r.nodes[0])
	host.expect(1, check.Request{Type: "poll_open", ID: "open", Kind: "move", Seconds: 2})
	server.Pause()

	ctx, stop := context.WithCancel(t.Context())
	var reading sync.WaitGroup
	defer reading.Wait()
	defer stop()
	reading.Go(func() {
		for rest(ctx, 300*time.Millisecond) {
			reading.Go(func() { _, _ = r.read(ctx, r.nodes[0]) })
		}
	})
	for range 2 {
		sent := time.Now()
		host.send(check.Request{Type: "take_seat", ID: "sit"})
		if answer := host.waitForAnswer("sit"); answer.Code != check.Unavailable {
			t.Fatalf("got %+v, want unavailable", answer)
		}
		wasPrompt(t, "unavailable came", sent)
	}
	stop()
	server.Resume()
	host.waitFor("the poll to close", func(now sight) bool { return check.PollOf(now.state).Tally != nil })
	r.verify()
}

func TestShortOutageOnlyDelaysARequest(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := openRoom(t, startNodes(t, server)...)
	host := r.host(r.nodes[0])
	server.Kill()
	sent := time.Now()
	host.send(command("hop", "a"))
	host.waitFor("word of the pause", func(now sight) bool { return now.paused })
	server.Restart()
	// Only a very slow machine makes the outage long enough for "unavailable".
	if back := time.Since(sent); host.waitForAnswer("hop").Type != "ack" && back < time.Second {
		t.Errorf("after an outage of %v: %s", back, host.last("error"))
	}
	r.verify()
}

func TestSecondServerOnOneFolderIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := openRoom(t, startNode(t, rig.Program(t), "--data", dir))
	second := testkit.Start(t, "", nil, rig.Program(t), "serve", "--listen", "127.0.0.1:0", "--data", dir)
	status, said := second.Wait(), second.Stderr.String()
	if status == 0 || !strings.Contains(said, dir) || !strings.Contains(said, "another") {
		t.Errorf("the second server ended with status %d, and said %q", status, said)
	}
	r.host(r.nodes[0]).expect(1, command("hop", "a"))
	r.verify()
}
