//go:build linux

package faulttest

import (
	"flag"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
)

var (
	soak = flag.Bool("soak", false, "inject many more faults, some of them long, from a random seed")
	seed = flag.Uint64("seed", 0, "the seed of the faults and the crowd")
)

const (
	// promised is the documented time to an answer or a repair. Only a soak
	// holds the server to it without slack.
	promised, slack = 5 * time.Second, 15 * time.Second
)

func TestMain(m *testing.M) { rig.Main(m) }

// wasPrompt logs the time since an event, and fails if that breaks the promise.
func wasPrompt(t testing.TB, what string, since time.Time) {
	t.Helper()
	took := time.Since(since)
	t.Logf("%s after %.2f s", what, took.Seconds())
	if took > promised+slack || *soak && took > promised {
		t.Errorf("%s too late", what)
	}
}
