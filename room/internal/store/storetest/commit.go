package storetest

import (
	"context"
	"fmt"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
)

// withEverything adds a snapshot, a receipt and a vote, to show that a write
// which fails leaves none of them.
func withEverything(write store.Write) store.Write {
	write.Snapshot = []byte("unwanted")
	write.Receipts = []store.Receipt{{Key: "unwanted", Seq: 1}}
	write.Poll, write.Ballots = 99, map[string]string{"unwanted": "x"}
	return write
}

func testHeadMoved(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	r := NewRoom(t, s)
	write := r.Next("one", "two", "three")
	r.Commit(write)
	head, entries := r.Want.Head(), r.Want.Entries
	for name, test := range map[string]struct {
		write   store.Write
		missing []store.Record
	}{
		"sent twice":        {write, entries},
		"behind":            {withEverything(After(entries[0].Head, "a", "x")), entries[1:]},
		"only confirming":   {After(entries[1].Head, "a"), entries[2:]},
		"another history":   {withEverything(After(store.Head{Seq: 3, ID: "lost"}, "a", "x")), nil},
		"ahead of a rewind": {withEverything(After(store.Head{Seq: 9, ID: head.ID}, "a", "x")), nil},
	} {
		Equal(t, name, r.Try(test.write), store.Result{Outcome: store.HeadMoved, Head: head, Missing: test.missing})
	}
	r.Commit(r.Next())
	r.Verify(s)
}

func testMalformedWrites(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	r := NewRoom(t, s)
	head := r.Want.Head()
	for want, write := range map[string]store.Write{
		"entry 2 stands where 1 belongs": {Head: head, Entries: []store.Record{Record(2, "x")}},
		"a snapshot but no entry":        {Head: head, Snapshot: []byte("x")},
		"more than 512 items":            r.Next(make([]string, store.MaxBatch+1)...),
	} {
		Says(t, errorOf(s.Commit(t.Context(), r.Code, write)), want)
	}
	r.Verify(s)
}

func testReceipts(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here)
	write := r.Next()
	write.Unseen, write.Receipts = []string{"m/1", "m/2"}, []store.Receipt{{Key: "m/1", Seq: 0}, {Key: "m/2", Seq: 5}}
	r.Commit(write)

	r.Store = there
	seen := store.Result{Outcome: store.Seen, Head: r.Want.Head(), Receipts: write.Receipts}
	Equal(t, "the same write again", r.Try(write), seen)
	seen.Receipts = write.Receipts[1:]
	for _, again := range []store.Write{withEverything(r.Next("x")), r.Next()} {
		again.Unseen, again.BallotVersion = []string{"m/3", "m/2"}, new(uint64(9))
		Equal(t, "a write with one key seen", r.Try(again), seen)
	}

	overwrite := r.Next()
	overwrite.Receipts = []store.Receipt{{Key: "m/2", Seq: 6}}
	r.Commit(overwrite)
	r.Want.Receipts = write.Receipts
	r.Verify(here)
}

func testOldestReceiptsGo(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	r := NewRoom(t, s)
	for i := range store.MaxReceipts {
		r.Want.Receipts = append(r.Want.Receipts, store.Receipt{Key: fmt.Sprintf("old%05d", i)})
	}
	Must(t, s.Import(t.Context(), r.Code, r.Want, true))
	write := r.Next()
	write.Receipts = []store.Receipt{{Key: "b"}, {Key: "a"}}
	r.Commit(write)
	r.Want.Receipts = r.Want.Receipts[2:]
	r.Verify(s)
	write = r.Next()
	write.Unseen = []string{"old00000", "old00001", "old00002", "a"}
	Equal(t, "the receipts found", r.Try(write).Receipts, []store.Receipt{{Key: "old00002"}, {Key: "a"}})
}

