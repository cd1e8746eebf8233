package hub

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"gridroom/room"
)

const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"

	maxBody = 128 << 10
	// Bodies past smallBody share largeBodyBudget bytes while they are read and wait their turn.
	smallBody       = 4 << 10
	largeBodyBudget = 32 << 20
	// A reply under minCompressed bytes fits one packet as it is.
	minCompressed = 1400
)

// withBody reads a request's body, and counts it against the budget until use returns.
func (h *Hub) withBody(w http.ResponseWriter, r *http.Request, use func([]byte) error) error {
	tooLarge := refusef(codeTooLarge, "a request's body may be %d KiB at most", maxBody>>10)
	if r.ContentLength > maxBody {
		return tooLarge
	}
	if r.ContentLength < 0 || r.ContentLength > smallBody {
		size := r.ContentLength
		if size < 0 {
			size = maxBody
		}
		if !h.largeBodies.TryAcquire(size) {
			return refusef(codeFull, "the server is taking in too many levels at once: try again in a moment")
		}
		defer h.largeBodies.Release(size)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	} else if err != nil {
		return refusef(codeBadRequest, "the request's body did not arrive whole and in time")
	}
	if !utf8.Valid(body) {
		return refusef(codeBadRequest, "the request's body is not UTF-8")
	}
	return use(body)
}

var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return compressor
}}

// reply returns nil, so that a route can end with it.
func reply(w http.ResponseWriter, r *http.Request, status int, kind string, body []byte) error {
	if len(body) >= minCompressed && acceptsGzip(r) {
		compressor := compressors.Get().(*gzip.Writer)
		body = compress(compressor, body)
		compressors.Put(compressor)
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // A client who has gone needs no answer.
	return nil
}

func (h *Hub) refuse(w http.ResponseWriter, r *http.Request, status int, refusal *room.Error) {
	h.metrics.refusals.WithLabelValues(refusal.Code).Inc()
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	_ = reply(w, r, status, jsonType, encode(refusal))
}

func compress(compressor *gzip.Writer, data []byte) []byte {
	var packed bytes.Buffer
	compressor.Reset(&packed)
	_, _ = compressor.Write(data) // A buffer cannot fail.
	_ = compressor.Close()
	return packed.Bytes()
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, weight, _ := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q="); name == "gzip" {
			return weight == "" || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

// encode takes strings, numbers and booleans, which cannot fail.
func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
