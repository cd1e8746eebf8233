package hub

import (
	"cmp"
	"net/http"
	"strings"

	"gridroom/room/protocol"
)

// ownHeaders reports whether a client uses gridroom's headers. It then leaves Authorization, and
// the status 401, to a proxy in front, which may use them for a login of its own.
func ownHeaders(r *http.Request) bool {
	return r.Header.Get(protocol.TokenHeader) != "" || r.Header.Get(protocol.CallerHeader) != ""
}

// tokenOf is the token that a request carries, if any. A login of another kind than Bearer is a proxy's.
func tokenOf(r *http.Request) string {
	if ownHeaders(r) {
		return r.Header.Get(protocol.TokenHeader)
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// caller is whoever takes one turn at a time. Anyone can make up names, so a name only shares out its address's turns.
type caller struct{ address, name string }

func (c caller) String() string { return c.address + " " + c.name }

func (h *Hub) callerOf(r *http.Request) caller {
	return caller{h.site.clientAddr(r).String(), cmp.Or(tokenOf(r), r.Header.Get(protocol.CallerHeader))}
}
