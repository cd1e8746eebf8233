package room

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"

	"gridroom/room/internal/identity"
	"gridroom/room/protocol"
)

// rateLimits paces each member's requests on this node. A member's limit outlasts
// their connections, so that coming back does not lift it.
type rateLimits struct {
	// perSecond is 0 for no limit.
	perSecond float64

	mu      sync.Mutex
	members map[memberKey]*rate.Limiter
}

type memberKey struct {
	room   identity.Code
	member string
}

// spend counts one request, or refuses it.
func (l *rateLimits) spend(room identity.Code, member string) *Error {
	if l.perSecond <= 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	key := memberKey{room, member}
	limiter := l.members[key]
	if limiter == nil {
		if l.members == nil {
			l.members = map[memberKey]*rate.Limiter{}
		}
		limiter = rate.NewLimiter(rate.Limit(l.perSecond), max(1, int(2*l.perSecond)))
		l.members[key] = limiter
	}
	if limiter.Allow() {
		return nil
	}
	return protocol.Errorf(protocol.RateLimited, "too many requests: a member may make %g a second", l.perSecond)
}

// prune forgets the members who have their whole burst again.
func (l *rateLimits) prune() {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.members, func(_ memberKey, limiter *rate.Limiter) bool { return limiter.Tokens() >= float64(limiter.Burst()) })
}
