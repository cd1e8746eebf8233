package storetest

import (
	"errors"
	"testing"
	"time"

	"gridroom/room/internal/store"
)

// wantHistoryFrom checks that a room which began at 0 was trimmed to first.
func wantHistoryFrom(t *testing.T, r *Room, first uint64) {
	t.Helper()
	kept, origin := *r, r.Want.Snapshots[0]
	for kept.Want.Snapshots[0].Seq < first {
		kept.Want.Snapshots = kept.Want.Snapshots[1:]
	}
	kept.Want.Entries = kept.Want.Entries[first:]
	kept.Verify(r.Store)
	if first == 0 {
		return
	}
	Is(t, "a trimmed entry", errorOf(r.Store.Entries(t.Context(), r.Code, first-1, 1)), store.ErrTrimmed)
	Is(t, "a trimmed snapshot", errorOf(r.Store.Snapshot(t.Context(), r.Code, first-1)), store.ErrTrimmed)
	Equal(t, "a write from before the history", r.Try(After(origin.Head, "a")), store.Result{Outcome: store.HeadMoved, Head: r.Want.Head()})
	Must(t, r.Store.Create(t.Context(), r.Code, origin))
}

func testTrimByChanges(t *testing.T, open Opener) {
	options := Options()
	options.HistoryChanges = 400
	s, _ := open(t, options)
	r := NewRoom(t, s)
	wantHistoryFrom(t, r.Grow(4, 100, 10), 0)
	wantHistoryFrom(t, r.Grow(1, 99, 10), 0)
	wantHistoryFrom(t, r.Grow(1, 1, 10), 100)
	wantHistoryFrom(t, r.Grow(1, 450, 10), 500)
}

func testTrimByBytes(t *testing.T, open Opener) {
	options := Options()
	options.HistoryBytes = 55_000
	s, _ := open(t, options)
	r := NewRoom(t, s)
	wantHistoryFrom(t, r.Grow(5, 100, 100), 0)
	wantHistoryFrom(t, r.Grow(2, 100, 100), 200)
	// Still over the limit, but the last MinHistory changes need snapshot 500.
	wantHistoryFrom(t, r.Grow(1, 100, 1000), 500)
}

func testExpiry(t *testing.T, open Opener) {
	short := Options()
	short.Retention = 200 * time.Millisecond
	s, _ := open(t, short)
	archive := store.Archive{
		Snapshots: []store.Record{Record(0, "x")}, Entries: []store.Record{Record(1, "y")},
		Ballots: store.BallotBox{Poll: 1, Votes: map[string]string{"ann": "up"}}, Receipts: []store.Receipt{{Key: "k"}},
	}
	Must(t, s.Import(t.Context(), "OLD", archive, false))
	Eventually(t, "the room to expire, although it is read", func() bool {
		return errors.Is(errorOf(s.Stat(t.Context(), "OLD")), store.ErrNotFound)
	})
	wantGone(t, s, "OLD", archive.Head())
	Eventually(t, "its space to be freed", func() bool {
		usage, err := s.Usage(t.Context())
		return err == nil && usage.Rooms == 0
	})
	Must(t, s.Create(t.Context(), "OLD", Record(0, "the code is free again")))

	// A store may round an expiry up, by a sixteenth of the retention at most.
	short.Retention = 8 * time.Second
	s, _ = open(t, short)
	written, visited := NewRoom(t, s), NewRoom(t, s)
	expiry := func(r *Room) time.Time {
		info, err := s.Stat(t.Context(), r.Code)
		Must(t, err)
		return info.Expires
	}
	time.Sleep(time.Until(expiry(visited).Add(50*time.Millisecond - short.Retention)))
	due := time.Now().Add(short.Retention).Truncate(time.Millisecond)
	written.Commit(written.Next("a move"))
	Must(t, errorOf(s.Sync(t.Context(), visited.Code, store.Sync{Node: "a", Version: 1})))
	Equal(t, "a write put off expiry", expiry(written).Before(due), false)
	Equal(t, "a visit put off expiry", expiry(visited).Before(due), false)
}
