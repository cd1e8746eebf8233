// Package bolt is the embedded store: one bbolt file, held by one process.
// docs/storage.md describes the layout.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

var errClosed = errors.New("the store is closed")

type fileStore struct {
	db      *bbolt.DB
	dir     string
	options store.Options

	followers store.Followers
	notes     notes
	visits    visits

	jobs chan *job
	// syncing is the transaction that the writer is committing, if any.
	syncing atomic.Pointer[syncing]
	// refusal is why the disk last refused a write, until it has room again.
	refusal atomic.Pointer[error]

	running context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Open opens the store in dir, creating both if need be.
func Open(dir string, options store.Options) (store.Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	db, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &fileStore{db: db, dir: dir, options: options, jobs: make(chan *job, maxJobs)}
	s.running, s.stop = context.WithCancel(context.Background())
	s.keepReserve()
	s.workers.Go(s.runWriter)
	s.workers.Go(s.runUpkeep)
	return s, nil
}

func (s *fileStore) Follow(code string, notify func(store.Notice)) (stop func()) {
	return s.followers.Add(code, notify)
}

func (s *fileStore) Close() error {
	if s.running.Err() == nil {
		s.report("could not save visits to rooms", s.saveVisits())
	}
	s.stop()
	s.workers.Wait()
	return s.db.Close()
}
