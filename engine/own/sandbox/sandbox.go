// Package sandbox runs console programs that were compiled to WASI, a line of input at a time.
//
// A program gets no file, network or real clock, so what it prints depends only on its input and
// its seed. That lets a run be described by those alone. The pool keeps programs paused in a read,
// which makes one more line cheap, but a paused program is only a cache: any can be made again.
//
// Programs run under wazero in worker processes, which are this executable started again. wazero
// cannot interrupt a recursion that has no loop in it, and such a one would also stop the whole
// process at its next garbage collection. A worker that takes too long is simply killed.
package sandbox

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"
)

// Limits on a program.
const (
	MaxModuleBytes = 16 << 20
	MaxMemoryBytes = 64 << 20
	// MaxStepTime and MaxStepBytes are what it may take, and print, between two reads.
	MaxStepTime  = time.Second
	MaxStepBytes = 256 << 10
	// MaxRunTime and MaxRunBytes are the same for all the steps of one call.
	MaxRunTime  = 20 * time.Second
	MaxRunBytes = 16 << 20
)

// Module is a compiled program.
type Module struct {
	wasm []byte
	hash [sha256.Size]byte
}

// NewModule checks only what is cheap to check. Pool.Inspect finds any other fault.
func NewModule(wasm []byte) (*Module, error) {
	switch {
	case len(wasm) > MaxModuleBytes:
		return nil, fmt.Errorf("the module is over %d MiB", MaxModuleBytes>>20)
	case !bytes.HasPrefix(wasm, []byte("\x00asm")):
		return nil, errors.New("this is not a WebAssembly module")
	}
	return &Module{wasm: wasm, hash: sha256.Sum256(wasm)}, nil
}

// Hash is the same for modules with the same bytes.
func (m *Module) Hash() [sha256.Size]byte { return m.hash }

// Traits are what a module's imports say about it.
type Traits struct {
	// Random is set if it can read the clock or random bytes, so that its seed may matter.
	Random bool
}

// Run is a program with all of its input so far.
type Run struct {
	Module *Module
	// Seed chooses the time on the program's clock, and its random bytes.
	Seed int64
	// Input is whole lines, each with its line end.
	Input string
	// From is the first step that is wanted. Only a program paused before that step can be reused.
	From int
	// EndInput gives the program the end of its input once it has read every line.
	EndInput bool
}

// Result is what came of a run.
type Result struct {
	// Steps are what the program printed, from step Run.From on. Step 0 is before its first
	// read, step n follows line n, and one more follows the end of the input.
	Steps []string
	End   End
	// Lines is how many lines it was given before it stopped.
	Lines int
}

// End is how a run stopped.
type End int

// The ways in which a run stops.
const (
	Waiting End = iota
	Exited
	Crashed
	Hung
	Flooded
	OutOfMemory
)

// Failed reports whether the program misbehaved.
func (e End) Failed() bool { return e >= Crashed }

// String completes a sentence that begins "the program".
func (e End) String() string {
	return [...]string{
		Waiting:     "is waiting for input",
		Exited:      "exited",
		Crashed:     "crashed",
		Hung:        "did not answer within a second",
		Flooded:     "printed without end",
		OutOfMemory: fmt.Sprintf("used up its %d MiB of memory", MaxMemoryBytes>>20),
	}[e]
}
