package bolt

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
)

// edit changes the file of a closed store.
func edit(t *testing.T, dir string, change func(*bbolt.Tx) error) {
	t.Helper()
	db, err := bbolt.Open(filepath.Join(dir, fileName), 0o600, nil)
	storetest.Must(t, err)
	defer db.Close()
	storetest.Must(t, db.Update(change))
}

func readFile(t *testing.T, dir string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(dir, fileName))
	storetest.Must(t, err)
	return file
}

func editBytes(t *testing.T, dir string, change func([]byte) []byte) {
	t.Helper()
	storetest.Must(t, os.WriteFile(filepath.Join(dir, fileName), change(readFile(t, dir)), 0o600))
}

func TestASecondOpenerIsToldToStopTheFirst(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := storetest.NewRoom(t, open(t, dir, storetest.Options())).Fill()
	_, err := Open(dir, storetest.Options())
	storetest.Says(t, err, "the data folder "+dir+" is in use by another gridroom process: stop the server first")
	r.Commit(r.Next("undisturbed"))
	storetest.Must(t, r.Store.Close())
	r.Verify(open(t, dir, storetest.Options()))
}

func TestOnlyOneOfManyFirstOpenersWins(t *testing.T) {
	t.Parallel()
	const openers = 8
	dir, opened := t.TempDir(), make(chan store.Store)
	for range openers {
		go func() {
			s, _ := Open(dir, storetest.Options())
			opened <- s
		}()
	}
	winners := 0
	for range openers {
		if s := <-opened; s != nil {
			winners++
			defer s.Close()
		}
	}
	storetest.Equal(t, "the stores opened", winners, 1)
}

func TestAnUnusableFileIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	const restore = "move it away and restore a backup"
	for name, test := range map[string]struct {
		inside func(*bbolt.Tx) error
		bytes  func([]byte) []byte
		want   string
	}{
		"newer": {
			inside: func(tx *bbolt.Tx) error { return tx.Bucket(aboutBucket).Put(formatKey, []byte("3")) },
			want:   "stored by a newer version of gridroom: format 3, and this version reads format 2",
		},
		"foreign":    {inside: func(tx *bbolt.Tx) error { return tx.DeleteBucket(aboutBucket) }, want: "not a gridroom file"},
		"no rooms":   {inside: func(tx *bbolt.Tx) error { return tx.DeleteBucket(roomsBucket) }, want: restore},
		"text":       {bytes: func([]byte) []byte { return bytes.Repeat([]byte("text"), 9000) }, want: restore},
		"cut short":  {bytes: func(file []byte) []byte { return file[:5*os.Getpagesize()] }, want: restore},
		"cut to one": {bytes: func(file []byte) []byte { return file[:os.Getpagesize()] }, want: restore},
		"wiped":      {bytes: func(file []byte) []byte { clear(file[2*os.Getpagesize():]); return file }, want: restore},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			storetest.Must(t, storetest.NewRoom(t, open(t, dir, storetest.Options())).Grow(3, 100, 1000).Store.Close())
			if test.inside != nil {
				edit(t, dir, test.inside)
			} else {
				editBytes(t, dir, test.bytes)
			}
			before := readFile(t, dir)
			_, err := Open(dir, storetest.Options())
			storetest.Says(t, err, test.want)
			storetest.Equal(t, "whether the file is as it was", bytes.Equal(readFile(t, dir), before), true)
		})
	}
}

func TestAFolderThatIsAFileIsRefused(t *testing.T) {
	t.Parallel()
	_, err := Open("open.go", storetest.Options())
	storetest.Says(t, err, "cannot make the data folder "+fullPath("open.go"))
}

func TestAVisitOutlastsARestart(t *testing.T) {
	t.Parallel()
	dir, longer := t.TempDir(), storetest.Options()
	r := storetest.NewRoom(t, open(t, dir, storetest.Options()))
	storetest.Must(t, r.Store.Close())
	longer.Retention = 100 * time.Hour
	s := open(t, dir, longer)
	_, err := s.Sync(t.Context(), r.Code, store.Sync{Node: "a", Version: 1})
	storetest.Must(t, err)
	storetest.Must(t, s.Close())
	info, err := open(t, dir, longer).Stat(t.Context(), r.Code)
	storetest.Must(t, err)
	storetest.Equal(t, "whether the visit counted", time.Until(info.Expires) > 99*time.Hour, true)
}

func TestTrimmingKeepsTheFileSmall(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	storetest.NewRoom(t, open(t, dir, shortHistory())).Grow(100, 20, 5000)
	if size := len(readFile(t, dir)); size > 4<<20 {
		t.Errorf("a history of 1.3 MB takes %d bytes after 10 MB of changes", size)
	}
}
