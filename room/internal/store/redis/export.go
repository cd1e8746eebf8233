package redis

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"gridroom/room/internal/store"
)

const (
	pagedTries = 3
	exportPage = 2048
)

// Export reads in pages, so that a large room does not hold Redis up. A room
// that keeps being trimmed or replaced between pages is read in one piece.
func (s *redisStore) Export(ctx context.Context, code string) (store.Archive, error) {
	for range pagedTries {
		archive, err := s.exportInPages(ctx, code)
		if !errors.Is(err, store.ErrTrimmed) && !errors.Is(err, store.ErrCorrupt) {
			return archive, err
		}
	}
	got, err := s.onRoom(ctx, code, call{script: readScript, args: []any{"everything"}, bulk: true})
	if err != nil {
		return store.Archive{}, err
	}
	info, archive := got.list().extras()
	archive.Snapshots, archive.Entries = got.list().records(), got.list().records()
	return archive, cmp.Or(got.err(), archive.CheckReaches(info.Head))
}

func (s *redisStore) exportInPages(ctx context.Context, code string) (store.Archive, error) {
	var info store.Info
	archive, err := read(ctx, s, code, func(r *reply) (archive store.Archive) {
		info, archive = r.extras()
		return archive
	}, "extras")
	if err != nil {
		return archive, err
	}
	head := info.Head.Seq
	archive.Snapshots, err = gather(info.First, head, func(from uint64) ([]store.Record, error) {
		return read(ctx, s, code, (*reply).records, "snapshots", from, head)
	})
	if err != nil {
		return archive, err
	}
	archive.Entries, err = gather(info.First+1, head, func(from uint64) ([]store.Record, error) {
		return s.Entries(ctx, code, from-1, int(min(head-from+1, exportPage)))
	})
	// The head's id proves that all the pages are of one history.
	return archive, cmp.Or(err, archive.CheckReaches(info.Head))
}

// gather joins the pages of the records numbered from..to.
func gather(from, to uint64, readPage func(from uint64) ([]store.Record, error)) (records []store.Record, err error) {
	for from <= to {
		page, err := readPage(from)
		if err != nil || len(page) == 0 {
			return records, err
		}
		records, from = append(records, page...), page[len(page)-1].Seq+1
	}
	return records, nil
}

func (r *reply) extras() (store.Info, store.Archive) {
	return r.list().info(), store.Archive{Ballots: r.list().ballots(), Receipts: r.list().receipts()}
}

// receipts reads the whole of a room's receipts hash, oldest first.
func (r *reply) receipts() (receipts []store.Receipt) {
	fields := map[string]string{}
	for r.more() {
		name := r.text()
		fields[name] = r.text()
	}
	number := func(field string) uint64 {
		return (&reply{items: []any{fields[field]}, garbled: r.garbled}).number()
	}
	count := number("count")
	for place := count - min(count, store.MaxReceipts); place < count; place++ {
		key := fields[strconv.FormatUint(place+1, 10)]
		receipts = append(receipts, store.Receipt{Key: key, Seq: number("key:" + key)})
	}
	return receipts
}
