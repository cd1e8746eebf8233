package bolt

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"
)

const (
	probeInterval = 500 * time.Millisecond
	// A probe needs far more room than a move, so that a disk which takes it
	// will not refuse the very next write.
	probeValues     = 128
	probeValueBytes = 1 << 10

	// Deleting needs fresh pages too. The reserve file holds space for them.
	reserveName  = "reserve"
	reserveBytes = 256 << 10
)

// Ping costs no write: the store is well until the disk refuses one.
func (s *fileStore) Ping(ctx context.Context) error {
	if s.running.Err() != nil {
		return errClosed
	}
	if refusal := s.refusal.Load(); refusal != nil {
		return *refusal
	}
	return ctx.Err()
}

// grow is update for a job that needs space. While the disk refuses, a small one
// might still fit, and rooms would flicker between paused and playing.
func (s *fileStore) grow(ctx context.Context, apply func(*bbolt.Tx) error, stored func()) error {
	if err := s.Ping(ctx); err != nil {
		return err
	}
	return s.update(ctx, apply, stored)
}

func (s *fileStore) refuse(err error) {
	if s.refusal.Swap(&err) == nil {
		s.options.Log.Error("the disk refuses writes; rooms are paused until it has room: free some space, or delete rooms", "error", err)
	}
}

// probe ends a refusal once the disk takes writes again.
func (s *fileStore) probe() {
	if s.refusal.Load() == nil || s.update(s.running, writeProbe, nil) != nil {
		return
	}
	_ = s.update(s.running, func(tx *bbolt.Tx) error { return tx.DeleteBucket(probeBucket) }, func() {
		s.refusal.Store(nil)
		s.options.Log.Info("the disk takes writes again")
		s.keepReserve()
	})
}

func writeProbe(tx *bbolt.Tx) error {
	probe, err := tx.CreateBucketIfNotExists(probeBucket)
	filler := make([]byte, probeValueBytes)
	for i := uint64(0); i < probeValues && err == nil; i++ {
		err = probe.Put(number(i), filler)
	}
	return err
}

// keepReserve does its best: a store without a reserve still works.
func (s *fileStore) keepReserve() {
	path := filepath.Join(s.dir, reserveName)
	if file, err := os.Stat(path); err != nil || file.Size() < reserveBytes {
		_ = os.WriteFile(path, make([]byte, reserveBytes), 0o600)
	}
}

func (s *fileStore) spendReserve() (freed bool) {
	return os.Remove(filepath.Join(s.dir, reserveName)) == nil
}
