// Package bolt is the embedded store: one bbolt file, held by one process.
// docs/storage.md describes the layout.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"gridroom/room/internal/store"
)

const (
	fileName = "gridroom.db"
	// lockWait lets a process that was just killed finish letting go of the file.
	lockWait = time.Second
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
	path := filepath.Join(dir, fileName)
	db, err := openFile(path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("the data folder %s is in use by another gridroom process: stop the server first, or choose another folder", dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	s := &fileStore{db: db, dir: dir, options: options, jobs: make(chan *job, maxJobs)}
	s.running, s.stop = context.WithCancel(context.Background())
	s.keepReserve()
	s.workers.Go(s.runWriter)
	s.workers.Go(s.runUpkeep)
	return s, nil
}

func openFile(path string) (*bbolt.DB, error) {
	_, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)

	var db *bbolt.DB
	err = guard(func() (err error) {
		db, err = bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait, FreelistType: bbolt.FreelistMapType})
		if err != nil {
			return err
		}
		return prepare(db)
	})
	if err == nil {
		return db, nil
	}
	if db != nil {
		_ = db.Close()
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
	case isNew:
		// Half a file, as a full disk leaves, would pass for damage next time.
		_ = os.Remove(path)
	case errors.Is(err, store.ErrCorrupt), errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum):
		err = fmt.Errorf("the file is damaged, so move it away and restore a backup (%w)", err)
	}
	return nil, err
}

// prepare checks the file's format, and writes only if the file is new.
func prepare(db *bbolt.DB) error {
	file, err := os.Stat(db.Path())
	if err != nil {
		return err
	}
	var empty bool
	err = db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > file.Size() {
			return damaged("the file is cut short")
		}
		if name, _ := tx.Cursor().First(); name == nil {
			empty = true
			return nil
		}
		return checkFormat(tx)
	})
	if err != nil || !empty {
		return err
	}
	return db.Update(func(tx *bbolt.Tx) error {
		if _, err := tx.CreateBucket(roomsBucket); err != nil {
			return err
		}
		about, err := tx.CreateBucket(aboutBucket)
		if err != nil {
			return err
		}
		return about.Put(formatKey, []byte(strconv.Itoa(store.Format)))
	})
}

func checkFormat(tx *bbolt.Tx) error {
	about := tx.Bucket(aboutBucket)
	if about == nil {
		return errors.New("it is not a gridroom file")
	}
	format, err := strconv.Atoi(string(about.Get(formatKey)))
	if format > store.Format {
		return fmt.Errorf("%w: format %d, and this version reads format %d", store.ErrNewerFormat, format, store.Format)
	}
	if err != nil || tx.Bucket(roomsBucket) == nil {
		return damaged("the format or the list of rooms is missing")
	}
	return nil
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
