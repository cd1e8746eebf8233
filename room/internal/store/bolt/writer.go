package bolt

import (
	"context"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// maxJobs is the most jobs that wait in the queue or share a transaction.
const maxJobs = 256

// errUnchanged is how a job says that it succeeded without writing.
var errUnchanged = errors.New("nothing to write")

// job is one caller's part in a transaction.
type job struct {
	ctx context.Context
	// apply may run twice. It has written nothing if its error is harmless.
	apply func(*bbolt.Tx) error
	// stored, if set, runs once apply's writes are on disk, in commit order.
	stored func()
	done   chan error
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
	j := &job{ctx: ctx, apply: apply, stored: stored, done: make(chan error, 1)}
	for queue := s.jobs; ; {
		select {
		case queue <- j:
			queue = nil
		case err := <-j.done:
			if errors.Is(err, errUnchanged) {
				return nil
			}
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-s.running.Done():
			return errClosed
		}
	}
}

// runWriter commits whatever is queued, so that busy rooms share a sync and a
// lone one waits for nobody.
func (s *fileStore) runWriter() {
	for {
		select {
		case <-s.running.Done():
			return
		case first := <-s.jobs:
			batch := []*job{first}
			for range len(s.jobs) {
				batch = append(batch, <-s.jobs)
			}
			s.finish(batch)
		}
	}
}

// finish answers every job. If they fail together, each gets a try of its own.
func (s *fileStore) finish(batch []*job) {
	answers := make([]error, len(batch))
	err := guard(func() error { return s.transact(batch, answers) })
	for i, j := range batch {
		switch {
		case err == nil:
			if answers[i] == nil && j.stored != nil {
				j.stored()
			}
			j.done <- answers[i]
		case len(batch) == 1:
			j.done <- err
		default:
			s.finish(batch[i : i+1])
		}
	}
}

func (s *fileStore) transact(batch []*job, answers []error) error {
	commit := &syncing{done: make(chan struct{})}
	defer close(commit.done)
	err := s.db.Update(func(tx *bbolt.Tx) error {
		changed := false
		for i, j := range batch {
			if answers[i] = j.ctx.Err(); answers[i] != nil {
				continue
			}
			if answers[i] = j.apply(tx); answers[i] == nil {
				changed = true
			} else if !harmless(answers[i]) {
				return answers[i]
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
	if err != nil && s.syncing.Load() == commit {
		// Every job had succeeded, so the fault is the disk's.
		err = fmt.Errorf("cannot write to the data folder: %w", err)
		s.refuse(err)
	}
	return err
}
