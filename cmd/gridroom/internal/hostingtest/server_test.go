//go:build linux

package hostingtest

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gridroom/hub/client"
)

// binary is built as a release is: the race detector's memory would drown the server's own.
var binary = os.Getenv("GRIDROOM_TEST_BINARY")

func TestMain(m *testing.M) {
	if binary == "" {
		dir, err := os.MkdirTemp("", "gridroom-hosting-")
		if err != nil {
			log.Fatal(err)
		}
		defer os.RemoveAll(dir)
		binary = filepath.Join(dir, "gridroom")
		build := command(repository, []string{"CGO_ENABLED=0"}, "go", "build", "-trimpath", "-o", binary, "./cmd/gridroom")
		if output, err := build.CombinedOutput(); err != nil {
			log.Panicf("building gridroom: %v\n%s", err, output)
		}
	}
	m.Run()
}

// server is a running "gridroom serve".
type server struct {
	*process
	client.Server
	wifi       network
	metricsURL string
}

// serve starts a server in an empty folder, with default settings but for the flags.
func serve(t testing.TB, flags ...string) *server {
	t.Helper()
	return serveWith(t, t.TempDir(), []string{binary}, flags...)
}

func serveWith(t testing.TB, dir string, program []string, flags ...string) *server {
	t.Helper()
	metrics := freeAddress(t)
	env := []string{"GRIDROOM_LISTEN=127.0.0.1:0", "GRIDROOM_METRICS_LISTEN=" + metrics}
	s := serving(t, start(t, dir, env, append(append(program, "serve"), flags...)...))
	s.metricsURL = "http://" + metrics
	return s
}

var announcement = regexp.MustCompile(`^gridroom is serving on (http://\S+)`)

func serving(t testing.TB, p *process) *server {
	t.Helper()
	p.awaitOutput(t, "\n")
	match := announcement.FindStringSubmatch(p.stdout.String())
	if match == nil {
		t.Fatalf("the server's first line gives no address: %s", &p.stdout)
	}
	s := &server{process: p}
	s.Server = client.Server{URL: match[1], HTTPClient: s.wifi.client()}
	t.Cleanup(s.wifi.drop)
	return s
}

func (s *server) address() string { return strings.TrimPrefix(s.URL, "http://") }

// network carries clients' connections, and can drop them as a failing Wi-Fi does.
type network struct {
	mu    sync.Mutex
	conns []net.Conn
}

func (n *network) client() *http.Client {
	return &http.Client{Transport: &http.Transport{DialContext: n.dial}}
}

func (n *network) dial(ctx context.Context, kind, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, kind, address)
	if err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.conns = append(n.conns, conn)
	}
	return conn, err
}

func (n *network) drop() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, conn := range n.conns {
		_ = conn.Close()
	}
	n.conns = nil
}

// fetch makes a GET, or a POST if there is a body.
func fetch(ctx context.Context, c *http.Client, url string, body io.Reader) (status int, text string, err error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, url, body)
	if err != nil {
		return 0, "", err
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

func get(ctx context.Context, c *http.Client, url string) (string, error) {
	status, text, err := fetch(ctx, c, url, nil)
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("GET %s: status %d: %.200s", url, status, text)
	}
	return text, err
}

func (s *server) observe(t testing.TB, path string) string {
	t.Helper()
	text, err := get(within(t), s.HTTPClient, s.metricsURL+path)
	check(t, err)
	return text
}

// metric reads one series, such as `gridroom_rooms` or `name{label="value"}`.
func (s *server) metric(t testing.TB, series string) float64 {
	t.Helper()
	for line := range strings.Lines(s.observe(t, "/metrics")) {
		if text, ok := strings.CutPrefix(line, series+" "); ok {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			check(t, err)
			return value
		}
	}
	t.Fatalf("the server has no metric %s", series)
	return 0
}

// liveHeap is in bytes. It collects twice, because pools survive one collection.
// The profile's own figure is from just after that; the metrics' would add the
// garbage of writing the profile, which grows with the server's age.
func (s *server) liveHeap(t testing.TB) (size float64) {
	t.Helper()
	s.observe(t, "/debug/pprof/heap?gc=1")
	_, figure, _ := strings.Cut(s.observe(t, "/debug/pprof/heap?gc=1&debug=1"), "# HeapAlloc = ")
	_, err := fmt.Sscan(figure, &size)
	check(t, err)
	return size
}

// startRedis returns the address of a Redis that keeps nothing on disk.
func startRedis(t testing.TB) string {
	t.Helper()
	address := freeAddress(t)
	program := findProgram(t, "GRIDROOM_TEST_REDIS", "redis-server")
	start(t, t.TempDir(), nil, program, "--bind", "127.0.0.1", "--port", portOf(address), "--save", "").awaitOutput(t, redisReady)
	return address
}

const redisReady = "Ready to accept connections"

// onBothStores gives a test the flags of each store in turn.
func onBothStores(t *testing.T, test func(t *testing.T, storeFlags []string)) {
	t.Run("file", func(t *testing.T) {
		t.Parallel()
		test(t, []string{"--data", t.TempDir()})
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		test(t, []string{"--redis", "redis://" + startRedis(t)})
	})
}
