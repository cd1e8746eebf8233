package wire

import (
	"encoding/json"
	"fmt"

	"gridroom/engine"
	"gridroom/room/internal/view"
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

// Refusal answers a request, or ends a connection, with an error.
type Refusal struct {
	ID string `json:"id,omitempty"`
	*Error
}

// Presence says who is connected.
type Presence struct {
	Count    int        `json:"count"`
	Members  []view.Doc `json:"members"`
	Votes    *int       `json:"votes,omitempty"`
	SeatAway bool       `json:"seat_away,omitempty"`
	// Projectors is how many of Count are there only with a spectator's view.
	Projectors int `json:"projectors,omitempty"`
}

// You is what is true of one member alone.
type You struct {
	QueuePosition int    `json:"queue_position,omitempty"`
	Vote          string `json:"vote,omitempty"`
	Breakout      string `json:"breakout,omitempty"`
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
}

// Message is anything that the server sends over a socket.
type Message interface{ messageType() string }

func (Welcome) messageType() string   { return "welcome" }
func (Snapshot) messageType() string  { return "snapshot" }
func (Patch) messageType() string     { return "patch" }
func (Ack) messageType() string       { return "ack" }
func (Outlook) messageType() string   { return "outlook" }
func (Refusal) messageType() string   { return "error" }
func (Presence) messageType() string  { return "presence" }
func (You) messageType() string       { return "you" }
func (Pointer) messageType() string   { return "pointer" }
func (Heartbeat) messageType() string { return "heartbeat" }
func (Boards) messageType() string    { return "boards" }

// Encode returns a message's JSON, with its type first.
func Encode(message Message) []byte {
	fields, kind := JSON(message)[1:], message.messageType()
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
	if err != nil {
		panic(fmt.Sprintf("a %T holds something that JSON cannot: %v", value, err))
	}
	return data
}
