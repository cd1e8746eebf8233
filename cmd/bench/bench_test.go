package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// This measures nothing. It shows that the generator still speaks each Go server's
// protocol. Colyseus is left to the benchmark, which fetches it.
func TestASmallCrowdFollowsEachServer(t *testing.T) {
	b := &bench{
		Servers: []string{embedded, centrifuge, floor}, Gridroom: os.Getenv("GRIDROOM_TEST_BINARY"), dir: t.TempDir(),
	}
	var err error
	if b.cores, err = twoCores(); err != nil {
		t.Skip(err)
	}
	if _, err := exec.LookPath("redis-server"); err == nil || os.Getenv("GRIDROOM_TEST_STRICT") != "" {
		b.Servers = append(b.Servers, onRedis, durableCentrifuge)
	}
	if err := b.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, server := range b.Servers {
		m, err := trial{b, t.Context(), server, "test"}.steady(setting{rooms: 2, unpinned: true}, 5, 20, time.Second/2, grace)
		if err != nil {
			t.Fatalf("%s: %v", server, err)
		}
		if m.Updates != 100 || m.cpu <= 0 || (m.redisCPU > 0) != (server == onRedis || server == durableCentrifuge) {
			t.Errorf("%s: 10 moves in each of 2 rooms of 5 made %d updates, with %+v", server, m.Updates, m.usage)
		}
	}
}

func TestTheSearchEndsJustBelowTheHighestRate(t *testing.T) {
	for _, highest := range []float64{37, 1000, 31_000} {
		got, err := highestPassing(1000, func(rate float64) (bool, error) { return rate <= highest, nil })
		if err != nil || got > highest || got < highest/1.2 {
			t.Errorf("found %v (%v) for %v", got, err, highest)
		}
	}
}

func TestTargetsAreJudgedOnMediansOfWhatWasMeasured(t *testing.T) {
	var r results
	for server, values := range map[string][]float64{embedded: {70, 7, 6}, onRedis: {9}, centrifuge: {9, 11}} {
		for _, value := range values {
			r.add("lecture", server, lectureCPU, value)
		}
	}
	r.add("rate", embedded, rateMoves, 4999)
	var out strings.Builder
	r.writeTargets(&out)
	const want = `
| Figure | Target | gridroom-embedded | gridroom-redis |
| --- | --- | --- | --- |
| 1,000 viewers, 10 moves/s: CPU µs per update | at most 0.8 × centrifuge | 0.70 met | 0.90 **missed** |
| 1,000 viewers: moves/s with p99 under 100 ms | at least 5000 | 4999 **missed** |  |
`
	if out.String() != want {
		t.Errorf("got:%swant:%s", &out, want)
	}
}

func TestOnlyTheMeasuredRowsTableIsReplaced(t *testing.T) {
	var r results
	r.add("rooms", embedded, roomsP50, 0.9)
	r.add("rooms", durableCentrifuge, roomsP50, 0.8)
	r.add("rooms", embedded, roomsGarbage, 20)
	r.add("idle", floor, idleMemory, 1)
	const before = "Text.\n<!-- cmd/bench: idle -->\nkept\n<!-- end -->\n<!-- cmd/bench: rooms -->\n"
	const after = "\n<!-- end -->\nMore text.\n"
	const want = `
| 200 rooms of 30, 2 moves/s each | gridroom-embedded | centrifuge-durable |
| --- | --- | --- |
| p50 ms | 0.90 | 0.80 |
| kB allocated per move | 20 |  |
`
	path := filepath.Join(t.TempDir(), "page.md")
	tables := map[string]string{"rooms": r.table("rooms", allServers), "stall": "has no place"}
	if err := errors.Join(os.WriteFile(path, []byte(before+"old"+after), 0o600), updatePage(path, tables)); err != nil {
		t.Fatal(err)
	}
	if updated, _ := os.ReadFile(path); string(updated) != before+want+after {
		t.Errorf("the page became:\n%s", updated)
	}
}
