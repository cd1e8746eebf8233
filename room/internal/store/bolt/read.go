package bolt

import (
	"bytes"
	"context"
	"errors"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// view runs read in a transaction, and returns once what it saw is on disk:
// bbolt shows a commit to readers a moment before its last sync.
func (s *fileStore) view(ctx context.Context, read func(*bbolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for again := false; ; again = true {
		var seen int
		err := guard(func() error {
			return s.db.Load().View(func(tx *bbolt.Tx) error {
				seen = tx.ID()
				return read(tx)
			})
		})
		// A commit that has left the file unmapped opens it again before it ends.
		if commit := s.syncing.Load(); commit != nil && (commit.id == seen || unmapped(err)) {
			select {
			case <-commit.done:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if again || !unmapped(err) {
			return err
		}
	}
}

func viewRoom[T any](ctx context.Context, s *fileStore, code string, read func(*room) (T, error)) (T, error) {
	var result, none T
	err := s.view(ctx, func(tx *bbolt.Tx) error {
		r, err := s.in(tx).open(code)
		if err == nil {
			result, err = read(r)
		}
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

func (s *fileStore) Stat(ctx context.Context, code string) (store.Info, error) {
	return viewRoom(ctx, s, code, func(r *room) (store.Info, error) {
		return store.Info{Head: r.head(), First: r.First, Bytes: r.Bytes, Expires: time.UnixMilli(r.ExpiresMilli)}, nil
	})
}

func (s *fileStore) Snapshot(ctx context.Context, code string, seq uint64) (store.Record, error) {
	return viewRoom(ctx, s, code, func(r *room) (store.Record, error) { return r.snapshot(seq) })
}

func (s *fileStore) Entries(ctx context.Context, code string, after uint64, limit int) ([]store.Record, error) {
	return viewRoom(ctx, s, code, func(r *room) ([]store.Record, error) { return r.entries(after, limit) })
}

func (s *fileStore) Ballots(ctx context.Context, code string) (store.BallotBox, error) {
	return viewRoom(ctx, s, code, (*room).ballots)
}

func (s *fileStore) Export(ctx context.Context, code string) (store.Archive, error) {
	return viewRoom(ctx, s, code, func(r *room) (archive store.Archive, err error) {
		var errs [4]error
		archive.Snapshots, errs[0] = r.records(snapshotsBucket)
		archive.Entries, errs[1] = r.records(logBucket)
		archive.Ballots, errs[2] = r.ballots()
		archive.Receipts, errs[3] = r.allReceipts()
		if err := errors.Join(errs[:]...); err != nil {
			return archive, err
		}
		return archive, archive.CheckReaches(r.head())
	})
}

func (s *fileStore) List(ctx context.Context) ([]string, error) {
	kept, _, err := s.survey(ctx)
	return kept, err
}

// roomPages is about what a room takes beyond its payloads: its own page, and the unused half of its log's last.
const roomPages = 6 << 10

// survey sorts the codes by whether their rooms have expired, and counts the families
// on its way. A room that cannot be read is kept, for someone to look into. Its
// results are good even with ErrCorrupt.
func (s *fileStore) survey(ctx context.Context) (kept, expired []string, err error) {
	err = s.view(ctx, func(tx *bbolt.Tx) error {
		codes, hidden := listCodes(tx)
		groupBytes := map[string]int64{}
		for _, code := range codes {
			r, err := s.in(tx).try(code)
			if errors.Is(err, store.ErrNotFound) {
				expired = append(expired, code)
				continue
			}
			kept = append(kept, code)
			if class, isGroup := store.ClassOf(code); isGroup && err == nil {
				groupBytes[class] += r.Bytes + roomPages
			}
		}
		s.families.Store(&store.Families{GroupBytes: groupBytes})
		return hidden
	})
	return kept, expired, err
}

// Usage counts the pages in use, because the file itself never shrinks.
func (s *fileStore) Usage(ctx context.Context) (usage store.Usage, err error) {
	if s.families.Load() == nil {
		_, _, _ = s.survey(ctx) // The sweeper has yet to make its first.
	}
	err = s.view(ctx, func(tx *bbolt.Tx) error {
		// FreeAlloc would be simpler, but is 0 until the first write.
		stats := tx.DB().Stats()
		free := int64(stats.FreePageN+stats.PendingPageN) * int64(tx.DB().Info().PageSize)
		rooms := tx.Bucket(roomsBucket)
		usage = store.Usage{Rooms: int(rooms.Sequence()), Bytes: max(0, tx.Size()-free), Families: s.families.Load()}
		walk(rooms, func(code, _ []byte) {
			if bytes.IndexByte(code, '.') >= 0 {
				usage.Rooms--
			}
		})
		return nil
	})
	return usage, err
}
