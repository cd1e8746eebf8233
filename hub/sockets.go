package hub

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// A client is pinged after this long without a word, and sooner in the seat,
	// where they must show as away within 30 seconds.
	pingAfter     = 30 * time.Second
	pingSeatAfter = 5 * time.Second
	pongTimeout   = 20 * time.Second
	// reservedPlaces past the limit are for hosts and players, so that a full
	// server's rooms can go on.
	reservedPlaces = 100
	// farewell is how long clients get to answer the close of a server that is stopping.
	farewell = 1500 * time.Millisecond
)

// sockets is every open socket. One goroutine pings them all, so that each needs only its reader.
type sockets struct {
	limit   int
	metrics *metrics
	stop    context.CancelFunc
	// running counts the open sockets, and the goroutines that serve them.
	running sync.WaitGroup

	mu     sync.Mutex
	open   map[*connection]struct{}
	closed bool
}

func newSockets(limit int, metrics *metrics) *sockets {
	s := &sockets{limit: limit, metrics: metrics, open: map[*connection]struct{}{}}
	var running context.Context
	running, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() { s.watch(running) })
	return s
}

// add returns the reason for closing a connection that it does not take.
func (s *sockets) add(c *connection) (refused string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return restarting
	case s.limit > 0 && len(s.open) >= s.limit+reservedPlaces:
		return codeFull
	}
	c.reserved = s.limit > 0 && len(s.open) >= s.limit
	s.open[c] = struct{}{}
	s.running.Add(1)
	s.metrics.connections.Inc()
	return ""
}

func (s *sockets) remove(c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, c)
	s.metrics.connections.Dec()
	s.running.Done()
}

func (s *sockets) all() []*connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.AppendSeq(make([]*connection, 0, len(s.open)), maps.Keys(s.open))
}

func (s *sockets) watch(running context.Context) {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		select {
		case <-running.Done():
			return
		case now := <-tick.C:
			for _, c := range s.all() {
				if c.needsPing(now) && c.pinging.CompareAndSwap(false, true) {
					s.running.Go(func() { s.ping(c) })
				}
			}
		}
	}
}

// ping also ends a write that is stuck, since the ping waits behind it.
func (s *sockets) ping(c *connection) {
	ctx, cancel := context.WithTimeout(context.Background(), pongTimeout)
	defer cancel()
	if errors.Is(c.Ping(ctx), context.DeadlineExceeded) {
		c.beginClosing(droppedSilent)
		c.Abort()
	}
	c.hear()
	c.pinging.Store(false)
}

// close runs after the node has closed, which is writing its members their last
// answers and will then close their sockets.
func (s *sockets) close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.stop()
	for _, c := range s.all() {
		if c.session.Load() == nil {
			c.Close(restarting)
		}
	}
	impatient := time.AfterFunc(farewell, func() {
		for _, c := range s.all() {
			go c.Abort()
		}
	})
	defer impatient.Stop()
	s.running.Wait()
}
