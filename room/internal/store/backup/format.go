// Package backup copies every room of a store to a file and back, whatever kind
// the two stores are. docs/storage.md describes the file.
package backup

import (
	"maps"
	"slices"
	"time"

	"gridroom/room/internal/store"
)

const (
	kind    = "gridroom backup"
	version = 1
)

// header is the first line.
type header struct {
	Kind    string    `json:"kind"`
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	// Keyed is the store's mark. A release that does not know it can still restore the rooms.
	Keyed bool `json:"keyed,omitempty"`
}

// line is any later line: a room, or the end.
type line struct {
	Room *room `json:"room,omitempty"`
	End  *end  `json:"end,omitempty"`
}

// end tells a whole file from one that was cut short.
type end struct {
	Rooms int `json:"rooms"`
	// SHA256 covers every byte before this line.
	SHA256 string `json:"sha256"`
}

// room is apart from store.Archive so that the file's form changes only on
// purpose. What a store treats as opaque is bytes, which JSON keeps intact.
type room struct {
	Code          string    `json:"code"`
	Snapshots     []record  `json:"snapshots"`
	Entries       []record  `json:"entries,omitempty"`
	Poll          uint64    `json:"poll"`
	BallotVersion uint64    `json:"ballot_version"`
	Votes         []vote    `json:"votes,omitempty"`
	Receipts      []receipt `json:"receipts,omitempty"`
}

type record struct {
	Seq  uint64 `json:"seq"`
	ID   string `json:"id"`
	Data []byte `json:"data"`
}

type vote struct {
	Member []byte `json:"member"`
	Choice []byte `json:"choice"`
}

type receipt struct {
	Key []byte `json:"key"`
	Seq uint64 `json:"seq"`
}

func fromArchive(code string, archive store.Archive) *room {
	toRecord := func(r store.Record) record { return record{r.Seq, r.ID, r.Data} }
	box := archive.Ballots
	return &room{
		Code: code, Snapshots: convert(archive.Snapshots, toRecord), Entries: convert(archive.Entries, toRecord),
		Poll: box.Poll, BallotVersion: box.Version,
		Votes: convert(slices.Sorted(maps.Keys(box.Votes)), func(member string) vote {
			return vote{[]byte(member), []byte(box.Votes[member])}
		}),
		Receipts: convert(archive.Receipts, func(r store.Receipt) receipt { return receipt{[]byte(r.Key), r.Seq} }),
	}
}

func (r *room) archive() store.Archive {
	toRecord := func(r record) store.Record { return store.Record{Head: store.Head{Seq: r.Seq, ID: r.ID}, Data: r.Data} }
	box := store.BallotBox{Poll: r.Poll, Version: r.BallotVersion, Votes: map[string]string{}}
	for _, vote := range r.Votes {
		box.Votes[string(vote.Member)] = string(vote.Choice)
	}
	return store.Archive{
		Snapshots: convert(r.Snapshots, toRecord), Entries: convert(r.Entries, toRecord), Ballots: box,
		Receipts: convert(r.Receipts, func(r receipt) store.Receipt { return store.Receipt{Key: string(r.Key), Seq: r.Seq} }),
	}
}

func convert[From, To any](items []From, one func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, one(item))
	}
	return converted
}
