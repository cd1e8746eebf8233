package packed

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/bolt"
	"gridroom/room/internal/store/storetest"
)

const move = `{"v":3,"prev":"Hp4NLmVn","at":1767603600000,"member":"YgBkicv8","request":"r17","type":"command","command":"w",` +
	`"events":[{"type":"up","by":{"id":"YgBkicv8","name":"Ana"},"terse":true}],"change":{"line":{"origin":19,"at":25,"prev":24}}}`

func open(t *testing.T) (Store, *storetest.Room) {
	inner, err := bolt.Open(t.TempDir(), storetest.Options())
	storetest.Must(t, err)
	t.Cleanup(func() { storetest.Must(t, inner.Close()) })
	return Store{inner}, storetest.NewRoom(t, Store{inner}).NewGroup(1)
}

func TestTheDictionaryNeverChanges(t *testing.T) {
	const released = "be8b18f099cc06fa34c100f33284195e30ad3015d033d8f35d92824fc4139366"
	storetest.Equal(t, "its SHA-256", fmt.Sprintf("%x", sha256.Sum256(dictionaryText)), released)
}

func TestEveryCallGivesBackWhatItWasGiven(t *testing.T) {
	s, group := open(t)
	// An earlier release wrote this one.
	group.Store = s.Store
	group.Commit(group.Next(move))
	group.Store = s

	notices, write := group.Follow(s), group.Next(move, strings.Repeat("large", maxPacked), move)
	write.Snapshot = []byte(move)
	group.Commit(write)
	notices.Await(store.Notice{Node: write.Node, Entries: write.Entries})
	storetest.Equal(t, "a conflict's entries", group.Try(storetest.After(write.Head, "b")).Missing, write.Entries)
	for _, putBack := range []func() error{
		func() error { return nil },
		func() error { return s.Import(t.Context(), group.Code, group.Want, true) },
		func() error { return s.Replace(t.Context(), group.Code, group.Want.Head(), group.Want) },
	} {
		storetest.Must(t, putBack())
		stored, err := s.Store.Entries(t.Context(), group.Code, 1, 1)
		storetest.Must(t, err)
		storetest.Equal(t, "whether a move has shrunk by half", len(stored[0].Data) < len(move)/2, true)
		entries, err := s.Entries(t.Context(), group.Code, 0, 9)
		storetest.Must(t, err)
		storetest.Equal(t, "the entries", entries, group.Want.Entries)
		snapshot, err := s.Snapshot(t.Context(), group.Code, 9)
		storetest.Must(t, err)
		storetest.Equal(t, "the snapshot", snapshot, group.Want.Snapshots[1])
		archive, err := s.Export(t.Context(), group.Code)
		storetest.Must(t, err)
		storetest.Equal(t, "the room", archive, group.Want)
	}
}

func TestARecordThatCannotBeUnpackedIsDamage(t *testing.T) {
	for _, garbage := range []string{"\x01", "\x01\xff\xff\xff\xff\x07", string(pack([]byte(move))[:40])} {
		s, group := open(t)
		group.Commit(group.Next(move))
		group.Store = s.Store
		group.Commit(group.Next(garbage, move))
		_, err := s.Entries(t.Context(), group.Code, 0, 9)
		storetest.Is(t, "reading", err, store.ErrCorrupt)
		_, err = s.Export(t.Context(), group.Code)
		storetest.Is(t, "exporting", err, store.ErrCorrupt)
		remains, err := s.Salvage(t.Context(), group.Code)
		storetest.Must(t, err)
		storetest.Equal(t, "what is salvaged", remains.Entries, slices.Delete(group.Want.Entries, 1, 2))
	}
}
