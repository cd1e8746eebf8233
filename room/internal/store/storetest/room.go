package storetest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"gridroom/room/internal/store"
)

// Options returns options under which nothing expires or is trimmed in a test.
func Options() store.Options {
	return store.Options{Retention: time.Hour, HistoryChanges: 1 << 30, HistoryBytes: 1 << 40, Log: slog.New(slog.DiscardHandler)}
}

// Room writes to a stored room, and remembers what the store must then hold.
type Room struct {
	t     testing.TB
	Store store.Store
	Code  string
	Want  store.Archive
}

// NewRoom creates a room with a fresh code.
func NewRoom(t testing.TB, s store.Store) *Room {
	t.Helper()
	return newRoom(t, s, rand.Text()[:10])
}

// NewGroup creates one of the room's groups.
func (r *Room) NewGroup(number int) *Room {
	r.t.Helper()
	return newRoom(r.t, r.Store, fmt.Sprintf("%s.1.%d", r.Code, number))
}

func newRoom(t testing.TB, s store.Store, code string) *Room {
	t.Helper()
	first := Record(0, "the beginning")
	r := &Room{t: t, Store: s, Code: code}
	r.Want = store.Archive{Snapshots: []store.Record{first}, Ballots: store.BallotBox{Votes: map[string]string{}}}
	Must(t, s.Create(t.Context(), r.Code, first))
	return r
}

// Record makes a record with a fresh id.
func Record(seq uint64, data string) store.Record {
	return store.Record{Head: store.Head{Seq: seq, ID: rand.Text()[:12]}, Data: []byte(data)}
}

// After makes a write of one entry for each payload.
func After(head store.Head, node string, payloads ...string) store.Write {
	write := store.Write{Node: node, Head: head, Acknowledges: true}
	for i, payload := range payloads {
		write.Entries = append(write.Entries, Record(head.Seq+uint64(i)+1, payload))
	}
	return write
}

// Next makes a write at the room's head.
func (r *Room) Next(payloads ...string) store.Write { return After(r.Want.Head(), "a", payloads...) }

// Try commits a write, whatever its outcome.
func (r *Room) Try(write store.Write) store.Result {
	r.t.Helper()
	result, err := r.Store.Commit(r.t.Context(), r.Code, write)
	Must(r.t, err)
	if result.Outcome == store.Committed {
		r.Expect(write)
	}
	return result
}

// Commit commits a write that must succeed, once it is that node's turn.
func (r *Room) Commit(write store.Write) (result store.Result) {
	r.t.Helper()
	Eventually(r.t, "a turn", func() bool {
		result = r.Try(write)
		return result.Outcome != store.NotYourTurn
	})
	Equal(r.t, "the result", result, store.Result{Head: r.Want.Head(), BallotVersion: r.Want.Ballots.Version})
	return result
}

// Expect adds a write to what the store must hold.
func (r *Room) Expect(write store.Write) {
	want := &r.Want
	want.Entries = append(want.Entries, write.Entries...)
	want.Receipts = append(want.Receipts, write.Receipts...)
	if write.Snapshot != nil {
		want.Snapshots = append(want.Snapshots, store.Record{Head: want.Head(), Data: write.Snapshot})
	}
	if len(write.Ballots) == 0 {
		return
	}
	if write.Poll != want.Ballots.Poll {
		want.Ballots.Poll, want.Ballots.Votes = write.Poll, map[string]string{}
	}
	want.Ballots.Version += write.BallotStep()
	for member, choice := range write.Ballots {
		want.Ballots.Votes[member] = choice
	}
}

// Grow commits batches of entries, each with a snapshot.
func (r *Room) Grow(batches, entries, entryBytes int) *Room {
	r.t.Helper()
	for range batches {
		payloads := make([]string, entries)
		for i := range payloads {
			payloads[i] = fmt.Sprintf("%0*d", entryBytes, i)
		}
		write := r.Next(payloads...)
		write.Snapshot = fmt.Appendf(nil, "state %d", write.Entries[entries-1].Seq)
		r.Commit(write)
	}
	return r
}

// Fill gives the room some of everything that lasts.
func (r *Room) Fill() *Room {
	r.t.Helper()
	write := r.Grow(2, 3, 20).Next("binary \x00\xff\r\n", `{"big":12345678901234567890,"list":[]}`)
	write.Poll, write.Ballots = 7, map[string]string{"ann": "up", "poll": "down", "zoë": "\xff"}
	write.Receipts = []store.Receipt{{Key: "z/1", Seq: 6}, {Key: "count", Seq: 6}, {Key: "1", Seq: 2}, {Key: "\xfe", Seq: 0}}
	r.Commit(write)
	return r
}

// Verify checks that a store holds exactly what was written.
func (r *Room) Verify(s store.Store) {
	r.t.Helper()
	archive, err := s.Export(r.t.Context(), r.Code)
	Must(r.t, err)
	Equal(r.t, "room "+r.Code, archive, r.Want)
	info, err := s.Stat(r.t.Context(), r.Code)
	Must(r.t, err)
	want := store.Info{Head: r.Want.Head(), First: r.Want.Snapshots[0].Seq, Expires: info.Expires}
	for _, records := range [][]store.Record{r.Want.Snapshots, r.Want.Entries} {
		for _, record := range records {
			want.Bytes += int64(len(record.Data))
		}
	}
	Equal(r.t, "its description", info, want)
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Is fails the test unless err is want.
func Is(t testing.TB, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("%s: got error %v, want %v", what, err, want)
	}
}

// Says fails the test unless there is an error that holds the text.
func Says(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one that says %q", err, text)
	}
}

// Equal fails the test unless got and want are deeply equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %.900s\nwant %.900s", what, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}

// Eventually waits for a condition, for long enough on a loaded machine.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Notices collects a room's hints.
type Notices struct {
	t testing.TB
	// Stop ends the following.
	Stop func()

	mu     sync.Mutex
	unread []store.Notice
}

// Follow follows a room through s, and returns once hints are arriving.
func (r *Room) Follow(s store.Store) *Notices {
	r.t.Helper()
	n := &Notices{t: r.t}
	n.Stop = s.Follow(r.Code, func(notice store.Notice) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.unread = append(n.unread, notice)
	})
	r.t.Cleanup(n.Stop)
	node, version := rand.Text(), uint64(0)
	trade := func(p store.Sync) {
		_, err := r.Store.Sync(r.t.Context(), r.Code, p)
		Must(r.t, err)
	}
	Eventually(r.t, "the first hint", func() bool {
		version++
		trade(store.Sync{Node: node, Version: version, Presence: []byte("here")})
		return n.Take(store.Notice{Node: node})
	})
	trade(store.Sync{Node: node, Leaving: true})
	return n
}

// Take reports whether a notice has arrived, and forgets all up to that one.
func (n *Notices) Take(want store.Notice) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	for i, notice := range n.unread {
		if reflect.DeepEqual(notice, want) {
			n.unread = n.unread[i+1:]
			return true
		}
	}
	return false
}

// Await waits until Take succeeds.
func (n *Notices) Await(want store.Notice) {
	n.t.Helper()
	Eventually(n.t, fmt.Sprintf("a notice from %q with %d entries", want.Node, len(want.Entries)), func() bool { return n.Take(want) })
}
