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

// Point is a room as of one place in its log.
type Point struct {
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
func (p Point) SnapshotDue() bool {
	return p.tailBytes >= max(minTailBytes, 2*p.snapshotBytes)
}

// Snapshot returns the stored form of the state at p, and p as it is once that
// has been stored.
func (p Point) Snapshot() ([]byte, Point) {
	data := (&Entry{Header: Header{At: p.At}, Change: p.State.Whole()}).Encode()
	p.tailBytes, p.snapshotBytes = 0, len(data)
	return data, p
}

// Next returns the point after an entry, given with its stored form.
func (p Point) Next(record store.Record, entry *Entry) (Point, error) {
	if record.Seq != p.Seq+1 || entry.Prev != p.ID {
		return Point{}, ErrDiverged
	}
	return p.apply(record, entry)
}

func (p Point) apply(record store.Record, entry *Entry) (Point, error) {
	state, err := p.State.Apply(&entry.Change)
	if err != nil {
		return Point{}, fmt.Errorf("%w: change %d: %w", store.ErrCorrupt, record.Seq, err)
	}
	p.Head, p.State, p.At = record.Head, state, entry.At
	p.tailBytes += len(record.Data)
	if entry.Snapshot > 0 {
		p.tailBytes, p.snapshotBytes = 0, entry.Snapshot
	}
	return p, nil
}

// Log reads one room's history from a store.
type Log struct {
	Store store.Store
	Code  string
}

// At rebuilds the room as of seq, from the snapshot before it.
func (l Log) At(ctx context.Context, seq uint64) (Point, error) {
	record, err := l.Store.Snapshot(ctx, l.Code, seq)
	if err != nil {
		return Point{}, err
	}
	snapshot, err := Decode(record)
	if err != nil {
		return Point{}, err
	}
	snapshot.Snapshot = len(record.Data)
	point, err := Point{State: &State{}}.apply(record, snapshot)
	if err != nil {
		return Point{}, err
	}
	err = l.Walk(ctx, point, seq, func(next Point, _ *Entry) bool {
		point = next
		return true
	})
	return point, err
}

// AtHead rebuilds the room as of a head that the store has just reported. A log
// that does not lead there has been rewound since, or else is damaged.
func (l Log) AtHead(ctx context.Context, head store.Head) (Point, error) {
	point, err := l.At(ctx, head.Seq)
	if astray := errors.Is(err, ErrDiverged) || err == nil && point.Head != head; !astray {
		return point, err
	}
	info, err := l.Store.Stat(ctx, l.Code)
	switch {
	case err != nil:
		return Point{}, err
	case info.Head != head:
		return Point{}, ErrDiverged
	}
	return Point{}, fmt.Errorf("%w: its entries do not lead to its head, change %d", store.ErrCorrupt, head.Seq)
}

// Walk visits each change after from, up to seq or until visit returns false.
func (l Log) Walk(ctx context.Context, from Point, seq uint64, visit func(Point, *Entry) bool) error {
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
