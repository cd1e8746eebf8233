package feed

import (
	"cmp"
	"sync"
	"time"

	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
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
	// concurrently, and may keep the messages but not the slice.
	Send(messages []*protocol.Message) error
	// Close starts to end the connection, without blocking.
	Close(reason string)
}

// Slot is a kind of private message of which only the latest matters.
type Slot int

// The slots.
const (
	You Slot = iota
	Outlook
	Boards
	slots
)

// Viewer is one connection's place in a feed. Its methods never block, and are
// safe for concurrent use. It fits two cache lines, since a sweep finds it cold.
type Viewer struct {
	feed   *Feed
	conn   Conn
	member string

	// Guarded by the feed's lock.
	index   int32
	hurried bool

	mu sync.Mutex
	// While a worker is busy with the viewer, others only note that it is behind.
	busy, behind, done bool
	// mail is nil when there is none.
	mail *mail

	// Owned by the busy worker: what the viewer was last sent, and when.
	sent     *Frame
	audience view.Audience
	sentAt   time.Duration
	// joinedRound is the last round of presence that left the viewer out.
	joinedRound uint64
	// outbox spares the usual write, a lone patch, an allocation.
	outbox [1]*protocol.Message
}

// mail is what waits for one viewer alone.
type mail struct {
	greeting *protocol.Message
	latest   [slots]*protocol.Message
	replies  []*protocol.Message
	backlog  int
	// last is the frame to stop at, once End has given a reason.
	last   *Frame
	reason string
}

// Start lets a new viewer be written to. It must be called once.
func (v *Viewer) Start() {
	v.mu.Lock()
	v.busy = false
	v.mu.Unlock()
	v.feed.hurry(v)
}

// post adds to the viewer's mail, and has it sent soon.
func (v *Viewer) post(add func(*mail)) {
	v.mu.Lock()
	if v.done {
		v.mu.Unlock()
		return
	}
	if v.mail == nil {
		v.mail = &mail{}
	}
	overflows := v.mail.backlog > maxBacklog
	if overflows {
		v.done, v.mail = true, nil
	} else {
		add(v.mail)
	}
	v.mu.Unlock()
	if overflows {
		v.conn.Close(TooSlow)
	} else {
		v.feed.hurry(v)
	}
}

// Reply sends a message after the state that has been published so far.
func (v *Viewer) Reply(message *protocol.Message) {
	v.post(func(m *mail) {
		m.replies = append(m.replies, message)
		m.backlog += len(message.JSON)
	})
}

// Set sends a message in place of any in its slot that has not gone yet.
func (v *Viewer) Set(slot Slot, message *protocol.Message) {
	v.post(func(m *mail) { m.latest[slot] = message })
}

// Holds reports whether a slot's message is still waiting for the client to read earlier ones.
func (v *Viewer) Holds(slot Slot) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.mail != nil && v.mail.latest[slot] != nil
}

// End closes the connection once it has been sent all that it is owed now.
func (v *Viewer) End(reason string) {
	v.post(func(m *mail) {
		if m.last == nil {
			m.last, m.reason = v.feed.Frame(), reason
		}
	})
}

// Flush waits until all that the viewer is owed has been sent, or cannot be. It
// is the one method that blocks, and is for the rare connection that is refused.
func (v *Viewer) Flush() {
	for !v.catchUp() {
		time.Sleep(flushPause)
	}
}

// noMail stands in for a nil mail, and is never written to.
var noMail mail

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
		mail := cmp.Or(v.mail, &noMail)
		// The frame is read after the replies were queued, so it holds their changes.
		frame := cmp.Or(mail.last, v.feed.Frame())
		v.behind, v.mail = false, nil
		v.mu.Unlock()
		err := v.send(frame, mail)
		if mail.last != nil {
			v.conn.Close(mail.reason)
		}
		v.mu.Lock()
		v.done = v.done || mail.last != nil || err != nil
	}
	v.busy = false
	return true
}

// nothingSent is what a viewer has before the first write.
var nothingSent = Frame{Writable: true}

func (v *Viewer) send(frame *Frame, mail *mail) error {
	messages := v.outbox[:0]
	add := func(message *protocol.Message) {
		if message != nil {
			messages = append(messages, message)
		}
	}
	sent := v.sent
	v.sent = frame
	add(mail.greeting)
	if sent.Version != frame.Version {
		audience := frame.audience(v.member)
		add(frame.message(sent.Version, v.audience, audience))
		v.audience = audience
	}
	firstPresence := sent.Round <= v.joinedRound
	if frame.Round > max(sent.Round, v.joinedRound) && (firstPresence || !alike(sent.Presence, frame.Presence)) {
		add(frame.Presence)
	}
	if !alike(sent.Pointer, frame.Pointer) {
		add(frame.Pointer)
	}
	for _, message := range mail.latest {
		add(message)
	}
	silent := len(messages)+len(mail.replies) == 0 && frame.published-v.sentAt >= heartbeatAfter
	if silent || sent.Writable != frame.Writable {
		add(wire.Encode(wire.Heartbeat{Seq: frame.Seq, Writable: frame.Writable}))
	}
	messages = append(messages, mail.replies...)
	if len(messages) == 0 {
		return nil
	}
	err := v.conn.Send(messages)
	v.sentAt, v.outbox[0] = v.feed.now(), nil
	return err
}
