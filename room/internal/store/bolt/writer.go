package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"gridroom/room/internal/store"
)

// errUnchanged is how a job says that it succeeded without writing.
var errUnchanged = errors.New("nothing to write")

// task is a change that the writer makes.
type task interface {
	// apply may run twice. It has written nothing if its error is harmless.
	apply(*bbolt.Tx) error
	// stored runs once apply's writes are on disk, in commit order.
	stored()
}

// funcs is a task made of two functions, of which then may be nil.
type funcs struct {
	change func(*bbolt.Tx) error
	then   func()
}

func (f funcs) apply(tx *bbolt.Tx) error { return f.change(tx) }

func (f funcs) stored() {
	if f.then != nil {
		f.then()
	}
}

// job is one caller's part in a transaction.
type job struct {
	ctx context.Context
	task
	// answer is the writer's until it closes done.
	answer error
	done   chan struct{}
}

func harmless(err error) bool {
	return errors.Is(err, errUnchanged) || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrExists)
}

type syncing struct {
	id   int
	done chan struct{}
}

// update has the writer run a job. After an error apply may still be running,
// so the caller must not read what it sets.
func (s *fileStore) update(ctx context.Context, apply func(*bbolt.Tx) error, stored func()) error {
	return s.submit(ctx, funcs{apply, stored})
}

// submit is update for a task.
func (s *fileStore) submit(ctx context.Context, task task) error {
	j := &job{ctx: ctx, task: task, done: make(chan struct{})}
	s.jobs.Add(ctx, s.running.Done(), j)
	select {
	case <-j.done:
		if errors.Is(j.answer, errUnchanged) {
			return nil
		}
		return j.answer
	case <-ctx.Done():
		return ctx.Err()
	case <-s.running.Done():
		return errClosed
	}
}

// finish answers every job. If they fail together, each gets a try of its own.
func (s *fileStore) finish(batch []*job) {
	err := guard(func() error { return s.transact(batch) })
	for i, j := range batch {
		switch {
		case err != nil && len(batch) > 1:
			s.finish(batch[i : i+1])
			continue
		case err != nil:
			j.answer = err
		case j.answer == nil:
			j.stored()
		}
		close(j.done)
	}
}

func (s *fileStore) transact(batch []*job) error {
	commit := &syncing{done: make(chan struct{})}
	defer close(commit.done)
	err := s.db.Load().Update(func(tx *bbolt.Tx) error {
		changed := false
		for _, j := range batch {
			if j.answer = j.ctx.Err(); j.answer != nil {
				continue
			}
			if j.answer = j.apply(tx); j.answer == nil {
				changed = true
			} else if !harmless(j.answer) {
				return j.answer
			}
		}
		if !changed {
			return errUnchanged
		}
		commit.id = tx.ID()
		s.syncing.Store(commit)
		return nil
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	if err != nil && s.syncing.Load() == commit || unmapped(err) {
		// No job had failed, so the fault is the disk's.
		err = fmt.Errorf("cannot write to the data folder: %w", err)
		s.refuse(err)
		s.reopenIfUnmapped()
	}
	return err
}

func unmapped(err error) bool {
	return errors.Is(err, bolterrors.ErrInvalidMapping) || errors.Is(err, bolterrors.ErrDatabaseNotOpen)
}

// reopenIfUnmapped mends what a failure to map a larger file leaves: bbolt then
// fails every transaction, reads too. If this fails, the next probe tries again.
func (s *fileStore) reopenIfUnmapped() {
	old := s.db.Load()
	if !unmapped(old.View(func(*bbolt.Tx) error { return nil })) {
		return
	}
	_ = old.Close()
	// A file that has been taken away must not come back as an empty store.
	path := filepath.Join(s.dir, fileName)
	if _, err := os.Stat(path); err != nil {
		return
	}
	if db, err := openFile(path); err == nil {
		s.db.Store(db)
	}
}
