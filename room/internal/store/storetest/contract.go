// Package storetest is the contract that every store passes, and the tools that
// the stores' own tests share.
package storetest

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/room/internal/store"
)

// Opener makes an empty store that closes when the test ends. It returns the
// store as two nodes see it; they may be the same value.
type Opener func(t *testing.T, options store.Options) (here, there store.Store)

// Run holds a kind of store to the contract.
func Run(t *testing.T, open Opener) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, Opener)
	}{
		{"Create", testCreate},
		{"MissingRoom", testMissingRoom},
		{"Reading", testReading},
		{"Paging", testPaging},
		{"Delete", testDelete},
		{"Discard", testDiscard},
		{"ListAndUsage", testListAndUsage},
		{"Keyed", testKeyed},
		{"Import", testImport},
		{"SalvageAndReplace", testSalvageAndReplace},
		{"CancelledContext", testCancelledContext},
		{"HeadMoved", testHeadMoved},
		{"MalformedWrites", testMalformedWrites},
		{"Receipts", testReceipts},
		{"OldestReceiptsGo", testOldestReceiptsGo},
		{"Ballots", testBallots},
		{"RacingWriters", testRacingWriters},
		{"ExportWhileInUse", testExportWhileInUse},
		{"Presence", testPresence},
		{"Notices", testNotices},
		{"TrimByChanges", testTrimByChanges},
		{"TrimByBytes", testTrimByBytes},
		{"Expiry", testExpiry},
		{"FamilyExpiry", testFamilyExpiry},
		{"GroupsBeforeTheirClass", testGroupsBeforeTheirClass},
		{"DeleteFamily", testDeleteFamily},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, open) })
	}
}

func errorOf[T any](_ T, err error) error { return err }

// EveryCall makes each call that needs a room to exist, and returns their errors.
func EveryCall(ctx context.Context, s store.Store, code string, head store.Head) map[string]error {
	return map[string]error{
		"Stat":     errorOf(s.Stat(ctx, code)),
		"Snapshot": errorOf(s.Snapshot(ctx, code, head.Seq)),
		"Entries":  errorOf(s.Entries(ctx, code, 0, 1)),
		"Ballots":  errorOf(s.Ballots(ctx, code)),
		"Export":   errorOf(s.Export(ctx, code)),
		"Confirm":  errorOf(s.Commit(ctx, code, After(head, "a"))),
		"Commit":   errorOf(s.Commit(ctx, code, After(head, "a", "late"))),
		"Sync":     errorOf(s.Sync(ctx, code, store.Sync{Node: "a", Version: 1, Presence: []byte("late")})),
	}
}

func wantGone(t *testing.T, s store.Store, code string, head store.Head) {
	t.Helper()
	for name, err := range EveryCall(t.Context(), s, code, head) {
		Is(t, name, err, store.ErrNotFound)
	}
	codes, err := s.List(t.Context())
	Must(t, err)
	Equal(t, "whether it is listed", slices.Contains(codes, code), false)
}

func testCreate(t *testing.T, open Opener) {
	here, there := open(t, Options())
	Must(t, here.Ping(t.Context()))
	before := time.Now().Truncate(time.Millisecond)
	r := NewRoom(t, here)
	r.Verify(there)
	info, err := there.Stat(t.Context(), r.Code)
	Must(t, err)
	if life := info.Expires.Sub(before); life < time.Hour || life > time.Hour+2*time.Minute {
		t.Errorf("a room kept for an hour expires after %v", life)
	}

	r.Commit(r.Next("a move"))
	Must(t, there.Create(t.Context(), r.Code, r.Want.Snapshots[0]))
	Is(t, "another room with the code", there.Create(t.Context(), r.Code, Record(0, "other")), store.ErrExists)
	r.Verify(here)

	for _, code := range []string{"", "}a", "a b", "a:b", "é", strings.Repeat("a", 200)} {
		Says(t, here.Create(t.Context(), code, Record(0, "x")), "is not a room code")
	}
}

func testMissingRoom(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	for _, code := range []string{"NOBODY", "", "}", "*"} {
		wantGone(t, s, code, store.Head{})
		Must(t, s.Delete(t.Context(), code))
	}
}

func testReading(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here).Fill()
	r.Verify(there)
	for seq, index := range map[uint64]int{0: 0, 2: 0, 3: 1, 5: 1, 6: 2, 8: 2, math.MaxUint64: 2} {
		snapshot, err := there.Snapshot(t.Context(), r.Code, seq)
		Must(t, err)
		Equal(t, "the snapshot", snapshot, r.Want.Snapshots[index])
	}
	for _, test := range []struct {
		after uint64
		limit int
		want  []store.Record
	}{
		{0, math.MaxInt, r.Want.Entries}, {2, 3, r.Want.Entries[2:5]}, {7, 9, r.Want.Entries[7:]},
		{0, 0, r.Want.Entries[:1]}, {8, 9, nil}, {math.MaxUint64, 9, nil},
	} {
		entries, err := there.Entries(t.Context(), r.Code, test.after, test.limit)
		Must(t, err)
		Equal(t, "the entries", entries, test.want)
	}
}

func testPaging(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	r := NewRoom(t, s).Grow(1, 5, store.PageBytes/3+1).Grow(2, store.MaxBatch, 1)
	page, err := s.Entries(t.Context(), r.Code, 0, 100)
	Must(t, err)
	Equal(t, "a page of large entries", page, r.Want.Entries[:3])
	Equal(t, "a conflict's large entries", r.Try(After(r.Want.Snapshots[0].Head, "a")).Missing, page)
	Equal(t, "a conflict's small entries", r.Try(After(r.Want.Snapshots[1].Head, "a")).Missing, r.Want.Entries[5:][:store.MaxBatch])
	r.Verify(s)
}

