// Package room runs rooms: their members, seat, polls and history, the loop
// that commits each change to a store, and the feed that shows it. It knows no
// sockets and no particular game.
//
// A room is a log in the store. A Node keeps a replica of each room that is in
// use, and any number of nodes may serve the same room.
package room

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/store"
)

// Config sets a Node up. Only Games is required.
type Config struct {
	Games []engine.Game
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
	id      string
	config  Config
	games   rules.Games
	store   store.Store
	log     *slog.Logger
	metrics *metrics
	// outageLog keeps one outage from being logged once for every room.
	outageLog rate.Sometimes
	// searches holds a place for each solver that may run at once.
	searches chan struct{}

	storedRooms, storedBytes atomic.Int64
	stalls                   stallWatch

	// background ends when the node has closed, and running counts its goroutines.
	background context.Context
	stop       context.CancelFunc
	running    sync.WaitGroup

	mu       sync.Mutex
	replicas map[identity.Code]*replica
	closed   bool
}

// NewNode starts a node on a store. Close it before closing the store.
func NewNode(storage *Store, config Config) *Node {
	n := &Node{
		id: identity.NewID(), config: config, games: config.Games, store: storage.store, log: config.Log,
		metrics: newMetrics(config.Metrics), outageLog: rate.Sometimes{Interval: 5 * time.Second},
		searches: make(chan struct{}, searchPlaces()), replicas: map[identity.Code]*replica{},
	}
	if n.log == nil {
		n.log = slog.New(slog.DiscardHandler)
	}
	n.background, n.stop = context.WithCancel(context.Background())
	n.lookAround()
	n.running.Go(n.keepWatch)
	return n
}

// Ready reports whether the node could commit a change now.
func (n *Node) Ready(ctx context.Context) error {
	n.mu.Lock()
	closed := n.closed
	n.mu.Unlock()
	if closed {
		return errRestarting
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if err := n.store.Ping(ctx); err != nil {
		return n.explain("", err)
	}
	return nil
}

// NeedsCreateKey reports whether creating a room takes a key.
func (n *Node) NeedsCreateKey() bool { return n.config.CreateKey != "" }

// Close takes no more requests, answers those it has, and then closes every
// connection with the reason "restarting". It takes 7 seconds at most.
func (n *Node) Close() {
	n.mu.Lock()
	n.closed = true
	for _, r := range n.replicas {
		r.inbox.close(errRestarting)
	}
	n.mu.Unlock()
	n.stop()
	n.running.Wait()
}

// hold returns a room's replica, which may still be loading, and keeps it in
// memory until it is released.
func (n *Node) hold(code identity.Code) (*replica, *Error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.closed {
		return nil, errRestarting
	}
	r := n.replicas[code]
	if r == nil {
		r = newReplica(n, code)
		n.replicas[code] = r
		n.running.Go(r.run)
	}
	r.holders++
	return r, nil
}

// holdTyped is hold for a code as people type it.
func (n *Node) holdTyped(typed string) (*replica, *Error) {
	code, ok := identity.ParseCode(typed)
	if !ok {
		return nil, errNoRoom
	}
	return n.hold(code)
}

func (n *Node) release(r *replica) {
	n.mu.Lock()
	defer n.mu.Unlock()
	r.holders--
	r.released = time.Now()
}

// linger spares the store a load for each of a burst of reads or reconnections.
const linger = 5 * time.Second

// retire forgets a replica that nobody has held for a while.
func (n *Node) retire(r *replica) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	idle := r.holders == 0 && time.Since(r.released) >= linger
	if idle {
		delete(n.replicas, r.code)
	}
	return idle
}

// forget makes the next visitor load the room afresh.
func (n *Node) forget(r *replica) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.replicas[r.code] == r {
		delete(n.replicas, r.code)
	}
}
