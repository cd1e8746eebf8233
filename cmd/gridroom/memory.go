package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. The collector counts it,
// which keeps a small, busy server from collecting all the time.
var ballast []byte

// tuneCollector lets garbage grow to 40% of what is in use, not all of it. A
// large heap is nearly all connections, which make little garbage once they are in.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, 16<<20)
		debug.SetGCPercent(40)
	}
}
