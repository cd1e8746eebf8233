package redis

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"gridroom/room/internal/store"
)

// Rooms are found by scanning. An index would sit in another Cluster slot than
// its rooms, so no script could keep it true.
const (
	scanPage = 1000
	// restPerPage spaces out counts, to keep their share of Redis's time small
	// however many keys it holds.
	restPerPage = 200 * time.Millisecond
)

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`)

// survey maps each room's code to its size, and says how many pages beyond each
// server's first it read.
func (s *redisStore) survey(ctx context.Context) (sizes map[string]int64, extraPages int, err error) {
	masters, err := s.servers.masters(ctx)
	if err != nil {
		return nil, 0, translate(err)
	}
	sizes = map[string]int64{}
	for _, master := range masters {
		for cursor := uint64(0); ; extraPages++ {
			var keys []string
			keys, cursor, err = master.Scan(ctx, cursor, globEscaper.Replace(s.prefix)+"{*}:room", scanPage).Result()
			if err == nil {
				err = s.measure(ctx, master, keys, sizes)
			}
			if err != nil {
				s.servers.refresh()
				return nil, 0, translate(err)
			}
			if cursor == 0 {
				break
			}
		}
	}
	return sizes, extraPages, nil
}

// measure counts a room whose size Redis will not give as empty, so that a
// damaged room is still listed.
func (s *redisStore) measure(ctx context.Context, master *goredis.Client, keys []string, sizes map[string]int64) error {
	pipe := master.Pipeline()
	asked := map[string]*goredis.StringCmd{}
	for _, key := range keys {
		if code := strings.TrimSuffix(strings.TrimPrefix(key, s.prefix+"{"), "}:room"); store.CheckCode(code) == nil {
			asked[code] = pipe.HGet(ctx, key, "bytes")
		}
	}
	var refusal goredis.Error
	if _, err := pipe.Exec(ctx); err != nil && !errors.As(err, &refusal) {
		return err
	}
	for code, size := range asked {
		sizes[code], _ = size.Int64()
	}
	return nil
}

func (s *redisStore) List(ctx context.Context) ([]string, error) {
	sizes, _, err := s.survey(ctx)
	return slices.Sorted(maps.Keys(sizes)), err
}

// census holds the latest count of the store, which may still be running.
type census struct {
	mu     sync.Mutex
	latest *count
}

// count's fields are set before done is closed.
type count struct {
	done  chan struct{}
	usage store.Usage
	err   error
	stale time.Time
}

func (c *count) isStale() bool {
	select {
	case <-c.done:
		return !time.Now().Before(c.stale)
	default:
		return false
	}
}

// Usage counts apart from its caller, so that a count which outlasts one call
// serves the next.
func (s *redisStore) Usage(ctx context.Context) (store.Usage, error) {
	s.census.mu.Lock()
	if s.census.latest == nil || s.census.latest.isStale() {
		s.census.latest = &count{done: make(chan struct{})}
		go s.count(s.census.latest)
	}
	latest := s.census.latest
	s.census.mu.Unlock()
	select {
	case <-latest.done:
		return latest.usage, latest.err
	case <-ctx.Done():
		return store.Usage{}, ctx.Err()
	}
}

func (s *redisStore) count(c *count) {
	defer close(c.done)
	sizes, extraPages, err := s.survey(s.running)
	c.usage.Rooms, c.err = len(sizes), err
	for _, size := range sizes {
		c.usage.Bytes += size
	}
	c.stale = time.Now().Add(time.Duration(extraPages) * restPerPage)
}
