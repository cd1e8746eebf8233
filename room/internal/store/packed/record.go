package packed

import (
	_ "embed"
	"fmt"

	"github.com/klauspost/compress/s2"

	"gridroom/room/internal/store"
)

const (
	// mark is the first byte of a packed record, where a payload has the brace that opens its JSON.
	mark = 1
	// maxPacked keeps large boards from costing their commits time, and a page of entries from swelling as it is read.
	maxPacked = 16 << 10
)

// dictionaryText is a sample of each common payload, since one record is too short to have much
// in it twice. Stored records point into it, so it can never change: another needs another mark.
//
//go:embed dictionary.txt
var dictionaryText []byte

var dictionary = s2.MakeDict(dictionaryText, nil)

func pack(data []byte) []byte {
	if len(data) == 0 || len(data) > maxPacked {
		return data
	}
	return append([]byte{mark}, dictionary.EncodeBetter(nil, data)...) //nolint:staticcheck // S2 is the stored format.
}

// unpack returns a record that was never packed as it is.
func unpack(record store.Record) (store.Record, error) {
	if len(record.Data) == 0 || record.Data[0] != mark {
		return record, nil
	}
	block := record.Data[1:]
	size, err := s2.DecodedLen(block)
	if err == nil && size <= maxPacked {
		record.Data, err = dictionary.Decode(nil, block)
	}
	if err != nil || size > maxPacked {
		return store.Record{}, fmt.Errorf("%w: record %d cannot be unpacked", store.ErrCorrupt, record.Seq)
	}
	return record, nil
}
