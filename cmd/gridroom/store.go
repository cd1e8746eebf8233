package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"gridroom/room"
)

// storeFlags are shared by every command that opens the store.
type storeFlags struct {
	Data              string `group:"Store" env:"GRIDROOM_DATA" default:"gridroom-data" placeholder:"DIR" help:"Folder of the embedded store, used without --redis (default: ${default})."`
	Redis             string `group:"Store" env:"GRIDROOM_REDIS" placeholder:"URL" help:"Keep rooms in Redis or Valkey, at a redis:// or rediss:// URL."`
	RedisMode         string `group:"Store" env:"GRIDROOM_REDIS_MODE" enum:"standalone,sentinel,cluster" default:"standalone" help:"What the URL points at: standalone, sentinel or cluster."`
	RedisPrefix       string `group:"Store" env:"GRIDROOM_REDIS_PREFIX" default:"gridroom:" help:"Start of every key and channel."`
	RedisWaitReplicas *int   `group:"Store" env:"GRIDROOM_REDIS_WAIT_REPLICAS" placeholder:"N" help:"Replicas that must have a change before it is acknowledged (default: all that are up, and at least a majority of the servers). With 0, a failover can lose changes."`
	RedisAcceptLoss   bool   `group:"Store" env:"GRIDROOM_REDIS_ACCEPT_LOSS" help:"Use a Redis that can lose acknowledged changes, because it does not sync each write to an append-only file, or evicts."`
	RedisCA           string `group:"Store" env:"GRIDROOM_REDIS_CA" name:"redis-ca" placeholder:"FILE" help:"Certificates to trust for rediss://, in place of the system's."`
	Retention         days   `group:"Store" env:"GRIDROOM_RETENTION" default:"90d" help:"How long a room outlives its last change or visitor, such as 7d or 12h."`
	History           uint64 `group:"Store" env:"GRIDROOM_HISTORY" default:"100000" help:"Changes that a room's history keeps."`

	readOnly bool
}

const openTimeout = 10 * time.Second

func (f storeFlags) open(log *slog.Logger) (*room.Store, error) {
	replicas := *cmp.Or(f.RedisWaitReplicas, new(0))
	switch {
	case time.Duration(f.Retention) < time.Second:
		return nil, errors.New("--retention must be 1s or more")
	case f.History == 0:
		return nil, errors.New("--history must be 1 or more")
	case replicas < 0:
		return nil, errors.New("--redis-wait-replicas must be 0 or more")
	case f.Redis == "" && (f.RedisMode != "standalone" || replicas > 0 || f.RedisCA != ""):
		return nil, errors.New("the --redis-* flags need --redis")
	}
	ctx, cancel := context.WithTimeout(context.Background(), openTimeout)
	defer cancel()
	return room.OpenStore(ctx, room.StoreConfig{
		Dir: f.Data, RedisURL: strings.TrimSpace(f.Redis), RedisMode: f.RedisMode, RedisPrefix: f.RedisPrefix,
		RedisWaitReplicas: f.RedisWaitReplicas, RedisAcceptLoss: f.RedisAcceptLoss,
		RedisCAFile: f.RedisCA, Retention: time.Duration(f.Retention), History: f.History, ReadOnly: f.readOnly, Log: log,
	})
}
