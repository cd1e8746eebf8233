package protocol

// Message is one message on its way from a room to its clients. It is encoded once
// however many receive it, so nobody may change it or anything that it points to.
type Message struct {
	// Type is the message's "type" field.
	Type string
	JSON []byte
	// Value is what was encoded, for a transport that does more than pass JSON on.
	// It is nil for snapshots, patches and presence, which are too large to keep twice.
	Value any
}

// Refusal is the Value of an error message.
type Refusal struct {
	// ID is that of the request which it answers, or empty.
	ID  string
	Why *Error
}

// Answer is Frame as a Message.
func (e *Error) Answer(id string) *Message {
	return &Message{Type: "error", JSON: e.Frame(id), Value: Refusal{id, e}}
}
