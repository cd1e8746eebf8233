package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"gridroom/room/internal/store"
)

const (
	fileName = "gridroom.db"
	// draftPrefix begins the name of a new file until it is whole.
	draftPrefix = fileName + ".new-"
	// lockWait lets a process that was just killed finish letting go of the file.
	lockWait = time.Second
)

// openFolder opens the folder's file, which it creates if there is none.
func openFolder(dir string) (*bbolt.DB, error) {
	path := filepath.Join(dir, fileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createFile(dir, path); err != nil {
			return nil, fmt.Errorf("cannot create %s: %w", path, err)
		}
	}
	db, err := openFile(path)
	switch {
	case err == nil:
		removeDrafts(dir)
		return db, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("the data folder %s is in use by another gridroom process: stop the server first, or choose another folder", dir)
	case errors.Is(err, store.ErrCorrupt), errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum),
		strings.HasPrefix(err.Error(), "file size too small"):
		cause := strings.TrimPrefix(err.Error(), store.ErrCorrupt.Error()+": ")
		return nil, fmt.Errorf("%s is damaged (%s): move it away and restore a backup", path, cause)
	}
	return nil, fmt.Errorf("cannot open %s: %w", path, err)
}

// createFile works under another name, because the half a file that a kill or a
// full disk leaves would pass for damage.
func createFile(dir, path string) error {
	draft, err := os.CreateTemp(dir, draftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := draft.Close(); err != nil {
		return err
	}
	db, err := openFile(draft.Name())
	if err != nil {
		return err
	}
	if err := db.Close(); err != nil {
		return err
	}
	// Unlike a rename, a link cannot replace the file of a process that got there
	// first. On a disk without links, the caller makes the file in place.
	_ = os.Link(draft.Name(), path)
	syncFolder(dir)
	syncFolder(filepath.Dir(filepath.Clean(dir)))
	return nil
}

// syncFolder makes a new name outlast a power cut, on systems that need and allow it.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

func removeDrafts(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), draftPrefix) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

func openFile(path string) (db *bbolt.DB, err error) {
	err = guard(func() (err error) {
		db, err = bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait, FreelistType: bbolt.FreelistMapType})
		if err != nil {
			return err
		}
		return prepare(db)
	})
	if err != nil && db != nil {
		_ = db.Close()
	}
	return db, err
}

// prepare checks the file's format, and writes only if the file is new.
func prepare(db *bbolt.DB) error {
	file, err := os.Stat(db.Path())
	if err != nil {
		return err
	}
	var empty bool
	err = db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > file.Size() {
			return damaged("the file is cut short")
		}
		if name, _ := tx.Cursor().First(); name == nil {
			empty = true
			return nil
		}
		return checkFormat(tx)
	})
	if err != nil || !empty {
		return err
	}
	return db.Update(func(tx *bbolt.Tx) error {
		if _, err := tx.CreateBucket(roomsBucket); err != nil {
			return err
		}
		about, err := tx.CreateBucket(aboutBucket)
		if err != nil {
			return err
		}
		return about.Put(formatKey, []byte(strconv.Itoa(store.Format)))
	})
}

func checkFormat(tx *bbolt.Tx) error {
	about := tx.Bucket(aboutBucket)
	if about == nil {
		return errors.New("it is not a gridroom file")
	}
	format, err := strconv.Atoi(string(about.Get(formatKey)))
	if format > store.Format {
		return fmt.Errorf("%w: format %d, and this version reads format %d", store.ErrNewerFormat, format, store.Format)
	}
	if err != nil || tx.Bucket(roomsBucket) == nil {
		return damaged("the format or the list of rooms is missing")
	}
	return nil
}
