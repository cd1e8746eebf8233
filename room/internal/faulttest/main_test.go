//go:build linux

package faulttest

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

var (
	soak = flag.Bool("soak", false, "inject many more faults, some of them long, from a random seed")
	seed = flag.Uint64("seed", 0, "the seed of the faults and the crowd")
)

const (
	moduleRoot = "../../.."
	// patience bounds every wait, generously enough for a loaded machine.
	patience = time.Minute
	// promised is the documented time to an answer or a repair. Only a soak
	// holds the server to it without slack.
	promised, slack = 5 * time.Second, 15 * time.Second
)

var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "faulttest"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

func build(output string, flags ...string) error {
	command := exec.Command("go", append(append([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", output}, flags...), "./cmd/gridroom")...)
	command.Dir = moduleRoot
	if said, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building gridroom: %w\n%s", err, said)
	}
	return nil
}

var buildOnce = sync.OnceValues(func() (string, error) {
	if given := os.Getenv("GRIDROOM_TEST_BINARY"); given != "" {
		return given, nil
	}
	program := filepath.Join(buildDir, "gridroom")
	return program, build(program)
})

func gridroom(t testing.TB) string {
	t.Helper()
	program, err := buildOnce()
	must(t, err)
	return program
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(done func() bool) bool {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func waitFor(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !eventually(done) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

// wasPrompt logs the time since an event, and fails if that breaks the promise.
func wasPrompt(t testing.TB, what string, since time.Time) {
	t.Helper()
	took := time.Since(since)
	t.Logf("%s after %.2f s", what, took.Seconds())
	if took > promised+slack || *soak && took > promised {
		t.Errorf("%s too late", what)
	}
}
