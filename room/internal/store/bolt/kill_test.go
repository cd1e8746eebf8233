package bolt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
)

// childVariable gives a data folder to a test that runs again as its own child.
const childVariable = "GRIDROOM_TEST_CHILD_DATA"

func child(t *testing.T, dir string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	command.Env = append(os.Environ(), childVariable+"="+dir)
	return command
}

func shortHistory() store.Options {
	options := storetest.Options()
	options.HistoryChanges = store.MinHistory
	return options
}

func payload(seq uint64) string { return fmt.Sprintf("%0*d", seq%7*300, seq) }

// writeUntilKilled prints each commit once it is acknowledged. A commit holds
// something of every kind, all of which must be stored or none.
func writeUntilKilled(ctx context.Context, s store.Store, code string) error {
	if err := s.Create(ctx, code, store.Record{Head: store.Head{ID: "origin"}, Data: []byte("0")}); err != nil {
		return err
	}
	info, err := s.Stat(ctx, code)
	for head := info.Head; err == nil; {
		write := storetest.After(head, "a")
		for seq := head.Seq + 1; seq <= head.Seq+16; seq++ {
			write.Entries = append(write.Entries, storetest.Record(seq, payload(seq)))
		}
		last := fmt.Sprint(head.Seq + 16)
		write.Snapshot, write.Ballots, write.Receipts = []byte(last), map[string]string{"ann": last}, []store.Receipt{{Key: last}}
		var result store.Result
		if result, err = s.Commit(ctx, code, write); err == nil {
			head = result.Head
			_, err = fmt.Println(code, head.Seq, head.ID)
		}
	}
	return err
}

func TestSIGKILLAtAnyMomentLosesNothing(t *testing.T) {
	t.Parallel()
	if dir := os.Getenv(childVariable); dir != "" {
		fmt.Println("opening")
		s := open(t, dir, shortHistory())
		var group errgroup.Group
		for _, code := range []string{"A", "B", "C"} {
			group.Go(func() error { return writeUntilKilled(t.Context(), s, code) })
		}
		t.Fatal(group.Wait())
	}
	random, dir, acknowledged := rand.New(rand.NewPCG(1, 2)), "", map[string]store.Head{}
	for round := range 40 {
		// The first rounds die around the making of a new file.
		commits := 0
		if round < 15 {
			dir, acknowledged = t.TempDir(), map[string]store.Head{}
		} else {
			commits = random.IntN(20)
		}
		killAfter(t, dir, commits, time.Duration(random.IntN(5000))*time.Microsecond, acknowledged)
		wantWhole(t, dir, acknowledged)
	}
	if acknowledged["A"].Seq+acknowledged["B"].Seq+acknowledged["C"].Seq < 6*store.MinHistory {
		t.Errorf("too little was written to trim any history: %v", acknowledged)
	}
}

func killAfter(t *testing.T, dir string, commits int, delay time.Duration, acknowledged map[string]store.Head) {
	command := child(t, dir)
	output, err := command.StdoutPipe()
	storetest.Must(t, errors.Join(err, command.Start()))
	lines := bufio.NewScanner(output)
	for count := 0; lines.Scan(); count++ {
		if count == commits {
			time.AfterFunc(delay, func() { _ = command.Process.Kill() })
		}
		var code string
		var head store.Head
		if _, err := fmt.Sscan(lines.Text(), &code, &head.Seq, &head.ID); err == nil {
			acknowledged[code] = head
		} else if count > 0 {
			t.Errorf("the child said: %s", lines.Text())
		}
	}
	if err := command.Wait(); err == nil {
		t.Fatal("the child ended by itself")
	}
}

func wantWhole(t *testing.T, dir string, acknowledged map[string]store.Head) {
	s := open(t, dir, shortHistory())
	for code, head := range acknowledged {
		archive, err := s.Export(t.Context(), code)
		storetest.Must(t, err)
		if archive.Head().Seq < head.Seq {
			t.Fatalf("room %s ends at %d, and %d was acknowledged", code, archive.Head().Seq, head.Seq)
		}
		for _, entry := range archive.Entries {
			storetest.Equal(t, "an entry", string(entry.Data), payload(entry.Seq))
		}
		storetest.Equal(t, "the acknowledged entry", archive.Entries[head.Seq-archive.Entries[0].Seq].Head, head)
		last := fmt.Sprint(archive.Head().Seq)
		storetest.Equal(t, "the last snapshot, vote and receipt", []string{
			string(archive.Snapshots[len(archive.Snapshots)-1].Data), archive.Ballots.Votes["ann"],
			archive.Receipts[len(archive.Receipts)-1].Key,
		}, []string{last, last, last})
	}
	wantSoundPages(t, s)
	storetest.Must(t, s.Close())
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	storetest.Must(t, err)
	storetest.Equal(t, "the folder", strings.ReplaceAll(strings.Join(files, " "), dir+string(filepath.Separator), ""),
		"gridroom.db reserve")
}

// wantSoundPages runs bbolt's own check of the file.
func wantSoundPages(t *testing.T, s store.Store) {
	storetest.Must(t, s.(*fileStore).db.Load().View(func(tx *bbolt.Tx) (err error) {
		for fault := range tx.Check() {
			err = errors.Join(err, fault)
		}
		return err
	}))
}
