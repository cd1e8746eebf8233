package room

import (
	"sync"

	"gridroom/room/internal/store"
)

// maxNotices bounds what piles up while a replica is busy. Notices are only
// hints, so the rest become one that says "look at the store".
const maxNotices = 1024

// mail is what other goroutines have left for a replica.
type mail struct {
	requests []*request
	// errands wait until the replica is known to be current, and chores do not.
	errands []*errand
	chores  []func()
	entries []store.Record
	hinted  bool
}

// errand is work for a replica's goroutine that someone is waiting on.
type errand struct {
	// do is told whether the store confirmed the replica's head.
	do      func(confirmed bool) *Error
	refusal *Error
	done    chan *Error
}

// inbox hands mail to a replica's goroutine. Its methods never block.
type inbox struct {
	wake chan struct{}

	mu     sync.Mutex
	mail   mail
	closed *Error
}

// post adds to the mail, or says why the replica takes no more.
func (b *inbox) post(add func(*mail)) *Error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed == nil {
		add(&b.mail)
		b.ring()
	}
	return b.closed
}

func (b *inbox) chore(do func()) {
	_ = b.post(func(m *mail) { m.chores = append(m.chores, do) }) // An ended room has no chores.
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

func (b *inbox) collect() (mail, *Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	collected := b.mail
	b.mail = mail{}
	return collected, b.closed
}

func (b *inbox) close(reason *Error) {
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
