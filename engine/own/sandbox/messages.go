package sandbox

import "crypto/sha256"

// The pool and a worker talk in gob, over the worker's standard input and output.

// order asks a worker to load a module, if it has Wasm, and otherwise to play.
type order struct {
	Module [sha256.Size]byte
	Wasm   []byte
	// Program numbers a running program. One that the worker does not know is started, with Seed.
	Program uint64
	Seed    int64
	// Input is the lines that the program has not had yet.
	Input    string
	EndInput bool
	// Unwanted is how many of the coming steps need no text.
	Unwanted int
	// Forget lists paused programs that the pool has given up.
	Forget []uint64
}

// report answers an order. One to play gets a report for each step, so
// that the pool can time the steps one by one, and knows which of them hung.
type report struct {
	// Fault says why a module cannot be run at all.
	Fault  string
	Traits Traits

	Text string
	End  End
	// Memory is the size of the program's memory.
	Memory int
}
