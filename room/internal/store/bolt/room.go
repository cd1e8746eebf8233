package bolt

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// meta is the part of a room that every call reads.
type meta struct {
	Format int `json:"format"`
	// Origin is the id that the room began with.
	Origin        string `json:"origin"`
	Seq           uint64 `json:"seq"`
	ID            string `json:"id"`
	First         uint64 `json:"first"`
	Bytes         int64  `json:"bytes"`
	ExpiresMilli  int64  `json:"expires"`
	Poll          uint64 `json:"poll"`
	BallotVersion uint64 `json:"ballot_version"`
}

// room is one room as one transaction sees it.
type room struct {
	meta
	bucket *bbolt.Bucket
	// savedExpiry is ExpiresMilli as the file has it.
	savedExpiry int64
}

func (s *fileStore) nextExpiry() int64 { return time.Now().Add(s.options.Retention).UnixMilli() }

func (r *room) head() store.Head { return store.Head{Seq: r.Seq, ID: r.ID} }

func (r *room) save() error {
	value, err := json.Marshal(r.meta)
	if err != nil {
		return err
	}
	return r.bucket.Put(metaKey, seal(value))
}

// part returns one of the buckets that every room has. guard reports its absence.
func (r *room) part(name []byte) *bbolt.Bucket {
	part := r.bucket.Bucket(name)
	if part == nil {
		panic(fmt.Sprintf("its %s bucket is missing", name))
	}
	return part
}

func (r *room) snapshot(seq uint64) (store.Record, error) {
	if seq < r.First {
		return store.Record{}, store.ErrTrimmed
	}
	cursor := r.part(snapshotsBucket).Cursor()
	key, value := cursor.Seek(number(seq))
	if key == nil {
		key, value = cursor.Last()
	} else if binary.BigEndian.Uint64(key) > seq {
		key, value = cursor.Prev()
	}
	if key == nil {
		return store.Record{}, damaged("snapshot %d is missing", r.First)
	}
	return decodeRecord(key, value)
}

func (r *room) entries(after uint64, limit int) ([]store.Record, error) {
	if after < r.First {
		return nil, store.ErrTrimmed
	}
	var page []store.Record
	cursor := r.part(logBucket).Cursor()
	key, value := cursor.Seek(number(after + 1))
	for size := 0; after < r.Seq && len(page) < max(limit, 1) && size < store.PageBytes; key, value = cursor.Next() {
		if after++; key == nil || binary.BigEndian.Uint64(key) != after {
			return nil, damaged("entry %d is missing", after)
		}
		entry, err := decodeRecord(key, value)
		if err != nil {
			return nil, err
		}
		page = append(page, entry)
		size += len(entry.Data)
	}
	return page, nil
}

func (r *room) records(name []byte) (records []store.Record, err error) {
	err = r.part(name).ForEach(func(key, value []byte) error {
		record, err := decodeRecord(key, value)
		records = append(records, record)
		return err
	})
	return records, err
}

func (r *room) addRecords(name []byte, records ...store.Record) error {
	part := r.part(name)
	part.FillPercent = 1 // Keys only grow, so a split page is never written again.
	for _, record := range records {
		if err := part.Put(number(record.Seq), encodeRecord(record)); err != nil {
			return err
		}
		r.Bytes += int64(len(record.Data))
	}
	return nil
}

// trim drops the oldest snapshot, and the entries up to the next, while it may.
func (r *room) trim(options store.Options) error {
	for {
		key, _ := r.part(snapshotsBucket).Cursor().Seek(number(r.First + 1))
		if key == nil {
			return nil
		}
		next := binary.BigEndian.Uint64(key)
		left := r.Seq - next
		if left < store.MinHistory || left < options.HistoryChanges && r.Bytes <= options.HistoryBytes {
			return nil
		}
		if err := r.dropRecords(snapshotsBucket, r.First, r.First); err != nil {
			return err
		}
		if err := r.dropRecords(logBucket, r.First+1, next); err != nil {
			return err
		}
		r.First = next
	}
}

// dropRecords goes by key, because a cursor that deletes skips keys.
func (r *room) dropRecords(name []byte, from, to uint64) error {
	part := r.part(name)
	for seq := from; seq <= to; seq++ {
		key := number(seq)
		r.Bytes -= payloadSize(part.Get(key))
		if err := part.Delete(key); err != nil {
			return err
		}
	}
	return nil
}
