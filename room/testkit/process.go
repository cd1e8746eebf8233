package testkit

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// FindProgram looks in the variable, if one is named, and then on PATH. Without
// the program a test skips, or fails if GRIDROOM_TEST_STRICT is 1.
func FindProgram(t testing.TB, variable, name string) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv(variable), name))
	if err != nil {
		giveUp := t.Skipf
		if os.Getenv("GRIDROOM_TEST_STRICT") == "1" {
			giveUp = t.Fatalf
		}
		giveUp("install %s, or name it in %s: %v", name, cmp.Or(variable, "PATH"), err)
	}
	return path
}

// Command runs in dir, with env and none of the caller's GRIDROOM_* settings.
func Command(dir string, env []string, words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	for _, setting := range cmd.Environ() {
		if !strings.HasPrefix(setting, "GRIDROOM_") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Env = append(cmd.Env, env...)
	dieWithParent(cmd)
	return cmd
}

// Run returns the standard output of a Command that must succeed.
func Run(t testing.TB, dir string, env []string, words ...string) string {
	t.Helper()
	output, err := Command(dir, env, words...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%v: %v\n%s%s", words, err, output, failure.Stderr)
	}
	Must(t, err)
	return string(output)
}

// Transcript is what a process has printed. Any goroutine may read it.
type Transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (p *Transcript) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.Write(data)
}

func (p *Transcript) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

// Process is a program that runs until it is stopped or the test ends. Its
// methods belong to the test's goroutine.
type Process struct {
	// Cmd and Stdout are those of the latest start. Stderr covers them all.
	Cmd            *exec.Cmd
	Stdout, Stderr *Transcript

	t       testing.TB
	prepare func() *exec.Cmd
	exited  chan struct{}
}

// Start starts a Command.
func Start(t testing.TB, dir string, env []string, words ...string) *Process {
	t.Helper()
	p := &Process{t: t, Stderr: new(Transcript), prepare: func() *exec.Cmd { return Command(dir, env, words...) }}
	p.launch()
	t.Cleanup(func() {
		p.Kill()
		if log := p.Stderr.String(); t.Failed() && log != "" {
			t.Logf("the end of what %s logged:\n%s", filepath.Base(words[0]), log[max(0, len(log)-3000):])
		}
	})
	return p
}

func (p *Process) launch() {
	p.t.Helper()
	cmd, stdout, exited := p.prepare(), new(Transcript), make(chan struct{})
	cmd.Stdout, cmd.Stderr = stdout, p.Stderr
	Must(p.t, cmd.Start())
	p.Cmd, p.Stdout, p.exited = cmd, stdout, exited
	go func() {
		_ = cmd.Wait() // The status is in ProcessState.
		close(exited)
	}()
}

// Restart kills the process if need be, and runs its command again.
func (p *Process) Restart() {
	p.t.Helper()
	p.Kill()
	p.launch()
}

// Kill returns once the process has gone.
func (p *Process) Kill() { p.Stop(os.Kill) }

// Stop sends a signal, and then does as Wait.
func (p *Process) Stop(signal os.Signal) int {
	p.t.Helper()
	_ = p.Cmd.Process.Signal(signal) // It may have ended already.
	return p.Wait()
}

// Wait returns the exit status, which is -1 if a signal killed the process.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(Patience):
		p.t.Fatalf("%v did not exit", p.Cmd.Args)
	}
	return p.Cmd.ProcessState.ExitCode()
}

// Ended reports whether the process has exited.
func (p *Process) Ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Pause freezes the process. Its connections stay open and nothing answers.
func (p *Process) Pause() {
	p.t.Helper()
	Must(p.t, setPaused(p.Cmd.Process, true))
	p.Await("it paused", func() bool { return hasPaused(p.Cmd.Process) })
}

// Resume ends a Pause.
func (p *Process) Resume() {
	p.t.Helper()
	Must(p.t, setPaused(p.Cmd.Process, false))
}

// Await waits for a condition that the process must live to meet.
func (p *Process) Await(what string, holds func() bool) {
	p.t.Helper()
	WaitFor(p.t, what, func() bool {
		if p.Ended() {
			p.t.Fatalf("%v ended before %s:\n%s", p.Cmd.Args, what, p.Stdout)
		}
		return holds()
	})
}

// AwaitOutput waits for a text on standard output.
func (p *Process) AwaitOutput(text string) {
	p.t.Helper()
	p.Await("it printed "+strconv.Quote(text), func() bool { return strings.Contains(p.Stdout.String(), text) })
}

// AwaitLog waits for a text on standard error.
func (p *Process) AwaitLog(text string) {
	p.t.Helper()
	p.Await("it logged "+strconv.Quote(text), func() bool { return strings.Contains(p.Stderr.String(), text) })
}
