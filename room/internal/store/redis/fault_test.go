package redis

import (
	"context"
	"strings"
	"testing"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

func TestALostReplyNeverDoublesAWrite(t *testing.T) {
	t.Parallel()
	t.Run("Standalone", func(t *testing.T) {
		t.Parallel()
		proxy := redistest.StartProxy(t, redistest.Start(t))
		loseReplies(t, proxy, storetest.NewRoom(t, open(t, proxy)))
	})
	// go-redis's Cluster client resends commands even when told not to.
	t.Run("Cluster", func(t *testing.T) {
		t.Parallel()
		cluster := redistest.StartCluster(t)
		r := storetest.NewRoom(t, open(t, cluster))
		proxy := cluster.ProxyOwner(r.Code)
		r.Store = open(t, cluster)
		loseReplies(t, proxy, r)
	})
}

func loseReplies(t *testing.T, proxy *redistest.Proxy, r *storetest.Room) {
	ctx, s := t.Context(), r.Store
	move := r.Next("first move")
	proxy.DropReplies(1, "first move")
	result := r.Try(move)
	r.Expect(move)
	storetest.Equal(t, "a move that meets itself", result,
		store.Result{Outcome: store.HeadMoved, Head: r.Want.Head(), Missing: move.Entries})

	move = r.Next("second move")
	proxy.DropReplies(2, "second move")
	_, err := s.Commit(ctx, r.Code, move)
	storetest.Says(t, err, "EOF")
	r.Expect(move)

	// Nothing in the store would stop a second copy of a bare vote.
	vote := r.Next()
	vote.Poll, vote.Ballots = 1, map[string]string{"ann": "a vote"}
	proxy.DropReplies(1, "a vote")
	_, err = s.Commit(ctx, r.Code, vote)
	storetest.Says(t, err, "EOF")
	r.Expect(vote)
	r.Verify(s)

	storetest.Must(t, s.Delete(ctx, r.Code))
	proxy.DropReplies(1, "the beginning")
	storetest.Must(t, s.Create(ctx, r.Code, r.Want.Snapshots[0]))
	storetest.Must(t, s.Delete(ctx, r.Code))
	proxy.DropReplies(1, "the beginning")
	storetest.Must(t, s.Import(ctx, r.Code, r.Want, false))
	r.Verify(s)
	storetest.Equal(t, "the replies lost", proxy.Dropped(), 6)
}

func TestASilentSubscriptionIsReplaced(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server)
	options, log := storetest.Logged()
	r := storetest.NewRoom(t, open(t, server))
	notices := r.Follow(openWith(t, configFor(proxy), options))

	proxy.SilencePubSub(true)
	r.Commit(r.Next("unheard"))
	storetest.Eventually(t, "the silence to be noticed", func() bool { return log.Count("lost the Redis subscription") == 1 })
	proxy.SilencePubSub(false)
	notices.Await(store.Notice{})
	storetest.Eventually(t, "the repair to be logged", func() bool { return log.Count("subscription is back") > 0 })
	wantNews(t, r, notices)
}

// wantNews makes moves until one is announced.
func wantNews(t *testing.T, r *storetest.Room, notices *storetest.Notices) {
	t.Helper()
	var write store.Write
	storetest.Eventually(t, "news of a move", func() bool {
		heard := write.Writes() && notices.Take(store.Notice{Node: "a", Entries: write.Entries})
		write = r.Next("news")
		r.Commit(write)
		return heard
	})
}

func TestAKilledRedisKeepsEveryCommit(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := storetest.NewRoom(t, open(t, server)).Fill()
	notices := r.Follow(r.Store)
	for range 3 {
		server.Kill()
		// More failures than the pool has connections, after which go-redis stops dialling.
		for range 2 * defaultPoolSize {
			storetest.Says(t, r.Store.Ping(t.Context()), "redis: ")
		}
		server.Restart()
		r.AwaitRecovery()
		notices.Await(store.Notice{})
		wantNews(t, r, notices)
	}
}

