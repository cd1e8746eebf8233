package main

import (
	"bytes"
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
			r.add(server, lectureCPU, value)
		}
	}
	r.add(embedded, rateMoves, 4999)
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

func TestNeedsAreMultipliedOut(t *testing.T) {
	var r results
	r.add(onRedis, hallCPU, 8.5)
	var out strings.Builder
	r.writeNeeds(&out)
	for _, want := range []string{"moves/s: cores | 4.25 | 42.5 |", "in 100 ms | 8.50 | 85"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("want %q in:%s", want, &out)
		}
	}
}

func TestOnlyThePagesTablesAreReplaced(t *testing.T) {
	page, err := os.ReadFile("../../docs/performance.md")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "page.md")
	if err := errors.Join(os.WriteFile(path, page, 0o600), updatePage(path, "old\n"), updatePage(path, "new\n")); err != nil {
		t.Fatal(err)
	}
	updated, _ := os.ReadFile(path)
	before, after, found := bytes.Cut(updated, []byte(tablesBegin+"new\n"+tablesEnd))
	if !found || !bytes.HasPrefix(page, append(before, tablesBegin...)) || !bytes.HasSuffix(page, append([]byte(tablesEnd), after...)) {
		t.Errorf("the page became:\n%s", updated)
	}
}
