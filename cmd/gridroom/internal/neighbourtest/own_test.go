//go:build linux

package neighbourtest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/engine/own/compile/compiletest"
	"gridroom/hub/client"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// These benchmarks are of lecturers' own programs, and count the server's workers with it.

// rink is a level of Penguin on which no move ends the game.
const rink = "r 2 2\nr 5 6\nr 0 4\nr 7 3\ns 3 0\nf 4 4\nh 1 1\nr 1 0\nr 0 1\nr 1 2\nr 2 1\nq\n6 5\n"

func servePenguin(b *testing.B, flags ...string) *rig.Server {
	return rig.Serve(b, append(flags, "--command-rate", "0", "--games-dir", filepath.Join(rig.Repository, "docs", "games"))...)
}

// slides are random moves, so that no two rooms have the same input.
func slides(seed, count int) (moves []string) {
	dice := rand.New(rand.NewPCG(uint64(seed), 0))
	for range count {
		moves = append(moves, string("wasd"[dice.IntN(4)]))
	}
	return moves
}

// sumOverFamily adds up a number from some files in /proc, for a server and each of its workers.
func sumOverFamily(s *rig.Server, pattern, before string) (sum float64) {
	pids := []string{fmt.Sprint(s.Cmd.Process.Pid)}
	lists, _ := filepath.Glob("/proc/" + pids[0] + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		pids = append(pids, strings.Fields(string(children))...)
	}
	for _, pid := range pids {
		files, _ := filepath.Glob("/proc/" + pid + "/" + pattern)
		for _, file := range files {
			text, _ := os.ReadFile(file)
			_, figure, _ := strings.Cut(string(text), before)
			var number float64
			_, _ = fmt.Sscan(figure, &number) // It stays 0 for a process that has gone.
			sum += number
		}
	}
	return sum
}

func cpuMillis(s *rig.Server) float64 { return sumOverFamily(s, "task/*/schedstat", "") / 1e6 }

// BenchmarkOwnMove is the CPU of a move in 100 rooms, which take turns, around some command of their games.
func BenchmarkOwnMove(b *testing.B) {
	const rooms, measured = 100, 10
	for game, commands := range map[string][]int{"frogger": {10}, "penguin": {10, 1000}} {
		for _, nth := range commands {
			b.Run(fmt.Sprint(game, "/", nth), func(b *testing.B) {
				s := servePenguin(b)
				var hosts []*client.Conn
				for i := range rooms {
					setup := client.RoomSetup{Game: game}
					if game == "penguin" {
						setup.Level = rink + strings.Join(slides(i, nth-measured/2), "\n")
					}
					_, host := rig.OpenRoom(b, s.Server, setup)
					hosts = append(hosts, host)
				}
				before := cpuMillis(s)
				for n := range measured {
					for _, host := range hosts {
						rig.Play(b, host, rig.Stroll(n))
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric((cpuMillis(s)-before)/(rooms*measured), "cpu-ms/move")
			})
		}
	}
}

// BenchmarkOwnNewNode is the time from joining a node that has just started to its answer to the 1,001st command.
func BenchmarkOwnNewNode(b *testing.B) {
	redis := redistest.Flags(redistest.Start(b))
	first := servePenguin(b, redis...)
	room, host := rig.OpenRoom(b, first.Server, client.RoomSetup{Game: "penguin", Level: rink})
	rig.Play(b, host, slides(0, 1000)...)
	host.Close()
	first.Kill()
	second := servePenguin(b, redis...)
	began := time.Now()
	rig.Play(b, rig.Join(b, second.Server, room.Code, room.Token), "a")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(millis(time.Since(began)), "ms")
}

// BenchmarkOwnClass has 400 students make 100 moves each on boards of their own, all at once.
func BenchmarkOwnClass(b *testing.B) {
	const students = 400
	ctx, cancel := context.WithTimeout(b.Context(), 5*time.Minute)
	defer cancel()
	s := &scene{Server: servePenguin(b), b: b, ctx: ctx}
	room, err := s.CreateRoom(ctx, client.RoomSetup{Game: "penguin", Level: rink})
	s.must(err)
	host, err := s.join(room.Code, fields{"token": room.Token}, 0)
	s.must(err)
	class := make([]*student, students)
	testkit.Together(b, students, func(i int) (err error) {
		class[i], err = s.join(room.Code, nil, 0)
		return err
	})
	s.must(host.ask("breakout_open", fields{"size": 1}))
	peak := make(chan float64)
	go func() {
		most := 0.0
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			most = max(most, sumOverFamily(s.Server, "status", "RssAnon:")/1024)
		}
		peak <- most
	}()
	began := time.Now()
	testkit.Together(b, students, func(i int) error {
		told, err := class[i].until(func(m message) bool { return m.Breakout != "" })
		if err != nil {
			return err
		}
		own, err := s.join(told.Breakout, fields{"token": class[i].token}, 0)
		for _, move := range slides(i, 100) {
			if err == nil {
				err = own.ask("command", fields{"text": move})
			}
		}
		return err
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(students*100/time.Since(began).Seconds(), "moves/s")
	cancel()
	b.ReportMetric(<-peak, "peak-MiB")
}

// BenchmarkOwnMisbehaving times a room's moves while another room of the same game sends one bad command ten times.
func BenchmarkOwnMisbehaving(b *testing.B) {
	games := filepath.Dir(compiletest.Game(b, filepath.Join(rig.Repository, "engine", "own", "testdata", "unruly")))
	for _, bad := range [][2]string{{"loop", "H"}, {"branching", "B"}, {"recursion", "R"}, {"output", "F"}, {"memory", "M"}} {
		b.Run(bad[0], func(b *testing.B) {
			s := rig.Serve(b, "--command-rate", "0", "--games-dir", games)
			_, quiet := rig.OpenRoom(b, s.Server, client.RoomSetup{Game: "unruly"})
			_, loud := rig.OpenRoom(b, s.Server, client.RoomSetup{Game: "unruly"})
			slowest := make(chan time.Duration, 1)
			go func() {
				var most time.Duration
				for range 10 {
					began := time.Now()
					if _, err := loud.Command(b.Context(), bad[1]); err == nil {
						b.Errorf("%s was played", bad[1])
					}
					most = max(most, time.Since(began))
				}
				slowest <- most
			}()
			var delays []time.Duration
			for n := 0; len(slowest) == 0; n++ {
				began := time.Now()
				rig.Play(b, quiet, rig.Stroll(n))
				delays = append(delays, time.Since(began))
				time.Sleep(20 * time.Millisecond)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(millis(<-slowest), "refusal-ms")
			b.ReportMetric(millis(slices.Max(delays)), "quiet-max-ms")
		})
	}
}
