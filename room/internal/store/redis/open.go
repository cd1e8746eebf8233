package redis

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"gridroom/room/internal/store"
)

// openTimeout bounds the checks at start.
const openTimeout = 10 * time.Second

type redisStore struct {
	*caller
	*families
	census census

	stop   context.CancelFunc
	closed func() error
}

// go-redis logs to stderr, for the whole process, failures that it also returns.
var silenceDriver = sync.OnceFunc(logging.Disable)

// Open connects to Redis and checks that it can hold rooms. ctx bounds only that.
// An error is one line, and never holds a password.
func Open(ctx context.Context, config Config, options store.Options) (store.Store, error) {
	silenceDriver()
	config.Mode = cmp.Or(config.Mode, modeStandalone)
	config.Prefix = cmp.Or(config.Prefix, defaultPrefix)
	servers, err := config.servers()
	if err != nil {
		return nil, err
	}
	calls := &caller{
		servers: servers, prefix: config.Prefix, guard: newGuard(servers, config, options.Log), options: options,
		news: newNews(servers, config.Prefix, options.Log), shared: store.NewQueue[*sharedCall](),
	}
	s := &redisStore{caller: calls, families: newFamilies(calls)}
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	if err := s.inspect(ctx, config); err != nil {
		s.guard.closeProbes()
		_ = servers.close()
		return nil, fmt.Errorf("cannot use %s: %w", servers.name, explain(err, config.Mode))
	}
	s.running, s.stop = context.WithCancel(context.Background())
	s.closed = sync.OnceValue(servers.close)
	s.workers.Go(func() { s.news.run(s.running) })
	s.workers.Go(func() { s.shared.Serve(s.running.Done(), s.startPipelines) })
	if !config.ReadOnly {
		s.workers.Go(func() { s.guard.run(s.running) })
		s.workers.Go(s.runRewrites)
		s.workers.Go(s.runSweeps)
	}
	return s, nil
}

func (s *redisStore) Follow(code string, notify func(store.Notice)) (stop func()) {
	return s.news.follow(code, notify)
}

// Ping writes to every master, since any of them may hold the next room.
func (s *redisStore) Ping(ctx context.Context) error {
	keys, err := s.servers.spread(ctx, s.prefix+"ping")
	if err != nil {
		return translate(err)
	}
	for _, key := range keys {
		if err := s.write(ctx, call{script: pingScript, keys: []string{key}}); err != nil {
			return err
		}
	}
	return nil
}

func (s *redisStore) Close() error {
	s.stop()
	err := s.closed()
	s.workers.Wait()
	return err
}
