//go:build linux

package faulttest

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/survival"
	"gridroom/hub"
	gridroom "gridroom/room"
	"gridroom/room/testkit"
	"gridroom/room/testkit/simkit"
)

// simNode is a real hub and node inside the test's process. Only its endpoint may
// be used outside the test's goroutine.
type simNode struct {
	endpoint
	world   *world
	network atomic.Pointer[network]
	// link and end belong to the present run, and end is nil while there is none.
	link *simkit.Link
	end  func(graceful bool)
	// skew is how wrong its machine's clock is, which outlasts a run.
	skew time.Duration
	// unavailable is set while it is down or frozen.
	unavailable bool
}

var simGames = []engine.Game{frogger.Game(), survival.Game()}

func startSimNode(w *world) *simNode {
	n := &simNode{world: w}
	dial := func(context.Context, string, string) (net.Conn, error) { return n.network.Load().dial() }
	n.web = &http.Client{Transport: &http.Transport{DialContext: dial, DisableCompression: true, MaxIdleConnsPerHost: 16}}
	n.start()
	w.t.Cleanup(func() {
		if n.end != nil {
			n.end(false)
		}
	})
	return n
}

func (n *simNode) start() {
	link, network := n.world.store.Link(n.world.random.Uint64()), newNetwork(n.world.random.Uint64())
	link.JumpClock(n.skew)
	log := slog.New(slog.NewTextHandler(panicWatch{n.world.t}, &slog.HandlerOptions{Level: slog.LevelError}))
	site, err := hub.New(gridroom.NewNode(link.Rooms, gridroom.Config{Games: simGames, Log: log}), hub.Config{Log: log})
	testkit.Must(n.world.t, err)
	server := &http.Server{Handler: site, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelError), ReadHeaderTimeout: time.Minute}
	n.world.running.Go(func() { _ = server.Serve(network) })

	n.link = link
	n.network.Store(network)
	n.url.Store(new("http://node"))
	n.end = func(graceful bool) {
		n.end = nil
		n.url.Store(nil)
		kill := func() { link.Sever(); network.cut() }
		if !graceful {
			kill()
		}
		n.world.running.Go(func() {
			site.Close()
			_ = server.Close()
			time.Sleep(maxDelay) // For its last words to arrive.
			kill()
		})
	}
}

func (n *simNode) jumpClock(by time.Duration) {
	n.skew += by
	n.link.JumpClock(by)
}

// panicWatch is a node's log. The server survives a panic, and the test must not.
type panicWatch struct{ t *testing.T }

func (p panicWatch) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("panic")) {
		p.t.Errorf("%s", line)
	}
	return len(line), nil
}
