// Package testkit has the waits, ports and processes that gridroom's own tests
// share. It is not internal only because tests under room and under cmd both
// need it: neither it nor redistest is part of the API that releases keep.
package testkit

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Patience only ends a hang, even on a loaded machine: every wait is on a condition.
const Patience = 90 * time.Second

// Slow skips a test under -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Within returns a context that ends with the test, or with Patience.
func Within(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	t.Cleanup(cancel)
	return ctx
}

// Eventually reports whether a condition came to hold.
func Eventually(holds func() bool) bool {
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// WaitFor fails the test unless a condition comes to hold.
func WaitFor(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !Eventually(holds) {
		t.Fatalf("gave up waiting: %s", what)
	}
}

// Together runs job n times at once, and fails on the first error.
func Together(t testing.TB, n int, job func(i int) error) {
	t.Helper()
	failures := make([]error, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { failures[i] = job(i) })
	}
	running.Wait()
	for i, err := range failures {
		if err != nil {
			t.Fatalf("number %d of %d: %v", i+1, n, err)
		}
	}
}

// ReadFile returns the text of the file at a path, given in parts.
func ReadFile(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(data)
}
