package longpoll

import (
	"context"
	"encoding/json"
	"time"

	"gridroom/room"
	"gridroom/room/protocol"
)

// longestTurn is how long a request waits for the one that it is to follow.
const longestTurn = 2 * time.Second

// polledAck adds to an ack what its request did to the member alone, such as a vote
// or a new token. A poll on another node would learn of that up to a second later.
type polledAck struct {
	Type string `json:"type"`
	room.Ack
	Messages []json.RawMessage `json:"messages,omitempty"`
}

// Ask makes one request, and returns its ack or error, with the error's code. An
// error of Ask's own is about the client's place in the room, not the request.
func (m *Mailbox) Ask(ctx context.Context, request []byte) (answer []byte, code string, err error) {
	var asked struct{ ID, After string }
	_ = json.Unmarshal(request, &asked) // It is for the room to find fault with it.
	refuse := func(why *protocol.Error) ([]byte, string, error) { return why.Frame(asked.ID), why.Code, nil }
	if limit := m.session.MaxMessage(); len(request) > limit {
		return refuse(protocol.Errorf(protocol.TooLarge, "a message may be %d bytes at most", limit))
	}
	if asked.After != "" && !m.awaitTurn(ctx, asked.After) {
		return refuse(protocol.Errorf(protocol.TooEarly, `the request that "after" names has not been accepted, so this one was not made`))
	}

	before, answered, err := m.submit(asked.ID, request)
	if err != nil {
		return nil, "", err
	}
	select {
	case message, open := <-answered:
		if !open {
			return nil, "", m.endedWith()
		}
		if refusal, refused := message.Value.(protocol.Refusal); refused {
			return refuse(refusal.Why)
		}
		answer, err = json.Marshal(polledAck{"ack", message.Value.(room.Ack), m.notesSince(before)})
		return answer, "", err
	case <-ctx.Done():
		return nil, "", ctx.Err()
	}
}

// awaitTurn keeps the order of requests that travel side by side, perhaps to
// different nodes. The store is what they share, so it is the store that is asked.
func (m *Mailbox) awaitTurn(ctx context.Context, after string) bool {
	ctx, cancel := context.WithTimeout(ctx, longestTurn)
	defer cancel()
	for pause := 5 * time.Millisecond; !m.session.Accepted(after); pause = min(2*pause, longestTurn/10) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return false
		}
	}
	return ctx.Err() == nil
}

func (m *Mailbox) submit(id string, request []byte) (before [noteKinds]note, answered chan *protocol.Message, err error) {
	m.handling.Lock()
	defer m.handling.Unlock()
	m.mu.Lock()
	if m.ended != nil {
		defer m.mu.Unlock()
		return before, nil, m.ended
	}
	if m.askers == nil {
		m.askers = map[string][]chan *protocol.Message{}
	}
	before, answered = m.notes, make(chan *protocol.Message, 1)
	m.askers[id] = append(m.askers[id], answered)
	m.mu.Unlock()
	m.session.Handle(request)
	return before, answered, nil
}

// notesSince returns the member's own notes that have changed.
func (m *Mailbox) notesSince(before [noteKinds]note) (messages []json.RawMessage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, kind := range []noteKind{welcome, you} {
		if now := m.notes[kind]; now.Digest != before[kind].Digest {
			messages = append(messages, asOf(now.message, 0, time.Now().UnixMilli()))
		}
	}
	return messages
}
