package hub

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"gridroom/hub/internal/socket"
	"gridroom/room"
	"gridroom/room/protocol"
)

const (
	helloTimeout = 10 * time.Second
	maxHello     = 4 << 10

	// A client is pinged after pingAfter without a word, and sooner in the seat, where they must
	// show as away within 30 seconds. Each is up to pingSpread early, so that a hall which joined
	// together is not pinged together for ever after.
	pingAfter     = 30 * time.Second
	pingSpread    = 15 * time.Second
	pingSeatAfter = 5 * time.Second
	pongTimeout   = 20 * time.Second

	maxEcho      = 256
	echoLifetime = 90 * time.Second
	echoPause    = 10 * time.Millisecond
)

var errNoUpgrade = protocol.Errorf(protocol.BadRequest,
	"this address is a WebSocket: a proxy must pass on the Upgrade and Connection headers")

// started is the origin of heardAt, which keeps it on the monotonic clock.
var started = time.Now()

// webSocket is the transport of a client with a socket.
type webSocket struct {
	socket.Socket
	clients *clients
	// reserved is set if it came when the server was full.
	reserved bool
	// patience is how long this client may be quiet before it is pinged.
	patience time.Duration
	// session is nil until the client has joined a room.
	session          atomic.Pointer[room.Session]
	heardAt          atomic.Int64
	pinging, closing atomic.Bool
}

// accept returns no connection and no error if the client has been answered.
func (h *Hub) accept(w http.ResponseWriter, r *http.Request) (*webSocket, error) {
	if err := h.site.checkOrigin(r); err != nil {
		h.metrics.drops.WithLabelValues(droppedOrigin).Inc()
		return nil, err
	}
	says := func(header, word string) bool { return strings.Contains(strings.ToLower(r.Header.Get(header)), word) }
	if !says("Upgrade", "websocket") || !says("Connection", "upgrade") {
		if r.Header.Get("Sec-WebSocket-Key") != "" {
			h.upgradeLog.Do(func() {
				h.log.Warn("a proxy is not passing on the Upgrade and Connection headers", "proxy", peerAddr(r))
			})
		}
		h.refuse(w, r, http.StatusUpgradeRequired, errNoUpgrade)
		return nil, nil
	}
	clear(w.Header()) // A page's headers mean nothing on a socket.
	c := &webSocket{clients: h.clients, patience: pingAfter - rand.N(pingSpread)}
	if err := c.Accept(w, r); err != nil {
		h.log.Debug("a handshake failed", "error", err)
		return nil, nil
	}
	c.hear()
	var refusal *room.Error
	switch c.reserved, refusal = h.clients.add(c); refusal {
	case errFull:
		c.refuse(protocol.Full, errFull)
	case errRestarting:
		c.refuse(restarting, nil)
	default:
		return c, nil
	}
	return nil, nil
}

// join reads the hello here, and leaves the rest to a new goroutine. Returning
// frees all that net/http holds for the request, and its grown stack.
func (h *Hub) join(w http.ResponseWriter, r *http.Request) error {
	c, err := h.accept(w, r)
	if c == nil {
		return err
	}
	defer func() {
		if c.session.Load() == nil {
			c.finish()
		}
	}()
	late := time.AfterFunc(helloTimeout, func() {
		c.refuse(droppedNoHello, protocol.Errorf(protocol.BadRequest, "no hello came within %v", helloTimeout))
	})
	hello, err := c.Read(func() int { return maxHello })
	if !late.Stop() || err != nil {
		if reason, refusal := unreadable(err, maxHello); refusal != nil {
			c.refuse(reason, refusal)
		}
		return nil
	}
	session, err := h.clients.join(c, c.reserved, r.PathValue("code"), hello)
	if err != nil {
		refusal := refusalOf(err)
		c.refuse(refusal.Code, refusal)
		return nil
	}
	c.session.Store(session)
	go c.serve(session)
	return nil
}

