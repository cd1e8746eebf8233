// Package simkit is a store that several nodes in one process share, each over a
// link that can go wrong. It is for tests under testing/synctest, and like testkit
// is no part of the API that releases keep.
package simkit

import (
	"log/slog"
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/bolt"
	"gridroom/room/internal/store/packed"
	"gridroom/room/testkit"
)

// Store keeps its rooms in the real embedded store.
type Store struct {
	t         *testing.T
	retention time.Duration
	master    atomic.Pointer[store.Store]
	// lacksReplica is set while a write is stored, but cannot be said to be safe.
	lacksReplica atomic.Bool
	// followers outlive a failover, as subscriptions are made again after one.
	followers store.Followers
}

// Open returns an empty store, which closes when the test ends.
func Open(t *testing.T, retention time.Duration) *Store {
	s := &Store{t: t, retention: retention}
	s.master.Store(new(s.open()))
	return s
}

// open keeps the file in memory, since no simulated fault is a loss of power.
func (s *Store) open() store.Store {
	dir, err := os.MkdirTemp("/dev/shm", "gridroom-")
	testkit.Must(s.t, err)
	s.t.Cleanup(func() { testkit.Must(s.t, os.RemoveAll(dir)) })
	opened, err := bolt.Open(dir, store.Options{
		Retention: s.retention, HistoryChanges: 100_000, HistoryBytes: 1 << 30, Log: slog.New(slog.DiscardHandler),
	})
	testkit.Must(s.t, err)
	s.t.Cleanup(func() { testkit.Must(s.t, opened.Close()) })
	return packed.Store{Store: opened}
}

func (s *Store) current() store.Store { return *s.master.Load() }

// StopReplicating leaves a replica with every room as it is now. Promoting it
// loses all that is stored in between, and tells no node. A store that waits for
// its replica confirms none of it.
func (s *Store) StopReplicating(waits bool) (promote func()) {
	synctest.Wait() // No time passes from here on, so nothing is written during the copy.
	s.lacksReplica.Store(waits)
	ctx, replica := s.t.Context(), s.open()
	codes, err := s.current().List(ctx)
	testkit.Must(s.t, err)
	archives := make([]store.Archive, len(codes))
	for i, code := range codes {
		archives[i], err = s.current().Export(ctx, code)
		testkit.Must(s.t, err)
	}
	for i, code := range codes {
		testkit.Must(s.t, replica.Import(ctx, code, archives[i], false))
	}
	return func() {
		s.master.Store(&replica)
		s.lacksReplica.Store(false)
	}
}
