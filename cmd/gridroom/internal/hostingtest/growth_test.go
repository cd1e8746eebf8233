//go:build linux

package hostingtest

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// BenchmarkTenfold does each job at its usual size and at ten times that, on a
// new server each time, and reports how many times more the server spent.
func BenchmarkTenfold(b *testing.B) {
	for _, job := range []struct {
		name  string
		usual int
		do    func(b *testing.B, s *rig.Server, size int)
	}{
		{"viewers", 400, joinVoteAndWatch},
		{"rooms", 100, openRooms},
		{"cells", 4000, openBoards},
		{"changes", 2000, playAndReadBack},
	} {
		b.Run(job.name, func(b *testing.B) {
			var usual, tenfold cost
			for b.Loop() {
				usual.add(b, job.do, job.usual)
				tenfold.add(b, job.do, 10*job.usual)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(usual.cpuSeconds*1000/float64(b.N), "usual-cpu-ms")
			b.ReportMetric(tenfold.cpuSeconds/usual.cpuSeconds, "cpu-ratio")
			b.ReportMetric(tenfold.allocated/usual.allocated, "allocated-ratio")
			b.ReportMetric(tenfold.held/usual.held, "held-ratio")
		})
	}
}

type cost struct{ cpuSeconds, allocated, held float64 }

func (c *cost) add(b *testing.B, do func(*testing.B, *rig.Server, int), size int) {
	s := rig.Serve(b, "--command-rate", "0")
	const allocated = "go_memstats_alloc_bytes_total"
	c.held -= s.LiveHeap(b)
	c.allocated -= s.Metric(b, allocated)
	c.cpuSeconds -= cpuSeconds(b, s)
	do(b, s, size)
	c.cpuSeconds += cpuSeconds(b, s)
	c.allocated += s.Metric(b, allocated)
	c.held += s.LiveHeap(b)
}

// cpuSeconds adds up the threads' times, which are finer than the metrics' 10 ms.
func cpuSeconds(b *testing.B, s *rig.Server) (total float64) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.Cmd.Process.Pid))
	testkit.Must(b, err)
	for _, thread := range threads {
		nanoseconds, err := strconv.ParseFloat(strings.Fields(testkit.ReadFile(b, thread))[0], 64)
		testkit.Must(b, err)
		total += nanoseconds / 1e9
	}
	return total
}

func joinVoteAndWatch(b *testing.B, s *rig.Server, viewers int) {
	room, host := rig.OpenRoom(b, s.Server, rig.Frogger)
	crowd := rig.JoinCrowd(b, s.Server, room.Code, viewers)
	ctx := testkit.Within(b)
	_, err := host.Request(ctx, "poll_open", map[string]any{"kind": "move"})
	testkit.Must(b, err)
	testkit.Together(b, viewers, func(i int) error {
		_, err := crowd[i].Request(ctx, "vote", map[string]any{"choice": "d"})
		return err
	})
	_, err = host.Request(ctx, "poll_close", nil)
	testkit.Must(b, err)
	for n := range 10 {
		rig.Play(b, host, rig.Stroll(n))
		rig.AllSee(b, host, crowd...)
	}
}

func openRooms(b *testing.B, s *rig.Server, rooms int) {
	for range rooms {
		_, host := rig.OpenRoom(b, s.Server, rig.Frogger)
		rig.Play(b, host, "a", "d")
	}
}

func openBoards(b *testing.B, s *rig.Server, cells int) {
	for seed := range 20 {
		options := map[string]any{"height": cells / 200, "width": 200, "seed": seed}
		room, _ := rig.OpenRoom(b, s.Server, client.RoomSetup{Game: "survival", Options: options})
		rig.JoinCrowd(b, s.Server, room.Code, 5)
	}
}

func playAndReadBack(b *testing.B, s *rig.Server, changes int) {
	room, host := rig.OpenRoom(b, s.Server, rig.Frogger)
	for n := range changes {
		rig.Play(b, host, rig.Stroll(n))
	}
	paths := []string{"/export?format=input"}
	for after := 0; after < changes; after += 1000 {
		paths = append(paths, fmt.Sprintf("/history?after=%d&limit=1000", after))
	}
	for _, path := range paths {
		_, err := rig.Get(testkit.Within(b), s.HTTPClient, s.URL+"/api/rooms/"+room.Code+path)
		testkit.Must(b, err)
	}
}
