package program

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// MaxMemory is what a program may hold, where the system lets us tell.
	MaxMemory = 1 << 30
	// straggle is how long the output may stay open once the program has exited.
	straggle = 500 * time.Millisecond
)

// Process is a running program and all that it has started.
type Process struct {
	// Stdin is the program's standard input.
	Stdin io.WriteCloser
	// Done closes once the program has exited and its output has been written.
	Done <-chan struct{}

	command  *exec.Cmd
	kill     func()
	tooLarge atomic.Bool
}

// Start runs the program. The caller must call Stop.
func (p Program) Start(stdout, stderr io.Writer) (*Process, error) {
	done := make(chan struct{})
	process := &Process{Done: done, command: &exec.Cmd{Path: p.path, Args: p.Args, SysProcAttr: ownGroup()}}
	// With pipes of our own, Wait returns when the program exits, and not only
	// when every child that shares its output has.
	var copying sync.WaitGroup
	var readers []*os.File
	for target, sink := range map[*io.Writer]io.Writer{&process.command.Stdout: stdout, &process.command.Stderr: stderr} {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer writer.Close()
		*target, readers = writer, append(readers, reader)
		copying.Go(func() {
			defer reader.Close()
			_, _ = io.Copy(sink, struct{ io.Reader }{reader}) // An error only ends the output.
		})
	}
	var err error
	if process.Stdin, err = process.command.StdinPipe(); err != nil {
		return nil, err
	}
	if err := process.command.Start(); err != nil {
		return nil, startError(p.Args[0], err)
	}
	process.kill = sync.OnceFunc(groupKiller(process.command.Process))
	go process.watchMemory()
	go func() {
		defer close(done)
		_ = process.command.Wait() // ProcessState has the outcome.
		process.kill()
		giveUp := time.AfterFunc(straggle, func() {
			for _, reader := range readers {
				_ = reader.Close()
			}
		})
		copying.Wait()
		giveUp.Stop()
	}()
	return process, nil
}

func startError(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot run %s: the interpreter that it names is not here; check its #! line, which must not end in a Windows line end", name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot run %s (%w); it must be compiled for this computer, or be a script that starts with a #! line", name, err)
}

func (p *Process) watchMemory() {
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-p.Done:
			return
		case <-ticker.C:
			if residentBytes(p.command.Process.Pid) > MaxMemory {
				p.tooLarge.Store(true)
				p.kill()
			}
		}
	}
}

// Stop ends the program and its children, and waits for that.
func (p *Process) Stop() {
	p.kill()
	<-p.Done
}

// Exit is the program's exit status, and what ended it if that was a fault.
// It may be called once Done has closed.
func (p *Process) Exit() (status int, fault string) {
	if p.tooLarge.Load() {
		return -1, fmt.Sprintf("it took over %d GiB of memory", MaxMemory>>30)
	}
	return p.command.ProcessState.ExitCode(), faultOf(p.command.ProcessState)
}
