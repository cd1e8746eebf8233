//go:build linux

package faulttest

import (
	"net/http"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// node is a gridroom server that can be stopped and started again. Only its
// endpoint may be used outside the test's goroutine.
type node struct {
	*rig.Server
	endpoint
	t       testing.TB
	program string
	// store is the flags that select its store.
	store []string
}

func startNode(t testing.TB, program string, store ...string) *node {
	t.Helper()
	server := rig.ServeWith(t, t.TempDir(), []string{program}, append([]string{"--command-rate", "0"}, store...)...)
	n := &node{Server: server, t: t, program: program, store: store}
	n.web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	n.url.Store(new(n.URL))
	return n
}

// startNodes starts one node for each way to a store.
func startNodes(t testing.TB, stores ...redistest.Deployment) (nodes []*node) {
	t.Helper()
	for _, store := range stores {
		nodes = append(nodes, startNode(t, rig.Program(t), redistest.Flags(store)...))
	}
	return nodes
}

// prepare returns a gridroom command on the node's store.
func (n *node) prepare(args ...string) *exec.Cmd {
	return testkit.Command("", nil, slices.Concat([]string{n.program}, args, n.store)...)
}

func (n *node) start() {
	n.t.Helper()
	n.Restart()
	n.url.Store(new(n.URL))
}

func (n *node) kill() {
	n.url.Store(nil)
	n.Kill()
}

func (n *node) terminate() {
	n.t.Helper()
	n.url.Store(nil)
	if n.Ended() {
		n.t.Fatalf("a node ended by itself: %v", n.Cmd.ProcessState)
	}
	if n.Stop(syscall.SIGTERM) != 0 {
		n.t.Errorf("after SIGTERM: %v", n.Cmd.ProcessState)
	}
}

func (n *node) pause() (resume func()) {
	n.t.Helper()
	n.Pause()
	return n.Resume
}

// refuseDiskWrites has the kernel fail the node's every write to a file. Unlike
// a full file system, that takes no privileges.
func (n *node) refuseDiskWrites() (allow func()) {
	n.t.Helper()
	pid := n.Cmd.Process.Pid
	var before unix.Rlimit
	testkit.Must(n.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &before))
	testkit.Must(n.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: before.Max}, nil))
	return func() { testkit.Must(n.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &before, nil)) }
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
	testkit.WaitFor(n.t, "/readyz to pass", func() bool {
		status, _, _ := n.call(n.t.Context(), http.MethodGet, "/readyz", "")
		if status != http.StatusOK {
			time.Sleep(50 * time.Millisecond)
		}
		return status == http.StatusOK
	})
}
