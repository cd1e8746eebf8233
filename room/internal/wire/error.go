// Package wire reads and writes the protocol's messages.
package wire

import "fmt"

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
)

// Error is a refusal, fit to send to whoever asked.
type Error struct {
	// Code is one of the protocol's error codes.
	Code string `json:"code"`
	// Message says why, for a person.
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns a refusal.
func Errorf(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Missing refuses a request that lacks a field.
func Missing(field string) *Error { return Errorf(BadRequest, "the request needs %q", field) }
