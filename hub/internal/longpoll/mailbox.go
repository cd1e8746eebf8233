// Package longpoll carries a room's messages over plain HTTP requests, any of
// which may reach any node.
//
// A node keeps nothing that a client depends on. What the client has been sent
// is in its Cursor. On each node that it has lately called, it has a Mailbox,
// which is a connection like any other to the room: it makes the member present,
// takes their requests, and holds the latest of what the room says to them alone.
package longpoll

import (
	"cmp"
	"sync"
	"time"

	"gridroom/room"
	"gridroom/room/protocol"
)

const (
	// A mailbox outlasts its last call by linger, which a slow phone needs to make
	// the next, or by lingerHungUp if the client hung up on it.
	linger       = 10 * time.Second
	lingerHungUp = 2 * time.Second
	// maxCalls bounds what one member can keep waiting. A burst of requests fits.
	maxCalls = 128
)

// Mailbox is a room.Conn for a client that polls. It is safe for concurrent use.
type Mailbox struct {
	session *room.Session
	// handling makes the callers of Ask the session's one reader.
	handling sync.Mutex

	mu sync.Mutex
	// changed is closed when the room next says anything. It is nil while nobody waits.
	changed chan struct{}
	greeted bool
	notes   [noteKinds]note
	// outlook is the latest, or nil.
	outlook *room.Outlook
	boards  *boards
	// askers wait for an answer, by request id and in the order of asking.
	askers map[string][]chan *protocol.Message
	// ended is why the room has let go, and refusal is the last error that answered no request.
	ended, refusal *protocol.Error
	calls          int
	lapsesAt       time.Time
	lapsed         bool
}

// NewMailbox returns a mailbox that its caller has entered.
func NewMailbox() *Mailbox { return &Mailbox{notes: blankNotes, calls: 1} }

// Open gives the mailbox the session that it joined with, and returns the member's token.
func (m *Mailbox) Open(session *room.Session) (token string, err error) {
	m.session = session
	for {
		changed := m.watch()
		m.mu.Lock()
		greeting, ended := m.notes[welcome].message, m.ended
		m.mu.Unlock()
		if ended != nil {
			return "", ended
		}
		if greeting != nil {
			return greeting.Value.(room.Welcome).Token, nil
		}
		<-changed
	}
}

// Enter keeps the mailbox from lapsing until Exit. It reports false for one that
// is of no more use, which the caller must replace.
func (m *Mailbox) Enter() (entered bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.lapsed || m.ended != nil:
		return false, nil
	case m.calls >= maxCalls:
		return false, protocol.Errorf(protocol.RateLimited, "too many of your requests are waiting: try again in a moment")
	}
	m.calls++
	return true, nil
}

// Exit ends a call.
func (m *Mailbox) Exit(hungUp bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls--
	m.lapsesAt = time.Now().Add(linger)
	if hungUp {
		m.lapsesAt = time.Now().Add(lingerHungUp)
	}
}

// Lapse leaves the room if the client has stopped calling by now. It reports true once.
func (m *Mailbox) Lapse(now time.Time) bool {
	m.mu.Lock()
	lapses := !m.lapsed && m.calls == 0 && !now.Before(m.lapsesAt)
	m.lapsed = m.lapsed || lapses
	m.mu.Unlock()
	if lapses && m.session != nil {
		m.session.Leave()
	}
	return lapses
}

// Send implements room.Conn. It never blocks.
func (m *Mailbox) Send(messages []*protocol.Message) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	// What a newcomer is first told may be of any age.
	var at int64
	if m.greeted {
		at = time.Now().UnixMicro()
	}
	m.greeted = true
	for _, message := range messages {
		m.take(message, at)
	}
	m.wake()
	return nil
}

// take needs m.mu. It ignores the state's messages, since a poll starts from its own cursor.
func (m *Mailbox) take(message *protocol.Message, at int64) {
	switch value := message.Value.(type) {
	case room.Outlook:
		m.outlook = &value
	case room.Boards:
		m.boards = m.boards.add(value)
	case room.Ack:
		m.answer(value.ID, message)
	case protocol.Refusal:
		if !m.answer(value.ID, message) && value.ID == "" {
			m.refusal = value.Why
		}
	}
	if kind, isNote := noteTypes[message.Type]; isNote {
		if latest := newNote(message, at); latest.Digest != m.notes[kind].Digest {
			m.notes[kind] = latest
		}
	}
}

// answer gives a message to the first who asked with an id, if anyone did. It needs m.mu.
func (m *Mailbox) answer(id string, message *protocol.Message) (wanted bool) {
	waiting := m.askers[id]
	if len(waiting) == 0 {
		return false
	}
	waiting[0] <- message
	m.askers[id] = waiting[1:]
	if len(waiting) == 1 {
		delete(m.askers, id)
	}
	return true
}

var errRestarting = protocol.Errorf(protocol.Unavailable, "the server is restarting: try again in a moment")

// Close implements room.Conn.
func (m *Mailbox) Close(string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ended = cmp.Or(m.refusal, errRestarting)
	for _, waiting := range m.askers {
		for _, asker := range waiting {
			close(asker)
		}
	}
	m.askers = nil
	m.wake()
}

// wake needs m.mu.
func (m *Mailbox) wake() {
	if m.changed != nil {
		close(m.changed)
		m.changed = nil
	}
}

// watch must come before looking, so that nothing falls between the look and the wait.
func (m *Mailbox) watch() <-chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.changed == nil {
		m.changed = make(chan struct{})
	}
	return m.changed
}
