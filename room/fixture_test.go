package room_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gridroom/engine/own/owntest"
	"gridroom/room"
	"gridroom/room/testkit/redistest"
)

// A fixture is what one version stored, with what its rooms showed then. Those
// of a released version never change: a new format gets a folder of its own.
var writeFixture = flag.String("write-fixture", "", "write a fixture of today's format to this new folder")

const (
	boltFixture   = "gridroom.db.gz"
	redisFixture  = "redis-keys.txt.gz"
	backupFixture = "rooms.backup.gz"
	roomsFixture  = "rooms.json.gz"
)

// fixtureRoom is a room as its host saw it.
type fixtureRoom struct {
	Code, Token string
	// States has the state after every change.
	States []doc
	// LastRequest made the last change. Voter chose "d" in a poll that is open.
	LastRequest, Voter, Removed string
	// Report is the host's, in a lesson. PlayOn, if set, is a request that takes the room on from where it is.
	Report doc
	PlayOn string
}

func TestStoredDataOfEveryVersionOpensWhole(t *testing.T) {
	folders, err := filepath.Glob("testdata/v*")
	if err != nil || len(folders) == 0 {
		t.Fatal("there are no fixtures", err)
	}
	for _, folder := range folders {
		file := func(name string) []byte { return readPacked(t, filepath.Join(folder, name)) }
		restored := func(t *testing.T, where room.StoreConfig) *server {
			s := startServer(t, where, room.Config{})
			if _, err := s.store.Restore(t.Context(), bytes.NewReader(file(backupFixture)), false); err != nil {
				t.Fatal(err)
			}
			return s
		}
		for name, open := range map[string]func(*testing.T) *server{
			"embedded": func(t *testing.T) *server {
				dir := t.TempDir()
				if err := os.WriteFile(filepath.Join(dir, "gridroom.db"), file(boltFixture), 0o600); err != nil {
					t.Fatal(err)
				}
				return startServer(t, room.StoreConfig{Dir: dir}, room.Config{})
			},
			"Redis": func(t *testing.T) *server {
				redis := redistest.Start(t)
				redis.LoadKeys(file(redisFixture))
				return startServer(t, room.StoreConfig{RedisURL: redis.URL()}, room.Config{})
			},
			"backup to embedded": func(t *testing.T) *server { return restored(t, room.StoreConfig{Dir: t.TempDir()}) },
			"backup to Redis":    func(t *testing.T) *server { return restored(t, room.StoreConfig{RedisURL: redistest.Start(t).URL()}) },
		} {
			t.Run(filepath.Base(folder)+"/"+name, func(t *testing.T) {
				var rooms []fixtureRoom
				if err := json.Unmarshal(file(roomsFixture), &rooms); err != nil || len(rooms) < 4 {
					t.Fatal(len(rooms), "rooms", err)
				}
				s := open(t)
				for _, stored := range rooms {
					checkFixtureRoom(t, s, stored)
				}
			})
		}
	}
}

func checkFixtureRoom(t *testing.T, s *server, stored fixtureRoom) {
	host, head := s.join(stored.Code, doc{"token": stored.Token}), len(stored.States)-1
	expectAtLeast(t, stored.Code, host.now(), stored.States[head])
	// Each fixture's step ends in a line with no markup.
	step := host.now().object("lesson")
	if text := step.text("text"); !strings.Contains(step.text("html"), text[strings.LastIndexByte(text, '\n')+1:]) {
		t.Errorf("%s's step is not drawn: %v", stored.Code, step)
	}
	for seq, state := range allStates(host) {
		expectAtLeast(t, stored.Code+"'s history", state, stored.States[seq])
	}
	expect(t, "the ack of the last request, sent again", host.do("undo", "id", stored.LastRequest), head)
	if stored.Report != nil {
		expectAtLeast(t, stored.Code+"'s report", host.report(), stored.Report)
	}
	if stored.PlayOn != "" {
		expect(t, "the change after the last", host.do(stored.PlayOn), head+1)
		return
	}
	if stored.Voter != "" {
		s.join(stored.Code, doc{"token": stored.Voter}).hears("you", "vote", "d")
		_, err := s.tryJoin(stored.Code, doc{"token": stored.Removed})
		expect(t, "the removed member's welcome", codeOf(err), "removed")
		host.do("poll_close")
		expect(t, "the poll", []any{host.now().at("poll.tally.d"), host.now().at("poll.played")}, []any{1, "d"})
	}
	host.do("undo")
	host.do("rewind", "seq", 0)
	expect(t, "the first board", host.now()["rows"], stored.States[0]["rows"])
}

// expectAtLeast lets a later version add fields to the state, and no more.
func expectAtLeast(t *testing.T, what string, got, want doc) {
	t.Helper()
	for key, value := range want {
		if object := want.object(key); object != nil && key != "pieces" && key != "roles" {
			expectAtLeast(t, what+"."+key, got.object(key), object)
		} else if rows, _ := value.([]any); (key == "questions" || key == "students") && len(got.list(key)) == len(rows) {
			for i, row := range want.list(key) {
				expectAtLeast(t, what+"."+key, got.list(key)[i], row)
			}
		} else {
			expect(t, what+"."+key, got[key], value)
		}
	}
}

func allStates(host *client) []doc {
	page := host.history(0, 1000)
	states := []doc{page.object("state")}
	for _, patch := range page.list("patches") {
		states = append(states, patched(states[len(states)-1], patch.object("diff")))
	}
	expect(host.t, "the changes in the history", len(states)-1, page["head"])
	return states
}

func TestWriteFixture(t *testing.T) {
	if *writeFixture == "" {
		t.Skip("this is a tool: see -write-fixture")
	}
	if err := os.Mkdir(*writeFixture, 0o755); err != nil {
		t.Fatal(err)
	}
	const ages = 200 * 365 * 24 * time.Hour // The embedded file holds each room's expiry.
	dir, redis := t.TempDir(), redistest.Start(t)
	s := serveOwn(t, room.StoreConfig{Dir: dir, Retention: ages}, owntest.Open(t, unruly), owntest.Open(t, sweeper))
	rooms := playFixtureRooms(s)
	backup := s.backUp().Bytes()
	s.stop()
	file, err := os.ReadFile(filepath.Join(dir, "gridroom.db"))
	if err != nil {
		t.Fatal(err)
	}
	// Restoring gives Redis the same rooms, tokens and all.
	if _, err := startServer(t, room.StoreConfig{RedisURL: redis.URL()}, room.Config{}).store.Restore(t.Context(), bytes.NewReader(backup), false); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{boltFixture: file, redisFixture: redis.DumpKeys(), backupFixture: backup, roomsFixture: encode(rooms)} {
		writePacked(t, filepath.Join(*writeFixture, name), content)
	}
}

func readPacked(t *testing.T, name string) []byte {
	packed, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func writePacked(t *testing.T, name string, content []byte) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(content)
	_ = writer.Close()
	if err := os.WriteFile(name, packed.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
