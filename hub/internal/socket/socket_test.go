package socket

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"gridroom/room/protocol"
)

// These tests pin what the library does not document: that it uses the
// connection and the buffers that Hijack gives it.

type countedConn struct {
	net.Conn
	writes atomic.Int64
}

func (c *countedConn) Write(data []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(data)
}

func listen(t *testing.T) (server *httptest.Server, accepted chan *Socket) {
	accepted = make(chan *Socket, 1)
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s := &Socket{}
		if err := s.Accept(w, r); err != nil {
			t.Error(err)
		}
		t.Cleanup(s.Abort)
		accepted <- s
	}))
	t.Cleanup(server.Close)
	return server, accepted
}

func connect(t *testing.T) (*Socket, *websocket.Conn) {
	server, accepted := listen(t)
	client, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // The library owns the body.
	if err != nil {
		t.Fatal(err)
	}
	client.SetReadLimit(-1)
	t.Cleanup(func() { _ = client.CloseNow() })
	return <-accepted, client
}

func TestEverySendIsOneWrite(t *testing.T) {
	s, client := connect(t)
	counted := &countedConn{Conn: s.link.Conn}
	s.link.Conn, s.link.direct = counted, direct{}
	const fits = writeBufferSize - maxSmallHeader
	for _, sizes := range [][]int{{1}, {fits}, {fits + 1}, {20_000}, {100, 30, 5_000}} {
		var messages []*protocol.Message
		for _, size := range sizes {
			messages = append(messages, &protocol.Message{JSON: bytes.Repeat([]byte("x"), size)})
		}
		if err := s.Send(messages); err != nil {
			t.Fatal(err)
		}
		for _, sent := range messages {
			if _, got, err := client.Read(t.Context()); err != nil || !bytes.Equal(got, sent.JSON) {
				t.Fatalf("sent %d bytes, and read %d with %v", len(sent.JSON), len(got), err)
			}
		}
		if writes := counted.writes.Swap(0); writes != 1 {
			t.Errorf("messages of %v bytes took %d writes", sizes, writes)
		}
	}
}

func TestTheLibraryWritesThroughTheSmallBuffer(t *testing.T) {
	s, _ := connect(t)
	counted := &countedConn{Conn: s.link.Conn}
	s.link.Conn, s.link.direct = counted, direct{}
	if err := s.ws.Write(t.Context(), websocket.MessageText, make([]byte, 2*writeBufferSize)); err != nil {
		t.Fatal(err)
	}
	if writes := counted.writes.Load(); writes != 2 {
		t.Errorf("a message of twice the buffer's size took %d writes", writes)
	}
}

func TestAMessageRightBehindTheRequestIsKept(t *testing.T) {
	server, accepted := listen(t)
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	const request = "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	const frame = "\x81\x85\x00\x00\x00\x00hello" // Text, masked with zeros.
	if _, err := io.WriteString(conn, request+frame); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(conn).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if message, err := (<-accepted).Read(func() int { return 5 }); string(message) != "hello" {
		t.Errorf("read %q with %v", message, err)
	}
}

func TestACloseFrameWrittenWhileCorkedStillGoesOut(t *testing.T) {
	s, client := connect(t)
	s.link.cork()
	go func() { _, _ = s.Read(func() int { return 1 }) }()
	// Close fails unless the reader's answer gets through.
	if err := client.Close(websocket.StatusGoingAway, ""); err != nil {
		t.Error(err)
	}
}

// large is more than the kernel takes in one write, and has no repeating part.
func large() []byte {
	var message []byte
	for i := 0; len(message) < 8<<20; i++ {
		message = strconv.AppendInt(message, int64(i), 10)
	}
	return message
}

func TestAWriteThatMustWaitArrivesWhole(t *testing.T) {
	s, client := connect(t)
	messages, failed := []*protocol.Message{{JSON: large()}, {JSON: []byte("next")}}, make(chan error)
	go func() { failed <- errors.Join(s.Send(messages[:1]), s.Send(messages[1:])) }()
	for _, sent := range messages {
		if _, got, err := client.Read(t.Context()); err != nil || !bytes.Equal(got, sent.JSON) {
			t.Errorf("sent %d bytes, and read %d with %v", len(sent.JSON), len(got), err)
		}
	}
	if err := <-failed; err != nil {
		t.Error(err)
	}
}

func TestAbortEndsAWriteThatIsStuck(t *testing.T) {
	s, client := connect(t)
	failed := make(chan error)
	go func() { failed <- s.Send([]*protocol.Message{{JSON: large()}}) }()
	if _, _, err := client.Reader(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.Abort()
	if err := <-failed; err == nil {
		t.Error("a message that nobody read was sent")
	}
}

func TestAClosedLinkCannotWriteToTheNextUserOfItsDescriptor(t *testing.T) {
	old, _ := connect(t)
	old.Abort()
	for range 4 {
		connect(t)
	}
	if _, err := old.link.Write([]byte("stray")); !errors.Is(err, net.ErrClosed) || old.link.direct != (direct{}) {
		t.Errorf("the write returned %v, and the link still has %v", err, old.link.direct)
	}
}
