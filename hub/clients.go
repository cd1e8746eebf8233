package hub

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gridroom/room"
	"gridroom/room/protocol"
)

const (
	// reservedPlaces past the limit are for hosts and players, so that a full
	// server's rooms can go on.
	reservedPlaces = 100
	// farewell is how long clients get to answer the close of a server that is stopping.
	farewell = 1500 * time.Millisecond
	// Past a burst, sockets are closed at goodbyeRate a second, but none later than maxGoodbyeWait.
	goodbyeRate, goodbyeBurst, maxGoodbyeWait = 2500, 100, 5 * time.Second
)

var (
	errFull       = protocol.Errorf(protocol.Full, "the server is full: try again in a moment")
	errRestarting = protocol.Errorf(protocol.Unavailable, "the server is restarting: try again in a moment")
)

// transport is one client's way to a room: a WebSocket, or a mailbox that it polls.
// It has a place among the hub's clients from add until it calls remove.
type transport interface {
	room.Conn
	// tend is called about every second, to notice a client who has gone. It must not
	// block, and may still be called just after the transport has left.
	tend(now time.Time)
	// dismiss is called once the node has closed, and abort if the client then
	// outstays its farewell.
	dismiss()
	abort()
}

// clients is every open transport. One goroutine tends them all, so that none needs its own.
type clients struct {
	node     *room.Node
	limit    int
	metrics  *metrics
	log      *slog.Logger
	fullLog  rate.Sometimes
	goodbyes *rate.Limiter
	stop     context.CancelFunc
	// running counts the open transports, and the goroutines that serve them.
	running sync.WaitGroup

	mu     sync.Mutex
	open   map[transport]struct{}
	closed bool
}

func newClients(node *room.Node, limit int, metrics *metrics, log *slog.Logger) *clients {
	c := &clients{
		node: node, limit: limit, metrics: metrics, log: log, open: map[transport]struct{}{},
		fullLog: rate.Sometimes{Interval: time.Minute}, goodbyes: rate.NewLimiter(goodbyeRate, goodbyeBurst),
	}
	var running context.Context
	running, c.stop = context.WithCancel(context.Background())
	c.running.Go(func() { c.watch(running) })
	return c
}

// add gives a transport a place, which is a reserved one if the server is full.
func (c *clients) add(t transport) (reserved bool, refusal *room.Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.limit > 0 && len(c.open) >= c.limit {
		c.fullLog.Do(func() {
			c.log.Warn("the server is full, so only hosts and players get in", "connections", len(c.open),
				"remedy", "raise --max-connections and the limit on open files, or add a node")
		})
	}
	switch {
	case c.closed:
		return false, errRestarting
	case c.limit > 0 && len(c.open) >= c.limit+reservedPlaces:
		return false, errFull
	}
	c.open[t] = struct{}{}
	c.running.Add(1)
	c.metrics.connections.Inc()
	return c.limit > 0 && len(c.open) > c.limit, nil
}

// join takes a transport that has a place into a room.
func (c *clients) join(t transport, reserved bool, code string, hello []byte) (*room.Session, error) {
	if reserved {
		return c.node.JoinReserved(code, hello, t)
	}
	return c.node.Join(code, hello, t)
}

func (c *clients) remove(t transport) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.open, t)
	c.metrics.connections.Dec()
	c.running.Done()
}

// all lists the open transports, in buffer's storage if they fit.
func (c *clients) all(buffer []transport) []transport {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.AppendSeq(buffer[:0], maps.Keys(c.open))
}

func (c *clients) watch(running context.Context) {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	var open []transport
	for {
		select {
		case <-running.Done():
			return
		case <-tick.C:
			open = c.all(open)
			tendGently(running, open)
			clear(open)
		}
	}
}

// tendGently spreads a large crowd over most of a second. The pings that are
// due would otherwise go out all at once, and every move would wait behind them.
func tendGently(running context.Context, open []transport) {
	const parts, leastPart, pause = 40, 100, 20 * time.Millisecond
	for part := range slices.Chunk(open, max(leastPart, len(open)/parts+1)) {
		now := time.Now()
		for _, t := range part {
			t.tend(now)
		}
		select {
		case <-time.After(pause):
		case <-running.Done():
			return
		}
	}
}

// close runs after the node has closed, which is writing its members their last
// answers and will then close their transports.
func (c *clients) close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.stop()
	for _, t := range c.all(nil) {
		t.dismiss()
	}
	impatient := time.AfterFunc(farewell, func() {
		for _, t := range c.all(nil) {
			go t.abort()
		}
	})
	defer impatient.Stop()
	c.running.Wait()
}
