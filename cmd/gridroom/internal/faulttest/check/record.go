package check

import "time"

// Record is all that was observed of one room. Its times are from one clock.
type Record struct {
	Code        string
	IsGroup     bool
	Connections []Connection
	Reads       []Read
	Failovers   []Failover
	// Log is what the store holds at the end, from change 1 on.
	Log []Entry
	// Start and Patches are what the history route says of that log.
	Start   State
	Patches []Message
	// Groups are the rooms that its breakouts made.
	Groups []*Record
	// Results, if set, is its host's report at the end, with names.
	Results *Results
}

// State is a room's state as a client sees it, or a merge patch to one.
type State = map[string]any

// Look follows a path of field names into a state, and is nil if any is absent.
func Look(state State, path ...string) (value any) {
	for _, name := range path {
		value = state[name]
		state, _ = value.(State)
	}
	return value
}

// number is 0 for a field that is absent.
func number(state State, path ...string) int {
	value, _ := Look(state, path...).(float64)
	return int(value)
}

// Connection is what one socket carried, in order.
type Connection struct {
	Name, Member string
	Events       []Event
	// Open is set if it lasted to the end, so that it must lack nothing.
	Open bool
}

// Event is a request, timed before it was written, or a message, timed after it was read.
type Event struct {
	At       time.Time
	Sent     *Request
	Received *Message
}

// Request is a client's message. A vote must name its poll, and a member's next
// vote must wait for the answer to the last, or the tally cannot be predicted.
type Request struct {
	Type     string `json:"type"`
	ID       string `json:"id"`
	Text     string `json:"text,omitempty"`
	Role     string `json:"role,omitempty"`
	Kind     string `json:"kind,omitempty"`
	Seconds  int    `json:"seconds,omitempty"`
	Poll     uint64 `json:"poll,omitempty"`
	Choice   string `json:"choice,omitempty"`
	Member   string `json:"member,omitempty"`
	Row      int    `json:"row,omitempty"`
	Col      int    `json:"col,omitempty"`
	Size     int    `json:"size,omitempty"`
	Computer string `json:"computer,omitempty"`
	Fresh    bool   `json:"fresh,omitempty"`
	Command  string `json:"command,omitempty"`
	Step     int    `json:"step,omitempty"`
}

// Message is a server's message.
type Message struct {
	Type    string `json:"type"`
	ID      string `json:"id"`
	Code    string `json:"code"`
	Message string `json:"message"`
	From    uint64 `json:"from"`
	Seq     uint64 `json:"seq"`
	State   State  `json:"state"`
	Diff    State  `json:"diff"`
}

// Unavailable is the one error after which a request's outcome is unknown.
const Unavailable = "unavailable"

// Settles reports whether a message tells a client its request's outcome.
func (m *Message) Settles() bool {
	return m.Type == "ack" || m.Type == "error" && m.Code != Unavailable
}

// Read is the answer to a GET of the room.
type Read struct {
	Asked, Answered time.Time
	Seq             uint64
	State           State
}

// Failover is a time during which viewers may be shown changes that the log
// then loses. It lasts until every client is known to be on the surviving log.
type Failover struct {
	From, To time.Time
	// Lossy failovers may also lose what was acknowledged during them.
	Lossy bool
}

// Entry is a stored change.
type Entry struct {
	Seq uint64 `json:"-"`
	ID  string `json:"-"`
	// Prev is the ID of the entry before.
	Prev string `json:"prev"`
	// A change that a deadline made has no Member or Request.
	Member  string `json:"member"`
	Request string `json:"request"`
	Type    string `json:"type"`
	Command string `json:"command"`
}
