package usage

import (
	"sync"

	"gridroom/room/internal/store"
)

// ShareOf is the bytes that a class's groups may yet store. They could store
// without end, so together they stop once they have taken as much as they leave.
func (m *Meter) ShareOf(class string) int64 { return max(0, m.Space()-m.shares.of(class)) }

// shares is what each class's groups take: the store's latest count, and what
// this node has stored since. It is safe for concurrent use.
type shares struct {
	mu      sync.Mutex
	counted *store.Families
	since   map[string]int64
}

func (s *shares) recount(counted *store.Families) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if counted != s.counted {
		s.counted, s.since = counted, nil
	}
}

// add counts bytes that a room has stored, if it is a group's.
func (s *shares) add(code string, bytes int64) {
	class, isGroup := store.ClassOf(code)
	if !isGroup {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.since == nil {
		s.since = map[string]int64{}
	}
	s.since[class] += bytes
}

func (s *shares) of(class string) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counted == nil {
		return s.since[class]
	}
	return s.counted.GroupBytes[class] + s.since[class]
}
