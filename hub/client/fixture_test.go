package client_test

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/survival"
	"gridroom/hub"
	"gridroom/hub/client"
	"gridroom/room"
)

const field = "P....\n.###.\n...#E\n"

// fixture is a real server with one survival room, reached over a faulty network.
type fixture struct {
	*testing.T
	client.Server
	client.Room
	ctx     context.Context
	network *network
	store   *room.Store
	hub     atomic.Pointer[hub.Hub]
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	f := &fixture{T: t, ctx: ctx, network: &network{}}
	var err error
	f.store, err = room.OpenStore(ctx, room.StoreConfig{Dir: t.TempDir()})
	f.must(err)
	f.restart()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { f.hub.Load().ServeHTTP(w, r) }))
	t.Cleanup(func() {
		cancel()
		f.hub.Load().Close()
		server.Close()
		f.store.Close()
	})
	f.Server = client.Server{URL: server.URL, HTTPClient: &http.Client{Transport: &http.Transport{DialContext: f.network.dial, DisableKeepAlives: true}}}
	f.Room, err = f.CreateRoom(ctx, client.RoomSetup{Game: "survival", Level: field})
	f.must(err)
	return f
}

// restart stops the node, if there is one, and starts another on the same store.
func (f *fixture) restart() {
	if old := f.hub.Load(); old != nil {
		old.Close()
	}
	next, err := hub.New(room.NewNode(f.store, room.Config{Games: []engine.Game{survival.Game()}}), hub.Config{})
	f.must(err)
	f.hub.Store(next)
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) join(who client.Identity) *client.Conn {
	f.Helper()
	conn, err := f.Join(f.ctx, f.Code, who)
	f.must(err)
	f.Cleanup(conn.Close)
	return conn
}

func (f *fixture) host() *client.Conn {
	f.Helper()
	return f.join(client.Identity{Token: f.Token})
}

func (f *fixture) ask(conn *client.Conn, kind string, fields map[string]any) int64 {
	f.Helper()
	seq, err := conn.Request(f.ctx, kind, fields)
	f.must(err)
	return seq
}

// agrees waits for conn to reach seq, and holds its state against the server's.
func (f *fixture) agrees(conn *client.Conn, seq int64) client.State {
	f.Helper()
	got, err := conn.Wait(f.ctx, func(s client.State) bool { return s.Seq >= seq })
	f.must(err)
	want, err := f.ReadRoom(f.ctx, f.Code, conn.Token())
	f.must(err)
	if got.Seq != seq || want.Seq != seq || !bytes.Equal(got.JSON, want.JSON) {
		f.Fatalf("want change %d. The client has %d, %s\nand the server %d, %s", seq, got.Seq, got.JSON, want.Seq, want.JSON)
	}
	return got
}

func (f *fixture) refused(err error, code string) {
	f.Helper()
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != code || refusal.Message == "" {
		f.Fatalf("got %v, want the refusal %s", err, code)
	}
}

// network cuts the client's connections at chosen moments.
type network struct {
	dials atomic.Int64
	// The next write is lost with loseWrite, and the next ack with loseAck.
	loseWrite, loseAck atomic.Bool
}

func (n *network) dial(ctx context.Context, kind, address string) (net.Conn, error) {
	n.dials.Add(1)
	conn, err := new(net.Dialer).DialContext(ctx, kind, address)
	return faulty{conn, n}, err
}

type faulty struct {
	net.Conn
	network *network
}

func (c faulty) Write(data []byte) (int, error) {
	if c.network.loseWrite.Swap(false) {
		return len(data), c.Close()
	}
	return c.Conn.Write(data)
}

func (c faulty) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	if bytes.Contains(data[:n], []byte(`"type":"ack"`)) && c.network.loseAck.Swap(false) {
		return 0, errors.Join(net.ErrClosed, c.Close())
	}
	return n, err
}
