package storetest

import (
	"strings"
	"testing"

	"gridroom/room/internal/store"
)

func testPresence(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here).Fill()
	trade := func(what string, s store.Store, p store.Sync, forgotten bool, records ...store.PresenceRecord) {
		t.Helper()
		synced, err := s.Sync(t.Context(), r.Code, p)
		Must(t, err)
		Equal(t, what, synced, store.SyncReply{Head: r.Want.Head(), BallotVersion: 1, Others: records, Forgotten: forgotten})
	}
	one, two := []byte("one\x00\xff"), []byte("two")
	trade("a record left out", here, store.Sync{Node: "a", Version: 1}, true)
	trade("the first record", here, store.Sync{Node: "a", Version: 1, Presence: one}, false)
	trade("a record kept", here, store.Sync{Node: "a", Version: 1}, false)
	trade("another node", there, store.Sync{Node: "b", Version: 1, Presence: []byte{}}, false,
		store.PresenceRecord{Node: "a", Version: 1, Data: one})

	knowing := store.Sync{Node: "b", Version: 1, Known: map[string]uint64{"a": 1}}
	trade("a known record", there, knowing, false, store.PresenceRecord{Node: "a", Version: 1})
	empty := store.PresenceRecord{Node: "b", Version: 1, Data: []byte{}}
	trade("a new version left out", here, store.Sync{Node: "a", Version: 2}, true, empty)
	trade("a new version", here, store.Sync{Node: "a", Version: 2, Presence: two}, false, empty)
	trade("a changed record", there, knowing, false, store.PresenceRecord{Node: "a", Version: 2, Data: two})
	trade("leaving", here, store.Sync{Node: "a", Leaving: true}, false, empty)
	trade("alone", there, knowing, false)
	r.Verify(there)
}

func testNotices(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here)
	notices, stopped := r.Follow(there), r.Follow(there)
	stopped.Stop()

	write := r.Next("12:looks like a length", "\x00\xff")
	r.Commit(write)
	notices.Await(store.Notice{Node: "a", Entries: write.Entries})
	Equal(t, "a notice after stop", stopped.Take(store.Notice{Node: "a", Entries: write.Entries}), false)

	large := r.Next(strings.Repeat("x", 200_000))
	r.Commit(large)
	Eventually(t, "word of a large entry", func() bool {
		return notices.Take(store.Notice{Node: "a"}) || notices.Take(store.Notice{Node: "a", Entries: large.Entries})
	})

	// Hints keep their order here, so one that was not sent is missed by the next.
	same := store.Sync{Node: "b", Version: 1, Presence: []byte("record")}
	Must(t, errorOf(here.Sync(t.Context(), r.Code, same)))
	notices.Await(store.Notice{Node: "b"})
	Must(t, errorOf(here.Sync(t.Context(), r.Code, same)))
	Must(t, errorOf(here.Sync(t.Context(), r.Code, store.Sync{Node: "c", Version: 1, Presence: []byte("record")})))
	Eventually(t, "the next record's notice", func() bool {
		Equal(t, "a notice of an unchanged record", notices.Take(store.Notice{Node: "b"}), false)
		return notices.Take(store.Notice{Node: "c"})
	})

	Must(t, errorOf(here.Sync(t.Context(), r.Code, store.Sync{Node: "a", Version: 1, Presence: []byte("record")})))
	for _, leaver := range []string{"nobody", "c"} {
		Must(t, errorOf(here.Sync(t.Context(), r.Code, store.Sync{Node: leaver, Leaving: true})))
		write = r.Next("while another node has a record")
		r.Commit(write)
		notices.Await(store.Notice{Node: "a", Entries: write.Entries})
	}

	Must(t, here.Import(t.Context(), r.Code, r.Want, true))
	notices.Await(store.Notice{})
	Must(t, here.Delete(t.Context(), r.Code))
	notices.Await(store.Notice{})
}
