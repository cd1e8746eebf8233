package redis

import (
	"context"
	"strconv"
	"sync"

	goredis "github.com/redis/go-redis/v9"
)

// servers finds the master that holds a key. Exactly one client is set.
type servers struct {
	// single reaches a standalone server, or the master that the Sentinels name.
	single  *goredis.Client
	cluster *goredis.ClusterClient
	// sentinels is set in sentinel mode.
	sentinels *sentinels
	// direct has the login and time-outs for reaching any one server.
	direct goredis.Options
	// name says where Redis is, for messages. It holds no secret.
	name     string
	database int
}

// master returns the server for key. address, if set, is where a redirect points.
func (s *servers) master(ctx context.Context, key, address string) (*goredis.Client, error) {
	if s.cluster == nil {
		return s.single, nil
	}
	if address != "" {
		known, _ := collect(ctx, s.cluster.ForEachShard)
		for _, client := range known {
			if client.Options().Addr == address {
				return client, nil
			}
		}
	}
	return s.cluster.MasterForKey(ctx, key)
}

func (s *servers) masters(ctx context.Context) ([]*goredis.Client, error) {
	if s.cluster == nil {
		return []*goredis.Client{s.single}, nil
	}
	shards, err := s.shards(ctx)
	masters := make([]*goredis.Client, len(shards))
	for i, found := range shards {
		masters[i] = found.master
	}
	return masters, err
}

// connect returns a client of one server, which the caller closes.
func (s *servers) connect(address string) *goredis.Client {
	options := s.direct
	options.Addr = address
	return goredis.NewClient(&options)
}

type visitor = func(context.Context, *goredis.Client) error

func collect(ctx context.Context, forEach func(context.Context, visitor) error) (clients []*goredis.Client, err error) {
	var mu sync.Mutex
	err = forEach(ctx, func(_ context.Context, client *goredis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		clients = append(clients, client)
		return nil
	})
	return clients, err
}

// spreadTags is enough hash tags to reach every shard of any likely Cluster.
const spreadTags = 256

// spread returns one key with the prefix for each master.
func (s *servers) spread(ctx context.Context, prefix string) ([]string, error) {
	if s.cluster == nil {
		return []string{prefix}, nil
	}
	var keys []string
	reached := map[*goredis.Client]bool{}
	for tag := range spreadTags {
		key := prefix + "{" + strconv.Itoa(tag) + "}"
		master, err := s.cluster.MasterForKey(ctx, key)
		if err != nil {
			return nil, err
		}
		if !reached[master] {
			reached[master], keys = true, append(keys, key)
		}
	}
	return keys, nil
}

// refresh has the map of a Cluster read again, in the background.
func (s *servers) refresh() {
	if s.cluster != nil {
		s.cluster.ReloadState(context.Background())
	}
}

func (s *servers) close() error {
	if s.sentinels != nil {
		for _, client := range s.sentinels.clients {
			_ = client.Close()
		}
	}
	if s.cluster == nil {
		return s.single.Close()
	}
	return s.cluster.Close()
}
