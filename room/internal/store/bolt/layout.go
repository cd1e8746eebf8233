package bolt

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"runtime/debug"

	"gridroom/room/internal/store"
)

var (
	aboutBucket = []byte("gridroom")
	formatKey   = []byte("format")
	keyedKey    = []byte("keyed")
	// roomsBucket holds a bucket per code. Its sequence counts them.
	roomsBucket  = []byte("rooms")
	probeBucket  = []byte("probe")
	wrecksBucket = []byte("wrecks")

	// What a room's bucket holds.
	metaKey         = []byte("meta")
	logBucket       = []byte("log")
	snapshotsBucket = []byte("snapshots")
	ballotsBucket   = []byte("ballots")
	receiptsBucket  = []byte("receipts")
	// orderBucket numbers the receipts, so that the oldest can go first.
	orderBucket = []byte("receipt-order")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", store.ErrCorrupt, fmt.Sprintf(format, args...))
}

// guard runs use, which touches the file. bbolt meets a damaged page with a
// panic or a memory fault; guard makes an error of either.
func guard(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("%v", cause)
		}
	}()
	return use()
}

// number encodes n so that keys sort by it.
func number(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

// seal appends a checksum, because bbolt keeps none for values.
func seal(value []byte) []byte {
	return binary.BigEndian.AppendUint32(value, crc32.Checksum(value, castagnoli))
}

func unseal(sealed []byte) (value []byte, intact bool) {
	end := len(sealed) - crc32.Size
	if end < 0 {
		return nil, false
	}
	return sealed[:end], binary.BigEndian.Uint32(sealed[end:]) == crc32.Checksum(sealed[:end], castagnoli)
}

func encodeRecord(record store.Record) []byte {
	value := make([]byte, 0, binary.MaxVarintLen32+len(record.ID)+len(record.Data)+crc32.Size)
	value = binary.AppendUvarint(value, uint64(len(record.ID)))
	return seal(append(append(value, record.ID...), record.Data...))
}

// splitRecord's results are valid only during the transaction.
func splitRecord(value []byte) (id, data []byte, ok bool) {
	length, width := binary.Uvarint(value)
	if width <= 0 || length > uint64(len(value)-width) {
		return nil, nil, false
	}
	return value[width:][:length], value[width:][length:], true
}

func decodeRecord(key, sealed []byte) (store.Record, error) {
	seq := binary.BigEndian.Uint64(key)
	value, intact := unseal(sealed)
	id, data, ok := splitRecord(value)
	if !intact || !ok {
		return store.Record{}, damaged("record %d fails its checksum", seq)
	}
	return store.Record{Head: store.Head{Seq: seq, ID: string(id)}, Data: bytes.Clone(data)}, nil
}

// payloadSize does not mind damage, so that a damaged record can be trimmed.
func payloadSize(sealed []byte) int64 {
	_, data, _ := splitRecord(sealed)
	return int64(max(0, len(data)-crc32.Size))
}
