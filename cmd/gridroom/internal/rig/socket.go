package rig

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// Socket is a bare connection, for what hub/client would never send or would hide.
type Socket struct{ *websocket.Conn }

// Message is the part of a server's message that most tests need.
type Message struct {
	Type, ID, Code, Message string
	Seq                     int64
}

// Dial opens a socket, and says nothing on it.
func Dial(t testing.TB, s *Server, code string) Socket {
	t.Helper()
	conn, _, err := websocket.Dial(testkit.Within(t), s.URL+"/api/rooms/"+code+"/ws", &websocket.DialOptions{HTTPClient: s.HTTPClient}) //nolint:bodyclose // Dial closes it.
	testkit.Must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return Socket{conn}
}

// Greet returns a socket that has had its snapshot.
func Greet(t testing.TB, s *Server, code, token string) Socket {
	t.Helper()
	conn := Dial(t, s, code)
	testkit.Must(t, conn.Send(testkit.Within(t), map[string]any{"type": "hello", "v": 1, "token": token}))
	_, err := conn.Until(testkit.Within(t), "snapshot")
	testkit.Must(t, err)
	return conn
}

// Send writes one message.
func (s Socket) Send(ctx context.Context, request map[string]any) error {
	return wsjson.Write(ctx, s.Conn, request)
}

// Read waits for the next message.
func (s Socket) Read(ctx context.Context) (m Message, err error) {
	err = wsjson.Read(ctx, s.Conn, &m)
	return m, err
}

// Until skips to the next message of a type, or to the close.
func (s Socket) Until(ctx context.Context, kind string) (Message, error) {
	for {
		if m, err := s.Read(ctx); err != nil || m.Type == kind {
			return m, err
		}
	}
}

// WantClose checks how a socket ended.
func WantClose(t testing.TB, err error, status websocket.StatusCode) {
	t.Helper()
	if websocket.CloseStatus(err) != status {
		t.Errorf("want a close with status %d, and got: %v", status, err)
	}
}

// WantRefusal checks an error from hub/client.
func WantRefusal(t testing.TB, err error, code, says string) {
	t.Helper()
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != code || !strings.Contains(refusal.Message, says) {
		t.Errorf("want the refusal %s, mentioning %q, and got: %v", code, says, err)
	}
}
