package store

import (
	"maps"
	"slices"
	"sync"
)

// Followers is a store's record of who called Follow. The zero value is ready,
// and methods are safe for concurrent use.
type Followers struct {
	mu sync.Mutex
	// byCode's slices are never changed in place, so they are read unlocked.
	byCode map[string][]*follower
}

type follower struct{ notify func(Notice) }

// Add registers notify for a room until stop is called.
func (f *Followers) Add(code string, notify func(Notice)) (stop func()) {
	added := &follower{notify}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byCode == nil {
		f.byCode = map[string][]*follower{}
	}
	f.byCode[code] = append(slices.Clip(f.byCode[code]), added)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.byCode[code] = slices.DeleteFunc(slices.Clone(f.byCode[code]), func(other *follower) bool { return other == added })
		if len(f.byCode[code]) == 0 {
			delete(f.byCode, code)
		}
	}
}

// Notify tells a room's followers, on the caller's goroutine.
func (f *Followers) Notify(code string, notice Notice) {
	f.mu.Lock()
	followers := f.byCode[code]
	f.mu.Unlock()
	for _, follower := range followers {
		follower.notify(notice)
	}
}

// Codes lists the rooms that have followers.
func (f *Followers) Codes() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Keys(f.byCode))
}
