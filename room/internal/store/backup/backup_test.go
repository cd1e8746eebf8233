package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/bolt"
	"gridroom/room/internal/store/redis"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func openFile(t testing.TB) store.Store {
	s, err := bolt.Open(t.TempDir(), storetest.Options())
	storetest.Must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func openRedis(t testing.TB, d redistest.Deployment) store.Store {
	s, err := redis.Open(t.Context(), redis.Config{URL: d.URL(), Mode: d.Mode()}, storetest.Options())
	storetest.Must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func backUp(t testing.TB, s store.Store, wantRooms int) []byte {
	t.Helper()
	var file bytes.Buffer
	rooms, err := Write(t.Context(), s, &file)
	storetest.Must(t, err)
	storetest.Equal(t, "the rooms backed up", rooms, wantRooms)
	return file.Bytes()
}

func restore(t testing.TB, s store.Store, file []byte, wantRooms int) store.Store {
	t.Helper()
	restored, err := Read(t.Context(), s, bytes.NewReader(file), Choice{})
	storetest.Must(t, err)
	storetest.Equal(t, "the rooms restored", restored.Rooms, wantRooms)
	return s
}

// refusalOf restores a file that must leave an empty store empty.
func refusalOf(t testing.TB, s store.Store, file []byte) error {
	t.Helper()
	restored, refused := Read(t.Context(), s, bytes.NewReader(file), Choice{Replace: true})
	storetest.Says(t, refused, "nothing was restored")
	codes, err := s.List(t.Context())
	storetest.Must(t, err)
	storetest.Equal(t, "the rooms restored", restored.Rooms+len(codes), 0)
	return refused
}

func TestRoomsMoveBetweenStores(t *testing.T) {
	t.Parallel()
	s := openFile(t)
	restore(t, openFile(t), backUp(t, s, 0), 0)
	rooms := []*storetest.Room{storetest.NewRoom(t, s), storetest.NewRoom(t, s).Grow(3, store.MaxBatch, 1000)}
	for range 6 {
		rooms = append(rooms, storetest.NewRoom(t, s).Fill())
	}
	for _, next := range []store.Store{openRedis(t, redistest.Start(t)), openRedis(t, redistest.StartCluster(t)), openFile(t)} {
		s = restore(t, next, backUp(t, s, len(rooms)), len(rooms))
		for _, r := range rooms {
			r.Store = s
			r.Verify(s)
			r.Commit(r.Next("played on"))
		}
	}
}

func TestABackupOfALiveRedisHoldsEveryEarlierMove(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r, admin := storetest.NewRoom(t, openRedis(t, server)).Fill(), openRedis(t, server)
	playing, stop := context.WithCancel(t.Context())
	defer stop()
	var group errgroup.Group
	group.Go(func() (err error) {
		for head := r.Want.Head(); err == nil && playing.Err() == nil; {
			head, err = storetest.Append(t.Context(), r.Store, r.Code, "a", head, "a move")
		}
		return err
	})
	var copies []store.Archive
	for last := uint64(0); len(copies) < 5; {
		storetest.Eventually(t, "another move", func() bool {
			info, err := admin.Stat(t.Context(), r.Code)
			storetest.Must(t, err)
			moved := info.Head.Seq > last
			last = info.Head.Seq
			return moved
		})
		archive, err := restore(t, openFile(t), backUp(t, admin, 1), 1).Export(t.Context(), r.Code)
		storetest.Must(t, err)
		storetest.Equal(t, "whether the copy is up to date", archive.Head().Seq >= last, true)
		copies = append(copies, archive)
	}
	stop()
	storetest.Must(t, group.Wait())
	whole, err := admin.Export(t.Context(), r.Code)
	storetest.Must(t, err)
	for _, archive := range copies {
		storetest.Equal(t, "a copy's entries", archive.Entries, whole.Entries[:len(archive.Entries)])
	}
}

func TestNoRoomIsOverwrittenUnasked(t *testing.T) {
	t.Parallel()
	for _, s := range []store.Store{openFile(t), openRedis(t, redistest.Start(t))} {
		kept, deleted := storetest.NewRoom(t, s).Fill(), storetest.NewRoom(t, s).Fill()
		file, earlier := backUp(t, s, 2), *kept
		kept.Commit(kept.Next("after the backup"))
		storetest.Must(t, s.Delete(t.Context(), deleted.Code))
		newer := storetest.NewRoom(t, s)

		_, err := Read(t.Context(), s, bytes.NewReader(file), Choice{})
		storetest.Is(t, "restoring", err, store.ErrExists)
		storetest.Says(t, err, "add: --only "+deleted.Code+"\n")
		storetest.Says(t, err, "lose for good:\n  "+kept.Code+": later changes in the room itself")
		kept.Verify(s)
		_, err = s.Stat(t.Context(), deleted.Code)
		storetest.Is(t, "the room whose code was free", err, store.ErrNotFound)

		_, err = Read(t.Context(), s, bytes.NewReader(file), Choice{Replace: true})
		storetest.Must(t, err)
		for _, r := range []*storetest.Room{&earlier, deleted, newer} {
			r.Verify(s)
		}
	}
}

func TestAnUnreadableRoomIsLeftOutAndNamed(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := openRedis(t, server)
	good, damaged, newer := storetest.NewRoom(t, s).Fill(), storetest.NewRoom(t, s).Fill(), storetest.NewRoom(t, s)
	server.Do("xdel", "gridroom:{"+damaged.Code+"}:log", "4-1")
	server.Do("hset", "gridroom:{"+newer.Code+"}:room", "format", store.Format+1)
	var file bytes.Buffer
	_, err := Write(t.Context(), s, &file)
	storetest.Is(t, "backing up", err, ErrRoomsLeftOut)
	storetest.Says(t, err, "room "+damaged.Code+": the stored room is damaged: entry 5 stands where 4 belongs")
	storetest.Says(t, err, "room "+newer.Code+": stored by a newer version")
	good.Verify(restore(t, openFile(t), file.Bytes(), 1))
}

func TestEveryCutAndEveryFlippedBitIsRefused(t *testing.T) {
	t.Parallel()
	source, target := openFile(t), openFile(t)
	storetest.NewRoom(t, source)
	storetest.NewRoom(t, source).Grow(1, 1, 1)
	file := backUp(t, source, 2)
	for place := range len(file) - 1 { // Its last line end is optional.
		err := refusalOf(t, target, file[:place])
		if place > bytes.IndexByte(file, '\n') {
			storetest.Says(t, err, "cut short")
		}
		flipped := slices.Clone(file)
		flipped[place] ^= 1
		_ = refusalOf(t, target, flipped)
	}
	storetest.Says(t, refusalOf(t, target, slices.Concat(file, file)), "more after its last line")
}

const (
	firstLine = `{"kind":"gridroom backup","version":1,"created":"2026-01-05T09:00:00Z"}`
	roomLine  = `{"room":{"code":"ABCD","snapshots":[{"seq":4,"id":"s","data":"c3RhdGU="}],"entries":[{"seq":5,"id":"e","data":"bW92ZQ=="}],` +
		`"poll":3,"ballot_version":2,"votes":[{"member":"YW5u","choice":"dXA="}],"receipts":[{"key":"YW5uLzE=","seq":4}]}}`
)

// sealed makes a file with a true checksum.
func sealed(lines ...string) []byte {
	text := strings.Join(lines, "\n") + "\n"
	return fmt.Appendf(nil, `%s{"end":{"rooms":%d,"sha256":"%x"}}`+"\n", text, len(lines)-1, sha256.Sum256([]byte(text)))
}

func TestTheFileOfVersion1(t *testing.T) {
	t.Parallel()
	s := restore(t, openFile(t), sealed(firstLine, roomLine), 1)
	archive, err := s.Export(t.Context(), "ABCD")
	storetest.Must(t, err)
	storetest.Equal(t, "the room", archive, store.Archive{
		Snapshots: []store.Record{{Head: store.Head{Seq: 4, ID: "s"}, Data: []byte("state")}},
		Entries:   []store.Record{{Head: store.Head{Seq: 5, ID: "e"}, Data: []byte("move")}},
		Ballots:   store.BallotBox{Poll: 3, Version: 2, Votes: map[string]string{"ann": "up"}},
		Receipts:  []store.Receipt{{Key: "ann/1", Seq: 4}},
	})
	storetest.Equal(t, "its line, written again", strings.Split(string(backUp(t, s, 1)), "\n")[1], roomLine)
}

func TestAFileThatMakesNoSenseIsRefused(t *testing.T) {
	t.Parallel()
	s := openFile(t)
	afterGoodRoom := func(from, to string) []byte {
		return sealed(firstLine, strings.Replace(roomLine, "ABCD", "GOOD", 1), strings.Replace(roomLine, from, to, 1))
	}
	for _, test := range []struct {
		file []byte
		want string
	}{
		{nil, "not a gridroom backup"},
		{bytes.Repeat([]byte{0}, 1<<20), "not a gridroom backup"},
		{
			sealed(`{"kind":"gridroom backup","version":2,"created":7}`),
			"newer version of gridroom: it is version 2, and this one reads version 1",
		},
		{sealed(firstLine, "{}"), "line 2 is unreadable"},
		{afterGoodRoom("ABCD", "GOOD"), "line 3: room GOOD comes twice"},
		{afterGoodRoom("ABCD", "A}B"), "is not a room code"},
		{afterGoodRoom(`"seq":5`, `"seq":6`), "entry 6 stands where 5 belongs"},
		{afterGoodRoom(`"snapshots"`, `"other"`), "there is no snapshot"},
		{afterGoodRoom(`"ballot_version":2`, `"ballot_version":100000000000000`), "too large"},
		{afterGoodRoom(`"YW5u"`, `""`), "a vote or a receipt has no name"},
		{afterGoodRoom(`"YW5uLzE="`, `""`), "a vote or a receipt has no name"},
	} {
		storetest.Says(t, refusalOf(t, s, test.file), test.want)
	}
}

func TestARestoreThatIsInterruptedSaysHowFarItGot(t *testing.T) {
	t.Parallel()
	server, source := redistest.Start(t), openFile(t)
	s := openRedis(t, server)
	r := storetest.NewRoom(t, source).Fill()
	file := backUp(t, source, 1)
	free := server.FillMemory()
	_, err := Read(t.Context(), s, bytes.NewReader(file), Choice{})
	storetest.Says(t, err, "stopped after restoring 0 of 1 rooms: room "+r.Code+": redis: OOM")
	free()
	r.Verify(restore(t, s, file, 1))
}

func TestABackupThatCannotBeWrittenFails(t *testing.T) {
	t.Parallel()
	reader, writer := io.Pipe()
	reader.CloseWithError(errors.New("no space left"))
	_, err := Write(t.Context(), openFile(t), writer)
	storetest.Says(t, err, "cannot write the backup: no space left")
}

func FuzzRoomLine(f *testing.F) {
	f.Add(roomLine)
	s := openFile(f)
	f.Fuzz(func(t *testing.T, line string) {
		restored, err := Read(t.Context(), s, bytes.NewReader(sealed(firstLine, line)), Choice{Replace: true})
		if err != nil {
			storetest.Says(t, err, "nothing was restored")
			return
		}
		codes, err := s.List(t.Context())
		storetest.Must(t, err)
		backUp(t, s, restored.Rooms)
		for _, code := range codes {
			storetest.Must(t, s.Delete(t.Context(), code))
		}
	})
}

func BenchmarkLargeRoom(b *testing.B) {
	source := openFile(b)
	storetest.NewRoom(b, source).Grow(400, 250, 250)
	file := backUp(b, source, 1)
	for name, s := range map[string]store.Store{"File": openFile(b), "Redis": openRedis(b, redistest.Start(b))} {
		b.Run("Restore/"+name, func(b *testing.B) {
			for b.Loop() {
				_, err := Read(b.Context(), s, bytes.NewReader(file), Choice{Replace: true})
				storetest.Must(b, err)
			}
		})
		b.Run("Backup/"+name, func(b *testing.B) {
			for b.Loop() {
				backUp(b, s, 1)
			}
		})
	}
}

func TestABackupAsPeopleSaveItIsRestored(t *testing.T) {
	t.Parallel()
	r := storetest.NewRoom(t, openFile(t)).Fill()
	clean := backUp(t, r.Store, 1)
	windows := bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
	storetest.Must(t, err)
	for _, file := range [][]byte{
		windows, wide, append([]byte("\uFEFF"), windows...), bytes.TrimSpace(clean), bytes.TrimSpace(windows),
		slices.Concat(clean, []byte("\n")), slices.Concat(windows, []byte(" \r\n\r\n")), slices.Concat(wide, []byte("\r\x00\n\x00")),
	} {
		r.Verify(restore(t, openFile(t), file, 1))
	}
}

func TestAWholeRestoreCarriesTheMarkOfACreateKey(t *testing.T) {
	t.Parallel()
	source, target := openFile(t), openRedis(t, redistest.Start(t))
	r := storetest.NewRoom(t, source)
	unmarked := backUp(t, source, 1)
	storetest.Must(t, source.SetKeyed(t.Context(), true))
	marked := backUp(t, source, 1)
	for _, step := range []struct {
		what        string
		file        []byte
		only        []string
		told, keyed bool
	}{
		{"an unmarked backup", unmarked, nil, false, false},
		{"one room of a marked one", marked, []string{r.Code}, false, false},
		{"all of it", marked, nil, true, true},
		{"all of it again", marked, nil, false, true},
		{"an unmarked one over that", unmarked, nil, false, true},
	} {
		restored, err := Read(t.Context(), target, bytes.NewReader(step.file), Choice{Only: step.only, Replace: true})
		storetest.Must(t, err)
		keyed, err := target.Keyed(t.Context())
		storetest.Must(t, err)
		storetest.Equal(t, "what is told and kept after "+step.what, []bool{restored.Keyed, keyed}, []bool{step.told, step.keyed})
	}
}
