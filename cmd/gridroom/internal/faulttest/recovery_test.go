//go:build linux

package faulttest

import (
	"fmt"
	"testing"
	"time"

	"github.com/coder/websocket"
	goredis "github.com/redis/go-redis/v9"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

func TestRoomsOutliveEveryProcess(t *testing.T) {
	t.Parallel()
	for _, store := range []string{"redis", "embedded"} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			flags, restartStore := []string{"--data", t.TempDir()}, func() {}
			if store == "redis" {
				server := redistest.Start(t)
				flags, restartStore = redistest.Flags(server), server.Restart
			}
			only := startNode(t, rig.Program(t), flags...)
			r := openRoom(t, only)
			host := r.host(only)
			host.expect(1, command("hop", "a"))
			only.terminate()
			if status := host.waitForClose(); status != websocket.StatusServiceRestart {
				t.Errorf("SIGTERM closed the socket with %v", status)
			}
			restartStore()
			only.start()

			host = r.host(only)
			host.expect(2, check.Request{Type: "poll_open", ID: "open", Kind: "move"})
			host.expect(2, check.Request{Type: "vote", ID: "vote", Poll: 2, Choice: "d"})
			only.kill()
			host.waitForClose()
			restartStore()
			only.start()

			host = r.host(only)
			host.expect(1, command("hop", "a"))
			host.expect(3, check.Request{Type: "poll_close", ID: "close"})
			if played := check.Look(host.look().state, "poll", "played"); played != "d" {
				t.Errorf("the poll played %v, want d", played)
			}
			r.verify()
		})
	}
}

func TestCutLinkThenResendAppliesOnce(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server)
	r := openRoom(t, startNodes(t, proxy, server)...)
	near, far := r.nodes[0], r.nodes[1]
	viewer := r.join(far, "viewer", "")

	// Before the commit: both nodes hold a copy when Redis wakes.
	early := command("early", "a")
	host, again := r.host(near), r.host(far)
	server.Pause()
	host.send(early)
	host.cut()
	again.send(early)
	server.Resume()
	if seq := again.settle(early); seq != 1 {
		t.Fatalf("acknowledged as %d, want 1", seq)
	}

	// After the commit.
	late := command("late", "a")
	host = r.host(near)
	host.send(late)
	viewer.waitForSeq(2)
	host.cut()
	again.expect(2, late)

	// Between the node and Redis, so that the node cannot tell whether it committed.
	host = r.host(near)
	proxy.DropReplies(3, "unheard")
	host.expect(3, command("unheard", "a"))
	if proxy.Dropped() == 0 {
		t.Error("no reply was dropped")
	}
	if _, report := r.verify(); report.Changes != 3 {
		t.Errorf("three moves made %d changes", report.Changes)
	}
}

// A node that misses Redis's reply decides its batch again, on a later board. A
// request that it refused the first time must not now follow the one behind it.
func TestLostReplyKeepsAConnectionsOrder(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name                   string
		first, refused, behind check.Request
		// meanwhile is done on another node, and would let the refused request pass.
		meanwhile check.Request
	}{
		{"a change", command("first", "a"), command("refused", "r 3 3"), command("behind", "l 3 0 8"), command("other", "d")},
		{
			"a vote", check.Request{Type: "poll_open", ID: "first", Kind: "move"}, command("refused", "a"),
			check.Request{Type: "vote", ID: "behind", Poll: 1, Choice: "d"}, check.Request{Type: "poll_close", ID: "other"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			proxy := redistest.StartProxy(t, server)
			r := openRoom(t, startNodes(t, proxy, server)...)
			host, other := r.host(r.nodes[0]), r.host(r.nodes[1])
			host.expect(1, c.first)

			// The two share a batch by arriving while the node waits on a third.
			proxy.DropReplies(1000, c.behind.ID)
			server.Pause()
			host.send(check.Request{Type: "take_seat", ID: "ahead"})
			host.send(c.refused)
			host.send(c.behind)
			time.Sleep(100 * time.Millisecond)
			server.Resume()
			testkit.WaitFor(t, "a reply to be dropped", func() bool { return proxy.Dropped() > 0 })
			host.waitForSeq(other.do(c.meanwhile))
			time.Sleep(100 * time.Millisecond)
			proxy.DropReplies(0, "")

			host.waitForAnswer(c.behind.ID)
			if answer := host.waitForAnswer(c.refused.ID); answer.Type != "error" {
				t.Errorf("%q was applied after the request behind it, as change %d", c.refused.Text, answer.Seq)
			}
			r.verify()
		})
	}
}

func TestDeadSubscriptionIsRepaired(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server)
	r := openRoom(t, startNodes(t, server, proxy)...)
	deaf := r.nodes[1]
	host, viewer := r.host(r.nodes[0]), r.join(deaf, "viewer", "")
	proxy.SilencePubSub(true)
	// The second move comes just after a repair, and so waits the longest.
	for seq := range uint64(2) {
		host.expect(seq+1, command(fmt.Sprint("hop", seq), "a"))
		moved := time.Now()
		viewer.waitForSeq(seq + 1)
		wasPrompt(t, "the viewer was repaired", moved)
	}
	deaf.AwaitLog("lost the Redis subscription")
	proxy.SilencePubSub(false)
	deaf.AwaitLog("subscription is back")
	r.verify()
}

