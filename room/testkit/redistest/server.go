// Package redistest runs real Redis servers on loopback for tests, and breaks
// them on request. Everything stops when its test ends. Methods fail the test
// when they cannot do their job, so call them from the test's goroutine.
package redistest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"gridroom/room/testkit"
)

// Tests break connections on purpose, and go-redis would log each one.
func init() { logging.Disable() }

// Deployment is a Server, Sentinel or Cluster, as gridroom is told of it.
type Deployment interface {
	URL() string
	// Mode is standalone, sentinel or cluster.
	Mode() string
	// CAFile is empty without TLS.
	CAFile() string
}

// Flags returns the gridroom flags that select a deployment. They accept the losses
// of a server that was started with "appendonly no", as tests do for speed.
func Flags(d Deployment) []string {
	flags := []string{"--redis", d.URL(), "--redis-mode", d.Mode()}
	if d.CAFile() != "" {
		flags = append(flags, "--redis-ca", d.CAFile())
	}
	if server, is := d.(*Server); is && server.volatile {
		flags = append(flags, "--redis-accept-loss")
	}
	return flags
}

// Server is one server process. It keeps its port and its files across restarts.
type Server struct {
	t       testing.TB
	program string
	dir     string
	port    int
	// args follow the name of the configuration file.
	args []string
	// ready is what the process logs once it listens.
	ready string

	// volatile is set if it was started without an append-only file.
	volatile bool

	url    string
	caFile string
	admin  *goredis.Client

	// process is nil until the first start.
	process *testkit.Process
}

// Start runs a standalone Redis that syncs every write. Each setting is a line
// of redis.conf, such as "appendonly no", and overrides the defaults.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	return newServer(t, redisProgram(t)).start(settings...)
}

// StartValkey is Start for Valkey.
func StartValkey(t testing.TB, settings ...string) *Server {
	t.Helper()
	return newServer(t, testkit.FindProgram(t, "GRIDROOM_TEST_VALKEY", "valkey-server")).start(settings...)
}

func redisProgram(t testing.TB) string {
	t.Helper()
	return testkit.FindProgram(t, "GRIDROOM_TEST_REDIS", "redis-server")
}

func newServer(t testing.TB, program string) *Server {
	s := &Server{t: t, program: program, dir: t.TempDir(), port: testkit.FreePort(t), ready: "Ready to accept connections"}
	s.url = "redis://" + s.Addr()
	s.admin = goredis.NewClient(s.adminOptions())
	t.Cleanup(func() { _ = s.admin.Close() })
	return s
}

func (s *Server) adminOptions() *goredis.Options {
	return &goredis.Options{
		Addr: s.Addr(), Protocol: 2, DisableIdentity: true, DialerRetries: 1, ReadTimeout: testkit.Patience,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
}

func (s *Server) start(settings ...string) *Server {
	s.t.Helper()
	s.volatile = slices.Contains(settings, "appendonly no")
	return s.launch(append([]string{
		`save ""`, "appendonly yes", "appendfsync always", "repl-diskless-sync-delay 0",
	}, settings...))
}

func (s *Server) launch(settings []string) *Server {
	s.t.Helper()
	settings = append([]string{"bind 127.0.0.1", "port " + strconv.Itoa(s.port), "dir " + strconv.Quote(s.dir)}, settings...)
	s.writeFile("redis.conf", []byte(strings.Join(settings, "\n")+"\n"))
	s.Restart()
	return s
}

func (s *Server) writeFile(name string, data []byte) (path string) {
	s.t.Helper()
	path = filepath.Join(s.dir, name)
	testkit.Must(s.t, os.WriteFile(path, data, 0o600))
	return path
}

// Addr is the server's host and port.
func (s *Server) Addr() string { return "127.0.0.1:" + strconv.Itoa(s.port) }

// URL is the value for --redis.
func (s *Server) URL() string { return s.url }

// Mode is the value for --redis-mode.
func (*Server) Mode() string { return "standalone" }

// CAFile is the value for --redis-ca.
func (s *Server) CAFile() string { return s.caFile }

// Client returns a client with every right. The server closes it.
func (s *Server) Client() *goredis.Client { return s.admin }

// Do runs a command that must succeed.
func (s *Server) Do(args ...any) any {
	s.t.Helper()
	reply, err := s.admin.Do(context.Background(), args...).Result()
	if err != nil {
		s.t.Fatalf("%v on %s: %v", args, s.Addr(), err)
	}
	return reply
}

// Running reports whether the server has been started since it was last killed.
func (s *Server) Running() bool { return s.process != nil && !s.process.Ended() }

// Kill ends the process with SIGKILL, if it is running.
func (s *Server) Kill() { s.process.Kill() }

// Restart kills the process if need be, starts it on the same port and files,
// and waits until it has loaded them.
func (s *Server) Restart() {
	s.t.Helper()
	if s.process == nil {
		s.process = testkit.Start(s.t, s.dir, nil, append([]string{s.program, filepath.Join(s.dir, "redis.conf")}, s.args...)...)
	} else {
		s.process.Restart()
	}
	// The log, unlike an answer on the port, can only come from this process.
	s.process.AwaitOutput(s.ready)
}

// Pause freezes the process. Its connections stay open and nothing answers.
func (s *Server) Pause() { s.process.Pause() }

// Resume ends a Pause.
func (s *Server) Resume() { s.process.Resume() }

// FillMemory lowers the memory limit below what is in use, so that the server
// refuses writes until free is called.
func (s *Server) FillMemory() (free func()) {
	s.t.Helper()
	s.Do("config", "set", "maxmemory", 1)
	return func() { s.Do("config", "set", "maxmemory", 0) }
}

// MakeReadOnly turns the server into the replica of a master that never answers.
// It keeps its data.
func (s *Server) MakeReadOnly() (undo func()) {
	s.t.Helper()
	s.Do("replicaof", "127.0.0.1", testkit.FreePort(s.t))
	return func() { s.Do("replicaof", "no", "one") }
}

// FailSaves has a dump fail, after which the server refuses writes.
func (s *Server) FailSaves() (undo func()) {
	s.t.Helper()
	obstacle := filepath.Join(s.dir, "dump.rdb")
	testkit.Must(s.t, os.RemoveAll(obstacle))
	testkit.Must(s.t, os.Mkdir(obstacle, 0o700))
	s.Do("config", "set", "save", "3600 1000000")
	s.Do("bgsave", "schedule")
	testkit.WaitFor(s.t, "the dump to fail", func() bool { return s.says("rdb_last_bgsave_status:err", "info", "persistence") })
	return func() {
		s.Do("config", "set", "save", "")
		testkit.Must(s.t, os.Remove(obstacle))
		s.Do("save")
	}
}

// says reports whether a command's answer holds the text.
func (s *Server) says(text string, args ...any) bool {
	answer, _ := s.admin.Do(context.Background(), args...).Text()
	return strings.Contains(answer, text)
}
