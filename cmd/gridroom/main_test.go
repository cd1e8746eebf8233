package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test binary on PATH as gridroom, for scripts and for exec.
func TestMain(m *testing.M) {
	// The race detector would otherwise sleep for a second as each command exits.
	os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"gridroom": main})
}
