package bolt

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// index is the rooms as one transaction sees them, less those that have expired.
type index struct {
	store *fileStore
	tx    *bbolt.Tx
}

func (s *fileStore) in(tx *bbolt.Tx) index { return index{s, tx} }

// roomIndex returns the bucket of rooms. A commit copies the whole page of it that
// names its room, so pages are split to hold as few as bbolt allows.
func roomIndex(tx *bbolt.Tx) *bbolt.Bucket {
	rooms := tx.Bucket(roomsBucket)
	rooms.FillPercent = 0.1
	return rooms
}

// open finds a room that has not expired. Its expiry counts unsaved visits.
func (x index) open(code string) (*room, error) {
	r := &room{bucket: roomIndex(x.tx).Bucket([]byte(code))}
	if r.bucket == nil {
		return nil, store.ErrNotFound
	}
	value, intact := unseal(r.bucket.Get(metaKey))
	err := json.Unmarshal(value, &r.meta)
	if intact && r.Format > store.Format {
		return nil, fmt.Errorf("%w: format %d", store.ErrNewerFormat, r.Format)
	}
	if !intact || err != nil {
		return nil, damaged("its description is unreadable")
	}
	r.savedExpiry = r.ExpiresMilli
	r.ExpiresMilli = max(r.ExpiresMilli, x.store.visits.expiry(code))
	if r.ExpiresMilli <= x.store.clock.cutoff(time.Now()).UnixMilli() && !x.hasClass(code) {
		return nil, store.ErrNotFound
	}
	return r, nil
}

// try is open for a caller that goes on after a damaged page.
func (x index) try(code string) (r *room, err error) {
	err = guard(func() (err error) {
		r, err = x.open(code)
		return err
	})
	return r, err
}

// isFree reports whether code has no room, or one that has expired.
func (x index) isFree(code string) bool {
	_, err := x.try(code)
	return errors.Is(err, store.ErrNotFound)
}

// hasChanged reports whether a room is now at another head. One that is gone, or too damaged to say, is not.
func (x index) hasChanged(code string, head store.Head) bool {
	r, err := x.try(code)
	return errors.Is(err, store.ErrNewerFormat) || err == nil && r.head() != head
}

// hasClass reports whether code is a group's, and its class has not gone.
func (x index) hasClass(code string) bool {
	class, isGroup := store.ClassOf(code)
	return isGroup && !x.isFree(class)
}

// keepClass makes a group's class last until expiry. It is part of the group's own
// transaction, so no crash can leave a stored answer in a class that is about to expire.
func (x index) keepClass(code string, expiry int64) error {
	class, isGroup := store.ClassOf(code)
	if !isGroup {
		return nil
	}
	r, err := x.try(class)
	if err != nil || r.savedExpiry >= expiry {
		return nil //nolint:nilerr // A class that has gone, or cannot be read, has no expiry to move.
	}
	r.ExpiresMilli = max(r.ExpiresMilli, expiry+x.store.options.Slack().Milliseconds())
	return r.save()
}

// put writes a room in place of any that has the code.
func (x index) put(code string, archive store.Archive) error {
	if err := dropRoom(x.tx, code); err != nil && !errors.Is(err, errUnchanged) {
		return err
	}
	rooms := roomIndex(x.tx)
	if _, err := rooms.NextSequence(); err != nil {
		return err
	}
	bucket, err := rooms.CreateBucket([]byte(code))
	if err != nil {
		return err
	}
	for _, name := range [][]byte{logBucket, snapshotsBucket, ballotsBucket, receiptsBucket, orderBucket} {
		if _, err := bucket.CreateBucket(name); err != nil {
			return err
		}
	}
	first, head := archive.Snapshots[0], archive.Head()
	r := room{bucket: bucket, meta: meta{
		Format: store.Format, Origin: first.ID, Seq: head.Seq, ID: head.ID, First: first.Seq,
		ExpiresMilli: x.store.nextExpiry(), BallotVersion: archive.Ballots.Version,
	}}
	return errors.Join(
		r.addRecords(snapshotsBucket, archive.Snapshots...),
		r.addRecords(logBucket, archive.Entries...),
		r.addReceipts(archive.Receipts),
		r.addBallots(archive.Ballots.Poll, archive.Ballots.Votes),
		r.save(),
		x.keepClass(code, r.ExpiresMilli),
	)
}
