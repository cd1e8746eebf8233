package replica

import (
	"time"

	"gridroom/room/internal/crowd"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/presence"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// This file is how other goroutines use a replica that they hold. Each method
// leaves work in the inbox, and none touches what the replica's goroutine owns.

// Code is the room's.
func (h Held) Code() identity.Code { return h.code }

// Frame is what viewers are being shown, or nil while the room is loading.
func (h Held) Frame() *feed.Frame { return h.feed.Frame() }

// Submit takes a request, which will get exactly one answer.
func (h Held) Submit(request *Request) {
	closed := h.inbox.post(func(m *mail) {
		request.expires = time.Now().Add(Patience) // Under the lock, so that they expire in order.
		m.requests = append(m.requests, request)
	})
	if closed != nil {
		request.refuse(closed)
	}
}

// Join admits a connection. With the store away it goes by the replica, which is the best there is.
func (h Held) Join(hello wire.Hello, conn feed.Conn, serverFull bool) (client *crowd.Client, refusal *protocol.Error) {
	var givesWay *Replica
	if serverFull {
		givesWay = h.pool.overShare(h.Replica)
	}
	refusal = h.call(func(bool) (refusal *protocol.Error) {
		client, refusal = h.crowd.Admit(hello, conn, serverFull && givesWay == nil)
		return refusal
	})
	if refusal != nil {
		h.Failures.Refused(h.code.Room, refusal)
		return nil, refusal
	}
	if givesWay != nil {
		h.Failures.Refused(givesWay.code.Room, crowd.ErrShed)
		_ = givesWay.inbox.post(func(m *mail) { m.shed++ }) // A room that has ended has given up them all.
	}
	client.Viewer.Start()
	return client, nil
}

// Leave ends a connection that has joined. Requests that it has made still go ahead.
func (h Held) Leave(client *crowd.Client) {
	h.feed.Remove(client.Viewer)
	_ = h.inbox.post(func(m *mail) { m.departures = append(m.departures, client) }) // An ended room has no crowd.
}

// Current is a room no older than any change that was acknowledged before it was read.
type Current struct {
	// Revision is as stored. State is as the rules see it, which in a breakout room includes the class's.
	Revision model.Revision
	State    *model.State
	History  model.Log
}

// Read returns the room as it is.
func (h Held) Read() (current Current, refusal *protocol.Error) {
	refusal = h.call(func(confirmed bool) *protocol.Error {
		if !confirmed {
			return failure.Unavailable
		}
		current = Current{h.head, h.state, h.history}
		return nil
	})
	return current, refusal
}

// Visitors lists who is present on any node.
func (h Held) Visitors() (visitors []presence.Visitor, refusal *protocol.Error) {
	refusal = h.call(func(bool) *protocol.Error {
		if h.frame.Writable {
			h.attempt(h.sync)
		}
		visitors = h.roster.Visitors()
		return nil
	})
	return visitors, refusal
}

// call runs do on the replica's goroutine, once that has caught up with the store
// or failed to, and waits for it.
func (h Held) call(do func(confirmed bool) *protocol.Error) *protocol.Error {
	waiting := &call{do: do, done: make(chan *protocol.Error, 1)}
	if closed := h.inbox.post(func(m *mail) { m.calls = append(m.calls, waiting) }); closed != nil {
		return forNewcomers(closed)
	}
	return <-waiting.done
}

// forNewcomers is why a room ended, for someone who never was in it.
func forNewcomers(why *protocol.Error) *protocol.Error {
	if why == failure.Ended {
		return failure.NoRoom
	}
	return why
}
