//go:build linux

package hostingtest

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

const (
	warmUpLessons = 200
	shortLessons  = 200
	lessonViewers = 6
	// A long run is paced, so that it can share a machine.
	lessonInterval = 600 * time.Millisecond
	// Maps and the runtime's tables keep the size of their busiest moment.
	heapSlack = 768 << 10
	// Measuring starts a few goroutines itself.
	goroutineSlack = 3
)

// GRIDROOM_TEST_CHURN=1h makes this the long run.
func TestChurnLeaksNothing(t *testing.T) {
	t.Parallel()
	var length time.Duration
	if text := os.Getenv("GRIDROOM_TEST_CHURN"); text != "" {
		var err error
		length, err = time.ParseDuration(text)
		testkit.Must(t, err)
	}
	rig.OnBothStores(t, func(t *testing.T, storeFlags []string) {
		s := rig.Serve(t, append(storeFlags, "--command-rate", "0", "--history", "200")...)
		// One room stays open throughout, to show what visitors leave behind in it.
		lobby, resident := rig.OpenRoom(t, s.Server, rig.Frogger)
		lessons := 0
		teach := func() {
			lesson(t, s, lobby.Code, lessons)
			rig.Play(t, resident, rig.Stroll(lessons))
			lessons++
		}

		for range warmUpLessons {
			teach()
		}
		before := atRest(t, s)
		began := time.Now()
		for range shortLessons {
			teach()
		}
		for reported := began; time.Since(began) < length; {
			time.Sleep(lessonInterval)
			teach()
			if time.Since(reported) > length/12 {
				reported = time.Now()
				t.Logf("busy, after %v and %d rooms: %v", time.Since(began).Round(time.Second), lessons, measure(t, s))
			}
		}
		after := atRest(t, s)

		t.Logf("at rest before: %v", before)
		t.Logf("at rest after %d rooms in %v: %v", lessons-warmUpLessons, time.Since(began).Round(time.Second), after)
		if after.goroutines > before.goroutines+goroutineSlack {
			t.Errorf("goroutines leaked:\n%s", s.Observe(t, "/debug/pprof/goroutine?debug=1"))
		}
		if after.heap > before.heap+heapSlack {
			t.Errorf("the heap grew by %.0f bytes", after.heap-before.heap)
		}
	})
}

type footprint struct{ goroutines, heap, files float64 }

func (f footprint) String() string {
	return fmt.Sprintf("%.0f goroutines, %.0f KiB of live heap, %.0f open files", f.goroutines, f.heap/1024, f.files)
}

func measure(t *testing.T, s *rig.Server) footprint {
	return footprint{heap: s.LiveHeap(t), goroutines: s.Metric(t, "go_goroutines"), files: s.Metric(t, "process_open_fds")}
}

// atRest measures once only the lobby and its resident are left.
func atRest(t *testing.T, s *rig.Server) footprint {
	testkit.WaitFor(t, "the empty rooms have left memory", func() bool {
		time.Sleep(200 * time.Millisecond) // That takes seconds, and each look at the metrics is costly.
		return s.Metric(t, "gridroom_rooms") == 1 && s.Metric(t, "gridroom_connections") == 1
	})
	return measure(t, s)
}

// lesson takes one room through its life. It registers no clean-up with t, which
// would hold an hour's connections.
func lesson(t *testing.T, s *rig.Server, lobby string, n int) {
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var wifi rig.Network
	defer wifi.Drop()
	school := client.Server{URL: s.URL, HTTPClient: wifi.Client()}
	var everyone []*client.Conn
	defer func() {
		for _, member := range everyone {
			member.Close()
		}
	}()
	enter := func(code, token string) *client.Conn {
		member, err := school.Join(ctx, code, client.Identity{Token: token})
		testkit.Must(t, err)
		everyone = append(everyone, member)
		return member
	}
	ask := func(member *client.Conn, kind string, fields map[string]any) int64 {
		seq, err := member.Request(ctx, kind, fields)
		if err != nil {
			t.Fatalf("lesson %d: %s: %v", n, kind, err)
		}
		return seq
	}

	room, err := school.CreateRoom(ctx, rig.Frogger)
	testkit.Must(t, err)
	host := enter(room.Code, room.Token)
	for range lessonViewers {
		enter(room.Code, "")
	}
	viewers := everyone[1:]
	enter(lobby, "")

	ask(host, "command", map[string]any{"text": "a"})
	ask(host, "hint", nil)
	ask(host, "point", map[string]any{"row": 8, "col": 4})
	ask(host, "poll_open", map[string]any{"kind": "move", "seconds": 600})
	for _, viewer := range viewers {
		ask(viewer, "vote", map[string]any{"choice": "d"})
	}
	ask(viewers[0], "take_seat", nil)
	if n%3 > 0 { // Otherwise the room is left with its poll's timer running.
		ask(host, "poll_close", nil)
		opened := ask(host, "breakout_open", map[string]any{"size": 2})
		enter(fmt.Sprintf("%s.%d.1", room.Code, opened), room.Token)
	}
	_, err = rig.Get(ctx, school.HTTPClient, s.URL+"/api/rooms/"+room.Code+"/history")
	testkit.Must(t, err)
	if _, err := school.Join(ctx, "ZZZZZZ", client.Identity{}); err == nil {
		t.Fatal("joined a room that does not exist")
	}
	if n%2 == 0 {
		testkit.Must(t, school.DeleteRoom(ctx, room.Code, room.Token))
	}
}