func TestPausedNodeMakesNoSecondHistory(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server)
	r := openRoom(t, startNodes(t, server, proxy)...)
	sleeper := r.nodes[1]
	awake, asleep := r.host(r.nodes[0]), r.host(sleeper)
	asleep.expect(1, command("first", "a"))

	// Deaf as well, it wakes with no hint that the log has moved.
	proxy.SilencePubSub(true)
	resume := sleeper.pause()
	resent, unsent := command("resent", "l 7 0 8"), command("stale", "c 7")
	asleep.send(resent)
	asleep.send(unsent)
	awake.expect(2, resent)
	awake.expect(3, command("onto the log", "w"))
	resume()

	if seq := asleep.settle(resent); seq != 2 {
		t.Errorf("the paused node acknowledged change 2 as %d", seq)
	}
	// The row was empty when the node fell asleep, and now has the frog in it.
	if answer := asleep.waitForAnswer(unsent.ID); answer.Type != "error" {
		t.Errorf("clearing the frog's row got %+v", answer)
	}
	asleep.expect(4, command("last", "d"))
	r.verify()
}

func TestNodePausedForLongerThanIDsLastAppliesNothingTwice(t *testing.T) {
	if !*soak {
		t.Skip("takes over two minutes, so it runs with -soak")
	}
	t.Parallel()
	server := redistest.Start(t)
	r := openRoom(t, startNodes(t, server, server)...)
	awake, asleep := r.host(r.nodes[0]), r.host(r.nodes[1])
	resume := r.nodes[1].pause()
	resent := command("resent", "a")
	asleep.send(resent)
	awake.expect(1, resent)
	time.Sleep(2*time.Minute + time.Second)
	for i := range 300 {
		awake.do(command(fmt.Sprint("filler", i), "s"))
	}
	resume()
	if answer := asleep.waitForAnswer(resent.ID); answer.Code != check.Unavailable {
		t.Errorf("a request that lay unread for two minutes got %+v", answer)
	}
	asleep.waitForClose()
	r.host(r.nodes[1]).expect(302, command("fresh", "d"))
	r.verify()
}

// keepCopy returns a way to put a room back as it is now, in one step, as a
// failover to a replica that has fallen behind does.
func keepCopy(t *testing.T, server *redistest.Server, code string) (rewind func()) {
	keys, err := server.Client().Keys(t.Context(), "*{"+code+"}*").Result()
	testkit.Must(t, err)
	copyAll := func(from, to string) {
		_, err := server.Client().TxPipelined(t.Context(), func(pipe goredis.Pipeliner) error {
			for _, key := range keys {
				pipe.Copy(t.Context(), from+key, to+key, 0, true)
			}
			return nil
		})
		testkit.Must(t, err)
	}
	copyAll("", "copy:")
	return func() { copyAll("copy:", "") }
}

func TestRewoundLogResetsEveryViewer(t *testing.T) {
	t.Parallel()
	// Two changes are lost, and the new history is shorter, as long, or longer.
	for _, regrown := range []uint64{0, 2, 3} {
		t.Run(fmt.Sprint("regrown by ", regrown), func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			r := openRoom(t, startNodes(t, server, server)...)
			host, viewer := r.host(r.nodes[0]), r.join(r.nodes[1], "viewer", "")
			host.expect(1, command("kept", "l 1 0 8"))
			failover := check.Failover{From: time.Now(), Lossy: true}
			rewind := keepCopy(t, server, r.code)
			host.expect(2, command("lost", "l 2 0 8"))
			host.expect(3, command("lost too", "l 3 0 8"))
			viewer.waitForSeq(3)

			resume := r.nodes[1].pause()
			rewind()
			for i := range regrown {
				host.expect(2+i, command(fmt.Sprint("new", i), fmt.Sprintf("l %d 0 8", 4+i)))
			}
			resume()
			rewound := time.Now()
			for _, s := range []*socket{host, viewer} {
				s.waitFor("the surviving history", func(now sight) bool {
					return now.snapshots > 1 && now.seq == 1+regrown && check.Look(now.state, "rows", "2") == "~~~~~~~~~"
				})
			}
			wasPrompt(t, "every viewer was reset", rewound)
			failover.To = time.Now()
			r.failovers = append(r.failovers, failover)

			// The room has forgotten a lost change's id along with the change.
			r.host(r.nodes[1]).expect(2+regrown, command("lost", "l 2 0 8"))
			host.expect(1, command("kept", "l 1 0 8"))
			if _, report := r.verify(); report.Lost == 0 {
				t.Error("the checker saw no loss")
			}
		})
	}
}
