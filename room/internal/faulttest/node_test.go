//go:build linux

package faulttest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"gridroom/room/internal/redistest"
)

// node is a gridroom server that can be stopped and started again. Only address,
// call and get may be used outside the test's goroutine.
type node struct {
	t       testing.TB
	program string
	// store is the flags that select its store.
	store []string
	log   transcript
	// url is nil while the node is down, so that nobody dials a port it has given up.
	url     atomic.Pointer[string]
	command *exec.Cmd
	exited  chan struct{}
}

// transcript is what a process has printed.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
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

var (
	servingLine = regexp.MustCompile(`^gridroom is serving on (\S+)\n`)
	crashLine   = regexp.MustCompile(`(?m)^(panic:|fatal error:|WARNING: DATA RACE)|a room failed`)
)

func startNode(t testing.TB, program string, store ...string) *node {
	t.Helper()
	n := &node{t: t, program: program, store: store}
	t.Cleanup(func() {
		n.kill()
		log := n.log.String()
		if crashLine.MatchString(log) {
			t.Errorf("a node crashed:\n%s", log)
		} else if t.Failed() && log != "" {
			t.Logf("the end of a node's log:\n%s", log[max(0, len(log)-2000):])
		}
	})
	n.start()
	return n
}

// startNodes starts one node for each way to a store.
func startNodes(t testing.TB, stores ...redistest.Deployment) (nodes []*node) {
	t.Helper()
	for _, store := range stores {
		nodes = append(nodes, startNode(t, gridroom(t), redistest.Flags(store)...))
	}
	return nodes
}

// prepare returns a gridroom command on the node's store.
func (n *node) prepare(args ...string) *exec.Cmd {
	command := exec.Command(n.program, slices.Concat(args, n.store)...)
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GRIDROOM_") })
	// A test binary that times out runs no clean-up.
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return command
}

var serveArgs = []string{"serve", "--listen", "127.0.0.1:0", "--command-rate", "0"}

func (n *node) start() {
	n.t.Helper()
	var stdout transcript
	command, exited := n.prepare(serveArgs...), make(chan struct{})
	command.Stdout, command.Stderr = &stdout, &n.log
	must(n.t, command.Start())
	n.command, n.exited = command, exited
	go func() {
		_ = command.Wait() // Its status is in command.ProcessState.
		close(exited)
	}()
	waitFor(n.t, "a node to start", func() bool {
		if n.hasExited() {
			n.t.Fatal("a node exited as it started")
		}
		return servingLine.MatchString(stdout.String())
	})
	n.url.Store(&servingLine.FindStringSubmatch(stdout.String())[1])
}

func (n *node) hasExited() bool {
	select {
	case <-n.exited:
		return true
	default:
		return false
	}
}

func (n *node) kill() {
	n.url.Store(nil)
	if n.command != nil {
		_ = n.command.Process.Kill() // It may have exited already.
		<-n.exited
	}
}

func (n *node) terminate() {
	n.t.Helper()
	n.url.Store(nil)
	n.signal(syscall.SIGTERM)
	waitFor(n.t, "a node to stop", n.hasExited)
	if !n.command.ProcessState.Success() {
		n.t.Errorf("after SIGTERM: %v", n.command.ProcessState)
	}
}

func (n *node) signal(signal syscall.Signal) {
	n.t.Helper()
	if n.hasExited() {
		n.t.Fatalf("a node ended by itself: %v", n.command.ProcessState)
	}
	must(n.t, n.command.Process.Signal(signal))
}

// pause returns once the process has stopped running.
func (n *node) pause() (resume func()) {
	n.t.Helper()
	n.signal(syscall.SIGSTOP)
	waitFor(n.t, "a node to pause", func() bool {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", n.command.Process.Pid))
		return err == nil && bytes.Contains(status, []byte("State:\tT"))
	})
	return func() { n.signal(syscall.SIGCONT) }
}

// refuseDiskWrites has the kernel fail the node's every write to a file. Unlike
// a full file system, that takes no privileges.
func (n *node) refuseDiskWrites() (allow func()) {
	n.t.Helper()
	pid := n.command.Process.Pid
	var before unix.Rlimit
	must(n.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &before))
	must(n.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: before.Max}, nil))
	return func() { must(n.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &before, nil)) }
}

func (n *node) waitForLog(text string) {
	n.t.Helper()
	waitFor(n.t, "the log to say "+text, func() bool { return strings.Contains(n.log.String(), text) })
}

var (
	errDown = errors.New("the node is down")
	web     = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
)

func (n *node) address() (string, error) {
	if url := n.url.Load(); url != nil {
		return *url, nil
	}
	return "", errDown
}

func (n *node) call(ctx context.Context, method, path, body string) (status int, reply []byte, err error) {
	url, err := n.address()
	if err != nil {
		return 0, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, url+path, strings.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := web.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}

func (n *node) get(ctx context.Context, path string, into any) error {
	status, reply, err := n.call(ctx, http.MethodGet, path, "")
	if err != nil {
		return err
	}
	if status != http.StatusOK {
		return fmt.Errorf("GET %s: %d %s", path, status, reply)
	}
	return json.Unmarshal(reply, into)
}

// expect checks the status of a request, and returns its reply.
func (n *node) expect(want int, method, path, body string) string {
	n.t.Helper()
	status, reply, err := n.call(n.t.Context(), method, path, body)
	if err != nil || status != want {
		n.t.Fatalf("%s %s: got %d %s (%v), want %d", method, path, status, reply, err, want)
	}
	return string(reply)
}

func (n *node) waitUntilReady() {
	n.t.Helper()
	waitFor(n.t, "/readyz to pass", func() bool {
		status, _, _ := n.call(n.t.Context(), http.MethodGet, "/readyz", "")
		if status != http.StatusOK {
			time.Sleep(50 * time.Millisecond)
		}
		return status == http.StatusOK
	})
}
