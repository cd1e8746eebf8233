//go:build linux

package hostingtest

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience only ends a hang: every wait is on a condition.
const patience = 90 * time.Second

// repository is the module's root.
var repository, _ = filepath.Abs("../../../..")

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func within(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// together runs job n times at once, and fails on the first error.
func together(t testing.TB, n int, job func(i int) error) {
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

// findProgram looks in the variable, if one is named, and then on PATH.
func findProgram(t testing.TB, variable, name string) string {
	t.Helper()
	if path := os.Getenv(variable); path != "" {
		return path
	}
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("GRIDROOM_TEST_STRICT") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// freeAddress is on a port below those that systems hand out. The UDP port of
// the same number is held, which keeps other test processes off it.
func freeAddress(t testing.TB) string {
	t.Helper()
	for range 100 {
		address := "127.0.0.1:" + strconv.Itoa(20000+rand.IntN(12000))
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if listener, err := net.Listen("tcp", address); err == nil {
			check(t, listener.Close())
			return address
		}
	}
	t.Fatal("found no free port")
	return ""
}

func portOf(address string) string {
	return address[strings.LastIndex(address, ":")+1:]
}

// command runs in dir, with none of the caller's GRIDROOM_* settings.
func command(dir string, env []string, words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	for _, setting := range cmd.Environ() {
		if !strings.HasPrefix(setting, "GRIDROOM_") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Env = append(cmd.Env, env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t testing.TB, dir string, env []string, words ...string) string {
	t.Helper()
	output, err := command(dir, env, words...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%v: %v\n%s%s", words, err, output, failure.Stderr)
	}
	check(t, err)
	return string(output)
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (p *transcript) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.Write(data)
}

func (p *transcript) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

// process is a program that runs until it is stopped or the test ends.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
}

func start(t testing.TB, dir string, env []string, words ...string) *process {
	t.Helper()
	p := &process{cmd: command(dir, env, words...), exited: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // The status is in ProcessState.
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.stop(t, syscall.SIGKILL)
		if log := p.stderr.String(); t.Failed() && log != "" {
			t.Logf("the end of what %s logged:\n%s", filepath.Base(words[0]), log[max(0, len(log)-3000):])
		}
	})
	return p
}

// stop returns the exit status, which is -1 if the signal killed the process.
func (p *process) stop(t testing.TB, signal syscall.Signal) int {
	t.Helper()
	_ = p.cmd.Process.Signal(signal) // It may have ended already.
	return p.wait(t)
}

func (p *process) wait(t testing.TB) int {
	t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		t.Fatalf("%v did not exit", p.cmd.Args)
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// await waits for a condition that the process must live to meet.
func (p *process) await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	eventually(t, what, func() bool {
		if p.ended() {
			t.Fatalf("%v ended before %s:\n%s", p.cmd.Args, what, &p.stdout)
		}
		return holds()
	})
}

func (p *process) awaitOutput(t testing.TB, text string) {
	t.Helper()
	p.await(t, "it printed "+strconv.Quote(text), func() bool { return strings.Contains(p.stdout.String(), text) })
}
