package main

import (
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Every move that is made during a collection is slowed by it, so the worst delays
// depend on how often the collector runs. A server of a school's size therefore
// spends some memory to collect seldom. A larger heap is nearly all connections,
// which make little garbage once they are in, so it is collected sooner than Go would.
const (
	// roomyHeap is the size that the heap and the stacks may reach between collections,
	// as long as that takes a GOGC from leastGrowth to mostGrowth.
	roomyHeap               = 176 << 20
	leastGrowth, mostGrowth = 40, 200
	// settledGrowth replaces mostGrowth once people have stopped arriving. The garbage of
	// a rush of joins is worth collecting soon, since nobody is playing yet.
	settledGrowth = 300
	// containerShare leaves the rest of a container's memory for what the kernel
	// charges to it, such as the sockets' buffers.
	containerShare = 0.8
)

// tuneCollector gives the collector room, within the container's memory limit.
// An admin's GOMEMLIMIT replaces that limit, and their GOGC replaces the pacing.
func tuneCollector(log *slog.Logger) {
	if _, err := memlimit.Set(memlimit.WithRatio(containerShare)); err != nil {
		log.Debug("found no container's memory limit", "error", err)
	}
	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
}

// paceCollector sets when the next collection is due, and runs again after that one.
// It is told how many bytes were in use after the last.
func paceCollector(before int64) {
	live := runtimeMetric("/gc/heap/live:bytes")
	inUse := live + runtimeMetric("/memory/classes/heap/stacks:bytes")
	scanned := live + runtimeMetric("/gc/scan/stack:bytes")
	debug.SetGCPercent(growth(before, inUse, scanned))
	// Nothing points to this object, so the next collection frees it. A smaller one
	// might share its memory with others, and outlive that.
	runtime.AddCleanup(new([64]byte), paceCollector, inUse)
}

// growth is the GOGC to use, given the bytes that are in use. GOGC is a percentage
// of those that the collector scans, which leave out the empty part of each stack.
func growth(before, inUse, scanned int64) int {
	most := int64(mostGrowth)
	if inUse < before+before/4 {
		most = settledGrowth
	}
	toRoomy := 100 * (roomyHeap - inUse) / max(scanned, 1)
	return int(min(max(toRoomy, leastGrowth), most))
}

func runtimeMetric(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