func (c *webSocket) serve(session *room.Session) {
	defer c.finish()
	defer session.Leave()
	limit := session.MaxMessage
	for {
		message, err := c.Read(limit)
		if err != nil {
			if reason, refusal := unreadable(err, limit()); refusal != nil {
				session.Flush()
				c.refuse(reason, refusal)
			}
			return
		}
		c.hear()
		session.Handle(message)
	}
}

// unreadable says what to tell a client whose message could not be read, if they are still there.
func unreadable(err error, limit int) (reason string, refusal *room.Error) {
	switch {
	case errors.Is(err, socket.ErrTooLarge):
		return protocol.TooLarge, protocol.Errorf(protocol.TooLarge, "a message may be %d bytes at most", limit)
	case errors.Is(err, socket.ErrNotText):
		return droppedNotText, protocol.Errorf(protocol.BadRequest, "a message must be UTF-8")
	}
	return "", nil
}

// echo lets a device find out whether it can hold a socket, without a room.
func (h *Hub) echo(w http.ResponseWriter, r *http.Request) error {
	c, err := h.accept(w, r)
	if c == nil {
		return err
	}
	defer c.finish()
	if c.reserved {
		c.refuse(protocol.Full, errFull)
		return nil
	}
	defer time.AfterFunc(echoLifetime, func() { c.Socket.Close(websocket.StatusNormalClosure, "") }).Stop()
	for {
		message, err := c.Read(func() int { return maxEcho })
		if reason, refusal := unreadable(err, maxEcho); refusal != nil {
			c.refuse(reason, refusal)
		}
		if err != nil || c.Send([]*protocol.Message{{JSON: message}}) != nil {
			return nil
		}
		time.Sleep(echoPause) // So that it is no way to keep the server busy.
	}
}

// refuse sends the refusal, if there is one, and returns once the socket is closed.
func (c *webSocket) refuse(reason string, refusal *room.Error) {
	if refusal != nil {
		_ = c.Send([]*protocol.Message{refusal.Answer("")})
	}
	if c.beginClosing(reason) {
		c.Socket.Close(closeCodes[reason], reason)
	}
}

// Close implements room.Conn. A room may dismiss thousands at once, and their
// goodbyes are spread out so that other rooms do not queue behind them.
func (c *webSocket) Close(reason string) {
	go func() {
		if reason != restarting {
			ctx, cancel := context.WithTimeout(context.Background(), maxGoodbyeWait)
			defer cancel()
			_ = c.clients.goodbyes.Wait(ctx) // It fails at once if the wait would be too long.
		}
		c.refuse(reason, nil)
	}()
}

func (c *webSocket) beginClosing(reason string) bool {
	first := c.closing.CompareAndSwap(false, true)
	if first {
		c.clients.metrics.drops.WithLabelValues(reason).Inc()
	}
	return first
}

// finish is the reader's last act.
func (c *webSocket) finish() {
	c.Abort()
	c.clients.remove(c)
}

func (c *webSocket) hear() { c.heardAt.Store(int64(time.Since(started))) }

func (c *webSocket) needsPing(now time.Time) bool {
	quiet := now.Sub(started) - time.Duration(c.heardAt.Load())
	if quiet < pingSeatAfter || quiet >= c.patience {
		return quiet >= c.patience
	}
	session := c.session.Load()
	return session != nil && session.Seated()
}

func (c *webSocket) tend(now time.Time) {
	if c.needsPing(now) && c.pinging.CompareAndSwap(false, true) {
		c.clients.running.Go(c.ping)
	}
}

// ping also ends a write that is stuck, since the ping waits behind it.
func (c *webSocket) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), pongTimeout)
	defer cancel()
	if errors.Is(c.Ping(ctx), context.DeadlineExceeded) {
		c.beginClosing(droppedSilent)
		c.Abort()
	}
	c.hear()
	c.pinging.Store(false)
}

// dismiss leaves a socket that has joined to its room, which has last answers for it.
func (c *webSocket) dismiss() {
	if c.session.Load() == nil {
		c.Close(restarting)
	}
}

func (c *webSocket) abort() { c.Abort() }
