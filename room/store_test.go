package room_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"gridroom/room"
	"gridroom/room/testkit"
	"gridroom/room/testkit/simkit"
)

type backupFile struct {
	bytes.Buffer
	rooms int
}

func (s *server) backUp() *backupFile {
	s.t.Helper()
	file := &backupFile{}
	var err error
	if file.rooms, err = s.store.Backup(s.t.Context(), file); err != nil {
		s.t.Fatal(err)
	}
	return file
}

func gauge(t testing.TB, registry *prometheus.Registry, name string) float64 {
	families, _ := registry.Gather()
	for _, family := range families {
		if family.GetName() == name {
			return family.GetMetric()[0].GetGauge().GetValue()
		}
	}
	t.Fatal("there is no gauge", name)
	return 0
}

func TestARoomLeavesMemoryWhenEmptyAndLoadsOnDemand(t *testing.T) {
	registry := prometheus.NewRegistry()
	inMemory := func() float64 { return gauge(t, registry, "gridroom_rooms") }
	storyWith(t, room.Config{Metrics: registry}, func(t *testing.T, s *server) {
		host := s.frogger()
		student := host.friend("")
		host.do("breakout_open", "size", 1)
		board := student.group()
		board.play("a")
		expect(t, "the rooms in memory", inMemory(), 2)
		for _, c := range []*client{host, student, board} {
			c.leave()
		}
		time.Sleep(20 * time.Second)
		expect(t, "the rooms in memory once empty", inMemory(), 0)
		expect(t, "the board on return", board.again().now(), board.now())
	})
}

func TestARoomExpiresOnlyWithoutChangesOrVisitors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startServer(t, room.StoreConfig{Dir: t.TempDir(), Retention: 10 * time.Minute}, room.Config{})
		watched, forgotten := s.frogger(), s.frogger()
		forgotten.leave()
		time.Sleep(25 * time.Minute)
		watched.play("a")
		_, err := s.State(forgotten.code, "")
		expect(t, "the forgotten room", codeOf(err), "not_found")
	})
}

func TestTheCapOnRooms(t *testing.T) {
	storyWith(t, room.Config{MaxRooms: 2}, func(t *testing.T, s *server) {
		first, second := s.frogger(), s.frogger()
		_, _, err := s.Create(t.Context(), encode(doc{"game": "maze"}), "")
		expect(t, "a third room", codeOf(err), "full")
		student := first.friend("")
		first.play("a")
		first.do("breakout_open", "size", 1)
		student.group().play("a") // A group counts with its class.
		if err := s.Delete(t.Context(), second.code, second.token()); err != nil {
			t.Fatal(err)
		}
		s.frogger()
	})
}

// fillWithRooms makes large rooms until the store has no space for another.
func (s *server) fillWithRooms() {
	s.t.Helper()
	large := encode(doc{"game": "survival", "options": doc{"height": 200, "width": 200}})
	var err error
	for made := 0; err == nil && made < 100; made++ {
		_, _, err = s.Create(s.t.Context(), large, "")
	}
	expect(s.t, "the room too many", codeOf(err), "full")
}

func TestTheCapOnStoredBytesStopsNewRoomsBeforeItStopsPlay(t *testing.T) {
	storyWith(t, room.Config{MaxStoredBytes: 4 << 20}, func(t *testing.T, s *server) {
		host := s.frogger()
		s.fillWithRooms()
		host.play("a")

		code := ""
		for loads := 0; code == "" && loads < 100; loads++ {
			code = host.post("load", "game", "survival", "options", doc{"height": 200, "width": 200})().text("code")
		}
		expect(t, "the change too many", code, "full")
		host.friend("").sees("height", 200)
	})
}

func TestAClassesShareOutlastsItsNode(t *testing.T) {
	storyWith(t, room.Config{MaxStoredBytes: 2 << 20}, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "options": doc{"height": 200, "width": 200, "seed": 7}})
		student := host.friend("")
		host.do("breakout_open", "size", 1)
		code := student.inGroup().code
		host.leave()
		student.leave()
		var answer doc
		for rolls := 0; rolls < 30 && answer["code"] == nil; rolls++ {
			fresh := *s
			fresh.Node = room.NewNode(s.store, room.Config{Games: allGames, MaxStoredBytes: 2 << 20})
			answer = fresh.join(code, doc{"token": host.token()}).post("restart", "fresh", true)()
			fresh.Close()
			time.Sleep(time.Minute) // The store counts its families this often.
		}
		if !strings.Contains(answer.text("message"), "their share") {
			t.Fatalf("the last new map got %v", answer)
		}
		s.frogger() // The class has left space for others.
	})
}

func TestAClassThatIsLostComesBackWithItsLaterStudents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stored := simkit.Open(t, time.Hour)
		s := &server{t: t, store: stored.Admin()}
		s.Node = room.NewNode(s.store, room.Config{Games: allGames})
		host := s.create(doc{"lesson": week, "pace": "own", "report_names": true})
		host.friend("Ana").beginHomework()
		backup := stored.Backup()
		host.friend("Bo").beginHomework().next(1)
		s.Close()
		stored.Lose(host.code)
		rooms, err := s.store.List(t.Context())
		testkit.Must(t, err)
		expect(t, "whether the listing names what is left", strings.Contains(rooms[0].Err.Error(), "it has gone, and left 2"), true)

		_, err = s.store.Restore(t.Context(), bytes.NewReader(backup), false, strings.ToLower(host.code))
		testkit.Must(t, err)
		s.Node = room.NewNode(s.store, room.Config{Games: allGames})
		expect(t, "the students", len(host.report().list("students")), 2)
		s.Close()

		stored.Lose(host.code)
		testkit.Must(t, s.store.Delete(t.Context(), host.code))
		expect(t, "the rooms left once it is deleted", len(stored.Codes()), 0)
	})
}

func TestAnAdminListsRoomsAndRecoversAHostLink(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze", "settings": doc{"title": "Week 3"}})
		host.play("d")
		rooms, err := s.store.List(t.Context())
		if err != nil || len(rooms) != 1 {
			t.Fatal(rooms, err)
		}
		expect(t, "the listing", []any{rooms[0].Code, rooms[0].Game, rooms[0].Title, rooms[0].Changes},
			[]any{host.code, "maze", "Week 3", 1})

		code, token, err := s.store.HostToken(t.Context(), strings.ToLower(host.code))
		if err != nil {
			t.Fatal(err)
		}
		s.join(code, doc{"token": token}).do("undo")
		if err := s.store.Delete(t.Context(), code); err != nil {
			t.Fatal(err)
		}
		host.isClosed("ended")
	})
}
