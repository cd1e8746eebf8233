//go:build linux

package hostingtest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gridroom/hub/client"
)

// socket is a bare connection, for what hub/client would never send or would hide.
type socket struct{ *websocket.Conn }

type message struct {
	Type, ID, Code, Message string
	Seq                     int64
}

func dial(t testing.TB, s *server, code string) socket {
	t.Helper()
	conn, _, err := websocket.Dial(within(t), s.URL+"/api/rooms/"+code+"/ws", &websocket.DialOptions{HTTPClient: s.HTTPClient}) //nolint:bodyclose // Dial closes it.
	check(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return socket{conn}
}

// greet returns a socket that has had its snapshot.
func greet(t testing.TB, s *server, code, token string) socket {
	t.Helper()
	conn := dial(t, s, code)
	check(t, conn.send(within(t), map[string]any{"type": "hello", "v": 1, "token": token}))
	_, err := conn.until(within(t), "snapshot")
	check(t, err)
	return conn
}

func (s socket) send(ctx context.Context, request map[string]any) error {
	return wsjson.Write(ctx, s.Conn, request)
}

func (s socket) read(ctx context.Context) (m message, err error) {
	err = wsjson.Read(ctx, s.Conn, &m)
	return m, err
}

// until skips to the next message of a type, or to the close.
func (s socket) until(ctx context.Context, kind string) (message, error) {
	for {
		if m, err := s.read(ctx); err != nil || m.Type == kind {
			return m, err
		}
	}
}

func wantClose(t testing.TB, err error, status websocket.StatusCode) {
	t.Helper()
	if websocket.CloseStatus(err) != status {
		t.Errorf("want a close with status %d, and got: %v", status, err)
	}
}

func wantRefusal(t testing.TB, err error, code, says string) {
	t.Helper()
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != code || !strings.Contains(refusal.Message, says) {
		t.Errorf("want the refusal %s, mentioning %q, and got: %v", code, says, err)
	}
}
