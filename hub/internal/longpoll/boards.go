package longpoll

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"

	"gridroom/room"
)

// A cursor has no room for every group of a breakout. It has a digest for each of
// a few buckets of them, and a host is sent the whole of each bucket that differs.
const boardBuckets = 64

// boards is the sum of the boards messages that a host's mailbox has had.
type boards struct {
	// first is the breakout's first message, which has the base.
	first   room.Boards
	groups  map[int]room.Board
	digests map[int]uint32
	buckets [boardBuckets]uint32
}

// add returns b, which may be nil, with one more message.
func (b *boards) add(message room.Boards) *boards {
	if message.Base != nil {
		b = &boards{first: message, groups: map[int]room.Board{}, digests: map[int]uint32{}}
	}
	if b == nil || b.first.Breakout != message.Breakout {
		return b
	}
	for _, board := range message.Boards {
		encoded, _ := json.Marshal(board) // The room has encoded it once already.
		digest := crc32.ChecksumIEEE(encoded)
		b.buckets[board.Group%boardBuckets] += digest - b.digests[board.Group]
		b.groups[board.Group] = board
		b.digests[board.Group] = digest
	}
	return b
}

func (b *boards) isNewTo(cursor *Cursor) bool {
	return cursor.Breakout != b.first.Breakout || cursor.buckets == nil
}

func (b *boards) differ(from *Cursor) bool { return b.isNewTo(from) || *from.buckets != b.buckets }

// since returns what a cursor lacks, and moves it on.
func (b *boards) since(cursor *Cursor) []byte {
	message := room.Boards{Breakout: b.first.Breakout}
	if b.isNewTo(cursor) {
		message.Base = b.first.Base
	}
	for _, group := range slices.Sorted(maps.Keys(b.groups)) {
		bucket := group % boardBuckets
		if b.isNewTo(cursor) || cursor.buckets[bucket] != b.buckets[bucket] {
			message.Boards = append(message.Boards, b.groups[group])
		}
	}
	cursor.Breakout, cursor.buckets = message.Breakout, new(b.buckets)
	return room.Encode(message).JSON
}
