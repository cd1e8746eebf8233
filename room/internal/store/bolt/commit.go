package bolt

import (
	"context"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// Commit never answers NotYourTurn: the writer's queue is already a line.
func (s *fileStore) Commit(ctx context.Context, code string, write store.Write) (store.Result, error) {
	if err := write.Check(); err != nil {
		return store.Result{}, err
	}
	if !write.Writes() {
		return viewRoom(ctx, s, code, func(r *room) (store.Result, error) { return r.judge(write) })
	}
	var result store.Result
	err := s.grow(ctx, func(tx *bbolt.Tx) error {
		r, err := s.openRoom(tx, code)
		if err != nil {
			return err
		}
		if result, err = r.judge(write); err != nil {
			return err
		}
		if result.Outcome != store.Committed {
			return errUnchanged
		}
		if err := r.apply(write, s.options); err != nil {
			return err
		}
		result.Head, result.BallotVersion = r.head(), r.BallotVersion
		r.ExpiresMilli = max(r.ExpiresMilli, s.nextExpiry())
		return r.save()
	}, func() {
		if len(write.Entries) > 0 {
			s.followers.Notify(code, store.Notice{Node: write.Node, Entries: write.Entries})
		}
	})
	if err != nil {
		return store.Result{}, err
	}
	return result, nil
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
		r.BallotVersion++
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
