package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"gridroom/room/protocol"

	"github.com/coder/websocket"
)

const (
	// The server sends a heartbeat after 15 s of silence, so this is two missed.
	silenceLimit = 35 * time.Second
	connectLimit = 15 * time.Second
	firstBackoff = 200 * time.Millisecond
	lastBackoff  = 5 * time.Second
	// After a close code in this range, a client must not return.
	firstFinalClose, lastFinalClose = 4000, 4499
)

// message is any message from the server.
type message struct {
	Type   string `json:"type"`
	ID     string `json:"id"`
	From   int64  `json:"from"`
	Seq    int64  `json:"seq"`
	State  object `json:"state"`
	Diff   object `json:"diff"`
	Member Member `json:"member"`
	Token  string `json:"token"`
	Error
}

// link is one stream of a Conn.
type link struct {
	stream  *Stream
	replies sync.Map      // request id to chan<- message
	lost    chan struct{} // closed after cause is set
	cause   error
	refusal *Error // the last error without an id, which explains a close
}

// connect dials, says hello and reads up to the first snapshot.
func (c *Conn) connect(ctx context.Context) (*link, error) {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	stream, err := c.server.Dial(ctx, c.code)
	if err != nil {
		return nil, err
	}
	l := &link{stream: stream, lost: make(chan struct{})}

	hello := object{"type": "hello", "v": protocol.Version}
	c.mu.Lock()
	if c.identity.Token != "" {
		hello["token"] = c.identity.Token
	} else if c.identity.Name != "" {
		hello["name"] = c.identity.Name
	}
	c.mu.Unlock()
	encoded, err := json.Marshal(hello)
	if err == nil {
		// A server that refuses may close before the hello is written. Reading
		// then gives the reason, or fails as the write did.
		_ = stream.Write(ctx, encoded)
	}
	for kind := ""; err == nil && kind != "snapshot"; {
		kind, err = c.receive(ctx, l)
	}
	if err != nil {
		stream.Close()
		return nil, err
	}
	c.update(func() { c.link = l })
	return l, nil
}

// run follows one link after another, until ctx ends or the server says not to return.
func (c *Conn) run(ctx context.Context, l *link) {
	defer close(c.done)
	for {
		err := c.follow(ctx, l)
		for attempt := 0; err != nil; attempt++ {
			if final(err) {
				c.end(err)
				return
			}
			if backOff(ctx, attempt) != nil {
				return
			}
			l, err = c.connect(ctx)
		}
	}
}

// final reports whether a close was one after which a client must not return.
func final(err error) bool {
	status := websocket.CloseStatus(err)
	return status >= firstFinalClose && status <= lastFinalClose
}

// follow reads until the link fails, and returns the cause.
func (c *Conn) follow(ctx context.Context, l *link) error {
	watchdog := time.AfterFunc(silenceLimit, l.stream.Close)
	defer watchdog.Stop()
	for l.cause == nil {
		_, l.cause = c.receive(ctx, l)
		watchdog.Reset(silenceLimit)
	}
	l.stream.Close()
	c.update(func() {
		c.link = nil
		if c.err == nil && !final(l.cause) {
			c.reconnects++
		}
	})
	close(l.lost)
	return l.cause
}

// receive acts on the next message and returns its type.
func (c *Conn) receive(ctx context.Context, l *link) (string, error) {
	data, err := l.stream.Read(ctx)
	if err != nil {
		return "", l.explain(err)
	}
	var m message
	// Messages and fields that we do not know may reuse a name for another type.
	var mismatch *json.UnmarshalTypeError
	if err := json.Unmarshal(data, &m); err != nil && !errors.As(err, &mismatch) {
		return "", fmt.Errorf("reading the server's message: %w", err)
	}
	switch m.Type {
	case "welcome":
		c.update(func() { c.id, c.identity.Token = m.Member.ID, m.Token })
	case "snapshot":
		c.update(func() { c.seq, c.tree, c.decoded = m.Seq, m.State, nil })
	case "patch":
		c.update(func() {
			if m.From != c.seq {
				// Dropping the link brings a fresh snapshot.
				err = fmt.Errorf("a patch from %d came after state %d", m.From, c.seq)
				return
			}
			c.seq, c.tree, c.decoded = m.Seq, merge(c.tree, m.Diff), nil
		})
	case "ack", "error":
		if reply, ok := l.replies.LoadAndDelete(m.ID); ok {
			reply.(chan message) <- m
		} else if m.ID == "" {
			l.refusal = &Error{m.Code, m.Message}
		}
	}
	return m.Type, err
}

// explain joins a read error to the refusal that came before it, if any.
func (l *link) explain(err error) error {
	if l.refusal == nil {
		return err
	}
	return refusedLink{l.refusal, err}
}

// refusedLink reads as the refusal, and also carries the close status.
type refusedLink struct {
	refusal *Error
	closed  error
}

func (e refusedLink) Error() string   { return e.refusal.Error() }
func (e refusedLink) Unwrap() []error { return []error{e.refusal, e.closed} }

// backOff waits a random time, so that a crowd does not return all at once.
func backOff(ctx context.Context, attempt int) error {
	limit := min(firstBackoff<<min(attempt, 10), lastBackoff)
	select {
	case <-time.After(limit/4 + rand.N(limit*3/4)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
