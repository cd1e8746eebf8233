package longpoll

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
)

// A cursor has no room for every group of a breakout. It has a digest for each of
// a few buckets of them, and a host is sent the whole of each bucket that differs.
const boardBuckets = 64

type boardsMessage struct {
	Type     string            `json:"type"`
	Breakout uint64            `json:"breakout"`
	Base     json.RawMessage   `json:"base,omitempty"`
	Boards   []json.RawMessage `json:"boards"`
}

// boards is the sum of the boards messages that a host's mailbox has had.
type boards struct {
	breakout uint64
	base     json.RawMessage
	groups   map[int]json.RawMessage
	buckets  [boardBuckets]uint32
}

// add returns b, which may be nil, with a message that the room wrote.
func (b *boards) add(data []byte) *boards {
	var message boardsMessage
	_ = json.Unmarshal(data, &message)
	if message.Base != nil {
		b = &boards{breakout: message.Breakout, base: message.Base, groups: map[int]json.RawMessage{}}
	}
	if b == nil || b.breakout != message.Breakout {
		return b
	}
	for _, board := range message.Boards {
		var which struct{ Group int }
		_ = json.Unmarshal(board, &which)
		b.buckets[which.Group%boardBuckets] += crc32.ChecksumIEEE(board) - crc32.ChecksumIEEE(b.groups[which.Group])
		b.groups[which.Group] = board
	}
	return b
}

func (b *boards) differ(from *Cursor) bool {
	return from.Breakout != b.breakout || from.buckets == nil || *from.buckets != b.buckets
}

// since returns what a cursor lacks, and moves it on.
func (b *boards) since(cursor *Cursor) []byte {
	message, first := boardsMessage{Type: "boards", Breakout: b.breakout}, cursor.Breakout != b.breakout || cursor.buckets == nil
	if first {
		message.Base = b.base
	}
	for _, group := range slices.Sorted(maps.Keys(b.groups)) {
		if bucket := group % boardBuckets; first || cursor.buckets[bucket] != b.buckets[bucket] {
			message.Boards = append(message.Boards, b.groups[group])
		}
	}
	cursor.Breakout, cursor.buckets = b.breakout, new(b.buckets)
	data, _ := json.Marshal(message) // Its parts were read from JSON.
	return data
}
