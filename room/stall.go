package room

import (
	"sync/atomic"
	"time"

	"gridroom/room/internal/replica"
)

// maxStall leaves a request that a paused process had yet to read well within
// the time for which its id is remembered.
const maxStall = replica.IDAge / 2

// stallWatch notices when the whole process has not run for longer than
// maxStall. What its sockets hold may then have been resent to another node,
// applied there and forgotten, so it must not be applied here.
type stallWatch struct {
	// These are in Unix milliseconds, because the monotonic clock stops while a
	// machine is suspended.
	awakeAt, wokeAt atomic.Int64
}

// tick must be called far more often than maxStall, by one goroutine at a time. It
// returns the length of a stall that has just ended.
func (w *stallWatch) tick(now time.Time) (stall time.Duration) {
	if w.overdue(now) {
		stall = now.Sub(time.UnixMilli(w.awakeAt.Load()))
		w.wokeAt.Store(now.UnixMilli())
	}
	w.awakeAt.Store(now.UnixMilli())
	return stall
}

func (w *stallWatch) overdue(now time.Time) bool {
	awakeAt := w.awakeAt.Load()
	return awakeAt != 0 && now.Sub(time.UnixMilli(awakeAt)) > maxStall
}

// stalledSince is right even before the first tick after a stall.
func (w *stallWatch) stalledSince(then, now time.Time) bool {
	return now.Sub(then) > maxStall && (w.overdue(now) || w.wokeAt.Load() > then.UnixMilli())
}

// justWoke covers the time in which an HTTP request that lay unread could still be read.
func (w *stallWatch) justWoke(now time.Time) bool {
	return w.overdue(now) || now.Sub(time.UnixMilli(w.wokeAt.Load())).Abs() < 15*time.Second
}
