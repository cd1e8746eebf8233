package hub

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/coder/websocket"

	"gridroom/room"
)

// The error codes that the hub gives itself.
const (
	codeBadRequest  = "bad_request"
	codeBadToken    = "bad_token"
	codeForbidden   = "forbidden"
	codeNotFound    = "not_found"
	codeTooLarge    = "too_large"
	codeRateLimited = "rate_limited"
	codeFull        = "full"
	codeUnavailable = "unavailable"
)

var statuses = map[string]int{
	codeBadRequest:  http.StatusBadRequest,
	"bad_command":   http.StatusBadRequest,
	codeBadToken:    http.StatusUnauthorized,
	codeForbidden:   http.StatusForbidden,
	"removed":       http.StatusForbidden,
	codeNotFound:    http.StatusNotFound,
	"refused":       http.StatusConflict,
	codeTooLarge:    http.StatusRequestEntityTooLarge,
	"locked":        http.StatusLocked,
	codeRateLimited: http.StatusTooManyRequests,
	codeFull:        http.StatusServiceUnavailable,
	codeUnavailable: http.StatusServiceUnavailable,
}

// closeCodes goes by the reason for closing. After 4000 to 4499 a client stays away.
var closeCodes = map[string]websocket.StatusCode{
	codeBadRequest:        4000,
	codeBadToken:          4001,
	"removed":             4003,
	codeNotFound:          4004,
	"ended":               4010,
	"locked":              4023,
	"unsupported_version": 4026,
	droppedNotText:        websocket.StatusInvalidFramePayloadData,
	droppedNoHello:        websocket.StatusPolicyViolation,
	codeTooLarge:          websocket.StatusMessageTooBig,
	restarting:            websocket.StatusServiceRestart,
	codeFull:              websocket.StatusTryAgainLater,
	codeUnavailable:       websocket.StatusTryAgainLater,
	droppedTooSlow:        websocket.StatusTryAgainLater,
}

func refusef(code, format string, args ...any) *room.Error {
	return &room.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// refusalOf reads an error of the node's, which is a refusal or a context's.
func refusalOf(err error) *room.Error {
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		return refusal
	}
	return refusef(codeUnavailable, "the server is busy: try again in a moment")
}
