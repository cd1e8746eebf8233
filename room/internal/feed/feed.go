// Package feed writes a room to its viewers.
//
// Viewers have no goroutine and no queue of states. A sweep goes round them and
// writes to each whatever it lacks of the latest frame, so a fast room sends
// merged patches and a slow viewer costs only its cursor.
package feed

import (
	"bytes"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"gridroom/room/protocol"
)

// stint is how many viewers a worker writes to, in about a millisecond, before other rooms get the core.
const stint = 64

// Frame is all that every viewer should have. It is immutable.
type Frame struct {
	*Version
	// Presence and Pointer are nil until there is one. Round counts the times that
	// presence was worked out; a newcomer waits for one that includes them.
	Presence, Pointer *protocol.Message
	Round             uint64
	Writable          bool

	published time.Duration
}

func (f *Frame) repeats(previous *Frame) bool {
	return f.Version == previous.Version && f.Round == previous.Round && f.Writable == previous.Writable &&
		alike(f.Pointer, previous.Pointer)
}

// alike reports whether two messages, either of which may be nil, say the same.
func alike(a, b *protocol.Message) bool {
	return a == b || a != nil && b != nil && bytes.Equal(a.JSON, b.JSON)
}

// Feed is one room's viewers. Its methods never block, and are safe for
// concurrent use. A frame must be published before a viewer is added.
type Feed struct {
	// OnSweep is told how long a new version took to reach the last viewer.
	OnSweep func(time.Duration)

	frame atomic.Pointer[Frame]
	// origin is set before the first frame, and all times here count from it.
	origin time.Time

	mu      sync.Mutex
	viewers []*Viewer
	// The sweep resumes at next, and has owed viewers still to visit.
	next, owed int
	// urgent viewers have replies waiting, and go ahead of the sweep.
	urgent []*Viewer
	// timedLeft more visits complete the sweep that is being timed.
	timedLeft  int
	timedSince time.Duration
	// changedAt is when a change last set a message on its way to every viewer.
	changedAt time.Duration
	// spare is set while a worker has been started but has not yet run. There is
	// one whenever work is left, so a write that blocks holds up nobody else.
	spare bool
	// workers counts those that have ever run. A worker stops once cores newer ones
	// have started, so those that were held up by a write do not pile up.
	workers, cores int
}

// Frame returns the latest frame, or nil before the first.
func (f *Feed) Frame() *Frame { return f.frame.Load() }

func (f *Feed) now() time.Duration { return time.Since(f.origin) }

// Publish sets every viewer on its way to frame. Publishing the same content
// again sends the heartbeats that are due.
func (f *Feed) Publish(frame Frame) {
	if f.Frame() == nil {
		f.origin, f.cores = time.Now(), runtime.GOMAXPROCS(0)
	}
	frame.published = f.now()
	previous := f.frame.Swap(&frame)
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case previous == nil:
	case previous.Seq != frame.Seq:
		f.changedAt = frame.published
		if f.timedLeft == 0 {
			f.timedLeft, f.timedSince = len(f.viewers), frame.published
		}
	case frame.repeats(previous) && frame.published-f.changedAt < heartbeatAfter:
		return
	}
	f.owed = len(f.viewers)
	f.keepSpare()
}

// Add makes a viewer who, once started, is sent greeting and then a snapshot. The
// viewer sees what member may, or what a spectator does if member is empty.
func (f *Feed) Add(conn Conn, member string, greeting *protocol.Message) *Viewer {
	viewer := &Viewer{
		feed: f, conn: conn, member: member, busy: true,
		mail: &mail{greeting: greeting}, sent: &nothingSent, joinedRound: f.Frame().Round,
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	viewer.index = int32(len(f.viewers))
	f.viewers = append(f.viewers, viewer)
	if f.owed > 0 {
		f.owed++ // The way round is one longer.
	}
	return viewer
}

// Len is the number of viewers.
func (f *Feed) Len() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.viewers)
}

// Remove forgets a viewer. It must be called once.
func (f *Feed) Remove(viewer *Viewer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	last := len(f.viewers) - 1
	moved := f.viewers[last]
	f.viewers[viewer.index], moved.index = moved, viewer.index
	f.viewers[last] = nil
	f.viewers = f.viewers[:last]
	if f.owed > 0 && moved != viewer {
		f.putFirst(moved) // It may now stand behind the sweep.
	}
	f.owed = min(f.owed, last)
	f.timedLeft = min(f.timedLeft, f.owed)
}

func (f *Feed) hurry(viewer *Viewer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.putFirst(viewer)
}

// putFirst needs f.mu.
func (f *Feed) putFirst(viewer *Viewer) {
	if !viewer.hurried {
		viewer.hurried = true
		f.urgent = append(f.urgent, viewer)
		f.keepSpare()
	}
}

// keepSpare needs f.mu.
func (f *Feed) keepSpare() {
	if !f.spare && (f.owed > 0 || len(f.urgent) > 0) {
		f.spare = true
		go f.work(f.owed+len(f.urgent) > stint)
	}
}

// work does one stint of the sweep. A new goroutine runs before all that were
// waiting, so in a long sweep it first gives way to them.
func (f *Feed) work(long bool) {
	if long {
		runtime.Gosched()
	}
	f.mu.Lock()
	f.spare = false
	f.workers++
	for me, left := f.workers, stint; left > 0 && me > f.workers-f.cores; left-- {
		viewer := f.take()
		if viewer == nil {
			break
		}
		f.keepSpare()
		f.mu.Unlock()
		viewer.catchUp()
		f.mu.Lock()
	}
	f.mu.Unlock()
}

// take needs f.mu.
func (f *Feed) take() *Viewer {
	if len(f.urgent) > 0 {
		viewer := f.urgent[0]
		f.urgent[0], f.urgent = nil, f.urgent[1:]
		viewer.hurried = false
		return viewer
	}
	if f.owed == 0 {
		return nil
	}
	f.owed--
	if f.timedLeft > 0 {
		f.timedLeft--
		if f.timedLeft == 0 && f.OnSweep != nil {
			f.OnSweep(f.now() - f.timedSince)
		}
	}
	f.next++
	if f.next >= len(f.viewers) {
		f.next = 0
	}
	return f.viewers[f.next]
}
