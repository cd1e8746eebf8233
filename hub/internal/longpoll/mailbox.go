// Package longpoll carries a room's messages over plain HTTP requests, any of
// which may reach any node.
//
// A node keeps nothing that a client depends on. What the client has been sent
// is in its Cursor. On each node that it has lately called, it has a Mailbox,
// which is a connection like any other to the room: it makes the member present,
// takes their requests, and holds the latest of what the room says to them alone.
package longpoll

import (
	"bytes"
	"encoding/json"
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
	// token is that of the latest welcome.
	token   string
	outlook []byte
	// outlookSeq is the change that the outlook is of.
	outlookSeq uint64
	boards     *boards
	// askers wait for an answer, by request id and in the order of asking.
	askers map[string][]chan []byte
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
		token, ended := m.token, m.ended
		m.mu.Unlock()
		if ended != nil {
			return "", ended
		} else if token != "" {
			return token, nil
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
	if m.lapsesAt = time.Now().Add(linger); hungUp {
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
func (m *Mailbox) Send(messages [][]byte) error {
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
func (m *Mailbox) take(message []byte, at int64) {
	// The room writes the type first.
	kind, _, _ := bytes.Cut(bytes.TrimPrefix(message, []byte(`{"type":"`)), []byte(`"`))
	if which, isNote := noteTypes[string(kind)]; isNote {
		if read := readNote(which, message, at); read.Digest != m.notes[which].Digest {
			m.notes[which] = read
		}
	}
	switch string(kind) {
	case "welcome":
		m.token = read(message).Token
	case "outlook":
		m.outlook, m.outlookSeq = bytes.Clone(message), read(message).Seq
	case "boards":
		m.boards = m.boards.add(message)
	case "ack", "error":
		answer := read(message)
		if waiting := m.askers[answer.ID]; len(waiting) > 0 {
			waiting[0] <- bytes.Clone(message)
			if m.askers[answer.ID] = waiting[1:]; len(waiting) == 1 {
				delete(m.askers, answer.ID)
			}
		} else if answer.ID == "" {
			m.refusal = &answer.Error
		}
	}
}

// envelope is the part of any message, to or from the room, that a mailbox reads.
type envelope struct {
	ID, After, Token string
	Seq              uint64
	protocol.Error
}

// read leaves out what it cannot read: it is for the room to find fault with a request.
func read(message []byte) (fields envelope) {
	_ = json.Unmarshal(message, &fields)
	return fields
}

var errRestarting = protocol.Errorf(protocol.Unavailable, "the server is restarting: try again in a moment")

// Close implements room.Conn.
func (m *Mailbox) Close(string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended = m.refusal; m.ended == nil {
		m.ended = errRestarting
	}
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
