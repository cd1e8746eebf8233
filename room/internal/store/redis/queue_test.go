package redis

import (
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

// queue reads and sets a room's queue of waiting nodes. A queue that is set gets a
// whole turn when it is next used, so no test depends on the clock.
type queue struct {
	t      *testing.T
	server *redistest.Server
	key    string
}

func startLine(t *testing.T) (*storetest.Room, queue) {
	server := redistest.Start(t)
	r := storetest.NewRoom(t, open(t, server))
	return r, queue{t, server, keyOf(r, "room")}
}

func (l queue) set(nodes ...any) {
	text, err := json.Marshal(append([]any{time.Now().Add(time.Hour).UnixMilli()}, nodes...))
	storetest.Must(l.t, err)
	l.server.Do("hset", l.key, "line", text)
}

func (l queue) want(nodes ...any) {
	l.t.Helper()
	stored := []any{0}
	if text := l.server.Client().HGet(l.t.Context(), l.key, "line").Val(); text != "" {
		storetest.Must(l.t, json.Unmarshal([]byte(text), &stored))
	}
	storetest.Equal(l.t, "the queue", stored[1:], append([]any{}, nodes...))
}

func TestLosersGetTheNextTurnsInOrder(t *testing.T) {
	t.Parallel()
	r, queue := startLine(t)
	old := r.Want.Head()
	r.Commit(r.Next("the winner"))
	storetest.Equal(t, "the loser", r.Try(storetest.After(old, "b", "x")).Outcome, store.HeadMoved)
	queue.want("b")

	queue.set("b", "c")
	storetest.Equal(t, "the winner again", r.Try(r.Next("x")).Outcome, store.NotYourTurn)
	queue.want("b", "c", "a")
	queue.set("b", "c", "a")
	storetest.Equal(t, "a read", r.Try(store.Write{Node: "c", Head: r.Want.Head()}).Outcome, store.Committed)
	storetest.Equal(t, "the first in the queue", r.Try(storetest.After(r.Want.Head(), "b", "x")).Outcome, store.Committed)
	queue.want("c", "a")
	r.Verify(r.Store)
}

func TestDeadNodesLoseTheirTurns(t *testing.T) {
	t.Parallel()
	r, queue := startLine(t)
	queue.set("dead", "paused")
	r.Commit(r.Next("a move"))
	queue.want()
}

func TestANodeWithNothingToWriteLeavesTheQueue(t *testing.T) {
	t.Parallel()
	r, queue := startLine(t)
	// It lost a race, caught up, and found that its request must be refused.
	queue.set("a", "b")
	r.Commit(r.Next())
	queue.want("b")

	// It lost only to itself, after a lost reply.
	write := r.Next("a move")
	r.Commit(write)
	storetest.Equal(t, "the second copy", r.Try(write).Outcome, store.HeadMoved)
	queue.want()
}

func TestADistantNodeGetsItsShare(t *testing.T) {
	t.Parallel()
	const farMoves = 50
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server)
	proxy.SetLatency(4 * time.Millisecond)
	r := storetest.NewRoom(t, open(t, server))
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	defer stop()
	var group errgroup.Group
	var nearMoves atomic.Int64
	for node := range 2 {
		near := open(t, server)
		group.Go(func() (err error) {
			for head := r.Want.Head(); err == nil; nearMoves.Add(1) {
				head, err = storetest.Append(ctx, near, r.Code, strconv.Itoa(node), head, "near")
			}
			return err
		})
	}
	far, head := open(t, proxy), r.Want.Head()
	storetest.Eventually(t, "the near nodes to start", func() bool { return nearMoves.Load() > 2 })
	for range farMoves {
		var err error
		head, err = storetest.Append(ctx, far, r.Code, "far", head, "far")
		storetest.Must(t, err)
	}
	stop()
	storetest.Is(t, "how the near nodes ended", group.Wait(), context.Canceled)
}
