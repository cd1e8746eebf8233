package main

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"slices"
)

// proxyHeaders are those by which a proxy shows that a request is someone else's.
var proxyHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-Ip", "Via"}

// keepOffTheInternet answers only a request that comes straight from this machine or a private network.
func keepOffTheInternet(metrics http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		proxied := slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header.Get(name) != "" })
		if proxied || !peer.Addr().IsLoopback() && !peer.Addr().IsPrivate() {
			http.Error(w, "the metrics are not public: read them from the server's own network, or at --metrics-listen", http.StatusForbidden)
			return
		}
		metrics.ServeHTTP(w, r)
	})
}

// servePrivately serves what only an admin should reach.
func servePrivately(listener net.Listener, metrics http.Handler, log *slog.Logger) *http.Server {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", metrics)
	// There is no cmdline route, since the command line may hold passwords.
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	server := newServer(routes, log)
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("metrics are no longer served", "error", err)
		}
	}()
	return server
}
