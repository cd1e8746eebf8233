// Package packed compresses the records of groups and students on their way into a store.
//
// A term's homework is thousands of small rooms. Both stores give a room its space in
// steps of 4 KiB, and with what they need for themselves, only a log that is far smaller
// than its JSON keeps a student under 20 KiB. Other rooms are left as they are.
package packed

import (
	"cmp"
	"context"
	"slices"

	"gridroom/room/internal/store"
)

// Store is another store, whose callers see every record as they gave it. Its sizes are of what is stored.
type Store struct{ store.Store }

func isGroup(code string) bool {
	_, isGroup := store.ClassOf(code)
	return isGroup
}

func packRecords(records []store.Record) []store.Record {
	records = slices.Clone(records)
	for i := range records {
		records[i].Data = pack(records[i].Data)
	}
	return records
}

func packArchive(code string, archive store.Archive) store.Archive {
	if isGroup(code) {
		archive.Snapshots, archive.Entries = packRecords(archive.Snapshots), packRecords(archive.Entries)
	}
	return archive
}

// unpackRecords returns the records of a room that can be read, and the damage that spoilt any others.
func unpackRecords(code string, records []store.Record) (sound []store.Record, damage error) {
	if !isGroup(code) {
		return records, nil
	}
	for _, record := range records {
		if record, err := unpack(record); err == nil {
			sound = append(sound, record)
		} else {
			damage = err
		}
	}
	return sound, damage
}

func unpackArchive(code string, archive *store.Archive) error {
	var errs [2]error
	archive.Snapshots, errs[0] = unpackRecords(code, archive.Snapshots)
	archive.Entries, errs[1] = unpackRecords(code, archive.Entries)
	return cmp.Or(errs[:]...)
}

// Create packs what it writes.
func (s Store) Create(ctx context.Context, code string, first store.Record) error {
	if isGroup(code) {
		first.Data = pack(first.Data)
	}
	return s.Store.Create(ctx, code, first)
}

// Snapshot unpacks what it reads.
func (s Store) Snapshot(ctx context.Context, code string, seq uint64) (store.Record, error) {
	record, err := s.Store.Snapshot(ctx, code, seq)
	if err != nil || !isGroup(code) {
		return record, err
	}
	return unpack(record)
}

// Entries unpacks what it reads.
func (s Store) Entries(ctx context.Context, code string, after uint64, limit int) ([]store.Record, error) {
	records, err := s.Store.Entries(ctx, code, after, limit)
	if err == nil {
		records, err = unpackRecords(code, records)
	}
	if err != nil {
		return nil, err
	}
	return records, nil
}

// Commit packs what it writes, and unpacks any entries that the writer had missed.
func (s Store) Commit(ctx context.Context, code string, write store.Write) (store.Result, error) {
	if isGroup(code) {
		write.Entries, write.Snapshot = packRecords(write.Entries), pack(write.Snapshot)
	}
	result, err := s.Store.Commit(ctx, code, write)
	if err == nil {
		result.Missing, err = unpackRecords(code, result.Missing)
	}
	return result, err
}

// Follow passes on a damaged notice as one without entries, which makes the room look for itself.
func (s Store) Follow(code string, notify func(store.Notice)) (stop func()) {
	return s.Store.Follow(code, func(notice store.Notice) {
		entries, damage := unpackRecords(code, notice.Entries)
		if damage != nil {
			entries = nil
		}
		notify(store.Notice{Node: notice.Node, Entries: entries})
	})
}

// Export unpacks what it reads, so a backup does not depend on how records are packed.
func (s Store) Export(ctx context.Context, code string) (store.Archive, error) {
	archive, err := s.Store.Export(ctx, code)
	if err == nil {
		err = unpackArchive(code, &archive)
	}
	return archive, err
}

// Salvage leaves out the records that cannot be unpacked.
func (s Store) Salvage(ctx context.Context, code string) (store.Remains, error) {
	remains, err := s.Store.Salvage(ctx, code)
	_ = unpackArchive(code, &remains.Archive)
	return remains, err
}

// Import packs what it writes.
func (s Store) Import(ctx context.Context, code string, archive store.Archive, replace bool) error {
	return s.Store.Import(ctx, code, packArchive(code, archive), replace)
}

// Replace packs what it writes.
func (s Store) Replace(ctx context.Context, code string, head store.Head, archive store.Archive) error {
	return s.Store.Replace(ctx, code, head, packArchive(code, archive))
}
