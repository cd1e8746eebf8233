package main

import (
	"log/slog"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestTheHeapGrowsToARoomySizeAndThenSlowly(t *testing.T) {
	for _, c := range []struct {
		beforeMiB, inUseMiB, scannedMiB int64
		want                            int
	}{{0, 0, 0, 200}, {5, 10, 8, 200}, {10, 10, 8, 300}, {101, 101, 50, 150}, {0, 88, 88, 100}, {150, 150, 100, 40}, {0, 8000, 5000, 40}} {
		if got := growth(c.beforeMiB<<20, c.inUseMiB<<20, c.scannedMiB<<20); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// The pacing lasts as long as the process, so the admin's settings are tried first.
func TestTheCollectorIsPacedUnlessTheAdminHasSetIt(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	const percent, limit = 77, 3 << 30
	debug.SetGCPercent(percent)
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit))
	t.Setenv("GOGC", "77")
	t.Setenv("GOMEMLIMIT", "3GiB")
	tuneCollector(log)
	if runtimeMetric("/gc/gogc:percent") != percent || runtimeMetric("/gc/gomemlimit:bytes") != limit {
		t.Fatal("the admin's settings were replaced")
	}

	t.Setenv("GOGC", "")
	tuneCollector(log)
	await := func(want int64) {
		t.Helper()
		for began := time.Now(); runtimeMetric("/gc/gogc:percent") != want; runtime.GC() {
			if time.Since(began) > 30*time.Second {
				t.Fatalf("GOGC stayed at %d, want %d", runtimeMetric("/gc/gogc:percent"), want)
			}
		}
	}
	await(settledGrowth)
	large := make([]byte, roomyHeap)
	await(leastGrowth)
	runtime.KeepAlive(large)
	await(settledGrowth)
}
