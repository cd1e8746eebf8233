package bolt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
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
func openFolder(dir string, log *slog.Logger) (*bbolt.DB, error) {
	path := filepath.Join(dir, fileName)
	switch file, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		if err := createFile(dir, path); err != nil {
			return nil, fmt.Errorf("cannot create %s: %w", fullPath(path), withRemedy(err))
		}
	case err == nil && file.Size() == 0:
		log.Warn("the data file is empty, so the store starts with no rooms; if it had any, restore a backup", "file", fullPath(path))
	}
	db, err := openFile(path)
	if err != nil {
		return nil, explain(dir, err, "save what can still be read with gridroom backup, then move it away and restore a backup")
	}
	removeDrafts(dir)
	warnOfLostCommit(db, log)
	return db, nil
}

// openToRead needs neither the list of free pages nor the whole of the file.
// cleanUp is for after the file has been closed.
func openToRead(dir string, log *slog.Logger) (db *bbolt.DB, cleanUp func(), err error) {
	const remedy = "move it away and restore a backup"
	path := filepath.Join(dir, fileName)
	if file, err := os.Stat(path); err == nil && file.Size() == 0 {
		return nil, nil, explain(dir, damaged("it is empty"), remedy)
	}
	open := func(path string) (*bbolt.DB, error) {
		return openChecked(path, bbolt.Options{ReadOnly: true}, func(db *bbolt.DB) error { return db.View(checkRoot) })
	}
	if db, err = open(path); err == nil {
		warnOfLostCommit(db, log)
		return db, func() {}, nil
	}
	// Every commit writes the roots anew, so those of the one before may be whole.
	if errors.Is(err, store.ErrCorrupt) {
		if earlier, failure := copyBeforeLastCommit(path); failure == nil {
			cleanUp = func() { _ = os.Remove(earlier) }
			if db, failure = open(earlier); failure == nil {
				log.Warn("the root of the data file is damaged, so it is read as it was before its last changes", "file", fullPath(path))
				return db, cleanUp, nil
			}
			cleanUp()
		}
	}
	return nil, nil, explain(dir, err, remedy)
}

// explain says why the folder's file did not open, and for damage what to do.
func explain(dir string, err error, remedy string) error {
	path := fullPath(filepath.Join(dir, fileName))
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("the data folder %s is in use by another gridroom process: stop the server first, or choose another folder", dir)
	case errors.Is(err, store.ErrCorrupt), errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum),
		strings.HasPrefix(err.Error(), "file size too small"):
		return fmt.Errorf("%s is damaged (%s): %s", path, strings.TrimPrefix(err.Error(), store.ErrCorrupt.Error()+": "), remedy)
	}
	return fmt.Errorf("cannot open %s: %w", path, withRemedy(err))
}

func fullPath(path string) string {
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}

// withRemedy names the user who was denied, which in a container is hard to guess.
func withRemedy(err error) error {
	if user := os.Getuid(); user >= 0 && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w (gridroom runs as user %d: give that user the folder, with chown -R %[2]d, or choose another with --data)",
			err, user)
	}
	return err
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

// openFile keeps the free pages in an array, which costs a commit far fewer
// allocations than bbolt's map does.
func openFile(path string) (*bbolt.DB, error) {
	return openChecked(path, bbolt.Options{FreelistType: bbolt.FreelistArrayType}, prepare)
}

func openChecked(path string, options bbolt.Options, check func(*bbolt.DB) error) (db *bbolt.DB, err error) {
	options.Timeout = lockWait
	err = guard(func() (err error) {
		if db, err = bbolt.Open(path, 0o600, &options); err != nil {
			return err
		}
		return check(db)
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
		return checkRoot(tx)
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

// checkRoot refuses a file in which no room could be found or made.
func checkRoot(tx *bbolt.Tx) error {
	if err := checkFormat(tx); err != nil {
		return err
	}
	if codes, err := listCodes(tx); len(codes) == 0 {
		return err
	}
	return nil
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
