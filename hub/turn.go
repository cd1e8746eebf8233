package hub

import (
	"context"
	"net/http"
	"time"

	"gridroom/room/protocol"
	"gridroom/room/turns"
)

const (
	// maxWait is how long a request may wait for its turn.
	maxWait = 30 * time.Second
	// maxWaiting is how many requests one caller may have waiting. A lecture hall
	// without tokens is one caller.
	maxWaiting = 2048
	// A request that took longer than maxRest was waiting for something, not working.
	maxRest = time.Second
)

// callersQueue shares costly requests out between callers. With 0 places, only each caller's own are limited.
func callersQueue(places, perCaller int) *turns.Queue {
	return turns.New(turns.Limits{Places: places, PerOwner: perCaller, Waiting: maxWaiting, Rest: maxRest})
}

// inTurn replies with what work returns. The place in the queue is given up
// before the reply is written, which a slow client could drag out.
func (h *Hub) inTurn(w http.ResponseWriter, r *http.Request, at *turns.Queue, status int, kind string, work func() ([]byte, error)) error {
	body, err := workInTurn(h, r, at, work)
	if err != nil {
		return err
	}
	return reply(w, r, status, kind, body)
}

// caller names whoever takes one turn at a time.
func (h *Hub) caller(r *http.Request) string { return h.site.clientAddr(r).String() + " " + bearer(r) }

// workInTurn runs work once it is the turn of the request's caller.
func workInTurn[T any](h *Hub, r *http.Request, at *turns.Queue, work func() (T, error)) (none T, err error) {
	ctx, cancel := context.WithTimeout(r.Context(), maxWait)
	defer cancel()
	release, err := at.Take(ctx, h.caller(r), false)
	if err != nil {
		return none, protocol.Errorf(protocol.RateLimited, "too many of your requests are waiting: try again in a moment")
	}
	defer release()
	return work()
}
