package redis

import (
	"context"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

// player appends to a room without pause, through any fault.
type player struct {
	t     *testing.T
	room  *storetest.Room
	moves atomic.Int64
	stop  func()
	group errgroup.Group
	// acknowledged belongs to the player's goroutine until it has stopped.
	acknowledged []store.Record
}

func play(t *testing.T, r *storetest.Room) *player {
	ctx, stop := context.WithCancel(t.Context())
	p := &player{t: t, room: r, stop: stop}
	t.Cleanup(func() { _ = p.group.Wait() })
	p.group.Go(func() error {
		for head, move := r.Want.Head(), 0; ctx.Err() == nil; move++ {
			write := storetest.After(head, "player", strconv.Itoa(move))
			result, err := r.Store.Commit(ctx, r.Code, write)
			if err == nil {
				head = result.Head
			}
			if err == nil && result.Outcome == store.Committed {
				p.acknowledged = append(p.acknowledged, write.Entries...)
				p.moves.Add(1)
			}
			sleep(ctx, slotRetry)
		}
		return nil
	})
	p.awaitMoves()
	return p
}

func (p *player) awaitMoves() {
	p.t.Helper()
	goal := p.moves.Load() + 5
	storetest.Eventually(p.t, "play to go on", func() bool { return p.moves.Load() >= goal })
}

// wantNothingLost stops the player, and checks its records against the store.
func (p *player) wantNothingLost() {
	p.t.Helper()
	p.awaitMoves()
	p.stop()
	storetest.Must(p.t, p.group.Wait())
	archive, err := p.room.Store.Export(p.t.Context(), p.room.Code)
	storetest.Must(p.t, err)
	stored := map[string]store.Record{}
	for _, entry := range archive.Entries {
		stored[string(entry.Data)] = entry
	}
	storetest.Equal(p.t, "the number of distinct moves", len(stored), len(archive.Entries))
	for _, entry := range p.acknowledged {
		storetest.Equal(p.t, "an acknowledged move", stored[string(entry.Data)], entry)
	}
	p.room.Want = archive
}

func TestWaitingForAReplicaLosesNothingInASentinelFailover(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	r := storetest.NewRoom(t, open(t, sentinel))
	notices := r.Follow(open(t, sentinel))
	p := play(t, r)
	sentinel.Failover()
	sentinel.Settle()
	p.awaitMoves()
	sentinel.KillMaster()
	sentinel.Settle()
	p.wantNothingLost()
	wantNews(t, r, notices)
}

// A master that wakes up replaced still holds its clients' unanswered writes.
func TestWaitingForAReplicaLosesNothingWhenTheMasterHangs(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	r := storetest.NewRoom(t, open(t, sentinel))
	notices := r.Follow(open(t, sentinel))
	p, old := play(t, r), sentinel.Master()
	old.Pause()
	storetest.Eventually(t, "a new master", func() bool { return sentinel.Master() != old })
	old.Resume()
	sentinel.Settle()
	p.wantNothingLost()
	wantNews(t, r, notices)
}

func TestAFailoverThatRewindsTheLogIsDetected(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	optedOut := configFor(sentinel)
	optedOut.WaitReplicas = new(0)
	r := storetest.NewRoom(t, openWith(t, optedOut, storetest.Options())).Fill()
	sentinel.Settle()
	notices := r.Follow(open(t, sentinel))

	// The replica cannot log in again, so it misses the next move.
	sentinel.Replica().Do("config", "set", "masteruser", "nobody", "masterauth", "wrong")
	sentinel.Master().Do("client", "kill", "type", "replica")
	lost, err := r.Store.Commit(t.Context(), r.Code, r.Next("lost"))
	storetest.Must(t, err)
	storetest.Equal(t, "the doomed move's outcome", lost.Outcome, store.Committed)
	sentinel.KillMaster()

	r.AwaitRecovery()
	storetest.Equal(t, "the number that both histories reached", r.Want.Head().Seq, lost.Head.Seq)
	storetest.Equal(t, "a move on the lost history", r.Try(storetest.After(lost.Head, "a", "x")),
		store.Result{Outcome: store.HeadMoved, Head: r.Want.Head(), BallotVersion: 1})
	notices.Await(store.Notice{})
	wantNews(t, r, notices)
}

func TestPlayGoesOnWithoutTheSentinel(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	r := storetest.NewRoom(t, open(t, sentinel))
	p := play(t, r)
	sentinel.Watcher().Kill()
	p.awaitMoves()
	sentinel.Watcher().Restart()
	p.wantNothingLost()
}

func TestARoomFollowsItsClusterSlot(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	r := storetest.NewRoom(t, open(t, cluster))
	notices := r.Follow(open(t, cluster))

	move := cluster.BeginSlotMove(r.Code)
	// A poll's first vote empties the ballot box, whose key must not go meanwhile.
	withNewPoll := func(poll uint64, payload string) store.Write {
		write := r.Next(payload)
		write.Poll, write.Ballots = poll, map[string]string{payload: "up"}
		return write
	}
	r.Commit(withNewPoll(1, "while the keys are at the source"))
	r.Commit(withNewPoll(2, "still there"))
	move.MoveKey()
	_, err := r.Store.Commit(t.Context(), r.Code, r.Next("while the keys are split"))
	storetest.Says(t, err, "TRYAGAIN")
	for more := true; more; {
		more = move.MoveKey()
	}
	r.Commit(withNewPoll(3, "while the keys are at the target"))
	move.Finish()
	r.Commit(r.Next("afterwards"))
	r.Verify(r.Store)

	p := play(t, r)
	for range 3 {
		cluster.MoveSlot(r.Code)
		p.awaitMoves()
	}
	p.wantNothingLost()
	wantNews(t, r, notices)
}

func TestReplacingARoomWhileItsSlotMovesNeverLosesIt(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	r := storetest.NewRoom(t, open(t, cluster)).Fill()
	earlier := r.Want
	r.Commit(r.Next("played on"))

	move := cluster.BeginSlotMove(r.Code)
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	storetest.Says(t, r.Store.Import(ctx, r.Code, earlier, true), "")
	r.Verify(r.Store)

	replaced := make(chan error)
	go func() { replaced <- r.Store.Import(t.Context(), r.Code, earlier, true) }()
	for more := true; more; {
		more = move.MoveKey()
	}
	move.Finish()
	storetest.Must(t, <-replaced)
	r.Want = earlier
	r.Verify(r.Store)
}
