package hub_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.uber.org/goleak"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/survival"
	"gridroom/hub"
	"gridroom/room"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type fields = map[string]any

// site is a hub behind a real HTTP server. It stops when its test ends.
type site struct {
	t      *testing.T
	hub    *hub.Hub
	url    string
	client *http.Client
	log    lockedBuffer
	close  func()
	// received counts the bytes that the server has read from its pipes.
	received atomic.Int64
}

type setup struct {
	hub.Config
	createKey string
	// pipes puts the site on in-memory connections, which a fake clock can wait for.
	pipes bool
}

func startSite(t *testing.T, with setup) *site {
	t.Helper()
	store, err := room.OpenStore(t.Context(), room.StoreConfig{Dir: t.TempDir()})
	must(t, err)
	s, registry, transport := &site{t: t}, prometheus.NewRegistry(), &http.Transport{DisableCompression: true}
	with.Log = slog.New(slog.NewJSONHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	with.Metrics, with.MetricsPage = registry, promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	s.hub, err = hub.New(room.NewNode(store, room.Config{
		Games: []engine.Game{frogger.Game(), survival.Game()}, CreateKey: with.createKey, Log: with.Log, Metrics: registry,
	}), with.Config)
	must(t, err)

	var listener net.Listener
	if with.pipes {
		pipes := &pipeListener{conns: make(chan net.Conn), done: make(chan struct{}), received: &s.received}
		listener, transport.DialContext = pipes, pipes.dial
	} else {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
	}
	server := &http.Server{Handler: s.hub, ReadTimeout: 15 * time.Second, IdleTimeout: time.Hour}
	go func() { _ = server.Serve(listener) }()
	s.url, s.close = "http://"+listener.Addr().String(), sync.OnceFunc(s.hub.Close)
	s.client = &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	t.Cleanup(func() {
		s.close()
		transport.CloseIdleConnections()
		must(t, server.Close())
		must(t, store.Close())
	})
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

type pipeListener struct {
	conns    chan net.Conn
	done     chan struct{}
	received *atomic.Int64
}

// farEnd is the server's end of a pipe, which takes its peer for loopback.
type farEnd struct {
	net.Conn
	listener *pipeListener
}

func (e farEnd) RemoteAddr() net.Addr { return e.listener.Addr() }

func (e farEnd) Read(buffer []byte) (int, error) {
	n, err := e.Conn.Read(buffer)
	e.listener.received.Add(int64(n))
	return n, err
}

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	l.conns <- farEnd{far, l}
	return near, nil
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.done:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error   { close(l.done); return nil }
func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }

// answer is an HTTP reply, read whole.
type answer struct {
	status int
	header http.Header
	body   string
	json   fields
}

// call takes headers as names and values in turn.
func (s *site) call(method, path, body string, headers ...string) answer {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	request.Header = headerOf(headers)
	request.Host = request.Header.Get("Host")
	response, err := s.client.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(s.t, err)
	got := answer{status: response.StatusCode, header: response.Header, body: string(data)}
	_ = json.Unmarshal(data, &got.json) // Not every reply is JSON.
	return got
}

func headerOf(pairs []string) http.Header {
	header := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		header.Add(pairs[i], pairs[i+1])
	}
	return header
}

func (s *site) get(path string, headers ...string) answer {
	s.t.Helper()
	return s.call(http.MethodGet, path, "", headers...)
}

func (s *site) create(body string) (code, token string) {
	s.t.Helper()
	created := s.call(http.MethodPost, "/api/rooms", body)
	if created.status != http.StatusCreated {
		s.t.Fatalf("creating a room: %d %s", created.status, created.body)
	}
	return created.json["code"].(string), created.json["token"].(string)
}

// peer is a client's socket. It reads, and so answers pings, only when asked to.
type peer struct {
	*websocket.Conn
	t         *testing.T
	id, token string
}

func (s *site) tryDial(path string, headers ...string) (p *peer, status int) {
	header := headerOf(headers)
	//nolint:bodyclose // The library owns the body.
	conn, response, err := websocket.Dial(s.t.Context(), s.url+path, &websocket.DialOptions{HTTPClient: s.client, HTTPHeader: header, Host: header.Get("Host")})
	if response == nil {
		s.t.Fatal(err)
	}
	if conn != nil {
		conn.SetReadLimit(-1)
		s.t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return &peer{Conn: conn, t: s.t}, response.StatusCode
}

func (s *site) dial(code string) *peer {
	s.t.Helper()
	p, status := s.tryDial("/api/rooms/" + code + "/ws")
	if status != http.StatusSwitchingProtocols {
		s.t.Fatalf("the upgrade got %d", status)
	}
	return p
}

func (s *site) join(code, token string) *peer {
	s.t.Helper()
	p := s.dial(code)
	p.write(fmt.Sprintf(`{"type":"hello","v":1,"token":%q}`, token))
	welcome := p.next("welcome")
	p.id, p.token = welcome["member"].(fields)["id"].(string), welcome["token"].(string)
	p.next("snapshot")
	return p
}

func (p *peer) write(text string) {
	p.t.Helper()
	must(p.t, p.Write(p.t.Context(), websocket.MessageText, []byte(text)))
}

func (p *peer) read() (message fields, err error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), 2*time.Minute)
	defer cancel()
	err = wsjson.Read(ctx, p.Conn, &message)
	return message, err
}

// next skips messages until one of these types comes.
func (p *peer) next(kinds ...string) fields {
	p.t.Helper()
	for {
		message, err := p.read()
		must(p.t, err)
		for _, kind := range kinds {
			if message["type"] == kind {
				return message
			}
		}
	}
}

// ask returns "ok" or the error's code.
func (p *peer) ask(kind string, more fields) string {
	p.t.Helper()
	request := fields{"type": kind, "id": rand.Text()}
	maps.Copy(request, more)
	must(p.t, wsjson.Write(p.t.Context(), p.Conn, request))
	if code, refused := p.next("ack", "error")["code"].(string); refused {
		return code
	}
	return "ok"
}

func (p *peer) do(kind string, more fields) {
	p.t.Helper()
	if outcome := p.ask(kind, more); outcome != "ok" {
		p.t.Fatalf("%s %v got %s", kind, more, outcome)
	}
}

// ending reads to the close, and returns the last error's code, the close code and the acks on the way.
func (p *peer) ending() (errorCode any, closeCode websocket.StatusCode, acks int) {
	for {
		message, err := p.read()
		switch {
		case err != nil:
			return errorCode, websocket.CloseStatus(err), acks
		case message["type"] == "error":
			errorCode = message["code"]
		case message["type"] == "ack":
			acks++
		}
	}
}

func (s *site) hasMetric(line string) bool {
	return strings.Contains(s.get("/metrics").body, "\n"+line+"\n")
}
