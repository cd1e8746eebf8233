package redis

import (
	"context"
	"errors"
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
	restPerPage = 500 * time.Millisecond
	// memorySamples is how many parts of a key Redis looks at to judge its size.
	memorySamples = 100
)

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`)

// scan visits each page of the rooms on each master that have a key which matches
// the pattern, and says how many pages beyond each one's first it read.
func (s *caller) scan(ctx context.Context, pattern string, visit func(*goredis.Client, []string) error) (extraPages int, err error) {
	masters, err := s.servers.masters(ctx)
	if err != nil {
		return 0, translate(err)
	}
	for _, master := range masters {
		for cursor := uint64(0); ; extraPages++ {
			var keys []string
			keys, cursor, err = master.Scan(ctx, cursor, globEscaper.Replace(s.prefix)+pattern, scanPage).Result()
			if err == nil {
				err = visit(master, s.codesOf(keys))
			}
			if err != nil {
				s.servers.refresh()
				return 0, translate(err)
			}
			if cursor == 0 {
				break
			}
		}
	}
	return extraPages, nil
}

func (s *caller) codesOf(keys []string) (codes []string) {
	for _, key := range keys {
		code, _, _ := strings.Cut(strings.TrimPrefix(key, s.prefix+"{"), "}")
		if store.CheckCode(code) == nil {
			codes = append(codes, code)
		}
	}
	return codes
}

// find returns the sorted codes that match a pattern. Any one key shows a room, so
// that none which is damaged can hide. It scans a Cluster twice: a room that moves
// to a master which has been scanned is missed by that pass, and is there for the next.
func (s *caller) find(ctx context.Context, codes string) ([]string, error) {
	pattern := "{" + codes + "}:*"
	var all []string
	add := func(_ *goredis.Client, found []string) error {
		all = append(all, found...)
		return nil
	}
	_, err := s.scan(ctx, pattern, add)
	if err == nil && s.servers.cluster != nil {
		_, err = s.scan(ctx, pattern, add)
	}
	if err != nil {
		return nil, err
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// measure notes the memory that each room's keys take, which for a new room or a
// much-voted one is many times its payloads. Where Redis will not say, as some
// hosted ones will not, the payloads count alone.
func (s *redisStore) measure(ctx context.Context, master *goredis.Client, codes []string, sizes map[string]int64) error {
	pipe := master.Pipeline()
	payloads, memory := make([]*goredis.StringCmd, len(codes)), make([][]*goredis.IntCmd, len(codes))
	for i, code := range codes {
		keys := s.roomKeys(code)
		payloads[i] = pipe.HGet(ctx, keys[0], "bytes")
		for _, key := range keys {
			memory[i] = append(memory[i], pipe.MemoryUsage(ctx, key, memorySamples))
		}
	}
	_, err := pipe.Exec(ctx)
	if _, refused := errors.AsType[goredis.Error](err); err != nil && !refused {
		return err
	}
	for i, code := range codes {
		var used int64
		for _, key := range memory[i] {
			used += key.Val()
		}
		stored, _ := payloads[i].Int64()
		sizes[code] = max(used, stored)
	}
	return nil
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
	sizes := map[string]int64{}
	extraPages, err := s.scan(s.running, "{*}:room", func(master *goredis.Client, codes []string) error {
		return s.measure(s.running, master, codes, sizes)
	})
	c.usage.Families, c.err = &store.Families{GroupBytes: map[string]int64{}}, err
	for code, size := range sizes {
		c.usage.Bytes += size
		if class, isGroup := store.ClassOf(code); isGroup {
			c.usage.Families.GroupBytes[class] += size
		} else {
			c.usage.Rooms++
		}
	}
	c.stale = time.Now().Add(time.Duration(extraPages) * restPerPage)
}
