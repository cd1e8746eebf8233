package sandbox

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// workerArgument, as the only argument, makes this executable a worker.
const workerArgument = "sandbox-worker"

const wasmPageBytes = 64 << 10

// Any program that imports this package, a test too, can so be its own worker.
func init() {
	if len(os.Args) == 2 && os.Args[1] == workerArgument {
		// While init runs, its goroutine is tied to one thread, which would slow every switch to a program and back.
		go func() { os.Exit(work()) }()
		select {}
	}
}

// child is a worker as it sees itself. It carries out one order at a time.
type child struct {
	runtime  wazero.Runtime
	modules  map[[sha256.Size]byte]wazero.CompiledModule
	programs map[uint64]*program
	reports  *gob.Encoder
}

// work carries out orders until the pool closes the pipe, and returns the exit status.
func work() int {
	signal.Ignore(os.Interrupt) // A Ctrl-C reaches the whole process group, and the server still has moves to finish.
	ctx := context.Background()
	c := &child{
		runtime:  wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithMemoryLimitPages(MaxMemoryBytes/wasmPageBytes)),
		modules:  map[[sha256.Size]byte]wazero.CompiledModule{},
		programs: map[uint64]*program{},
		reports:  gob.NewEncoder(os.Stdout),
	}
	wasi_snapshot_preview1.MustInstantiate(ctx, c.runtime)
	for orders := gob.NewDecoder(os.Stdin); ; {
		var next order
		if orders.Decode(&next) != nil {
			return 0
		}
		// The pool kills a worker long before this, unless the pool itself has been killed.
		orphaned := time.AfterFunc(2*maxLoadTime, func() { os.Exit(1) })
		if c.carryOut(next) != nil {
			return 1
		}
		orphaned.Stop()
	}
}

func (c *child) carryOut(o order) error {
	for _, id := range o.Forget {
		c.forget(id)
	}
	if o.Wasm == nil {
		return c.play(o)
	}
	compiled, err := c.runtime.CompileModule(context.Background(), o.Wasm)
	var traits Traits
	if err == nil {
		traits, err = traitsOf(compiled)
	}
	if err != nil {
		return c.reports.Encode(report{Fault: err.Error()})
	}
	c.modules[o.Module] = compiled
	return c.reports.Encode(report{Traits: traits})
}

func traitsOf(compiled wazero.CompiledModule) (traits Traits, err error) {
	if compiled.ExportedFunctions()["_start"] == nil || compiled.ExportedMemories()["memory"] == nil {
		return traits, errors.New("it does not export _start and its memory, so it is not a WASI program")
	}
	for _, function := range compiled.ImportedFunctions() {
		module, name, _ := function.Import()
		if module != wasi_snapshot_preview1.ModuleName {
			return traits, fmt.Errorf("it needs %s from %q, and gets only %s", name, module, wasi_snapshot_preview1.ModuleName)
		}
		traits.Random = traits.Random || name == "clock_time_get" || name == "random_get"
	}
	return traits, nil
}

// play reports each step, until the input runs out or the program stops.
func (c *child) play(o order) error {
	// An empty line stands for the start of a new program, and for the end of the input.
	var lines []string
	running := c.programs[o.Program]
	if running == nil {
		running = newProgram(c.runtime, c.modules[o.Module], o.Seed)
		c.programs[o.Program] = running
		lines = append(lines, "")
	}
	for line := range strings.Lines(o.Input) {
		lines = append(lines, line)
	}
	if o.EndInput {
		lines = append(lines, "")
	}
	for i, line := range lines {
		step := running.step(line)
		if i < o.Unwanted {
			step.Text = ""
		}
		if err := c.reports.Encode(step); err != nil {
			return err
		}
		if step.End != Waiting {
			c.forget(o.Program)
			break
		}
	}
	return nil
}

func (c *child) forget(id uint64) {
	if paused := c.programs[id]; paused != nil {
		paused.stop()
		delete(c.programs, id)
	}
}
