package replica

import (
	"sync"

	"gridroom/room/internal/crowd"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// maxNotices bounds what piles up while a replica is busy. Notices are only
// hints, so the rest become one that says "look at the store".
const maxNotices = 1024

// mail is what other goroutines have left for a replica.
type mail struct {
	requests   []*Request
	calls      []*call
	departures []*crowd.Client
	entries    []store.Record
	hinted     bool
	// shed is how many connections to close, for smaller rooms on a full server.
	shed int
}

// call is work for a replica's goroutine that someone is waiting on.
type call struct {
	// do is told whether the store confirmed the replica's head.
	do      func(confirmed bool) *protocol.Error
	refusal *protocol.Error
	done    chan *protocol.Error
}

// inbox hands mail to a replica's goroutine. Its methods never block.
type inbox struct {
	wake chan struct{}

	mu     sync.Mutex
	mail   mail
	closed *protocol.Error
	// lookups wait for the call that came with the first of them.
	lookups []*lookup
}

// post adds to the mail, or says why the replica takes no more.
func (b *inbox) post(add func(*mail)) *protocol.Error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed == nil {
		add(&b.mail)
		b.ring()
	}
	return b.closed
}

func (b *inbox) notice(notice store.Notice) {
	_ = b.post(func(m *mail) {
		if len(notice.Entries) == 0 || len(m.entries) >= maxNotices {
			m.hinted = true
		} else {
			m.entries = append(m.entries, notice.Entries...)
		}
	})
}

func (b *inbox) collect() (mail, *protocol.Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	collected := b.mail
	b.mail = mail{}
	return collected, b.closed
}

func (b *inbox) close(reason *protocol.Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed == nil {
		b.closed = reason
	}
	b.ring()
}

func (b *inbox) ring() {
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

func (b *inbox) isClosed() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.closed != nil
}