func TestAHungRedisHoldsNoCallPastItsDeadline(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	// With this time-out, only the context can end a call before the test does.
	r := storetest.NewRoom(t, openWith(t, Config{URL: server.URL() + "?read_timeout=1h"}, storetest.Options()))
	server.Pause()
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if r.Store.Ping(ctx) == nil {
		t.Error("a hung Redis passed for well")
	}
	server.Resume()
	r.AwaitRecovery()
}

func TestRoomsStayReadableWhileRedisRefusesWrites(t *testing.T) {
	t.Parallel()
	for reason, refuse := range map[string]func(*redistest.Server) (undo func()){
		"OOM":      (*redistest.Server).FillMemory,
		"READONLY": (*redistest.Server).MakeReadOnly,
		"MISCONF":  (*redistest.Server).FailSaves,
		"NOREPLICAS": func(server *redistest.Server) func() {
			server.Do("config", "set", "min-replicas-to-write", 1)
			return func() { server.Do("config", "set", "min-replicas-to-write", 0) }
		},
	} {
		kinds := map[string]func(testing.TB, ...string) *redistest.Server{"Redis": redistest.Start, "Valkey": redistest.StartValkey}
		for kind, start := range kinds {
			t.Run(reason+"/"+kind, func(t *testing.T) {
				t.Parallel()
				server := start(t)
				r := storetest.NewRoom(t, open(t, server)).Fill()
				undo := refuse(server)
				r.WantWritesRefused(reason)

				options, log := storetest.Logged()
				r.Verify(openWith(t, configFor(server), options))
				storetest.Equal(t, "warnings from a node that starts now", log.Count("takes no writes"), 1)
				undo()
				r.AwaitRecovery()
			})
		}
	}
}

func TestDeletingARoomRelievesAFullRedis(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server)
	small, large := storetest.NewRoom(t, s), storetest.NewRoom(t, s).Grow(24, 10, 100_000)
	server.Do("config", "set", "maxmemory", "16mb")
	small.WantWritesRefused("OOM")
	storetest.Must(t, s.Delete(t.Context(), large.Code))
	small.AwaitRecovery()
}

func TestForgottenScriptsAreSentAgain(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	// Waiting for replicas takes a pipeline, in which go-redis would not do this.
	r := storetest.NewRoom(t, open(t, sentinel)).Fill()
	sentinel.Master().Do("script", "flush")
	r.Commit(r.Next("a move"))
	r.Verify(r.Store)
}

func TestStoresThatShareARedisStayApart(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := storetest.NewRoom(t, open(t, server))
	notices := r.Follow(r.Store)
	for _, config := range []Config{{URL: server.URL(), Prefix: "gridroom:b:"}, {URL: server.URL() + "/3"}} {
		other := openWith(t, config, storetest.Options())
		codes, err := other.List(t.Context())
		storetest.Must(t, err)
		storetest.Equal(t, "the other store's rooms", len(codes), 0)
		storetest.Must(t, other.Import(t.Context(), r.Code, r.Want, false))
		foreign, own := r.Next("foreign"), r.Next("own")
		_, err = other.Commit(t.Context(), r.Code, foreign)
		storetest.Must(t, err)
		r.Commit(own)
		storetest.Eventually(t, "news of its own move", func() bool {
			storetest.Equal(t, "news from the other store", notices.Take(store.Notice{Node: "a", Entries: foreign.Entries}), false)
			return notices.Take(store.Notice{Node: "a", Entries: own.Entries})
		})
	}
	r.Verify(r.Store)
}

func FuzzDecodeNotice(f *testing.F) {
	for _, seed := range []string{"", "1:a", "1:a1:72:id4:data", "1:a1:x2:id4:data", "9:a", "-1:", "1:a1:72:id"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		for _, entry := range decodeNotice(payload).Entries {
			if !strings.Contains(payload, entry.ID) || !strings.Contains(payload, string(entry.Data)) {
				t.Errorf("%q yields an entry that it does not hold: %v", payload, entry)
			}
		}
	})
}
