package bolt

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
)

// readable opens a folder only to read, and returns the rooms that are listed and
// those that can be exported by their codes.
func readable(t *testing.T, dir string, codes []string) (listed, exported []string, listErr error) {
	s, err := OpenReadOnly(dir, storetest.Options())
	if err != nil {
		return nil, nil, err
	}
	defer s.Close()
	listed, listErr = s.List(t.Context())
	for _, code := range codes {
		if _, err := s.Export(t.Context(), code); err == nil {
			exported = append(exported, code)
		}
	}
	return listed, exported, listErr
}

func TestWhicheverPageIsWipedAllThatCanBeReadIsListed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := open(t, dir, storetest.Options())
	var codes []string
	for n := range 120 {
		codes = append(codes, fmt.Sprintf("ROOM%06d", n))
		storetest.Must(t, s.Create(t.Context(), codes[n], storetest.Record(0, "new")))
	}
	usage, err := s.Usage(t.Context())
	storetest.Must(t, errors.Join(err, s.Close()))
	sound, partial, roots := readFile(t, dir), 0, 0
	for at := 2 * os.Getpagesize(); at < int(usage.Bytes)+20*os.Getpagesize(); at += os.Getpagesize() {
		file := bytes.Clone(sound)
		clear(file[at:][:os.Getpagesize()])
		storetest.Must(t, os.WriteFile(filepath.Join(dir, fileName), file, 0o600))
		listed, exported, err := readable(t, dir, codes)
		if slices.ContainsFunc(exported, func(code string) bool { return !slices.Contains(listed, code) }) {
			t.Fatalf("with page %d wiped, %d rooms can be read and %d are listed", at/os.Getpagesize(), len(exported), len(listed))
		}
		switch lost := len(codes) - len(listed); {
		case lost == 1 && err == nil:
			roots++
			storetest.Equal(t, "the rooms as of the commit before", exported, codes[:len(codes)-1])
		case lost > 0:
			partial++
			storetest.Is(t, "listing", err, store.ErrCorrupt)
			storetest.Says(t, err, fmt.Sprintf("%d of the 120 stored rooms cannot be found", lost))
		default:
			storetest.Must(t, err)
		}
	}
	// The roots are the file's own, and that of its index.
	if partial < 2 || roots != 2 {
		t.Errorf("%d pages hid some rooms, and %d were roots", partial, roots)
	}
}

func TestAStoreWithADamagedIndexGoesOn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := open(t, dir, storetest.Options())
	for n := range 150 {
		storetest.Must(t, s.Create(t.Context(), fmt.Sprintf("ROOM%06d", n), storetest.Record(0, "new")))
	}
	storetest.Must(t, s.Close())
	wipePagesWith(t, dir, "ROOM000001")

	options, log := storetest.Logged()
	s = open(t, dir, options)
	storetest.Eventually(t, "the log to say what to do", func() bool { return log.Count("gridroom backup") == 1 })
	storetest.Is(t, "a code on the damaged page", s.Create(t.Context(), "ROOM000001X", storetest.Record(0, "new")), store.ErrExists)
	storetest.Must(t, s.Create(t.Context(), "ZZZZZZ", storetest.Record(0, "new")))
}

func TestAFileThatIsCutShortGivesUpItsEarlierRooms(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := open(t, dir, storetest.Options())
	early := storetest.NewRoom(t, s).Fill()
	// This leaves free pages near the start, for the index and the early room to use.
	gap := storetest.NewRoom(t, s).Grow(1, 1, 200_000)
	storetest.NewRoom(t, s).Grow(1, 10, 100_000)
	storetest.Must(t, s.Delete(t.Context(), gap.Code))
	early.Commit(early.Next("a move"))
	storetest.Must(t, s.Close())
	editBytes(t, dir, func(file []byte) []byte { return file[:512<<10] })

	s, err := OpenReadOnly(dir, storetest.Options())
	storetest.Must(t, err)
	early.Verify(s)
	storetest.Is(t, "writing", s.Ping(t.Context()), errReadOnly)
	storetest.Must(t, s.Close())
	_, err = Open(dir, storetest.Options())
	storetest.Says(t, err, "save what can still be read with gridroom backup")
}

func TestALossThatBboltHidesIsWarnedOf(t *testing.T) {
	t.Parallel()
	size := os.Getpagesize()
	for name, test := range map[string]struct {
		damage func([]byte) []byte
		want   string
	}{
		"sound":         {func(file []byte) []byte { return file }, ""},
		"empty":         {func([]byte) []byte { return nil }, "the data file is empty"},
		"first header":  {func(file []byte) []byte { clear(file[:size]); return file }, "last changes may be lost"},
		"second header": {func(file []byte) []byte { file[size+60]++; return file }, "last changes may be lost"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			storetest.Must(t, storetest.NewRoom(t, open(t, dir, storetest.Options())).Fill().Store.Close())
			editBytes(t, dir, test.damage)
			options, log := storetest.Logged()
			open(t, dir, options)
			if warned := log.Count("level=WARN") > 0; warned != (test.want != "") || log.Count(test.want) == 0 {
				t.Errorf("the log says %q", log)
			}
		})
	}
}

func TestADeniedFolderNamesTheUser(t *testing.T) {
	t.Parallel()
	storetest.Says(t, withRemedy(fs.ErrPermission), fmt.Sprintf("chown -R %d", os.Getuid()))
}

func TestDeletedRoomsAreNotCountedAfterARestart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := storetest.NewRoom(t, open(t, dir, storetest.Options())).Grow(1, 10, 100_000)
	storetest.Must(t, errors.Join(r.Store.Delete(t.Context(), r.Code), r.Store.Close()))
	usage, err := open(t, dir, storetest.Options()).Usage(t.Context())
	storetest.Must(t, err)
	if usage.Rooms != 0 || usage.Bytes > 100_000 {
		t.Errorf("an emptied store is measured as %+v", usage)
	}
}
