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
	// MaxMemory is what a program may hold, where the system lets us tell. One such
	// run fits in the 768 MB that Gradescope gives by default.
	MaxMemory = 512 << 20
	// straggle is how long the output may stay open once the program has exited. Only
	// a child that has left the program's group can keep it so.
	straggle = 2 * time.Second
)

// ErrOutOfReach is a program that exists, but that the user who is to run it may not run.
var ErrOutOfReach = errors.New("out of an unprivileged user's reach")

// Process is a running program and all that it has started.
type Process struct {
	// Stdin is the program's standard input.
	Stdin *os.File
	// Done closes once the program has exited and its output has been written.
	Done <-chan struct{}

	command  *exec.Cmd
	began    time.Time
	kill     func()
	meter    meter
	tooLarge atomic.Bool
}

// Start runs the program. The caller must call Stop.
func (p Program) Start(stdout, stderr io.Writer) (*Process, error) {
	// It is the only one running, so it may hold more.
	return p.start(stdout, stderr, 2*MaxMemory)
}

func (p Program) start(stdout, stderr io.Writer, maxMemory int) (*Process, error) {
	// With pipes of our own, Wait returns when the program exits, and not only
	// when every child that shares its output has.
	pipes, err := openPipes(p.User)
	if err != nil {
		return nil, err
	}
	defer closeAll(pipes.theirs[:])
	command := &exec.Cmd{
		Path: p.path, Args: p.Args, Dir: p.Dir, Env: p.Env, SysProcAttr: ownGroup(p.User),
		Stdin: pipes.theirs[0], Stdout: pipes.theirs[1], Stderr: pipes.theirs[2],
	}
	if err := command.Start(); err != nil {
		closeAll(pipes.ours[:])
		return nil, p.startError(err)
	}
	done := make(chan struct{})
	process := &Process{Stdin: pipes.ours[0], Done: done, command: command, began: time.Now()}
	process.kill = sync.OnceFunc(groupKiller(command.Process))

	var copying sync.WaitGroup
	for i, sink := range []io.Writer{stdout, stderr} {
		// An error only ends the output.
		copying.Go(func() { _, _ = io.Copy(sink, struct{ io.Reader }{pipes.ours[i+1]}) })
	}
	go process.watch(maxMemory)
	go func() {
		defer close(done)
		defer closeAll(pipes.ours[:])
		_ = command.Wait() // ProcessState has the outcome.
		process.kill()
		giveUp := time.AfterFunc(straggle, func() { closeAll(pipes.ours[:]) })
		copying.Wait()
		giveUp.Stop()
	}()
	return process, nil
}

// pipes are the two ends of a program's standard input, output and error.
type pipes struct{ ours, theirs [3]*os.File }

func openPipes(user int) (p pipes, err error) {
	for i := range 3 {
		if i == 0 {
			p.theirs[i], p.ours[i], err = os.Pipe()
		} else {
			p.ours[i], p.theirs[i], err = os.Pipe()
		}
		if err != nil {
			closeAll(append(p.ours[:], p.theirs[:]...))
			return pipes{}, err
		}
		if user != 0 {
			// Only a pipe's owner can open it again as /dev/stdin, which few programs do.
			_ = p.theirs[i].Chown(user, user)
		}
	}
	return p, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close() // It may be closed already.
	}
}

func (p Program) startError(err error) error {
	name := p.Args[0]
	switch {
	case p.User != 0 && errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s is %w", p.path, ErrOutOfReach)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot run %s: the interpreter that it names is not here; "+
			"check its #! line, which must not end in a Windows line end", name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot run %s (%w); it must be compiled for this computer, or be a script that starts with a #! line", name, err)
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
		return -1, "it took too much memory"
	}
	return p.command.ProcessState.ExitCode(), faultOf(p.command.ProcessState)
}
