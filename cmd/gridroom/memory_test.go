package main

import "testing"

func TestTheHeapGrowsToARoomySizeAndThenSlowly(t *testing.T) {
	for _, c := range []struct {
		inUseMiB, scannedMiB int64
		want                 int
	}{{0, 0, 200}, {10, 8, 200}, {101, 50, 150}, {88, 88, 100}, {150, 100, 40}, {8000, 5000, 40}} {
		if got := growth(c.inUseMiB<<20, c.scannedMiB<<20); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
