package bolt

import (
	"context"
	"errors"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// Commit never answers NotYourTurn: commits already reach the one writer in order.
func (s *fileStore) Commit(ctx context.Context, code string, write store.Write) (store.Result, error) {
	if err := write.Check(); err != nil {
		return store.Result{}, err
	}
	if !write.Writes() {
		return viewRoom(ctx, s, code, func(r *room) (store.Result, error) { return r.judge(write) })
	}
	if err := s.Ping(ctx); err != nil {
		return store.Result{}, err
	}
	task := &commit{store: s, code: code, write: write}
	if err := s.submit(ctx, task); err != nil {
		return store.Result{}, err
	}
	return task.result, nil
}

// commit is the task of a Write that changes something.
type commit struct {
	store  *fileStore
	code   string
	write  store.Write
	result store.Result
}

func (c *commit) apply(tx *bbolt.Tx) error {
	r, err := c.store.in(tx).open(c.code)
	if err != nil {
		return err
	}
	if c.result, err = r.judge(c.write); err != nil {
		return err
	}
	if c.result.Outcome != store.Committed {
		return errUnchanged
	}
	if err := r.apply(c.write, c.store.options); err != nil {
		return err
	}
	c.result.Head, c.result.BallotVersion = r.head(), r.BallotVersion
	expiry := c.store.nextExpiry()
	r.Format, r.ExpiresMilli = store.Format, max(r.ExpiresMilli, expiry)
	return errors.Join(r.save(), c.store.in(tx).keepClass(c.code, expiry))
}

func (c *commit) stored() {
	if len(c.write.Entries) > 0 {
		c.store.followers.Notify(c.code, store.Notice{Node: c.write.Node, Entries: c.write.Entries})
	}
}

// judge checks a Write's conditions.
func (r *room) judge(write store.Write) (result store.Result, err error) {
	result = store.Result{Head: r.head(), BallotVersion: r.BallotVersion}
	if write.Head != r.head() {
		result.Outcome = store.HeadMoved
		if write.Head.Seq >= r.First {
			result.Missing, err = r.entries(write.Head.Seq, store.MaxBatch)
		}
		return result, err
	}
	if result.Receipts, err = r.findReceipts(write.Unseen); len(result.Receipts) > 0 {
		result.Outcome = store.Seen
	} else if write.BallotVersion != nil && *write.BallotVersion != r.BallotVersion {
		result.Outcome = store.BallotsMoved
	}
	return result, err
}

func (r *room) apply(write store.Write, options store.Options) error {
	if err := r.addReceipts(write.Receipts); err != nil {
		return err
	}
	if len(write.Ballots) > 0 {
		r.BallotVersion += write.BallotStep()
		if err := r.addBallots(write.Poll, write.Ballots); err != nil {
			return err
		}
	}
	if len(write.Entries) == 0 {
		return nil
	}
	last := write.Entries[len(write.Entries)-1]
	r.Seq, r.ID = last.Seq, last.ID
	if err := r.addRecords(logBucket, write.Entries...); err != nil || len(write.Snapshot) == 0 {
		return err
	}
	if err := r.addRecords(snapshotsBucket, store.Record{Head: last.Head, Data: write.Snapshot}); err != nil {
		return err
	}
	return r.trim(options)
}
