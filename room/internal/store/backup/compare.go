package backup

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"gridroom/room/internal/store"
)

// standing is how the store's copy of a room compares with the backup's.
type standing int

const (
	missing standing = iota
	// behind is a room that is at an earlier point of the backup's history.
	behind
	same
	// ahead is a room with changes or votes that the backup lacks.
	ahead
	unreadable
)

// found is what the store has under a code of the backup.
type found struct {
	standing
	head store.Head
	// mendable is set if it is damaged, and the backup's records can take the place of those that are.
	mendable bool
}

// needsBackup reports whether the backup has something of the room that the store has lost.
func (f found) needsBackup() bool { return f.standing == missing || f.standing == behind || f.mendable }

func compare(ctx context.Context, into store.Store, code string, backup store.Archive) (found, error) {
	stored, err := into.Export(ctx, code)
	// Redis keeps no checksums, so a garbled payload shows only beside the backup's.
	damaged := errors.Is(err, store.ErrCorrupt) || err == nil && anyPair(stored, backup, isGarbled)
	if damaged {
		stored, _, err = mend(ctx, into, code, backup)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return found{standing: missing}, nil
	case isUnreadable(err):
		return found{standing: unreadable}, nil
	case err != nil:
		return found{}, err
	}
	room := found{standing: ahead, head: stored.Head(), mendable: damaged}
	isHead := func(record store.Record) bool { return record.Head == room.head }
	if room.head == backup.Head() {
		if stored.Ballots.Version <= backup.Ballots.Version {
			room.standing = same
		}
	} else if isHead(backup.Snapshots[0]) || slices.ContainsFunc(backup.Entries, isHead) {
		room.standing = behind
	}
	return room, nil
}

// mend joins the backup of a damaged room to what the store has of it from then on, so that no later
// work is lost. It returns the head that the room claims too, and ErrCorrupt if the two make no whole history.
func mend(ctx context.Context, into store.Store, code string, backup store.Archive) (store.Archive, store.Head, error) {
	remains, err := into.Salvage(ctx, code)
	if err != nil {
		return store.Archive{}, store.Head{}, err
	}
	later := func(records []store.Record) []store.Record {
		return slices.DeleteFunc(slices.Clone(records), func(record store.Record) bool { return record.Seq <= backup.Head().Seq })
	}
	mended := backup
	mended.Snapshots = slices.Concat(backup.Snapshots, later(remains.Snapshots))
	mended.Entries = slices.Concat(backup.Entries, later(remains.Entries))
	if remains.Ballots.Version > backup.Ballots.Version {
		mended.Ballots = remains.Ballots
	}
	if len(remains.Receipts) > 0 {
		mended.Receipts = remains.Receipts
	}
	if anyPair(remains.Archive, backup, hasDiverged) || mended.Check() != nil || mended.Head().Seq < remains.Stated.Seq {
		return store.Archive{}, store.Head{}, store.ErrCorrupt
	}
	return mended, remains.Stated, nil
}

func isGarbled(a, b store.Record) bool { return a.ID == b.ID && !bytes.Equal(a.Data, b.Data) }

func hasDiverged(a, b store.Record) bool { return a.ID != b.ID }

// anyPair reports whether something holds of any two entries, or two snapshots, with the same number.
func anyPair(a, b store.Archive, holds func(a, b store.Record) bool) bool {
	among := func(these, those []store.Record) bool {
		bySeq := make(map[uint64]store.Record, len(those))
		for _, record := range those {
			bySeq[record.Seq] = record
		}
		return slices.ContainsFunc(these, func(record store.Record) bool {
			other, both := bySeq[record.Seq]
			return both && holds(record, other)
		})
	}
	return among(a.Snapshots, b.Snapshots) || among(a.Entries, b.Entries)
}
