package rig

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gridroom/hub/client"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// Server is a running "gridroom serve". The test fails if it crashes.
type Server struct {
	*testkit.Process
	client.Server
	Wifi       Network
	MetricsURL string

	t testing.TB
}

// Serve starts a server in an empty folder, with default settings but for the flags.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	return ServeWith(t, t.TempDir(), []string{Program(t)}, flags...)
}

// ServeWith is Serve in a given folder, and with given words before "serve".
func ServeWith(t testing.TB, dir string, program []string, flags ...string) *Server {
	t.Helper()
	metrics := testkit.FreeAddress(t)
	env := []string{"GRIDROOM_LISTEN=127.0.0.1:0", "GRIDROOM_METRICS_LISTEN=" + metrics}
	s := Serving(t, testkit.Start(t, dir, env, slices.Concat(program, []string{"serve"}, flags)...))
	s.MetricsURL = "http://" + metrics
	return s
}

var (
	announcement = regexp.MustCompile(`^gridroom is serving on (http://\S+)`)
	crashLine    = regexp.MustCompile(`(?m)^(panic:|fatal error:|WARNING: DATA RACE)|a room failed`)
)

// Serving waits until a process that was started in some other way is a Server.
func Serving(t testing.TB, p *testkit.Process) *Server {
	t.Helper()
	s := &Server{Process: p, t: t}
	s.HTTPClient = s.Wifi.Client()
	t.Cleanup(func() {
		s.Wifi.Drop()
		if log := p.Stderr.String(); crashLine.MatchString(log) {
			t.Errorf("a server crashed:\n%s", log)
		}
	})
	s.awaitURL()
	return s
}

// Restart kills the server if need be, and starts it again. Its URL changes
// unless it was given --listen.
func (s *Server) Restart() {
	s.t.Helper()
	s.Process.Restart()
	s.awaitURL()
}

func (s *Server) awaitURL() {
	s.t.Helper()
	s.AwaitOutput("\n")
	match := announcement.FindStringSubmatch(s.Stdout.String())
	if match == nil {
		s.t.Fatalf("the server's first line gives no address: %s", s.Stdout)
	}
	s.URL = match[1]
}

// Address is the server's host and port.
func (s *Server) Address() string { return strings.TrimPrefix(s.URL, "http://") }

// Network carries clients' connections, and can drop them as a failing Wi-Fi does.
type Network struct {
	mu    sync.Mutex
	conns []net.Conn
}

// Client returns a client with connections of its own.
func (n *Network) Client() *http.Client {
	return &http.Client{Transport: &http.Transport{DialContext: n.Dial}}
}

// Dial opens a connection that Drop will close.
func (n *Network) Dial(ctx context.Context, kind, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, kind, address)
	if err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.conns = append(n.conns, conn)
	}
	return conn, err
}

// Drop closes every connection.
func (n *Network) Drop() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, conn := range n.conns {
		_ = conn.Close()
	}
	n.conns = nil
}

// Fetch makes a GET, or a POST if there is a body.
func Fetch(ctx context.Context, c *http.Client, url string, body io.Reader) (status int, text string, err error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	return Call(ctx, c, method, url, "", body)
}

// Call makes a request, with a member's token if one is given.
func Call(ctx context.Context, c *http.Client, method, url, token string, body io.Reader) (status int, text string, err error) {
	request, err := http.NewRequestWithContext(ctx, method, url, body)
	if err != nil {
		return 0, "", err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

// Get returns the text of a page that must be there.
func Get(ctx context.Context, c *http.Client, url string) (string, error) {
	status, text, err := Fetch(ctx, c, url, nil)
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("GET %s: status %d: %.200s", url, status, text)
	}
	return text, err
}

// Observe gets a page from the metrics' listener.
func (s *Server) Observe(t testing.TB, path string) string {
	t.Helper()
	text, err := Get(testkit.Within(t), s.HTTPClient, s.MetricsURL+path)
	testkit.Must(t, err)
	return text
}

// Metric reads one series, such as `gridroom_rooms` or `name{label="value"}`.
func (s *Server) Metric(t testing.TB, series string) float64 {
	t.Helper()
	for line := range strings.Lines(s.Observe(t, "/metrics")) {
		if text, ok := strings.CutPrefix(line, series+" "); ok {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			testkit.Must(t, err)
			return value
		}
	}
	t.Fatalf("the server has no metric %s", series)
	return 0
}

// LiveHeap is in bytes. It collects twice, because pools survive one collection.
// The profile's own figure is from just after that; the metrics' would add the
// garbage of writing the profile, which grows with the server's age.
func (s *Server) LiveHeap(t testing.TB) (size float64) {
	t.Helper()
	s.Observe(t, "/debug/pprof/heap?gc=1")
	_, figure, _ := strings.Cut(s.Observe(t, "/debug/pprof/heap?gc=1&debug=1"), "# HeapAlloc = ")
	_, err := fmt.Sscan(figure, &size)
	testkit.Must(t, err)
	return size
}

// OnBothStores gives a test the flags of each store in turn.
func OnBothStores(t *testing.T, test func(t *testing.T, storeFlags []string)) {
	testkit.Slow(t)
	t.Run("file", func(t *testing.T) {
		t.Parallel()
		test(t, []string{"--data", t.TempDir()})
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		test(t, redistest.Flags(redistest.Start(t, "appendonly no")))
	})
}
