package client

import (
	"context"
	"net"
	"sync"
)

// Identity says who joins. The zero Identity is a new spectator with a
// generated name.
type Identity struct {
	// Token is an existing member's, such as Room.Token.
	Token string
	// Name is for a new member.
	Name string
}

// Conn is one member's connection to a room. It keeps the state current and
// reconnects when the link drops, until Close or until the server turns the
// member away for good. Its methods are safe for concurrent use.
type Conn struct {
	server Server
	code   string
	stop   context.CancelFunc
	done   chan struct{} // closed once nothing runs in the background

	mu         sync.Mutex
	changed    chan struct{} // closed and replaced when a field below changes
	identity   Identity
	id         string
	link       *link // nil while reconnecting
	reconnects int
	seq        int64
	tree       object
	decoded    *State // tree as a State, or nil until someone asks
	err        error  // why the Conn has ended
}

// Join enters a room and returns once its state has arrived. The context bounds
// only this first attempt, which is not retried. The caller must Close the Conn.
func (s Server) Join(ctx context.Context, code string, who Identity) (*Conn, error) {
	c := &Conn{
		server:   s,
		code:     code,
		done:     make(chan struct{}),
		changed:  make(chan struct{}),
		identity: who,
	}
	first, err := c.connect(ctx)
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	c.stop = stop
	go c.run(life, first)
	return c, nil
}

// Close leaves the room. Calls that are waiting return net.ErrClosed.
func (c *Conn) Close() {
	c.end(net.ErrClosed)
	c.stop()
	<-c.done
}

// ID is the member's id, as it appears in State.Seat.
func (c *Conn) ID() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.id
}

// Token lets a later Join be the same member. Keep it secret.
func (c *Conn) Token() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.identity.Token
}

// Reconnects counts the times that the link has dropped and been dialled again.
func (c *Conn) Reconnects() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reconnects
}

// State is the latest state. Once the Conn has ended, it is the last one, and
// the error says why it ended.
func (c *Conn) State() (State, error) {
	state, _, err := c.watch()
	return state, err
}

// Wait returns the first state, from the current one on, for which ready is
// true. It may miss a state that is quickly replaced.
func (c *Conn) Wait(ctx context.Context, ready func(State) bool) (State, error) {
	for {
		state, changed, err := c.watch()
		if state.JSON != nil && ready(state) {
			return state, nil
		}
		if err != nil {
			return state, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return state, context.Cause(ctx)
		}
	}
}

// WaitSeq waits until the state includes change seq, and returns the state's
// own Seq. Unlike Wait it decodes nothing, so it costs little on any board.
func (c *Conn) WaitSeq(ctx context.Context, seq int64) (reached int64, err error) {
	err = c.await(ctx, func() bool {
		reached = c.seq
		return reached >= seq
	})
	return reached, err
}

// watch returns the state and a channel that closes when it may have changed.
func (c *Conn) watch() (State, <-chan struct{}, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.decoded == nil {
		state, err := decodeState(c.seq, c.tree)
		if err != nil {
			return State{}, nil, err
		}
		c.decoded = &state
	}
	return *c.decoded, c.changed, c.err
}

// await blocks until ready, which it calls with c.mu held, is true.
func (c *Conn) await(ctx context.Context, ready func() bool) error {
	for {
		c.mu.Lock()
		ok, changed, err := ready(), c.changed, c.err
		c.mu.Unlock()
		if ok {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// update runs change with c.mu held, then wakes the waiters.
func (c *Conn) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	close(c.changed)
	c.changed = make(chan struct{})
}

// end keeps the first reason given.
func (c *Conn) end(reason error) {
	c.update(func() {
		if c.err == nil {
			c.err = reason
		}
	})
}
