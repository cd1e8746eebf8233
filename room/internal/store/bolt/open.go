package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

var (
	errClosed   = errors.New("the store is closed")
	errReadOnly = errors.New("the store is open only for reading")
)

type fileStore struct {
	// db changes only when the writer has had to open the file again.
	db      atomic.Pointer[bbolt.DB]
	dir     string
	options store.Options

	followers store.Followers
	presence  presence
	visits    visits
	clock     expiryClock
	// families is from the latest survey.
	families atomic.Pointer[store.Families]

	jobs store.Queue[*job]
	// syncing is the transaction that the writer is committing, if any.
	syncing atomic.Pointer[syncing]
	// refusal is why the disk last refused a write, until it has room again.
	refusal atomic.Pointer[error]

	running context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	// cleanUp runs once the file is closed.
	cleanUp func()
}

// Open opens the store in dir, creating both if need be.
func Open(dir string, options store.Options) (store.Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder %s: %w", fullPath(dir), withRemedy(err))
	}
	db, err := openFolder(dir, options.Log)
	if err != nil {
		return nil, err
	}
	s := newStore(db, dir, options)
	s.keepReserve()
	s.workers.Go(s.runUpkeep)
	return s, nil
}

// OpenReadOnly opens an existing store without ever writing to it. It gives up
// the rooms of a file that is too damaged for Open.
func OpenReadOnly(dir string, options store.Options) (store.Store, error) {
	db, cleanUp, err := openToRead(dir, options.Log)
	if err != nil {
		return nil, err
	}
	s := newStore(db, dir, options)
	s.cleanUp = cleanUp
	s.refusal.Store(&errReadOnly)
	return s, nil
}

func newStore(db *bbolt.DB, dir string, options store.Options) *fileStore {
	s := &fileStore{dir: dir, options: options, jobs: store.NewQueue[*job](), cleanUp: func() {}}
	s.db.Store(db)
	s.clock.start(time.Now(), options.Retention)
	s.running, s.stop = context.WithCancel(context.Background())
	s.workers.Go(func() { s.jobs.Serve(s.running.Done(), s.finish) })
	return s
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
	defer s.cleanUp()
	return s.db.Load().Close()
}
