package hub

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/coder/websocket"

	"gridroom/room"
	"gridroom/room/protocol"
)

var statuses = map[string]int{
	protocol.BadRequest:         http.StatusBadRequest,
	protocol.BadCommand:         http.StatusBadRequest,
	protocol.BadToken:           http.StatusUnauthorized,
	protocol.Forbidden:          http.StatusForbidden,
	protocol.Removed:            http.StatusForbidden,
	protocol.NotFound:           http.StatusNotFound,
	protocol.Refused:            http.StatusConflict,
	protocol.Ended:              http.StatusGone,
	protocol.TooEarly:           http.StatusTooEarly,
	protocol.UnsupportedVersion: http.StatusBadRequest,
	protocol.TooLarge:           http.StatusRequestEntityTooLarge,
	protocol.Locked:             http.StatusLocked,
	protocol.RateLimited:        http.StatusTooManyRequests,
	protocol.Full:               http.StatusServiceUnavailable,
	protocol.Unavailable:        http.StatusServiceUnavailable,
}

func statusOf(code string) int { return cmp.Or(statuses[code], http.StatusConflict) }

// closeCodes goes by the reason for closing. After 4000 to 4499 a client stays away.
var closeCodes = map[string]websocket.StatusCode{
	protocol.BadRequest:         4000,
	protocol.BadToken:           4001,
	protocol.Removed:            4003,
	protocol.NotFound:           4004,
	protocol.Ended:              4010,
	protocol.Locked:             4023,
	protocol.UnsupportedVersion: 4026,
	droppedNotText:              websocket.StatusInvalidFramePayloadData,
	droppedNoHello:              websocket.StatusPolicyViolation,
	protocol.TooLarge:           websocket.StatusMessageTooBig,
	restarting:                  websocket.StatusServiceRestart,
	protocol.Full:               websocket.StatusTryAgainLater,
	protocol.Unavailable:        websocket.StatusTryAgainLater,
	droppedTooSlow:              websocket.StatusTryAgainLater,
}

// refusalOf reads an error of the node's, which is a refusal or a context's.
func refusalOf(err error) *room.Error {
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		return refusal
	}
	return protocol.Errorf(protocol.Unavailable, "the server is busy: try again in a moment")
}
