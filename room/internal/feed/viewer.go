package feed

import (
	"bytes"
	"sync"
	"time"

	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

const (
	heartbeatAfter = 15 * time.Second
	flushPause     = 5 * time.Millisecond
	// maxBacklog is the size of unwritten replies past which a viewer is dropped.
	maxBacklog = 512 << 10
)

// TooSlow is the reason for closing a viewer whose replies have piled up.
const TooSlow = "too_slow"

// Conn is a viewer's connection.
type Conn interface {
	// Send writes messages in order, and may block. It is never called
	// concurrently, and must not keep or change its arguments.
	Send(messages [][]byte) error
	// Close starts to end the connection, without blocking.
	Close(reason string)
}

// Slot is a kind of private message of which only the latest matters.
type Slot int

// The slots.
const (
	You Slot = iota
	Outlook
	slots
)

// Viewer is one connection's place in a feed. Its methods never block, and are
// safe for concurrent use.
type Viewer struct {
	feed   *Feed
	conn   Conn
	member string

	// Guarded by the feed's lock.
	index   int
	hurried bool

	mu sync.Mutex
	// While a worker is busy with the viewer, others only note that it is behind.
	busy, behind bool
	latest       [slots][]byte
	replies      [][]byte
	backlog      int
	// last is the frame to stop at, once End has given a reason.
	last   *Frame
	reason string
	done   bool

	// Owned by the busy worker: what the viewer has been sent.
	greeting          []byte
	position          *Position
	audience          view.Audience
	presence, pointer []byte
	round             uint64
	writable          bool
	lastSent          time.Time
	// outbox spares the usual write, a lone patch, an allocation.
	outbox [1][]byte
}

// Reply sends a message after the state that has been published so far.
func (v *Viewer) Reply(message []byte) {
	v.mu.Lock()
	overflows := v.backlog > maxBacklog && !v.done
	if overflows {
		v.done, v.replies = true, nil
	} else if !v.done {
		v.replies, v.backlog = append(v.replies, message), v.backlog+len(message)
	}
	v.mu.Unlock()
	if overflows {
		v.conn.Close(TooSlow)
	}
	v.feed.hurry(v)
}

// Set sends a message in place of any in its slot that has not gone yet.
func (v *Viewer) Set(slot Slot, message []byte) {
	v.mu.Lock()
	v.latest[slot] = message
	v.mu.Unlock()
	v.feed.hurry(v)
}

// End closes the connection once it has been sent all that it is owed now.
func (v *Viewer) End(reason string) {
	v.mu.Lock()
	if v.last == nil {
		v.last, v.reason = v.feed.Frame(), reason
	}
	v.mu.Unlock()
	v.feed.hurry(v)
}

// Flush waits until all that the viewer is owed has been sent, or cannot be. It
// is the one method that blocks, and is for the rare connection that is refused.
func (v *Viewer) Flush() {
	for !v.catchUp() {
		time.Sleep(flushPause)
	}
}

// catchUp returns false if another worker has the viewer, and will do it instead.
func (v *Viewer) catchUp() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.behind = true
	if v.busy {
		return false
	}
	v.busy = true
	for v.behind && !v.done {
		// The frame is read after the replies were queued, so it holds their changes.
		frame, latest, replies, ending := v.feed.Frame(), v.latest, v.replies, v.last != nil
		if ending {
			frame = v.last
		}
		v.behind, v.latest, v.replies, v.backlog = false, [slots][]byte{}, nil, 0
		v.mu.Unlock()
		err := v.send(frame, latest, replies)
		if ending {
			v.conn.Close(v.reason)
		}
		v.mu.Lock()
		v.done = v.done || ending || err != nil
	}
	v.busy = false
	return true
}

func (v *Viewer) send(frame *Frame, latest [slots][]byte, replies [][]byte) error {
	messages := v.outbox[:0]
	add := func(message []byte) {
		if message != nil {
			messages = append(messages, message)
		}
	}
	add(v.greeting)
	v.greeting = nil
	if v.position != frame.Position {
		audience := frame.audience(v.member)
		add(frame.message(v.position, v.audience, audience))
		v.position, v.audience = frame.Position, audience
	}
	if v.round != frame.Round {
		add(replace(&v.presence, frame.Presence))
		v.round = frame.Round
	}
	add(replace(&v.pointer, frame.Pointer))
	for _, message := range latest {
		add(message)
	}
	silent := len(messages)+len(replies) == 0 && frame.published.Sub(v.lastSent) >= heartbeatAfter
	if silent || v.writable != frame.Writable {
		add(wire.Encode(wire.Heartbeat{Seq: frame.Seq, Writable: frame.Writable}))
		v.writable = frame.Writable
	}
	if messages = append(messages, replies...); len(messages) == 0 {
		return nil
	}
	err := v.conn.Send(messages)
	v.lastSent, v.outbox[0] = time.Now(), nil
	return err
}

// replace records a message as sent, and returns it if it is news.
func replace(sent *[]byte, message []byte) []byte {
	same := bytes.Equal(*sent, message)
	if *sent = message; same {
		return nil
	}
	return message
}
