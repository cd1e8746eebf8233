package bolt

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"io"
	"log/slog"
	"os"

	"go.etcd.io/bbolt"
)

// A file's first two pages are its headers, which bbolt calls meta pages. They take
// turns to name the latest commit. If one is damaged, bbolt goes by the other and
// says nothing.
type header [80]byte

// Where a header's fields are.
const (
	fieldsAt   = 16
	pageSizeAt = 24
	commitAt   = 64
	checksumAt = 72
)

// readHeader returns zeros, which are not sound, for one that cannot be read.
func readHeader(file *os.File, offset int64) (h header) {
	_, _ = file.ReadAt(h[:], offset)
	return h
}

func (h header) sound() bool {
	sum := fnv.New64a()
	sum.Write(h[fieldsAt:checksumAt])
	return sum.Sum64() == binary.NativeEndian.Uint64(h[checksumAt:])
}

func (h header) commit() uint64 { return binary.NativeEndian.Uint64(h[commitAt:]) }

func (h header) pageSize() int64 { return int64(binary.NativeEndian.Uint32(h[pageSizeAt:])) }

func warnOfLostCommit(db *bbolt.DB, log *slog.Logger) {
	file, err := os.Open(db.Path())
	if err != nil {
		return
	}
	defer file.Close()
	if !readHeader(file, 0).sound() || !readHeader(file, int64(db.Info().PageSize)).sound() {
		log.Warn("one of the data file's two headers is damaged, so its last changes may be lost; take a backup and check the disk", "file",
			fullPath(db.Path()))
	}
}

// copyBeforeLastCommit makes a temporary copy of a file, without its newer header.
func copyBeforeLastCommit(path string) (copyPath string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	first := readHeader(file, 0)
	second, newerAt := readHeader(file, first.pageSize()), int64(0)
	if !first.sound() || !second.sound() {
		return "", damaged("it has no earlier header")
	}
	if second.commit() > first.commit() {
		newerAt = first.pageSize()
	}
	earlier, err := os.CreateTemp("", "gridroom-salvage-*")
	if err != nil {
		return "", err
	}
	if _, err = io.Copy(earlier, file); err == nil {
		_, err = earlier.WriteAt(new(header)[:], newerAt)
	}
	if err = errors.Join(err, earlier.Close()); err != nil {
		return "", errors.Join(err, os.Remove(earlier.Name()))
	}
	return earlier.Name(), nil
}
