package bolt

import (
	"context"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// walk visits the keys of a bucket, going on past damaged pages, and reports
// whether it met none. A cursor that has panicked on a page stands just before the
// next one.
func walk(bucket *bbolt.Bucket, visit func(key, value []byte)) (whole bool) {
	cursor := bucket.Cursor()
	move, faults := cursor.First, int64(0)
	// There cannot be more damaged pages than pages, unless the damage makes a loop.
	pages := bucket.Tx().Size() / int64(bucket.Tx().DB().Info().PageSize)
	for ended := false; !ended && faults <= pages; move = cursor.Next {
		if guard(func() error {
			key, value := move()
			if ended = key == nil; !ended {
				visit(key, value)
			}
			return nil
		}) != nil {
			faults++
		}
	}
	return faults == 0
}

// listCodes returns the codes that the index still holds, with ErrCorrupt if it has lost any.
func listCodes(tx *bbolt.Tx) (codes []string, err error) {
	rooms := tx.Bucket(roomsBucket)
	whole := walk(rooms, func(key, _ []byte) {
		if code := string(key); store.CheckCode(code) == nil {
			codes = append(codes, code)
		}
	})
	if count := int(rooms.Sequence()); !whole || len(codes) < count {
		return codes, lostRooms{lost: count - len(codes), of: count}
	}
	return codes, nil
}

type lostRooms struct{ lost, of int }

func (l lostRooms) Error() string {
	return fmt.Sprintf("%d of the %d stored rooms cannot be found, because the data file's index is damaged", l.lost, l.of)
}

func (lostRooms) Unwrap() error { return store.ErrCorrupt }

func (s *fileStore) Salvage(ctx context.Context, code string) (remains store.Remains, err error) {
	err = s.view(ctx, func(tx *bbolt.Tx) error {
		r, err := s.in(tx).try(code)
		if errors.Is(err, store.ErrCorrupt) {
			r = &room{bucket: tx.Bucket(roomsBucket).Bucket([]byte(code))}
		} else if err != nil {
			return err
		}
		remains.Stated = r.head()
		remains.Snapshots, remains.Entries = r.intactRecords(snapshotsBucket), r.intactRecords(logBucket)
		// Votes and receipts are short-lived, so they are kept whole or not at all.
		remains.Ballots, remains.Receipts = ifIntact(r.ballots), ifIntact(r.allReceipts)
		return nil
	})
	return remains, err
}

func (r *room) intactRecords(name []byte) []store.Record {
	return ifIntact(func() (records []store.Record, _ error) {
		walk(r.part(name), func(key, value []byte) {
			if record, err := decodeRecord(key, value); err == nil {
				records = append(records, record)
			}
		})
		return records, nil
	})
}

// ifIntact returns what read does, or the zero value if it meets damage.
func ifIntact[T any](read func() (T, error)) (value T) {
	_ = guard(func() error {
		if found, err := read(); err == nil {
			value = found
		}
		return nil
	})
	return value
}
