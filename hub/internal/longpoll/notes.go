package longpoll

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"time"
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
	// fields is the message without its closing brace, and without those that are added as it is sent.
	fields []byte
}

// blankNotes hold for a client that has been sent none of their kind.
var blankNotes = [noteKinds]note{
	pointer:   readNote(pointer, []byte(`{"type":"pointer"}`), 0),
	you:       readNote(you, []byte(`{"type":"you"}`), 0),
	heartbeat: readNote(heartbeat, []byte(`{"type":"heartbeat","writable":true}`), 0),
}

// lateFields would be out of date if they were kept, so they are added as a note is sent.
var lateFields = [noteKinds]string{welcome: "now", heartbeat: "seq"}

func readNote(kind noteKind, message []byte, at int64) note {
	if late := lateFields[kind]; late != "" {
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(message, &fields) // The room wrote it.
		delete(fields, late)
		message, _ = json.Marshal(fields)
	}
	return note{stamp{crc32.ChecksumIEEE(message), at}, append([]byte(nil), message[:len(message)-1]...)}
}

func (n note) message(kind noteKind, seq uint64, now time.Time) []byte {
	fields := n.fields[:len(n.fields):len(n.fields)]
	switch kind {
	case welcome:
		return fmt.Appendf(fields, `,"now":%d}`, now.UnixMilli())
	case heartbeat:
		return fmt.Appendf(fields, `,"seq":%d}`, seq)
	}
	return append(fields, '}')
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
	return untilAfter(has.At, gap, now), n.fields != nil && n.Digest != has.Digest
}

// untilAfter is the time left until a gap has passed since at. It distrusts an at
// from a clock that is far ahead.
func untilAfter(at int64, gap time.Duration, now time.Time) time.Duration {
	if left := time.UnixMicro(at).Add(gap).Sub(now); left <= gap+timeToAgree {
		return left
	}
	return 0
}
