package longpoll

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"

	"gridroom/room"
	"gridroom/room/protocol"
)

const cursorFormat = 1

// View is what a hello asks to be shown.
type View struct{ Spectator, Outlook bool }

// Cursor is all that a client has been sent, which is all that a node needs to go
// on from. It grants nothing: a client that alters it only gets repeats or gaps.
type Cursor struct {
	position
	// buckets is set only for a host during a breakout, to keep the others short.
	buckets *[boardBuckets]uint32
}

type position struct {
	Format uint8
	View   View
	Place  room.Place
	Notes  [noteKinds]stamp
	// OutlookAfter is one past the seq of the last outlook.
	OutlookAfter uint64
	Breakout     uint64
	// BoardsAt is in Unix microseconds.
	BoardsAt int64
}

// NewCursor is that of a client who has been sent nothing.
func NewCursor(view View) Cursor {
	cursor := Cursor{position: position{Format: cursorFormat, View: view}}
	for kind, blank := range blankNotes {
		cursor.Notes[kind].Digest = blank.Digest
	}
	return cursor
}

// ParseCursor reads what Text wrote.
func ParseCursor(text string) (cursor Cursor, err error) {
	raw, err := base64.RawURLEncoding.DecodeString(text)
	reader := bytes.NewReader(raw)
	if err == nil {
		err = binary.Read(reader, binary.BigEndian, &cursor.position)
	}
	if err == nil && reader.Len() > 0 {
		cursor.buckets = new([boardBuckets]uint32)
		err = binary.Read(reader, binary.BigEndian, cursor.buckets[:])
	}
	if err != nil || reader.Len() > 0 || cursor.Format != cursorFormat {
		return Cursor{}, protocol.Errorf(protocol.BadRequest, "cursor must be the one from the last answer to join or updates")
	}
	return cursor, nil
}

// Text is the cursor as a client has it, which needs no escaping in JSON or in a URL.
func (c *Cursor) Text() []byte {
	raw, _ := binary.Append(nil, binary.BigEndian, &c.position) // Its size is fixed.
	if c.buckets != nil {
		raw, _ = binary.Append(raw, binary.BigEndian, c.buckets[:])
	}
	return base64.RawURLEncoding.AppendEncode(nil, raw)
}
