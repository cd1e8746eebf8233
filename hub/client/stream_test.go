package client_test

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// tapped keeps hold of the connection that a WebSocket takes over.
type tapped struct {
	http.ResponseWriter
	conn net.Conn
}

func (w *tapped) Hijack() (_ net.Conn, buffered *bufio.ReadWriter, err error) {
	w.conn, buffered, err = http.NewResponseController(w.ResponseWriter).Hijack()
	return w.conn, buffered, err
}

func TestAMessageThatIsCutShortIsNotPassedOn(t *testing.T) {
	// Each frame's header promises nine bytes.
	for _, frame := range []string{"\x81\x09", "\x81\x09{\"a\":"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			tap := &tapped{ResponseWriter: w}
			if socket, err := websocket.Accept(tap, r, nil); err == nil {
				_, _ = tap.conn.Write([]byte(frame))
				_ = socket.CloseNow()
			}
		}))
		t.Cleanup(server.Close)
		stream, err := client.Server{URL: server.URL, HTTPClient: server.Client()}.Dial(testkit.Within(t), "ABCDEF")
		testkit.Must(t, err)
		t.Cleanup(stream.Close)
		if message, err := stream.Read(testkit.Within(t)); err == nil {
			t.Errorf("%q was read as %q", frame, message)
		}
	}
}
