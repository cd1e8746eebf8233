package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"

	"gridroom/engine"
	"gridroom/room/internal/view"
	"gridroom/room/protocol"
)

// Welcome tells a client who it is.
type Welcome struct {
	V      int      `json:"v"`
	Member view.Doc `json:"member"`
	Token  string   `json:"token"`
	// Now is the server's clock, against which deadlines are read.
	Now int64 `json:"now"`
}

// Snapshot replaces a client's state.
type Snapshot struct {
	Seq   uint64   `json:"seq"`
	State view.Doc `json:"state"`
}

// Patch moves a client's state on.
type Patch struct {
	From   uint64       `json:"from"`
	Seq    uint64       `json:"seq"`
	Diff   view.Doc     `json:"diff"`
	Events []view.Event `json:"events,omitempty"`
	// At is given in history only.
	At int64 `json:"at,omitempty"`
}

// Ack says that a request is stored.
type Ack struct {
	ID   string `json:"id"`
	Seq  uint64 `json:"seq"`
	Hint *Hint  `json:"hint,omitempty"`
	Aim  *Aim   `json:"aim,omitempty"`
}

// Aim is the referee's answer to a builder whose edit is allowed. While they have a peek
// to spend, it says what the edit would add to the shortest win, and score.
type Aim struct {
	Added  *int `json:"added,omitempty"`
	Points *int `json:"points,omitempty"`
}

// Hint is the solver's answer to a host.
type Hint struct {
	Winnable engine.Verdict `json:"winnable"`
	Moves    string         `json:"moves,omitempty"`
	Reason   string         `json:"reason,omitempty"`
}

// Outlook tells an editor whether the board can still be won.
type Outlook struct {
	Seq      uint64         `json:"seq"`
	Winnable engine.Verdict `json:"winnable"`
	Moves    int            `json:"moves,omitempty"`
	Reason   string         `json:"reason,omitempty"`
}

// Presence says who is connected.
type Presence struct {
	Count    int        `json:"count"`
	Members  []view.Doc `json:"members"`
	Votes    *int       `json:"votes,omitempty"`
	SeatAway bool       `json:"seat_away,omitempty"`
	// QueueAway is who is away, of those in the queue whom the state lists.
	QueueAway []string `json:"queue_away,omitempty"`
	// QueueLater is the first few who are present of the rest of the queue, while any of those listed is away.
	QueueLater []view.Doc `json:"queue_later,omitempty"`
	// AwayInQueue is how many of the whole queue are away.
	AwayInQueue int  `json:"away_in_queue,omitempty"`
	HostsAway   bool `json:"hosts_away,omitempty"`
	// Projectors is how many of Count are there only with a spectator's view.
	Projectors int `json:"projectors,omitempty"`
}

// You is what is true of one member alone.
type You struct {
	QueuePosition int    `json:"queue_position,omitempty"`
	AwayAhead     int    `json:"away_ahead,omitempty"`
	Vote          string `json:"vote,omitempty"`
	Breakout      string `json:"breakout,omitempty"`
	// LastBreakout is their group's code once the class has been called back.
	LastBreakout string `json:"last_breakout,omitempty"`

	// Plan is the command that a builder has chosen for the next wave,
	// or "pass". Peek is the last edit whose points they were told, and Peeks how many more they may ask about.
	Plan       string `json:"plan,omitempty"`
	Peek       string `json:"peek,omitempty"`
	PeekPoints int    `json:"peek_points,omitempty"`
	Peeks      int    `json:"peeks,omitempty"`

	// PersonalCode is a student's, and StudentName and StudentNumber are what the report has for them.
	PersonalCode  string `json:"personal_code,omitempty"`
	StudentName   string `json:"student_name,omitempty"`
	StudentNumber string `json:"student_number,omitempty"`
	// Practice is set if they had seen the answer to the question on show before it was
	// asked this time. Counted is then the choice that the report has for them, if any.
	Practice bool   `json:"practice,omitempty"`
	Counted  string `json:"counted,omitempty"`
}

// Pointer marks a cell, or none.
type Pointer struct{ *engine.Cell }

// Heartbeat breaks a silence.
type Heartbeat struct {
	Seq      uint64 `json:"seq"`
	Writable bool   `json:"writable"`
}

// Boards shows a host the breakout rooms that have changed.
type Boards struct {
	Breakout uint64   `json:"breakout"`
	Base     view.Doc `json:"base,omitempty"`
	Boards   []Board  `json:"boards"`
}

// Board is one breakout room. Its diff is from the base, so none depends on another.
type Board struct {
	Code    string     `json:"code"`
	Group   int        `json:"group"`
	Members []view.Doc `json:"members"`
	Seq     uint64     `json:"seq"`
	Diff    view.Doc   `json:"diff"`
	Idle    bool       `json:"idle,omitempty"`
	// Won is set once the group has won any game.
	Won bool `json:"won,omitempty"`
	// RowsOmitted is set when the group's ground differs by too much to send.
	RowsOmitted bool `json:"rows_omitted,omitempty"`
}

// Message is anything that the server sends over a socket.
type Message interface{ messageType() string }

func (Welcome) messageType() string   { return "welcome" }
func (Snapshot) messageType() string  { return "snapshot" }
func (Patch) messageType() string     { return "patch" }
func (Ack) messageType() string       { return "ack" }
func (Outlook) messageType() string   { return "outlook" }
func (Presence) messageType() string  { return "presence" }
func (You) messageType() string       { return "you" }
func (Pointer) messageType() string   { return "pointer" }
func (Heartbeat) messageType() string { return "heartbeat" }
func (Boards) messageType() string    { return "boards" }

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Encode makes a message ready to send.
func Encode(message Message) *protocol.Message {
	encoded := &protocol.Message{Type: message.messageType(), JSON: typeFirst(message)}
	switch message.(type) {
	case Snapshot, Patch, Presence:
	default:
		encoded.Value = message
	}
	return encoded
}

// typeFirst returns a message's JSON, with its type ahead of its fields.
func typeFirst(message Message) []byte {
	buffer := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(buffer)
	buffer.Reset()
	mustEncode(message, json.NewEncoder(buffer).Encode(message))
	fields, kind := bytes.TrimSpace(buffer.Bytes()[1:]), message.messageType()
	data := make([]byte, 0, len(`{"type":"",`)+len(kind)+len(fields))
	data = append(append(append(data, `{"type":"`...), kind...), '"')
	if len(fields) > len("}") {
		data = append(data, ',')
	}
	return append(data, fields...)
}

// JSON encodes a value of ours, which cannot fail.
func JSON(value any) []byte {
	data, err := json.Marshal(value)
	mustEncode(value, err)
	return data
}

func mustEncode(value any, err error) {
	if err != nil {
		panic(fmt.Sprintf("a %T holds something that JSON cannot: %v", value, err))
	}
}
