package model

import (
	"encoding/json"
	"fmt"

	"gridroom/room/internal/store"
)

// Entry is one change in a room's log. A snapshot is an Entry whose change
// starts from nothing. An entry holds the outcome of a request, not the request, so reading
// a room never runs a game's rules, and a later fix to them cannot alter a stored game.
type Entry struct {
	Header
	// Command is the game command that the change played, if any.
	Command string  `json:"command,omitempty"`
	Events  []Event `json:"events,omitempty"`
	Change  Change  `json:"change"`
	// Snapshot is the size of the snapshot stored with this entry, if one was.
	// It tells the other nodes when the next is due.
	Snapshot int `json:"snapshot,omitempty"`
	olderEntry
}

// Header is the part of an entry that says where it came from.
type Header struct {
	Format int `json:"v"`
	// Prev is the id of the entry before, which proves that two entries belong
	// to one history.
	Prev string `json:"prev,omitempty"`
	// At is in Unix milliseconds.
	At int64 `json:"at"`
	// Member and Request identify the request. A deadline's change has neither.
	Member  string `json:"member,omitempty"`
	Request string `json:"request,omitempty"`
	Type    string `json:"type,omitempty"`
}

// Event is something to tell the room about.
type Event struct {
	Type string `json:"type"`
	// By did it, to Member if that is set.
	By     Person `json:"by,omitzero"`
	Member Person `json:"member,omitzero"`
	Row    *int   `json:"row,omitempty"`
	Col    *int   `json:"col,omitempty"`
	Text   string `json:"text,omitempty"`
	// Terse events, which come with every move, go out without By's name.
	Terse bool `json:"terse,omitempty"`
	// Secret keeps Row, Col and Text from those who may not see secrets.
	Secret bool `json:"secret,omitempty"`
	// Unkept marks an edit that a restart will not bring back.
	Unkept bool `json:"unkept,omitempty"`
	OlderEvent
}

// Encode returns the entry's stored form.
func (e *Entry) Encode() []byte {
	e.Format = Format
	data, err := json.Marshal(e)
	if err != nil {
		panic(fmt.Sprintf("an entry holds something that JSON cannot: %v", err))
	}
	return data
}

// Decode reads a stored entry or snapshot.
func Decode(record store.Record) (*Entry, error) {
	var entry Entry
	err := decode(record, &entry, &entry.Header)
	if change := entry.Change.Lesson; err == nil && change != nil && change.Plan != nil {
		change.Plan.Draw()
	}
	return &entry, err
}

// DecodeHeader reads no more of a stored entry than its header.
func DecodeHeader(record store.Record) (Header, error) {
	var header Header
	err := decode(record, &header, &header)
	return header, err
}

func decode(record store.Record, into any, header *Header) error {
	err := json.Unmarshal(record.Data, into)
	switch {
	case header.Format > Format:
		const newer = "change %d is in format %d, and this build reads up to %d: %w"
		return fmt.Errorf(newer, record.Seq, header.Format, Format, store.ErrNewerFormat)
	case err != nil:
		return fmt.Errorf("%w: change %d: %w", store.ErrCorrupt, record.Seq, err)
	case header.Format < 1:
		return fmt.Errorf("%w: change %d has no format version", store.ErrCorrupt, record.Seq)
	}
	return nil
}
