package room

import (
	"time"

	"gridroom/room/internal/crowd"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/replica"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Conn is the way to one client.
type Conn interface {
	// Send writes text messages in order, and may block. It is never called
	// concurrently, and may keep the messages but not the slice.
	Send(messages []*protocol.Message) error
	// Close starts to end the connection, without blocking. The reason is the
	// code of an error that has been sent, "restarting" or "too_slow".
	Close(reason string)
}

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
	node   *Node
	room   replica.Held
	client *crowd.Client
	sender replica.Sender
	// inFlight holds a place for each unanswered request.
	inFlight chan struct{}
	joinedAt time.Time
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
	held, refusal := n.hold(code)
	if refusal != nil {
		return nil, refusal
	}
	s := &Session{node: n, room: held, inFlight: make(chan struct{}, maxInFlight), joinedAt: n.env.Clock.Wall()}
	if s.client, refusal = held.Join(greeting, conn, serverFull); refusal != nil {
		held.Release()
		return nil, refusal
	}
	s.sender = replica.Sender{Member: s.client.Member, ViewsAs: s.client.ViewsAs, Answers: (*answers)(s)}
	return s, nil
}

// Handle takes one request, which is answered later through the Conn. It keeps
// no reference to message, and blocks only a client that sends too fast.
func (s *Session) Handle(message []byte) {
	parsed, refusal := wire.ParseRequest(message)
	if limited := s.node.limits.spend(s.room.Code(), s.client.Member.ID); limited != nil {
		s.refuse(parsed.ID, limited)
		time.Sleep(floodPause)
		return
	}
	if refusal != nil {
		s.refuse(parsed.ID, refusal)
		return
	}
	s.inFlight <- struct{}{}
	if s.node.stalls.stalledSince(s.joinedAt, s.node.env.Clock.Wall()) {
		s.sender.Refuse(parsed.ID, failure.Restarting)
		s.client.Viewer.End(crowd.Restarting) // A client that is still there comes back, and resends.
		return
	}
	s.room.Submit(replica.NewRequest(parsed, &s.sender))
}

func (s *Session) refuse(id string, why *Error) {
	s.node.env.Metrics.Refusals.WithLabelValues(why.Code).Inc()
	s.client.Viewer.Reply(why.Answer(id))
}

// answers is a session as its replica sees it. An answer follows the state that includes its change.
type answers Session

func (a *answers) Ack(ack wire.Ack) {
	a.client.Viewer.Reply(wire.Encode(ack))
	<-a.inFlight
}

func (a *answers) Refuse(id string, why *Error) {
	(*Session)(a).refuse(id, why)
	<-a.inFlight
}

// MaxMessage is the size in bytes of the largest message that the client may
// send now. A host's are larger, because they carry levels.
func (s *Session) MaxMessage() int {
	if s.room.Frame().State.RoleOf(s.client.Member.ID) == model.Host {
		return maxHostMessage
	}
	return maxMessage
}

// Seated reports whether the client's member is in the seat, where their going
// silent should be noticed soon. Any goroutine may call it.
func (s *Session) Seated() bool { return s.room.Frame().State.Seated(s.client.Member.ID) }

// Flush waits until every request so far has been answered on the Conn, or the
// Conn has failed. Only Leave may follow it.
func (s *Session) Flush() {
	for range maxInFlight {
		s.inFlight <- struct{}{}
	}
	s.client.Viewer.Flush()
}

// Leave ends the session. Requests that it has made still go ahead.
func (s *Session) Leave() {
	s.room.Leave(s.client)
	s.room.Release()
}
