package longpoll

import (
	"hash/crc32"
	"time"

	"gridroom/room"
	"gridroom/room/protocol"
)

// A note is a message that is not in the log, and replaces the last of its kind.
// Nodes learn of such things up to a second apart. A client that goes from one
// to another must not be sent the old and the new by turns, so a node sends a
// differing note at once only if it got that note after the client got theirs.
// Otherwise it waits until the nodes have had time to agree.
const (
	timeToAgree = 2 * time.Second
	// pace is the protocol's least gap between two presence or two boards messages.
	pace = time.Second
)

type noteKind int

const (
	welcome noteKind = iota
	presence
	pointer
	you
	heartbeat
	noteKinds
)

var noteTypes = map[string]noteKind{"welcome": welcome, "presence": presence, "pointer": pointer, "you": you, "heartbeat": heartbeat}

// stamp says which note someone has, and since when in Unix microseconds.
type stamp struct {
	Digest uint32
	At     int64
}

type note struct {
	stamp
	// message is nil until the room has sent one.
	message *protocol.Message
}

// blankNotes hold for a client that has been sent none of their kind.
var blankNotes = [noteKinds]note{
	pointer:   newNote(room.Encode(room.Pointer{}), 0),
	you:       newNote(room.Encode(room.You{}), 0),
	heartbeat: newNote(room.Encode(room.Heartbeat{Writable: true}), 0),
}

// newNote leaves the time and the seq out of the digest, so that nodes agree on it.
func newNote(message *protocol.Message, at int64) note {
	return note{stamp{crc32.ChecksumIEEE(asOf(message, 0, 0)), at}, message}
}

// asOf returns a note's JSON, with fresh values for the fields that go out of date
// while it is kept. The time is in Unix milliseconds.
func asOf(message *protocol.Message, seq uint64, now int64) []byte {
	switch value := message.Value.(type) {
	case room.Welcome:
		value.Now = now
		return room.Encode(value).JSON
	case room.Heartbeat:
		value.Seq = seq
		return room.Encode(value).JSON
	}
	return message.JSON
}

// wait is how long until a client with a stamp is to be sent the note, if it is owed at all.
func (n note) wait(kind noteKind, has stamp, now time.Time) (wait time.Duration, owed bool) {
	gap := timeToAgree
	if n.At > has.At {
		gap = 0
		if kind == presence {
			gap = pace
		}
	}
	return untilAfter(has.At, gap, now), n.message != nil && n.Digest != has.Digest
}

// untilAfter is the time left until a gap has passed since at. It distrusts an at
// from a clock that is far ahead.
func untilAfter(at int64, gap time.Duration, now time.Time) time.Duration {
	if left := time.UnixMicro(at).Add(gap).Sub(now); left <= gap+timeToAgree {
		return left
	}
	return 0
}
