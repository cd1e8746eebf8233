package sandbox

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math/rand/v2"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"
	"github.com/wasilibs/wazero-helpers/allocator"
)

// A program's clock starts at a second that its seed chooses, between 2022 and 2037.
const (
	epoch   = 1_640_995_200
	seconds = 500_000_000
)

// program is one running copy of a module, inside a worker. It runs as a
// coroutine, which gives way whenever the program reads and has had all of its line.
type program struct {
	resume func() (struct{}, bool)
	stop   func()
	pause  func(struct{}) bool

	instance api.Module
	// unread is the rest of the current line, and inputEnded says that no other will come.
	unread     string
	inputEnded bool
	// printed is this step's output. The count of written bytes includes standard error, whose text is dropped.
	printed []byte
	written int
	memory  int
	end     End
}

func newProgram(runtime wazero.Runtime, compiled wazero.CompiledModule, seed int64) *program {
	p := &program{}
	p.resume, p.stop = iter.Pull(func(pause func(struct{}) bool) {
		p.pause = pause
		p.end = p.run(runtime, compiled, seed)
	})
	return p
}

// step runs the program until it wants another line. An empty line starts it, or else ends its input.
func (p *program) step(line string) report {
	p.unread = line
	p.inputEnded = line == "" && p.pause != nil
	p.resume()
	text := string(p.printed)
	p.printed, p.written = nil, 0
	return report{Text: text, End: p.end, Memory: p.memory}
}

func (p *program) run(runtime wazero.Runtime, compiled wazero.CompiledModule, seed int64) End {
	// Memory that is mapped, and not taken from Go's heap, costs nothing until the program touches it. Most of it is an unused stack.
	ctx := experimental.WithMemoryAllocator(context.Background(), allocator.NewNonMoving())
	var err error
	p.instance, err = runtime.InstantiateModule(ctx, compiled, p.config(seed))
	if err != nil {
		return Crashed
	}
	defer p.instance.Close(ctx)
	_, err = p.instance.ExportedFunction("_start").Call(ctx)
	_, exited := errors.AsType[*sys.ExitError](err)
	switch {
	case p.written > MaxStepBytes:
		return Flooded
	case err == nil || exited:
		return Exited
	case p.memoryBytes() > MaxMemoryBytes*3/4:
		return OutOfMemory
	}
	return Crashed
}

func (p *program) config(seed int64) wazero.ModuleConfig {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(seed))
	// The clock moves a millisecond each time that it is read, so a program that waits for it comes to an end.
	var readings int64
	clock := func() (second int64, nanosecond int32) {
		readings++
		return epoch + seed%seconds + readings/1000, int32(readings % 1000 * 1e6)
	}
	return wazero.NewModuleConfig().WithName("").WithArgs("game").WithStartFunctions().
		WithStdin(p).WithStdout(output{p, true}).WithStderr(output{p, false}).
		WithWalltime(clock, 1e6).WithRandSource(rand.NewChaCha8(key))
}

func (p *program) memoryBytes() int { return int(p.instance.ExportedMemory("memory").Size()) }

// Read is the program's standard input. It never gives more than one line.
func (p *program) Read(buffer []byte) (int, error) {
	for p.unread == "" && !p.inputEnded {
		p.memory = p.memoryBytes()
		if !p.pause(struct{}{}) {
			panic(sys.NewExitError(0)) // This is how wazero has a host function end the program.
		}
	}
	if p.unread == "" {
		return 0, io.EOF
	}
	count := copy(buffer, p.unread)
	p.unread = p.unread[count:]
	return count, nil
}

// output is a program's standard output, which is kept, or its standard error.
type output struct {
	program *program
	kept    bool
}

func (o output) Write(text []byte) (int, error) {
	p := o.program
	p.written += len(text)
	if p.written > MaxStepBytes {
		panic(sys.NewExitError(1))
	}
	if o.kept {
		p.printed = append(p.printed, text...)
	}
	return len(text), nil
}
