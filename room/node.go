// Package room opens, reads and joins rooms. It knows no sockets and no
// particular game.
//
// A room is a log in the store. A Node keeps a replica of each room that is in
// use, and any number of nodes may serve the same room.
package room

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"gridroom/engine"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/markdown"
	"gridroom/room/internal/metrics"
	"gridroom/room/internal/reads"
	"gridroom/room/internal/replica"
	"gridroom/room/internal/report/older"
	"gridroom/room/internal/solver"
	"gridroom/room/internal/usage"
	"gridroom/room/protocol"
)

// Error is a refusal: Code is one of the protocol's error codes, and Message
// says why, for a person.
type Error = protocol.Error

// Config sets a Node up. Only Games is required.
type Config struct {
	Games []engine.Game
	// Checked names the games whose programs can be checked, for the catalogue to say so.
	Checked []string
	// Highlight colours the code in lessons, as highlight.Code does. Without it, code has no colours.
	Highlight markdown.Highlighter
	// CommandRate is the requests a second that a member may make, in bursts of
	// twice as many. 0 lifts the limit.
	CommandRate float64
	// CreateKey, if set, must be given to create a room.
	CreateKey string
	// MaxRooms and MaxStoredBytes cap the whole store. 0 lifts a cap.
	MaxRooms       int
	MaxStoredBytes int64
	// Log and Metrics may be nil.
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Node is one server's share of the rooms in a store. Its methods are safe for
// concurrent use. An error from any of them that is not the context's is an *Error.
type Node struct {
	env      *replica.Env
	replicas *replica.Pool
	reads    *reads.Pool
	// olderResults reads what reports need of formats 1 and 2.
	olderResults *older.Reader
	createKey    string
	checked      []string
	highlight    markdown.Highlighter
	limits       rateLimits
	stalls       stallWatch
	// salvaging is held while a damaged room is read, which anyone can ask for and is slow.
	salvaging sync.Mutex

	// background ends when the node closes, and running counts its goroutines.
	background context.Context
	stop       context.CancelFunc
	running    sync.WaitGroup
}

// NewNode starts a node on a store. Close it before closing the store.
func NewNode(storage *Store, config Config) *Node {
	env := &replica.Env{
		Node: identity.NewID(), Store: storage.store, Clock: &storage.clock, Games: config.Games,
		Log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), Metrics: metrics.New(config.Metrics),
	}
	env.Failures = failure.NewReporter(env.Log, env.Metrics)
	env.Solver = solver.NewPool(env.Failures)
	env.Usage = &usage.Meter{Store: env.Store, Metrics: env.Metrics, Log: env.Log, MaxRooms: config.MaxRooms, MaxBytes: config.MaxStoredBytes}
	n := &Node{
		env: env, replicas: replica.NewPool(env), reads: reads.NewPool(),
		olderResults: &older.Reader{Games: env.Games, Store: env.Store},
		createKey:    strings.TrimSpace(config.CreateKey),
		checked:      config.Checked,
		highlight:    config.Highlight,
		limits:       rateLimits{perSecond: config.CommandRate},
	}
	n.background, n.stop = context.WithCancel(context.Background())
	n.lookAround()
	n.running.Go(n.keepWatch)
	return n
}

// Ready reports whether the node could commit a change now.
func (n *Node) Ready(ctx context.Context) error {
	if n.replicas.Closed() {
		return failure.Restarting
	}
	ctx, cancel := context.WithTimeout(ctx, replica.StoreTimeout)
	defer cancel()
	if err := n.env.Store.Ping(ctx); err != nil {
		return n.env.Failures.Explain("", err)
	}
	if n.env.Usage.Full() {
		return failure.StorageFull
	}
	return nil
}

// NeedsCreateKey reports whether creating a room takes a key.
func (n *Node) NeedsCreateKey() bool { return n.createKey != "" }

// Close takes no more requests, answers those it has, and then closes every
// connection with the reason "restarting". It takes 7 seconds at most.
func (n *Node) Close() {
	n.stop()
	n.replicas.Close()
	n.env.Solver.Close()
	n.running.Wait()
}

// hold returns the replica of the room with a code as people type it.
func (n *Node) hold(typed string) (replica.Held, *Error) {
	code, ok := identity.ParseCode(typed)
	if !ok {
		return replica.Held{}, failure.NoRoom
	}
	return n.replicas.Hold(code)
}

const watchInterval = 5 * time.Second

func (n *Node) keepWatch() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			n.lookAround()
		case <-n.background.Done():
			return
		}
	}
}

func (n *Node) lookAround() {
	if stall := n.stalls.tick(n.env.Clock.Wall()); stall > 0 {
		n.env.Log.Warn("the server was paused, or its clock jumped: if nothing paused it, check the clock, by which rooms expire",
			"by", stall.Round(time.Second).String())
	}
	n.limits.prune()
	n.measureStore()
}

func (n *Node) measureStore() {
	ctx, cancel := context.WithTimeout(n.background, replica.StoreTimeout)
	defer cancel()
	n.env.Usage.Measure(ctx)
}
