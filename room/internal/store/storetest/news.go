package storetest

import (
	"strings"
	"testing"

	"gridroom/room/internal/store"
)

func testNotes(t *testing.T, open Opener) {
	here, there := open(t, Options())
	r := NewRoom(t, here).Fill()
	pulse := func(what string, s store.Store, p store.Pulse, forgotten bool, notes ...store.Note) {
		t.Helper()
		echo, err := s.Pulse(t.Context(), r.Code, p)
		Must(t, err)
		Equal(t, what, echo, store.Echo{Head: r.Want.Head(), BallotVersion: 1, Notes: notes, Forgotten: forgotten})
	}
	one, two := []byte("one\x00\xff"), []byte("two")
	pulse("a note left out", here, store.Pulse{Node: "a", Version: 1}, true)
	pulse("the first note", here, store.Pulse{Node: "a", Version: 1, Note: one}, false)
	pulse("a note kept", here, store.Pulse{Node: "a", Version: 1}, false)
	pulse("another node", there, store.Pulse{Node: "b", Version: 1, Note: []byte{}}, false, store.Note{Node: "a", Version: 1, Data: one})

	knowing := store.Pulse{Node: "b", Version: 1, Known: map[string]uint64{"a": 1}}
	pulse("a known note", there, knowing, false, store.Note{Node: "a", Version: 1})
	empty := store.Note{Node: "b", Version: 1, Data: []byte{}}
	pulse("a new version left out", here, store.Pulse{Node: "a", Version: 2}, true, empty)
	pulse("a new version", here, store.Pulse{Node: "a", Version: 2, Note: two}, false, empty)
	pulse("a changed note", there, knowing, false, store.Note{Node: "a", Version: 2, Data: two})
	pulse("leaving", here, store.Pulse{Node: "a", Leaving: true}, false, empty)
	pulse("alone", there, knowing, false)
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
	same := store.Pulse{Node: "b", Version: 1, Note: []byte("note")}
	Must(t, errorOf(here.Pulse(t.Context(), r.Code, same)))
	notices.Await(store.Notice{Node: "b"})
	Must(t, errorOf(here.Pulse(t.Context(), r.Code, same)))
	Must(t, errorOf(here.Pulse(t.Context(), r.Code, store.Pulse{Node: "c", Version: 1, Note: []byte("note")})))
	Eventually(t, "the next note's notice", func() bool {
		Equal(t, "a notice of an unchanged note", notices.Take(store.Notice{Node: "b"}), false)
		return notices.Take(store.Notice{Node: "c"})
	})

	Must(t, here.Import(t.Context(), r.Code, r.Want, true))
	notices.Await(store.Notice{})
	Must(t, here.Delete(t.Context(), r.Code))
	notices.Await(store.Notice{})
}
