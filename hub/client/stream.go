package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
)

// Stream carries one connection's messages as they are, from the hello on, and
// does not reconnect. Most programs want a Conn instead.
type Stream struct{ carrier carrier }

// carrier is a WebSocket, or what stands in for one.
type carrier interface {
	Read(context.Context) (websocket.MessageType, []byte, error)
	Write(context.Context, websocket.MessageType, []byte) error
	CloseNow() error
}

// Dial opens a Stream to a room. The caller must Close it.
func (s Server) Dial(ctx context.Context, code string) (*Stream, error) {
	path := "/" + url.PathEscape(code)
	if s.Polling {
		return &Stream{newPoller(s, path)}, nil
	}
	socket, response, err := websocket.Dial(ctx, s.roomsURL(path+"/ws"), &websocket.DialOptions{HTTPClient: s.HTTPClient}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		if response != nil && response.StatusCode >= http.StatusBadRequest {
			err = decodeReply(response, nil)
		}
		return nil, err
	}
	socket.SetReadLimit(maxMessage)
	return &Stream{socket}, nil
}

// Read waits for the next message. Only one goroutine may read, and a context
// that ends closes the stream.
func (s *Stream) Read(ctx context.Context) ([]byte, error) {
	_, data, err := s.carrier.Read(ctx)
	// The library takes a connection that ends in the middle of a frame for the end of the message.
	if err == nil && !json.Valid(data) {
		return nil, fmt.Errorf("the server's message is cut short or is not JSON: %w", io.ErrUnexpectedEOF)
	}
	return data, err
}

// Write sends a message, behind those written before it.
func (s *Stream) Write(ctx context.Context, message []byte) error {
	return s.carrier.Write(ctx, websocket.MessageText, message)
}

// Close drops the connection without a goodbye.
func (s *Stream) Close() { _ = s.carrier.CloseNow() }
