package hub

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"gridroom/hub/internal/socket"
	"gridroom/room"
)

const (
	helloTimeout = 10 * time.Second
	maxHello     = 4 << 10

	maxEcho      = 256
	echoLifetime = 90 * time.Second
	echoPause    = 10 * time.Millisecond
)

var errFull = refusef(codeFull, "the server is full: try again in a moment")

// started is the origin of heardAt, which keeps it on the monotonic clock.
var started = time.Now()

// connection is a socket with its place in the hub. It is a room.Conn.
type connection struct {
	socket.Socket
	sockets *sockets
	// reserved is set if it came when the server was full.
	reserved bool
	// session is nil until the client has joined a room.
	session          atomic.Pointer[room.Session]
	heardAt          atomic.Int64
	pinging, closing atomic.Bool
}

// accept returns no connection and no error if the client has been answered.
func (h *Hub) accept(w http.ResponseWriter, r *http.Request) (*connection, error) {
	if err := h.checkOrigin(r); err != nil {
		h.metrics.drops.WithLabelValues(droppedOrigin).Inc()
		return nil, err
	}
	if !strings.Contains(strings.ToLower(r.Header.Get("Upgrade")), "websocket") || !strings.Contains(strings.ToLower(r.Header.Get("Connection")), "upgrade") {
		if r.Header.Get("Sec-WebSocket-Key") != "" {
			h.upgradeLog.Do(func() {
				h.log.Warn("a proxy is not passing on the Upgrade and Connection headers", "proxy", peerAddr(r))
			})
		}
		h.refuse(w, r, http.StatusUpgradeRequired, refusef(codeBadRequest, "this address is a WebSocket: a proxy must pass on the Upgrade and Connection headers"))
		return nil, nil
	}
	clear(w.Header()) // A page's headers mean nothing on a socket.
	c := &connection{sockets: h.sockets}
	if err := c.Accept(w, r); err != nil {
		h.log.Debug("a handshake failed", "error", err)
		return nil, nil
	}
	c.hear()
	switch h.sockets.add(c) {
	case codeFull:
		c.refuse(codeFull, errFull)
	case restarting:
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
		c.refuse(droppedNoHello, refusef(codeBadRequest, "no hello came within %v", helloTimeout))
	})
	hello, err := c.Read(func() int { return maxHello })
	if !late.Stop() || err != nil {
		if reason, refusal := unreadable(err, maxHello); refusal != nil {
			c.refuse(reason, refusal)
		}
		return nil
	}
	join := h.node.Join
	if c.reserved {
		join = h.node.JoinReserved
	}
	session, err := join(r.PathValue("code"), hello, c)
	if err != nil {
		refusal := refusalOf(err)
		c.refuse(refusal.Code, refusal)
		return nil
	}
	c.session.Store(session)
	go c.serve(session)
	return nil
}

func (c *connection) serve(session *room.Session) {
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
		return codeTooLarge, refusef(codeTooLarge, "a message may be %d bytes at most", limit)
	case errors.Is(err, socket.ErrNotText):
		return droppedNotText, refusef(codeBadRequest, "a message must be UTF-8")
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
		c.refuse(codeFull, errFull)
		return nil
	}
	defer time.AfterFunc(echoLifetime, func() { c.Socket.Close(websocket.StatusNormalClosure, "") }).Stop()
	for {
		message, err := c.Read(func() int { return maxEcho })
		if reason, refusal := unreadable(err, maxEcho); refusal != nil {
			c.refuse(reason, refusal)
		}
		if err != nil || c.Send([][]byte{message}) != nil {
			return nil
		}
		time.Sleep(echoPause) // So that it is no way to keep the server busy.
	}
}

// refuse sends the refusal, if there is one, and returns once the socket is closed.
func (c *connection) refuse(reason string, refusal *room.Error) {
	if refusal != nil {
		_ = c.Send([][]byte{encode(map[string]string{"type": "error", "code": refusal.Code, "message": refusal.Message})})
	}
	if c.beginClosing(reason) {
		c.Socket.Close(closeCodes[reason], reason)
	}
}

// Close implements room.Conn.
func (c *connection) Close(reason string) { go c.refuse(reason, nil) }

func (c *connection) beginClosing(reason string) bool {
	first := c.closing.CompareAndSwap(false, true)
	if first {
		c.sockets.metrics.drops.WithLabelValues(reason).Inc()
	}
	return first
}

// finish is the reader's last act.
func (c *connection) finish() {
	c.Abort()
	c.sockets.remove(c)
}

func (c *connection) hear() { c.heardAt.Store(int64(time.Since(started))) }

func (c *connection) needsPing(now time.Time) bool {
	quiet := now.Sub(started) - time.Duration(c.heardAt.Load())
	if quiet < pingSeatAfter || quiet >= pingAfter {
		return quiet >= pingAfter
	}
	session := c.session.Load()
	return session != nil && session.Seated()
}
