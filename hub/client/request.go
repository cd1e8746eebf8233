package client

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"time"

	"github.com/coder/websocket"
)

const (
	// The server remembers an id for two minutes. A later resend could be
	// applied twice, so a request gives up well before.
	resendLimit = 90 * time.Second
	// Every member may send a message of this size.
	safeMessage = 4 << 10
)

var errLinkLost = errors.New("the link dropped before the answer came")

// Command plays one move or edit, such as "w" or "r 5 3". See Request.
func (c *Conn) Command(ctx context.Context, text string) (seq int64, err error) {
	return c.Request(ctx, "command", map[string]any{"text": text})
}

// Request sends one of the protocol's requests, such as "take_seat", or "vote"
// with {"choice": "w"}. It returns the change's seq once that is stored and
// State includes it.
//
// While the link is down or the store is away it resends the same id, for up to
// 90 s, so the request applies at most once. After an *Error with any code but
// "unavailable" nothing has changed; after other errors the outcome is unknown.
func (c *Conn) Request(ctx context.Context, kind string, fields map[string]any) (seq int64, err error) {
	id := rand.Text()
	request := object{}
	maps.Copy(request, fields)
	request["type"], request["id"] = kind, id
	encoded, err := json.Marshal(request)
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, resendLimit,
		&Error{"unavailable", "The server did not answer, so the outcome is unknown."})
	defer cancel()
	for attempt := 0; ; attempt++ {
		reply, err := c.exchange(ctx, id, encoded)
		switch {
		case errors.Is(err, errLinkLost):
		case err != nil:
			return 0, err
		case reply.Type == "ack":
			return reply.Seq, nil
		case reply.Code != "unavailable":
			return 0, &reply.Error
		default:
			if err := backOff(ctx, attempt); err != nil {
				return 0, err
			}
		}
	}
}

// exchange sends a request on the next live link, and waits for its answer there.
func (c *Conn) exchange(ctx context.Context, id string, request []byte) (message, error) {
	var l *link
	if err := c.await(ctx, func() bool {
		l = c.link
		return l != nil && c.err == nil
	}); err != nil {
		return message{}, err
	}
	if ctx.Err() != nil {
		// A write under an ended context would close the socket.
		return message{}, context.Cause(ctx)
	}
	replies := make(chan message, 1)
	l.replies.Store(id, replies)
	defer l.replies.Delete(id)
	// When a write fails so does the link's read, which knows the cause.
	_ = l.stream.Write(ctx, request)
	select {
	case reply := <-replies:
		return reply, nil
	case <-ctx.Done():
		return message{}, context.Cause(ctx)
	case <-l.lost:
	}
	if len(replies) > 0 {
		return <-replies, nil
	}
	tooLarge := websocket.CloseStatus(l.cause) == websocket.StatusMessageTooBig ||
		l.refusal != nil && l.refusal.Code == "too_large"
	if tooLarge && len(request) > safeMessage {
		// Resending would only break the next link too.
		return message{}, &Error{"too_large", "The request is larger than the server accepts."}
	}
	return message{}, errLinkLost
}
