//go:build linux

package faulttest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// socket is one connection to a room, on either transport, which records all that it carries. One
// goroutine may send, and any may look or cut.
type socket struct {
	room  *watch
	node  server
	conn  *client.Stream
	ended chan struct{}

	mu     sync.Mutex
	record check.Connection
	sight  sight
	// answers holds each id's answer, from its arrival until the id is sent again.
	answers map[string]*check.Message
	// latest holds the text of the last message of each type.
	latest map[string][]byte
}

// sight is what a client knows at one moment.
type sight struct {
	member, token string
	seq           uint64
	// state is nil until the first snapshot.
	state     check.State
	snapshots int
	paused    bool
	// group is the code of the room that a breakout has sent the member to.
	group string
	// closed is why the connection ended, if it has.
	closed error
}

// dial connects as a token's member, or as a new one, and does not wait for the
// welcome. With no node it polls, and each of its calls goes to any that is up.
func (r *watch) dial(ctx context.Context, n server, name, token string) (_ *socket, err error) {
	way := client.Server{URL: "http://any-node", Polling: true, HTTPClient: &http.Client{Transport: anyOf(r.servers)}}
	if n != nil {
		way = client.Server{HTTPClient: n.client()}
		if way.URL, err = n.address(); err != nil {
			return nil, err
		}
	}
	conn, err := way.Dial(ctx, r.code)
	if err != nil {
		return nil, err
	}
	s := &socket{
		room: r, node: n, conn: conn, ended: make(chan struct{}), answers: map[string]*check.Message{}, latest: map[string][]byte{},
	}
	r.mu.Lock()
	r.sockets = append(r.sockets, s)
	s.record.Name = fmt.Sprintf("%s (socket %d)", name, len(r.sockets))
	r.mu.Unlock()
	go s.read()
	s.write(map[string]any{"type": "hello", "v": 1, "token": token, "name": name})
	return s, nil
}

func (s *socket) read() {
	defer close(s.ended)
	defer s.cut()
	for {
		data, err := s.conn.Read(context.Background())
		s.mu.Lock()
		if err != nil {
			s.sight.closed = err
			s.mu.Unlock()
			return
		}
		if err := s.take(data); err != nil {
			s.room.t.Errorf("%s got %q: %v", s.record.Name, data, err)
		}
		s.mu.Unlock()
	}
}

// take needs s.mu.
func (s *socket) take(data []byte) error {
	at := time.Now()
	var message struct {
		check.Message
		Member   struct{ ID string }
		Token    string
		Writable bool
		// Breakout is a code in `you`, and a number in `boards`.
		Breakout any
	}
	if err := json.Unmarshal(data, &message); err != nil {
		return err
	}
	s.record.Events = append(s.record.Events, check.Event{At: at, Received: &message.Message})
	s.latest[message.Type] = data
	switch sight := &s.sight; message.Type {
	case "welcome":
		s.record.Member, sight.member, sight.token = message.Member.ID, message.Member.ID, message.Token
	case "snapshot":
		sight.seq, sight.state = message.Seq, message.State
		sight.snapshots++
	case "patch":
		sight.seq, sight.state = message.Seq, check.Merge(sight.state, message.Diff)
	case "you":
		sight.group, _ = message.Breakout.(string)
	case "heartbeat":
		sight.paused = !message.Writable
	case "ack", "error":
		s.answers[message.ID] = &message.Message
	}
	return nil
}

// write leaves it to the reader to notice a broken connection.
func (s *socket) write(message any) {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), testkit.Patience)
	defer cancel()
	_ = s.conn.Write(ctx, data)
}

func (s *socket) send(request check.Request) {
	s.mu.Lock()
	s.record.Events = append(s.record.Events, check.Event{At: time.Now(), Sent: &request})
	delete(s.answers, request.ID)
	s.mu.Unlock()
	s.write(request)
}

// cut drops the connection with no close frame.
func (s *socket) cut() { s.conn.Close() }

func (s *socket) look() sight {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sight
}

func (s *socket) answer(id string) *check.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.answers[id]
}

func (s *socket) last(messageType string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.latest[messageType])
}

func (s *socket) recorded() check.Connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	record := s.record
	record.Events, record.Open = slices.Clone(record.Events), s.sight.closed == nil
	return record
}

// The rest is for directed tests, and belongs to the test's goroutine.

// join connects and waits for the board.
func (r *watch) join(n server, name, token string) *socket {
	r.t.Helper()
	s, err := r.dial(r.t.Context(), n, name, token)
	testkit.Must(r.t, err)
	s.waitFor("the board", func(now sight) bool { return now.state != nil })
	return s
}

func (s *socket) waitFor(what string, done func(sight) bool) {
	s.room.t.Helper()
	testkit.WaitFor(s.room.t, what+" on "+s.record.Name, func() bool {
		now := s.look()
		if done(now) {
			return true
		}
		if now.closed != nil {
			s.room.t.Fatalf("%s closed before %s: %v, after %s", s.record.Name, what, now.closed, s.last("error"))
		}
		return false
	})
}

func (s *socket) waitForSeq(seq uint64) {
	s.room.t.Helper()
	s.waitFor(fmt.Sprint("change ", seq), func(now sight) bool { return now.seq == seq })
}

func (s *socket) waitForClose() websocket.StatusCode {
	s.room.t.Helper()
	s.waitFor("the close", func(now sight) bool { return now.closed != nil })
	return websocket.CloseStatus(s.look().closed)
}

func (s *socket) waitForAnswer(id string) *check.Message {
	s.room.t.Helper()
	s.waitFor("the answer to "+id, func(sight) bool { return s.answer(id) != nil })
	return s.answer(id)
}

// settle returns the ack of a request that has been sent. It resends while the
// store is unavailable, as it can be for a moment on a loaded machine.
func (s *socket) settle(request check.Request) uint64 {
	s.room.t.Helper()
	testkit.WaitFor(s.room.t, "the store to take "+request.ID, func() bool {
		if s.waitForAnswer(request.ID).Settles() {
			return true
		}
		s.send(request)
		return false
	})
	answer := s.answer(request.ID)
	if answer.Type != "ack" {
		s.room.t.Fatalf("%+v got %s", request, s.last("error"))
	}
	return answer.Seq
}

// do returns the change that a request is acknowledged as.
func (s *socket) do(request check.Request) uint64 {
	s.room.t.Helper()
	s.send(request)
	return s.settle(request)
}

func (s *socket) expect(seq uint64, request check.Request) {
	s.room.t.Helper()
	if got := s.do(request); got != seq {
		s.room.t.Fatalf("%+v was acknowledged as change %d, want %d", request, got, seq)
	}
}

func command(id, text string) check.Request {
	return check.Request{Type: "command", ID: id, Text: text}
}
