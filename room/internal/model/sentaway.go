package model

import "slices"

// SendingAway is one removal of all who joined in a span of time. Joining stores nothing, so no node
// can list them all. But a token says when its holder joined, and the span voids it on every node.
type SendingAway struct {
	// After and Until bound the span, in Unix milliseconds. Each Until is later than the one before.
	After int64 `json:"after"`
	Until int64 `json:"until"`
	// Spared are the hosts of that time.
	Spared []string `json:"spared,omitempty"`
	// Count is how many were known by their ids, and so lost their places and votes too.
	Count int `json:"count,omitempty"`
}

// IsRemoved reports whether a host has removed a member, by id or by their time of joining. That is 0 if it is not known.
func (s *State) IsRemoved(member string, joinedAt int64) bool {
	return s.Removed[member] || joinedAt != 0 && slices.ContainsFunc(s.SentAway, func(span SendingAway) bool {
		return span.After < joinedAt && joinedAt <= span.Until && !slices.Contains(span.Spared, member)
	})
}

// PastSpans returns now, or the first moment that no span covers if that is later, as it may be on a node whose clock is behind.
func (s *State) PastSpans(now int64) int64 {
	if len(s.SentAway) == 0 {
		return now
	}
	return max(now, s.SentAway[len(s.SentAway)-1].Until+1)
}
