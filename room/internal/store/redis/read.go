package redis

import (
	"context"
	"strings"
	"time"

	"gridroom/room/internal/store"
)

// read runs one of the calls in read.lua.
func read[T any](ctx context.Context, s *redisStore, code string, decode func(*reply) T, args ...any) (T, error) {
	var none T
	got, err := s.onRoom(ctx, code, call{script: readScript, args: args})
	if err != nil {
		return none, err
	}
	value := decode(got.reply)
	if err := got.err(); err != nil {
		return none, err
	}
	return value, nil
}

func (s *redisStore) Stat(ctx context.Context, code string) (store.Info, error) {
	return read(ctx, s, code, (*reply).info, "stat")
}

func (s *redisStore) Snapshot(ctx context.Context, code string, seq uint64) (store.Record, error) {
	return read(ctx, s, code, (*reply).record, "snapshot", seq)
}

func (s *redisStore) Entries(ctx context.Context, code string, after uint64, limit int) ([]store.Record, error) {
	return read(ctx, s, code, (*reply).records, "entries", after, max(limit, 1))
}

func (s *redisStore) Ballots(ctx context.Context, code string) (store.BallotBox, error) {
	return read(ctx, s, code, (*reply).ballots, "ballots")
}

func (r *reply) info() store.Info {
	return store.Info{Head: r.head(), First: r.number(), Bytes: int64(r.number()), Expires: time.UnixMilli(int64(r.number()))}
}

func (r *reply) ballots() store.BallotBox {
	box := store.BallotBox{Version: r.number(), Votes: map[string]string{}}
	for fields := r.list(); fields.more(); {
		if member, isVote := strings.CutPrefix(fields.text(), "vote:"); isVote {
			box.Votes[member] = fields.text()
		} else {
			box.Poll = fields.number()
		}
	}
	return box
}