func testKeyed(t *testing.T, open Opener) {
	here, there := open(t, Options())
	want := false
	for _, next := range []bool{false, true, true, false, true} {
		keyed, err := there.Keyed(t.Context())
		Must(t, err)
		Equal(t, "the mark", keyed, want)
		Must(t, here.SetKeyed(t.Context(), next))
		want = next
	}
	codes, err := there.List(t.Context())
	Must(t, err)
	Equal(t, "the rooms of a marked store", len(codes), 0)
}

func testDelete(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r, other := NewRoom(t, here).Fill(), NewRoom(t, here).Fill()
	Must(t, errorOf(here.Sync(t.Context(), r.Code, store.Sync{Node: "b", Version: 1, Presence: []byte("old")})))
	Must(t, there.Delete(t.Context(), r.Code))
	wantGone(t, here, r.Code, r.Want.Head())
	other.Verify(here)

	first := Record(0, "a new room")
	Must(t, here.Create(t.Context(), r.Code, first))
	r.Want = store.Archive{Snapshots: []store.Record{first}, Ballots: store.BallotBox{Votes: map[string]string{}}}
	r.Verify(there)
	synced, err := here.Sync(t.Context(), r.Code, store.Sync{Node: "a", Version: 1, Presence: []byte("new")})
	Must(t, err)
	Equal(t, "the new room's reply", synced, store.SyncReply{Head: first.Head})
}

func testDiscard(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here).Fill()
	seen := r.Want.Head()
	r.Commit(r.Next("played on"))
	Is(t, "discarding a room that has changed", there.Discard(t.Context(), r.Code, seen), store.ErrExists)
	r.Verify(here)
	Must(t, there.Discard(t.Context(), r.Code, r.Want.Head()))
	wantGone(t, here, r.Code, r.Want.Head())
	Must(t, there.Discard(t.Context(), r.Code, seen))
}

func testListAndUsage(t *testing.T, open Opener) {
	here, there := open(t, Options())
	large := NewRoom(t, here).Grow(1, 10, 100_000)
	want := []string{large.Code, large.Code + ".p.1"}
	Must(t, here.Create(t.Context(), want[1], Record(0, "a breakout")))
	for range 10 {
		want = append(want, NewRoom(t, here).Code)
	}
	slices.Sort(want)
	codes, err := there.List(t.Context())
	Must(t, err)
	Equal(t, "the codes", codes, want)

	usageIs := func(rooms int, least, most int64) func() bool {
		return func() bool {
			usage, err := there.Usage(t.Context())
			Must(t, err)
			return usage.Rooms == rooms && least <= usage.Bytes && usage.Bytes <= most
		}
	}
	Eventually(t, "usage to count the rooms", usageIs(11, 1_000_000, 1_300_000))
	Must(t, here.Delete(t.Context(), large.Code))
	Eventually(t, "usage to fall", usageIs(10, 1, 200_000))
}

func testImport(t *testing.T, open Opener) {
	source, _ := open(t, Options())
	here, there := open(t, Options())
	r := NewRoom(t, source).Fill()
	r.Want.Snapshots, r.Want.Entries = r.Want.Snapshots[1:], r.Want.Entries[3:]
	Must(t, here.Import(t.Context(), r.Code, r.Want, false))
	r.Verify(there)
	Is(t, "reading before its history", errorOf(there.Entries(t.Context(), r.Code, 2, 1)), store.ErrTrimmed)

	earlier := r.Want
	r.Store = there
	r.Commit(r.Next("played on"))
	Is(t, "importing over it", here.Import(t.Context(), r.Code, earlier, false), store.ErrExists)
	gapped := earlier
	gapped.Entries = earlier.Entries[1:]
	Says(t, here.Import(t.Context(), r.Code, gapped, true), "entry 5 stands where 4 belongs")
	r.Verify(here)

	Must(t, here.Import(t.Context(), r.Code, earlier, true))
	r.Want = earlier
	r.Commit(r.Next("played differently"))
	r.Verify(here)
	usage, err := here.Usage(t.Context())
	Must(t, err)
	Equal(t, "the number of rooms", usage.Rooms, 1)
}

func testCancelledContext(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	r := NewRoom(t, s)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, err := range EveryCall(ctx, s, r.Code, r.Want.Head()) {
		Is(t, name, err, context.Canceled)
	}
	r.Commit(r.Next("still at the same head"))
}

func testSalvageAndReplace(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here).Grow(2, 300, 10).Fill()
	Is(t, "salvaging a missing room", errorOf(there.Salvage(t.Context(), "MISSING")), store.ErrNotFound)
	remains, err := there.Salvage(t.Context(), r.Code)
	Must(t, err)
	Equal(t, "the remains of a sound room", remains, store.Remains{Archive: r.Want, Stated: r.Want.Head()})

	r.Commit(r.Next("played on"))
	Is(t, "replacing a room that has changed", there.Replace(t.Context(), r.Code, remains.Stated, remains.Archive), store.ErrExists)
	r.Verify(here)
	Must(t, there.Replace(t.Context(), r.Code, r.Want.Head(), remains.Archive))
	r.Want = remains.Archive
	r.Verify(here)
}
