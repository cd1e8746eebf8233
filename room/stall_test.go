package room

import (
	"testing"
	"time"
)

func TestOnlyConnectionsFromBeforeAStallAreSuspect(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(1e9+second, 0) }
	var watch stallWatch
	expect := func(joined, now int64, want bool) {
		t.Helper()
		if got := watch.stalledSince(at(joined), at(now)); got != want {
			t.Errorf("joined at %d s and asking at %d s: stalled is %v", joined, now, got)
		}
	}
	for second := int64(0); second <= 200; second += 50 {
		watch.tick(at(second))
	}
	expect(0, 250, false)

	expect(200, 400, true)
	expect(400, 400, false)
	if watch.tick(at(400)) <= maxStall {
		t.Error("the stall is not reported")
	}
	expect(200, 401, true)
	watch.tick(at(450))
	expect(200, 500, true)
	expect(400, 500, false)
}
