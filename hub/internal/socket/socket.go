// Package socket is the server's end of a WebSocket, set up to cost little
// while idle and one system call for each write.
package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"unicode/utf8"

	"github.com/coder/websocket"

	"gridroom/room/protocol"
)

// After these errors from Read, the socket can still be written to.
var (
	ErrTooLarge = errors.New("the message is too large")
	ErrNotText  = errors.New("the message is not UTF-8")
)

// Socket is one client's connection. Only Read is not safe for concurrent use.
// It is meant to be embedded: each pointer on a write's way is a cache miss.
type Socket struct {
	ws     *websocket.Conn
	link   link
	sendMu sync.Mutex
}

// Accept opens a zero Socket, on a request whose origin the caller has checked.
// If it fails, it has written the reply.
func (s *Socket) Accept(w http.ResponseWriter, r *http.Request) error {
	ws, err := websocket.Accept(hijacker{w, &s.link}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return err
	}
	ws.SetReadLimit(-1) // The library would close before the client could be told why.
	s.ws = ws
	return nil
}

// Read returns the next message. It asks for the limit, in bytes, once the
// message has begun. After ErrTooLarge there is no next message.
func (s *Socket) Read(limit func() int) ([]byte, error) {
	_, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	return readText(reader, limit())
}

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func readText(reader io.Reader, limit int) ([]byte, error) {
	message := readBuffers.Get().(*bytes.Buffer)
	defer func() {
		message.Reset()
		if message.Cap() <= maxPooled {
			readBuffers.Put(message)
		}
	}()
	switch _, err := message.ReadFrom(io.LimitReader(reader, int64(limit)+1)); {
	case err != nil:
		return nil, err
	case message.Len() > limit:
		return nil, ErrTooLarge
	case !utf8.Valid(message.Bytes()):
		return nil, ErrNotText
	}
	return bytes.Clone(message.Bytes()), nil
}

// Send writes text messages in order. It has no time limit, because a timer for
// each write is a fifth of its cost: a Ping that fails finds a stuck one.
func (s *Socket) Send(messages []*protocol.Message) error {
	s.sendMu.Lock()
	defer s.sendMu.Unlock()
	if len(messages) == 1 && len(messages[0].JSON) <= writeBufferSize-maxSmallHeader {
		return s.ws.Write(context.Background(), websocket.MessageText, messages[0].JSON)
	}
	s.link.cork()
	var err error
	for _, message := range messages {
		if err = s.ws.Write(context.Background(), websocket.MessageText, message.JSON); err != nil {
			break
		}
	}
	return errors.Join(err, s.link.uncork())
}

// Ping waits for the client to answer. It needs a Read in progress.
func (s *Socket) Ping(ctx context.Context) error { return s.ws.Ping(ctx) }

// Close says goodbye and waits, for 10 seconds at most, to hear it back.
func (s *Socket) Close(code websocket.StatusCode, reason string) {
	_ = s.ws.Close(code, reason) // It is closed either way.
}

// Abort cuts the connection, which ends every call in progress, Close included.
func (s *Socket) Abort() {
	_ = s.link.cut() // It may be closed already.
	_ = s.ws.CloseNow()
}
