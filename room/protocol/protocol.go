// Package protocol holds what every transport shares with the rooms: the
// protocol's version, and its errors.
package protocol

import (
	"encoding/json"
	"fmt"
)

// Version is the protocol's version.
const Version = 1

// The protocol's error codes.
const (
	BadRequest         = "bad_request"
	BadCommand         = "bad_command"
	Refused            = "refused"
	Forbidden          = "forbidden"
	RateLimited        = "rate_limited"
	TooLarge           = "too_large"
	NotFound           = "not_found"
	BadToken           = "bad_token"
	Locked             = "locked"
	Full               = "full"
	Removed            = "removed"
	Ended              = "ended"
	UnsupportedVersion = "unsupported_version"
	Unavailable        = "unavailable"
	TooEarly           = "too_early"
)

// Error is a refusal, fit to send to whoever asked.
type Error struct {
	// Code is one of the protocol's error codes.
	Code string `json:"code"`
	// Message says why, for a person.
	Message string `json:"message"`
	// Rule is the id of the game's rule that said no, if one did.
	Rule string `json:"rule,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns a refusal.
func Errorf(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Frame is the message that carries the refusal to a client. The id is that of
// the request which it answers, or empty.
func (e *Error) Frame(id string) []byte {
	frame, _ := json.Marshal(struct { // Strings always encode.
		Type string `json:"type"`
		ID   string `json:"id,omitempty"`
		*Error
	}{"error", id, e})
	return frame
}
