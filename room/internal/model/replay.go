package model

import (
	"context"
	"errors"
	"fmt"

	"gridroom/room/internal/store"
)

// ErrDiverged means that an entry does not continue the history at hand, as
// happens when a failover has rewound the log.
var ErrDiverged = errors.New("the log has been rewound")

// Revision is a room as of one place in its log.
type Revision struct {
	store.Head
	State *State
	// At is when the last change was made, in Unix milliseconds.
	At int64
	// tailBytes of entries follow the last snapshot, which took snapshotBytes.
	tailBytes, snapshotBytes int
}

// minTailBytes is about 200 moves.
const minTailBytes = 48 << 10

// SnapshotDue reports whether a snapshot should go with the last entry. Spacing
// them by their own size keeps both a move's share of their cost and the time
// to load independent of the room's age.
func (r Revision) SnapshotDue() bool {
	return r.tailBytes >= max(minTailBytes, 2*r.snapshotBytes)
}

// Snapshot returns the stored form of the state at r, and r as it is once that
// has been stored.
func (r Revision) Snapshot() ([]byte, Revision) {
	snapshot := &Entry{Header: Header{At: r.At}, Change: r.State.Whole()}
	data := snapshot.Encode()
	r.tailBytes, r.snapshotBytes = 0, len(data)
	return data, r
}

// FromSnapshot returns the revision that a stored snapshot holds.
func FromSnapshot(record store.Record) (Revision, error) {
	snapshot, err := Decode(record)
	if err != nil {
		return Revision{}, err
	}
	snapshot.Snapshot = len(record.Data)
	return Revision{State: &State{}}.apply(record, snapshot)
}

// Next returns the revision after an entry, given with its stored form.
func (r Revision) Next(record store.Record, entry *Entry) (Revision, error) {
	if record.Seq != r.Seq+1 || entry.Prev != r.ID {
		return Revision{}, ErrDiverged
	}
	return r.apply(record, entry)
}

func (r Revision) apply(record store.Record, entry *Entry) (Revision, error) {
	if entry.Format < Format {
		entry.upgrade(r.State, record.Seq)
	}
	state, err := r.State.Apply(&entry.Change)
	if err != nil {
		return Revision{}, fmt.Errorf("%w: change %d: %w", store.ErrCorrupt, record.Seq, err)
	}
	r.Head, r.State, r.At = record.Head, state, entry.At
	r.tailBytes += len(record.Data)
	if entry.Snapshot > 0 {
		r.tailBytes, r.snapshotBytes = 0, entry.Snapshot
	}
	return r, nil
}

// Log reads one room's history from a store.
type Log struct {
	Store store.Store
	Code  string
}

// At rebuilds the room as of seq, from the snapshot before it.
func (l Log) At(ctx context.Context, seq uint64) (Revision, error) {
	record, err := l.Store.Snapshot(ctx, l.Code, seq)
	if err != nil {
		return Revision{}, err
	}
	revision, err := FromSnapshot(record)
	if err != nil {
		return Revision{}, err
	}
	err = l.Walk(ctx, revision, seq, func(next Revision, _ *Entry) bool {
		revision = next
		return true
	})
	return revision, err
}

// AtHead rebuilds the room as of a head that the store has just reported. A log
// that does not lead there has been rewound since, or else is damaged.
func (l Log) AtHead(ctx context.Context, head store.Head) (Revision, error) {
	revision, err := l.At(ctx, head.Seq)
	astray := errors.Is(err, ErrDiverged) || err == nil && revision.Head != head
	if !astray {
		return revision, err
	}
	info, err := l.Store.Stat(ctx, l.Code)
	switch {
	case err != nil:
		return Revision{}, err
	case info.Head != head:
		return Revision{}, ErrDiverged
	}
	return Revision{}, fmt.Errorf("%w: its entries do not lead to its head, change %d", store.ErrCorrupt, head.Seq)
}

// Walk visits each change after from, up to seq or until visit returns false.
func (l Log) Walk(ctx context.Context, from Revision, seq uint64, visit func(Revision, *Entry) bool) error {
	const page = 1000
	for from.Seq < seq {
		records, err := l.Store.Entries(ctx, l.Code, from.Seq, int(min(seq-from.Seq, page)))
		if err != nil {
			return err
		}
		if len(records) == 0 {
			return ErrDiverged
		}
		for _, record := range records {
			entry, err := Decode(record)
			if err != nil {
				return err
			}
			if from, err = from.Next(record, entry); err != nil {
				return err
			}
			if !visit(from, entry) {
				return nil
			}
		}
	}
	return nil
}
