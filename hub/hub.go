// Package hub puts a node's rooms on the network: the HTTP routes, the transports,
// the web client, and the limits that they share.
package hub

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"gridroom/room"
)

// Config sets a Hub up. Every field may be left out.
type Config struct {
	// PublicURL is where browsers reach the server, with any sub-path.
	PublicURL string
	// ListenAddr lets a browser on the server's own machine be told its LAN address.
	ListenAddr net.Addr
	// TrustedProxies are the peers whose X-Forwarded headers count.
	TrustedProxies []netip.Prefix
	// FrameAncestors are the origins that may embed the pages.
	FrameAncestors []string
	// MaxConnections caps the sockets and polling clients, but for 100 more of hosts and players. 0 lifts the cap.
	MaxConnections int
	// Version is reported by /api/info.
	Version string
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// MetricsPage is served as /metrics.
	MetricsPage http.Handler
	// Compare answers the body of POST /api/compare. Its error is told to the caller.
	Compare func(ctx context.Context, caller string, request []byte) ([]byte, error)
	// Checks answers "gridroom check --server".
	Checks Checks
}

// Hub is the http.Handler for a node.
type Hub struct {
	node    *room.Node
	config  Config
	site    *site
	log     *slog.Logger
	metrics *metrics
	routes  *http.ServeMux
	clients *clients
	pollers pollers
	// ancestors may embed the pages, and policy says so.
	ancestors []string
	policy    string

	lanes
	// upgradeLog keeps a misconfigured proxy from filling the log.
	upgradeLog rate.Sometimes
}

// New returns a hub, which takes the node over: closing the hub closes it.
func New(node *room.Node, config Config) (*Hub, error) {
	publicURL, err := parsePublicURL(config.PublicURL)
	if err != nil {
		return nil, err
	}
	h := &Hub{
		node: node, config: config, routes: http.NewServeMux(),
		log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), metrics: newMetrics(config.Metrics),
		lanes:      newLanes(),
		upgradeLog: rate.Sometimes{Interval: time.Minute},
	}
	h.site = &site{
		publicURL: publicURL, listenAddr: config.ListenAddr, proxies: config.TrustedProxies,
		log: h.log, originLog: rate.Sometimes{First: 5, Interval: 10 * time.Second},
	}
	if h.ancestors, err = parseAncestors(config.FrameAncestors); err != nil {
		return nil, err
	}
	h.policy = policyFor(h.ancestors)
	if err := h.routeAPI(); err != nil {
		return nil, err
	}
	if err := h.routePages(); err != nil {
		return nil, err
	}
	h.routePolling()
	h.clients = newClients(node, config.MaxConnections, h.metrics, h.log)
	return h, nil
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", h.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")

	// A proxy may have taken the sub-path off already.
	switch prefix := h.site.subPath(); {
	case prefix != "" && r.URL.Path == prefix:
		redirect(w, "./"+url.PathEscape(path.Base(prefix))+"/")
	case prefix != "" && strings.HasPrefix(r.URL.Path, prefix+"/"):
		http.StripPrefix(prefix, h.routes).ServeHTTP(w, r)
	default:
		h.routes.ServeHTTP(w, r)
	}
}

// Close stops being ready, answers the requests that it has, and closes every
// socket with 1012. It takes 8.5 seconds at most.
func (h *Hub) Close() {
	h.node.Close()
	h.clients.close()
}

func parsePublicURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		// The text is not repeated, since it may hold a password.
		return nil, errors.New("the public URL must look like https://school.example/games/, with no login, query or fragment")
	}
	parsed.Path, parsed.RawPath = strings.TrimRight(parsed.Path, "/")+"/", ""
	return parsed, nil
}

// redirect keeps the location relative, so that it holds under any sub-path.
func redirect(w http.ResponseWriter, location string) {
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusFound)
}
