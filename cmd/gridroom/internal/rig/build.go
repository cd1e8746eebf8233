// Package rig builds the gridroom program and runs it, for every test that meets
// it as a process. A package of such tests has TestMain call Main.
package rig

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"gridroom/room/testkit"
)

// Repository is the module's root, as seen from a package beside this one.
var Repository, _ = filepath.Abs("../../../..")

// buildDir holds the programs that a package's tests share.
var buildDir string

// Main runs a package's tests, and removes the programs that they built.
func Main(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "gridroom-rig-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// AsReleased leaves out the race detector, whose memory would drown the server's own.
var AsReleased = []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath"}

func goBuild(program string, env []string, flags ...string) error {
	words := slices.Concat([]string{"go", "build", "-buildvcs=false", "-ldflags=-w", "-o", program}, flags, []string{"./cmd/gridroom"})
	if said, err := testkit.Command(Repository, env, words...).CombinedOutput(); err != nil {
		return fmt.Errorf("building gridroom: %w\n%s", err, said)
	}
	return nil
}

// shared builds a program when a test first asks for it.
func shared(folder string, build func(program string) error) func(testing.TB) string {
	once := sync.OnceValues(func() (string, error) {
		program := filepath.Join(buildDir, folder, "gridroom")
		return program, build(program)
	})
	return func(t testing.TB) string {
		t.Helper()
		program, err := once()
		testkit.Must(t, err)
		return program
	}
}

var released = shared("released", func(program string) error { return goBuild(program, AsReleased) })

// Program returns gridroom, built as a release is, or GRIDROOM_TEST_BINARY. Tests
// of whole servers are slow, so under -short it skips the test.
func Program(t testing.TB) string {
	t.Helper()
	testkit.Slow(t)
	if given := os.Getenv("GRIDROOM_TEST_BINARY"); given != "" {
		return given
	}
	return released(t)
}

// Instrumented returns gridroom with the race detector if the test has it. It is
// for quick tests of commands, and does not skip.
var Instrumented = shared("instrumented", func(program string) error {
	built, _ := debug.ReadBuildInfo()
	return goBuild(program, nil, fmt.Sprint("-race=", slices.Contains(built.Settings, debug.BuildSetting{Key: "-race", Value: "true"})))
})

// Mutation replaces a text that occurs once in one of the repository's files.
type Mutation struct{ File, Text, Replacement string }

// Build returns gridroom with the mutation. It leaves the source as it is, and
// the product free of switches for tests.
func (m Mutation) Build(t testing.TB) (program string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "gridroom")
	testkit.Must(t, goBuild(program, AsReleased, "-overlay", m.overlay(t)))
	return program
}

// Test runs the calling package's tests with the mutation, and returns what they printed.
func (m Mutation) Test(t testing.TB, flags ...string) (output string, passed bool) {
	t.Helper()
	words := append([]string{"go", "test", "-vet=off", "-count=1", "-overlay", m.overlay(t), "."}, flags...)
	said, err := testkit.Command("", AsReleased, words...).CombinedOutput()
	return string(said), err == nil
}

func (m Mutation) overlay(t testing.TB) (path string) {
	t.Helper()
	testkit.Slow(t)
	original := filepath.Join(Repository, m.File)
	source := testkit.ReadFile(t, original)
	if found := strings.Count(source, m.Text); found != 1 {
		t.Fatalf("%s holds %q %d times, not once: update this test's mutation", m.File, m.Text, found)
	}
	dir := t.TempDir()
	mutated, overlay := filepath.Join(dir, "mutated"), filepath.Join(dir, "overlay.json")
	testkit.Must(t, os.WriteFile(mutated, []byte(strings.Replace(source, m.Text, m.Replacement, 1)), 0o600))
	testkit.Must(t, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {%q: %q}}`, original, mutated), 0o600))
	return overlay
}
