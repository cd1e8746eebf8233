package redis

import (
	"context"
	"time"
)

// keyedLife stands for ever, since the script that sets a mark gives each a life.
const keyedLife = 100 * 365 * 24 * time.Hour

func (s *redisStore) keyedKey() []string { return []string{s.prefix + "keyed"} }

func (s *redisStore) Keyed(ctx context.Context) (bool, error) {
	got, err := s.run(ctx, call{script: existsScript, keys: s.keyedKey()})
	return err == nil && got.number() > 0, err
}

// SetKeyed works on a Redis that is out of memory too.
func (s *redisStore) SetKeyed(ctx context.Context, keyed bool) error {
	var life time.Duration
	if keyed {
		life = keyedLife
	}
	return s.write(ctx, call{script: markScript, keys: s.keyedKey(), args: []any{life.Milliseconds()}})
}
