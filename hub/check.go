package hub

import (
	"net/http"
	"time"

	"gridroom/room/protocol"
)

// These routes let /check try what a room needs, without a room. Its socket is echo.

// checkPoll waits as long as a page's poll does.
func checkPoll(w http.ResponseWriter, r *http.Request) error {
	select {
	case <-time.After(protocol.BriefPoll):
	case <-r.Context().Done():
	}
	return reply(w, r, http.StatusOK, jsonType, []byte(`{"messages":[]}`))
}

// checkCall says what arrived of a call. It never repeats Authorization, which may hold a proxy's secret.
func (h *Hub) checkCall(w http.ResponseWriter, r *http.Request) error {
	return h.withBytes(w, r, h.levels, maxLessonBody, func(body []byte) error {
		arrived := map[string]any{"token": r.Header.Get(protocol.TokenHeader), "caller": r.Header.Get(protocol.CallerHeader), "bytes": len(body)}
		return reply(w, r, http.StatusOK, jsonType, encode(arrived))
	})
}
