//go:build unix

package storetest

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
)

const (
	schoolRooms  = 200
	movePeriod   = 500 * time.Millisecond
	movesPerSync = 6
)

// BenchmarkSchool has 200 rooms commit two moves a second each, and Sync as
// replicas do. One operation is ten seconds of that. serverCPU, which may be nil,
// reads the CPU time of the store's own process.
func BenchmarkSchool(b *testing.B, s store.Store, serverCPU func() time.Duration) {
	const moves = 20
	rooms := make([]*Room, schoolRooms)
	for i := range rooms {
		rooms[i] = NewRoom(b, s)
		rooms[i].Commit(rooms[i].Next(slices.Repeat([]string{move}, 30)...))
		Must(b, errorOf(s.Sync(b.Context(), rooms[i].Code, store.Sync{Node: "a", Version: 1, Presence: []byte(move)})))
		defer s.Follow(rooms[i].Code, func(store.Notice) {})()
	}
	// The writes are made beforehand, so that only the store's allocations count.
	writes := make([][]store.Write, schoolRooms)
	for i, r := range rooms {
		for n := range b.N * moves {
			write := r.Next(move)
			write.Unseen = []string{"k3J9x2Qa/r" + strconv.Itoa(n)}
			r.Expect(write)
			writes[i] = append(writes[i], write)
		}
	}
	if serverCPU == nil {
		serverCPU = func() time.Duration { return 0 }
	}
	waits := make([]time.Duration, schoolRooms*b.N*moves)
	phases := rand.New(rand.NewPCG(1, 2))
	var before, after runtime.MemStats
	var group errgroup.Group
	b.ResetTimer()
	runtime.ReadMemStats(&before)
	cpu, server := processCPU(b), serverCPU()
	for i, r := range rooms {
		start := time.Now().Add(time.Duration(phases.Int64N(int64(movePeriod))))
		group.Go(func() error { return r.playPaced(start, i, writes[i], waits[i*len(writes[i]):]) })
	}
	Must(b, group.Wait())
	cpu, server = processCPU(b)-cpu, serverCPU()-server
	runtime.ReadMemStats(&after)
	b.StopTimer()

	commits := float64(len(waits))
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(cpu.Microseconds())/commits, "cpu-µs/commit")
	b.ReportMetric(float64(server.Microseconds())/commits, "server-µs/commit")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/commits, "B/commit")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs)/commits, "allocs/commit")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
}

// playPaced notes in waits how long each commit took.
func (r *Room) playPaced(start time.Time, syncPhase int, writes []store.Write, waits []time.Duration) error {
	ctx := r.t.Context()
	for n, write := range writes {
		time.Sleep(time.Until(start.Add(time.Duration(n) * movePeriod)))
		began := time.Now()
		result, err := r.Store.Commit(ctx, r.Code, write)
		waits[n] = time.Since(began)
		if err == nil && (n+syncPhase)%movesPerSync == 0 {
			time.Sleep(movePeriod / 3)
			_, err = r.Store.Sync(ctx, r.Code, store.Sync{Node: "a", Version: 1})
		}
		if err != nil {
			return err
		}
		if result.Outcome != store.Committed {
			return fmt.Errorf("a commit had outcome %d", result.Outcome)
		}
	}
	return nil
}

func processCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
