package protocol

import "time"

const (
	// TokenHeader carries a token over HTTP. Authorization can too, but a proxy may use or drop that.
	TokenHeader = "Gridroom-Token" //nolint:gosec // It is a header's name.
	// CallerHeader holds any text that tells one client from the others at its address.
	CallerHeader = "Gridroom-Caller"
	// BriefPoll is how long gridroom's own clients let a poll wait. Even a proxy that allows a request only 5 s lets that through.
	BriefPoll = 3 * time.Second
)
