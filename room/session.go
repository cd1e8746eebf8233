package room

import (
	"time"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

// Conn is the way to one client.
type Conn interface {
	// Send writes text messages in order, and may block. It is never called
	// concurrently, and must not keep or change its arguments.
	Send(messages [][]byte) error
	// Close starts to end the connection, without blocking. The reason is the
	// code of an error that has been sent, "restarting" or "too_slow".
	Close(reason string)
}

const restarting = "restarting"

const (
	maxMessage     = 4 << 10
	maxHostMessage = 128 << 10
	// maxInFlight unanswered requests stop a connection from being read.
	maxInFlight = 1024
	// floodPause is what each request past the rate limit costs its sender, so
	// that refusing a flood costs the server little.
	floodPause = time.Millisecond
)

// Session is one connection to a room. Its reader calls Handle for each message
// and then Leave, once.
type Session struct {
	replica *replica
	viewer  *feed.Viewer
	// Only the member's id and limiter may be read outside the replica's goroutine.
	member *member
	// viewsAs is the member's id, or empty if they asked for a spectator's view.
	viewsAs  string
	inFlight chan struct{}
	joinedAt time.Time

	// Owned by the replica's goroutine.
	wantsOutlook bool
	outlook      *search
}

// Join admits the client on conn to the room with a code, given the client's
// first message. From then on the room writes to conn.
func (n *Node) Join(code string, hello []byte, conn Conn) (*Session, error) {
	return n.join(code, hello, conn, false)
}

// JoinReserved is Join for a server that is full. It admits only those without
// whom a room cannot go on: its hosts and the member in the seat.
func (n *Node) JoinReserved(code string, hello []byte, conn Conn) (*Session, error) {
	return n.join(code, hello, conn, true)
}

func (n *Node) join(code string, hello []byte, conn Conn, serverFull bool) (*Session, error) {
	greeting, refusal := wire.ParseHello(hello)
	if refusal != nil {
		return nil, refusal
	}
	r, refusal := n.holdTyped(code)
	if refusal != nil {
		return nil, refusal
	}
	session := &Session{replica: r, inFlight: make(chan struct{}, maxInFlight), joinedAt: time.Now()}
	// With the store away, the replica is the best there is.
	if refusal := r.call(func(bool) *Error { return r.admit(session, greeting, conn, serverFull) }); refusal != nil {
		n.release(r)
		return nil, refusal
	}
	session.viewer.Start()
	return session, nil
}

// Handle takes one request, which is answered later through the Conn. It keeps
// no reference to message, and blocks only a client that sends too fast.
func (s *Session) Handle(message []byte) {
	parsed, refusal := wire.ParseRequest(message)
	if limiter := s.member.limiter; limiter != nil && !limiter.Allow() {
		s.refuse(parsed.ID, wire.Errorf(wire.RateLimited, "too many requests: a member may make %g a second", float64(limiter.Limit())))
		time.Sleep(floodPause)
		return
	}
	if refusal != nil {
		s.refuse(parsed.ID, refusal)
		return
	}
	arrived := &request{Request: parsed, session: s, key: requestKey(s.member.ID, parsed.ID)}
	s.inFlight <- struct{}{}
	stale := false
	closed := s.replica.inbox.post(func(m *mail) {
		now := time.Now() // Under the lock, so that deadlines are in order.
		if stale = s.replica.node.stalls.stalledSince(s.joinedAt, now); !stale {
			arrived.deadline, m.requests = now.Add(patience), append(m.requests, arrived)
		}
	})
	if closed != nil {
		arrived.refuse(closed)
	} else if stale {
		arrived.refuse(errRestarting)
		s.viewer.End(restarting) // A client that is still there comes back, and resends.
	}
}

func (s *Session) refuse(id string, refusal *Error) {
	s.replica.node.metrics.refusals.WithLabelValues(refusal.Code).Inc()
	s.viewer.Reply(wire.Encode(wire.Refusal{ID: id, Error: refusal}))
}

// MaxMessage is the size in bytes of the largest message that the client may
// send now. A host's are larger, because they carry levels.
func (s *Session) MaxMessage() int {
	if s.replica.feed.Frame().State.RoleOf(s.member.ID) == model.Host {
		return maxHostMessage
	}
	return maxMessage
}

// Seated reports whether the client's member is in the seat, where their going
// silent should be noticed soon. Any goroutine may call it.
func (s *Session) Seated() bool { return s.replica.feed.Frame().State.Seated(s.member.ID) }

// Flush waits until every request so far has been answered on the Conn, or the
// Conn has failed. Only Leave may follow it.
func (s *Session) Flush() {
	for range maxInFlight {
		s.inFlight <- struct{}{}
	}
	s.viewer.Flush()
}

// Leave ends the session. Requests that it has made still go ahead.
func (s *Session) Leave() {
	r := s.replica
	r.feed.Remove(s.viewer)
	r.inbox.chore(func() { r.disconnect(s) })
	r.node.release(r)
}
