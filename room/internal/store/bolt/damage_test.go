package bolt

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
)

// marker is in the entries of the room to be damaged, and nowhere else.
const marker = "find this room"

func wantIsolated(t *testing.T, want error, damage func(dir, code string)) {
	dir := t.TempDir()
	s := open(t, dir, storetest.Options())
	r, neighbour := storetest.NewRoom(t, s).Fill(), storetest.NewRoom(t, s).Fill()
	for range 20 {
		r.Commit(r.Next(marker + strings.Repeat(".", 500)))
	}
	storetest.Must(t, s.Close())
	damage(dir, r.Code)
	r.Store = open(t, dir, storetest.Options())
	neighbour.Store = r.Store
	r.WantIsolated(want, neighbour)
}

func TestAnUnreadableRoomAffectsNoOther(t *testing.T) {
	t.Parallel()
	inRoom := func(t *testing.T, change func(*bbolt.Bucket) error) func(dir, code string) {
		return func(dir, code string) {
			edit(t, dir, func(tx *bbolt.Tx) error { return change(tx.Bucket(roomsBucket).Bucket([]byte(code))) })
		}
	}
	for name, change := range map[string]func(*bbolt.Bucket) error{
		"bad description": func(b *bbolt.Bucket) error { return b.Put(metaKey, []byte("nonsense")) },
		"no log":          func(b *bbolt.Bucket) error { return b.DeleteBucket(logBucket) },
		"missing entry":   func(b *bbolt.Bucket) error { return b.Bucket(logBucket).Delete(number(1)) },
		"missing head":    func(b *bbolt.Bucket) error { return b.Bucket(logBucket).Delete(number(28)) },
		"short key":       func(b *bbolt.Bucket) error { return b.Bucket(logBucket).Put([]byte{0}, nil) },
		"bad snapshot":    func(b *bbolt.Bucket) error { return b.Bucket(snapshotsBucket).Put(number(6), []byte("nonsense")) },
		"bad ballot":      func(b *bbolt.Bucket) error { return b.Bucket(ballotsBucket).Put([]byte("ann"), []byte("x")) },
		"bad receipt":     func(b *bbolt.Bucket) error { return b.Bucket(receiptsBucket).Put([]byte("z/1"), []byte("x")) },
	} {
		t.Run(name, func(t *testing.T) { wantIsolated(t, store.ErrCorrupt, inRoom(t, change)) })
	}
	t.Run("newer format", func(t *testing.T) {
		wantIsolated(t, store.ErrNewerFormat, inRoom(t, func(b *bbolt.Bucket) error {
			return b.Put(metaKey, seal([]byte(`{"format":3,"seq":"of another type"}`)))
		}))
	})
	t.Run("flipped bit", func(t *testing.T) {
		wantIsolated(t, store.ErrCorrupt, func(dir, _ string) {
			editBytes(t, dir, func(file []byte) []byte { return bytes.ReplaceAll(file, []byte(marker), []byte("F"+marker[1:])) })
		})
	})
	t.Run("wiped pages", func(t *testing.T) {
		wantIsolated(t, store.ErrCorrupt, func(dir, _ string) { wipePagesWith(t, dir, marker) })
	})
}

func wipePagesWith(t *testing.T, dir, text string) {
	editBytes(t, dir, func(file []byte) []byte {
		for page := range slices.Chunk(file, os.Getpagesize()) {
			if bytes.Contains(page, []byte(text)) {
				clear(page)
			}
		}
		return file
	})
}

func TestRecordsOfADeadNodeLapse(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := storetest.NewRoom(t, open(t, t.TempDir(), storetest.Options()))
		recordsSeenBy := func(node string) int {
			synced, err := r.Store.Sync(t.Context(), r.Code, store.Sync{Node: node, Version: 1, Presence: []byte("x")})
			storetest.Must(t, err)
			return len(synced.Others)
		}
		recordsSeenBy("dead")
		time.Sleep(store.PresenceLife - time.Millisecond)
		storetest.Equal(t, "the records just before", recordsSeenBy("a"), 1)
		time.Sleep(time.Millisecond)
		storetest.Equal(t, "the records afterwards", recordsSeenBy("a"), 0)
	})
}