func testBallots(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here)
	vote := func(poll uint64, votes map[string]string, want store.BallotBox) {
		t.Helper()
		write := r.Next()
		write.Poll, write.Ballots = poll, votes
		r.Commit(write)
		box, err := there.Ballots(t.Context(), r.Code)
		Must(t, err)
		Equal(t, "the box", box, want)
	}
	type votes = map[string]string
	vote(4, votes{"ann": "up", "bo": "up"}, store.BallotBox{Poll: 4, Version: 1, Votes: votes{"ann": "up", "bo": "up"}})
	vote(4, votes{"bo": "left"}, store.BallotBox{Poll: 4, Version: 2, Votes: votes{"ann": "up", "bo": "left"}})

	tally := withEverything(r.Next("a tally that misses a vote"))
	tally.BallotVersion = new(uint64(1))
	Equal(t, "a stale tally", r.Try(tally), store.Result{Outcome: store.BallotsMoved, Head: r.Want.Head(), BallotVersion: 2})
	tally = r.Next("the tally")
	tally.BallotVersion = new(uint64(2))
	r.Commit(tally)

	vote(9, votes{"cy": "down"}, store.BallotBox{Poll: 9, Version: 3, Votes: votes{"cy": "down"}})
	skipping := r.Next()
	skipping.Poll, skipping.Ballots, skipping.BallotSkip = 9, votes{"cy": "up"}, 1000
	Equal(t, "the version after a skip", r.Commit(skipping).BallotVersion, 1004)
	r.Verify(there)
}

// Append adds one entry as a node would: it retries until the store takes it.
func Append(ctx context.Context, s store.Store, code, node string, head store.Head, payload string) (store.Head, error) {
	for {
		result, err := s.Commit(ctx, code, After(head, node, payload))
		if head = result.Head; err != nil || result.Outcome == store.Committed {
			return head, err
		}
		if result.Outcome == store.NotYourTurn {
			time.Sleep(time.Millisecond)
		}
	}
}

func testRacingWriters(t *testing.T, open Opener) {
	const writers, each = 4, 25
	here, there := open(t, Options())
	r := NewRoom(t, here)
	var acknowledged [writers][each]store.Head
	var group errgroup.Group
	for writer := range writers {
		group.Go(func() (err error) {
			s, head := []store.Store{here, there}[writer%2], r.Want.Head()
			for i := 0; i < each && err == nil; i++ {
				head, err = Append(t.Context(), s, r.Code, strconv.Itoa(writer), head, fmt.Sprint(writer, i))
				acknowledged[writer][i] = head
			}
			return err
		})
	}
	Must(t, group.Wait())
	r.Want.Entries = make([]store.Record, writers*each)
	for writer, heads := range acknowledged {
		for i, head := range heads {
			r.Want.Entries[head.Seq-1] = store.Record{Head: head, Data: fmt.Append(nil, writer, i)}
		}
	}
	r.Verify(there)
}

func testExportWhileInUse(t *testing.T, open Opener) {
	options := Options()
	options.HistoryChanges = store.MinHistory
	here, there := open(t, options)
	r := NewRoom(t, here)
	var copies []store.Archive
	var group errgroup.Group
	writing, stop := context.WithCancel(t.Context())
	defer stop()
	group.Go(func() error {
		for {
			archive, err := there.Export(t.Context(), r.Code)
			if copies = append(copies, archive); err != nil || writing.Err() != nil {
				return err
			}
		}
	})
	r.Grow(40, 32, 10)
	stop()
	Must(t, group.Wait())
	for _, archive := range copies {
		first, last := archive.Snapshots[0].Seq, archive.Head().Seq
		Equal(t, "a copy's snapshots", archive.Snapshots, r.Want.Snapshots[first/32:last/32+1])
		if last > 0 {
			Equal(t, "a copy's entries", archive.Entries, r.Want.Entries[first:last])
		}
		if last-first < min(last, store.MinHistory) {
			t.Fatalf("a copy holds only changes %d to %d", first, last)
		}
	}
}
