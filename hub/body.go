package hub

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"gridroom/room"
	"gridroom/room/protocol"
)

const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"

	maxBody = 128 << 10
	// A body past smallBody is read only in its turn. Until then it lies with the network, and costs us no memory.
	smallBody = 4 << 10
	// maxBodyWait is how long it may wait for that, which is within a proxy's usual minute. It then has bodyTime to arrive.
	maxBodyWait, bodyTime = 55 * time.Second, 15 * time.Second
)

// withBody is withText for most routes.
func (h *Hub) withBody(w http.ResponseWriter, r *http.Request, use func([]byte) error) error {
	return h.withText(w, r, h.levels, use)
}

// withText is withBytes for a body that must be UTF-8.
func (h *Hub) withText(w http.ResponseWriter, r *http.Request, intake lane, use func([]byte) error) error {
	return h.withBytes(w, r, intake, maxBody, func(body []byte) error { return useText(body, use) })
}

func useText(body []byte, use func([]byte) error) error {
	if !utf8.Valid(body) {
		return protocol.Errorf(protocol.BadRequest, "the request's body is not UTF-8")
	}
	return use(body)
}

// withBytes reads a request's body. A large one keeps its place in the intake until use returns.
func (h *Hub) withBytes(w http.ResponseWriter, r *http.Request, intake lane, limit int64, use func([]byte) error) error {
	tooLarge := protocol.Errorf(protocol.TooLarge, "a request's body may be %d KiB at most", limit>>10)
	size := r.ContentLength
	if size < 0 {
		size = limit
	}
	if size > limit {
		return tooLarge
	}
	if size > maxBody {
		intake = h.files
	}
	if size > smallBody {
		release, err := intake.take(r.Context(), h.callerOf(r), maxBodyWait)
		if err != nil {
			return err
		}
		defer release()
		// The server's own deadline has been running meanwhile. This fails only where there is none.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTime))
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	} else if err != nil {
		return protocol.Errorf(protocol.BadRequest, "the request's body did not arrive whole and in time")
	}
	return use(body)
}

// reply returns nil, so that a route can end with it. A string is not copied.
func reply[T string | []byte](w http.ResponseWriter, r *http.Request, status int, kind string, body T) error {
	if len(body) >= minCompressed && acceptsGzip(r) {
		w.Header().Set("Content-Encoding", "gzip")
		write(w, status, kind, gzipped(string(body)))
	} else {
		write(w, status, kind, body)
	}
	return nil
}

func write[T string | []byte](w http.ResponseWriter, status int, kind string, body T) {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	switch body := any(body).(type) { // A client who has gone needs no answer, so errors do not matter.
	case string:
		_, _ = io.WriteString(w, body)
	case []byte:
		_, _ = w.Write(body)
	}
}

func (h *Hub) refuse(w http.ResponseWriter, r *http.Request, status int, refusal *room.Error) {
	h.refuseWith(w, r, status, refusal.Code, encode(refusal))
}

func (h *Hub) refuseWith(w http.ResponseWriter, r *http.Request, status int, code string, body []byte) {
	h.metrics.refusals.WithLabelValues(code).Inc()
	if status == http.StatusUnauthorized && ownHeaders(r) {
		status = http.StatusForbidden // On any 401 a browser forgets the password that it has for a proxy.
	}
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	_ = reply(w, r, status, jsonType, body)
}

// encode takes strings, numbers and booleans, which cannot fail.
func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
