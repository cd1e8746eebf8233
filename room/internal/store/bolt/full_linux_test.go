package bolt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gridroom/room/internal/store/storetest"
)

// fillStore makes moves until the store refuses one.
func fillStore(t *testing.T, r *storetest.Room, reason string) {
	t.Helper()
	for range 10_000 {
		write := r.Next(strings.Repeat("x", 1000))
		if _, err := r.Store.Commit(t.Context(), r.Code, write); err != nil {
			storetest.Says(t, err, reason)
			return
		}
		r.Expect(write)
	}
	t.Fatal("the store never filled up")
}

// The limit holds for a whole process, so the test runs in a child.
func TestAFileThatMayNotGrowPausesWrites(t *testing.T) {
	t.Parallel()
	dir := os.Getenv(childVariable)
	if dir == "" {
		if output, err := child(t, t.TempDir()).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	var usual syscall.Rlimit
	storetest.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	limit := func(bytes uint64) {
		storetest.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: bytes, Max: usual.Max}))
	}
	limit(6000)
	_, err := Open(dir, storetest.Options())
	storetest.Says(t, err, "file too large")

	limit(512 << 10)
	options, log := storetest.Logged()
	r := storetest.NewRoom(t, open(t, dir, options)).Fill()
	fillStore(t, r, "file too large")
	r.WantWritesRefused("file too large")
	limit(usual.Cur)
	r.AwaitRecovery()
	storetest.Equal(t, "the lines logged", []int{log.Count("the disk refuses"), log.Count("takes writes again")}, []int{1, 1})
	wantSoundPages(t, r.Store)
}

// The disk is a small tmpfs that only the child can see.
func TestAFullDiskPausesWrites(t *testing.T) {
	t.Parallel()
	const cannotMount = "cannot mount a small disk"
	dir := os.Getenv(childVariable)
	if dir == "" {
		command := child(t, t.TempDir())
		command.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
		output, err := command.CombinedOutput()
		if errors.Is(err, os.ErrPermission) || strings.Contains(string(output), cannotMount) {
			t.Skipf("only root can mount a small disk: %v", err)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=16m"); err != nil {
		t.Fatal(cannotMount, err)
	}
	const reason = "no space left"
	ballast := filepath.Join(dir, "another program's file")
	fillDisk := func() { storetest.Says(t, os.WriteFile(ballast, make([]byte, 17<<20), 0o600), reason) }

	fillDisk()
	_, err := Open(dir, storetest.Options())
	storetest.Says(t, err, reason)
	storetest.Must(t, os.Remove(ballast))

	s := open(t, dir, storetest.Options())
	// Listing this room's pages as free takes more space than the file has spare.
	r, large := storetest.NewRoom(t, s).Fill(), storetest.NewRoom(t, s).Grow(1, 100, 100_000)
	fillDisk()
	fillStore(t, r, reason)
	r.WantWritesRefused(reason)
	storetest.Must(t, os.Remove(ballast))
	r.AwaitRecovery()

	// A server that restarts on a full disk still reads, and deleting makes room.
	fillDisk()
	storetest.Must(t, s.Close())
	r.Store = open(t, dir, storetest.Options())
	large.Verify(r.Store)
	fillStore(t, r, reason)
	storetest.Must(t, r.Store.Delete(t.Context(), large.Code))
	r.AwaitRecovery()
	wantSoundPages(t, r.Store)
}

// A limit on address space fails the mapping as a full disk does on Windows.
func TestAFailedMappingMendsItself(t *testing.T) {
	t.Parallel()
	dir := os.Getenv(childVariable)
	if dir == "" {
		if output, err := child(t, t.TempDir()).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	// The next mapping takes in the whole file, which is made too large for the limit.
	const mapped = 1 << 30
	s := open(t, dir, storetest.Options())
	r := storetest.NewRoom(t, s).Fill()
	storetest.Must(t, os.Truncate(filepath.Join(dir, fileName), mapped))

	var usual syscall.Rlimit
	var pages uint64
	sizes, err := os.ReadFile("/proc/self/statm")
	storetest.Must(t, errors.Join(err, syscall.Getrlimit(syscall.RLIMIT_AS, &usual)))
	_, err = fmt.Sscan(string(sizes), &pages)
	storetest.Must(t, err)
	limit := syscall.Rlimit{Cur: pages*uint64(os.Getpagesize()) + mapped/2, Max: usual.Max}
	storetest.Must(t, syscall.Setrlimit(syscall.RLIMIT_AS, &limit))
	fillStore(t, r, "cannot allocate memory")
	storetest.Says(t, s.Ping(t.Context()), "cannot write to the data folder")

	storetest.Must(t, syscall.Setrlimit(syscall.RLIMIT_AS, &usual))
	r.AwaitRecovery()
	wantSoundPages(t, s)
}
