package redis

import (
	"context"

	"gridroom/room/internal/store"
)

// Salvage reads the head first, so that Replace notices any change made during it.
func (s *redisStore) Salvage(ctx context.Context, code string) (remains store.Remains, err error) {
	got, err := s.onRoom(ctx, code, call{script: salvageScript, args: []any{"extras"}})
	if err != nil {
		return remains, err
	}
	remains.Stated = got.head()
	// Votes and receipts are short-lived, so they are kept whole or not at all.
	remains.Ballots, remains.Receipts = ifIntact(got.list(), (*reply).ballots), ifIntact(got.list(), (*reply).receipts)
	if remains.Snapshots, err = s.intactRecords(ctx, code, "snapshots"); err == nil {
		remains.Entries, err = s.intactRecords(ctx, code, "log")
	}
	return remains, err
}

func (s *redisStore) intactRecords(ctx context.Context, code, stream string) (records []store.Record, err error) {
	for from := "-"; from != ""; {
		got, err := s.onRoom(ctx, code, call{script: salvageScript, args: []any{"records", stream, from}})
		if err != nil {
			return nil, err
		}
		from = got.text()
		records = append(records, got.list().records()...)
	}
	return records, nil
}

// ifIntact returns what decode reads from a list, or the zero value if it is garbled.
func ifIntact[T any](list *reply, decode func(*reply) T) (value T) {
	apart := newReply(list.items)
	if found := decode(apart); apart.err() == nil {
		return found
	}
	return value
}
