// Package openfiles keeps a server under its limit on open files. Past that limit
// it could accept nobody, not even to refuse them, and could not reach its store.
package openfiles

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"
)

// Remedy tells an admin how to raise the limit.
const Remedy = "raise the limit on open files (ulimit -n, LimitNOFILE under systemd, or ulimits under Compose)"

// Limit is a number of open files. The zero value is no limit.
type Limit int

// The top of a limit is shared out in four equal margins. From the top down they
// are for the store, for connections being refused, for requests while idle
// connections are being closed, and for requests in ordinary times.
func (l Limit) below(margins int) int { return int(l) - margins*min(int(l)/10, 128) }

// Sockets is how many WebSockets fit.
func (l Limit) Sockets() int { return l.below(4) }

// Guard returns a listener for server that frees idle connections as files run
// short, and answers 503 when that is not enough.
func (l Limit) Guard(listener net.Listener, server *http.Server, log *slog.Logger, metrics prometheus.Registerer) net.Listener {
	return &guarded{
		Listener: listener, limit: l, server: server, log: log, logged: rate.Sometimes{Interval: time.Minute},
		refused: promauto.With(metrics).NewCounter(prometheus.CounterOpts{
			Name: "gridroom_out_of_files_total", Help: "Connections refused because the process was near its limit on open files.",
		}),
	}
}

type guarded struct {
	net.Listener
	limit   Limit
	server  *http.Server
	log     *slog.Logger
	logged  rate.Sometimes
	refused prometheus.Counter
}

// Accept needs no count of its own: a new file gets the lowest number that is
// free, so refusing high numbers bounds how many are open. The connection is not
// wrapped, which the hub's direct writes rely on.
func (g *guarded) Accept() (net.Conn, error) {
	for {
		conn, err := g.Listener.Accept()
		if err != nil || g.limit == 0 {
			return conn, err
		}
		open := fileNumber(conn)
		g.server.SetKeepAlivesEnabled(open < g.limit.below(3))
		if open < g.limit.below(2) {
			return conn, nil
		}
		g.refused.Inc()
		g.logged.Do(func() { g.log.Warn("refusing connections, because files have run out: "+Remedy, "limit", int(g.limit)) })
		if open < g.limit.below(1) {
			go refuse(conn)
		} else {
			refuse(conn) // Newcomers wait for this one, rather than take the store's files.
		}
	}
}

const refusal = `{"code":"full","message":"the server is full: try again in a moment"}`

// refuse reads for a moment, because closing on an unread request would reset the
// connection and lose the answer.
func refuse(conn net.Conn) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(50 * time.Millisecond))
	_, _ = conn.Read(make([]byte, 4096))
	_ = conn.SetDeadline(time.Now().Add(50 * time.Millisecond))
	_, _ = fmt.Fprintf(conn, "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nRetry-After: 2\r\n"+
		"Connection: close\r\nContent-Length: %d\r\n\r\n%s", len(refusal), refusal)
	_, _ = io.Copy(io.Discard, conn)
}
