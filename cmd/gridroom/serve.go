package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"gridroom/cmd/gridroom/internal/openfiles"
	"gridroom/engine/own/sandbox"
	"gridroom/hub"
	"gridroom/room"
	"gridroom/room/highlight"
)

type serveCommand struct {
	Listen         string     `env:"GRIDROOM_LISTEN" default:":8080" help:"Address to listen on. Port 0 picks a free one."`
	PublicURL      string     `env:"GRIDROOM_PUBLIC_URL" placeholder:"URL" help:"Where browsers reach the server, with any sub-path. Links and QR codes use it."`
	TrustedProxies []string   `env:"GRIDROOM_TRUSTED_PROXIES" placeholder:"CIDR" help:"Addresses or networks whose X-Forwarded headers count."`
	FrameAncestors []string   `env:"GRIDROOM_FRAME_ANCESTORS" placeholder:"ORIGIN" help:"Sites that may embed the pages, such as https://lms.school.example. By default none may."`
	MetricsListen  string     `env:"GRIDROOM_METRICS_LISTEN" placeholder:"ADDR" help:"Serve /metrics only here, with /debug/pprof/ beside it."`
	LogLevel       slog.Level `env:"GRIDROOM_LOG_LEVEL" default:"info" help:"debug, info, warn or error."`

	CommandRate    float64 `group:"Limits (0 lifts one)" env:"GRIDROOM_COMMAND_RATE" default:"30" help:"Requests a second per member, in bursts of twice as many."`
	MaxConnections int     `group:"Limits (0 lifts one)" env:"GRIDROOM_MAX_CONNECTIONS" default:"50000" help:"Sockets and polling clients on this node."`
	MaxRooms       int     `group:"Limits (0 lifts one)" env:"GRIDROOM_MAX_ROOMS" default:"100000" help:"Rooms in the store."`
	MaxStoredMiB   int32   `group:"Limits (0 lifts one)" env:"GRIDROOM_MAX_STORED_MIB" name:"max-stored-mib" default:"4096" help:"Size of the store, in MiB."`

	keyFlags
	gamesFlag
	storeFlags
}

// stopTimeout leaves a little of the 10 seconds that a container is given.
const stopTimeout = 9 * time.Second

func (c *serveCommand) Run(pool *sandbox.Pool) error {
	stopping, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restoreSignals()
	log := newLogger(os.Stderr, c.LogLevel)
	tuneCollector(log)
	proxies, err := c.check()
	if err != nil {
		return err
	}
	key, err := c.key()
	if err != nil {
		return err
	}
	list, err := c.gamesFlag.open(pool, "")
	if err != nil {
		return err
	}
	listener, err := listen("--listen", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()

	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	metrics := promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	config := hub.Config{
		PublicURL: c.PublicURL, ListenAddr: listener.Addr(), TrustedProxies: proxies,
		FrameAncestors: c.FrameAncestors,
		Version:        buildVersion(), Log: log, Metrics: registry, MetricsPage: keepOffTheInternet(metrics),
	}
	defer serveChecks(&config, list)()
	var private net.Listener
	if c.MetricsListen != "" {
		if private, err = listen("--metrics-listen", c.MetricsListen); err != nil {
			return err
		}
		defer servePrivately(private, metrics, log).Close()
		config.MetricsPage = nil
	}

	store, err := c.storeFlags.open(log)
	if err != nil {
		return err
	}
	defer store.Close()
	if err := c.admit(stopping, store, log); err != nil {
		return err
	}
	node := room.NewNode(store, room.Config{
		Games: list.games(), Checked: list.checked(), Highlight: highlight.Code, CommandRate: c.CommandRate, CreateKey: key,
		MaxRooms: c.MaxRooms, MaxStoredBytes: int64(c.MaxStoredMiB) << 20, Log: log, Metrics: registry,
	})
	files := openfiles.Current()
	config.MaxConnections = c.socketsWithin(files, log)
	handler, err := hub.New(node, config)
	if err != nil {
		node.Close()
		return err
	}

	// The listener and the create key may each end the serving.
	server, failed := newServer(handler, log), make(chan error, 2)
	go c.keepReconciled(stopping, store, failed)
	guarded := files.Guard(listener, server, log, registry)
	go func() { failed <- server.Serve(guarded) }()
	fmt.Println("gridroom is serving on", browserURL(listener))
	if private != nil {
		fmt.Println("metrics and profiles are on", browserURL(private))
	}
	select {
	case err = <-failed:
	case <-stopping.Done():
		restoreSignals() // A second signal ends the process at once.
		log.Info("stopping")
	}
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	handler.Close()
	if server.Shutdown(ctx) != nil {
		_ = server.Close() // Those who were too slow are cut off.
	}
	return err
}

// socketsWithin lowers --max-connections to what the process can hold open.
func (c *serveCommand) socketsWithin(files openfiles.Limit, log *slog.Logger) int {
	if files == 0 || c.MaxConnections > 0 && c.MaxConnections <= files.Sockets() {
		return c.MaxConnections
	}
	// Most systems allow fewer than the default, and still plenty for a school.
	const plenty = 5000
	level := slog.LevelWarn
	if files.Sockets() >= plenty {
		level = slog.LevelDebug
	}
	log.Log(context.Background(), level, "fewer people can connect than --max-connections allows: for more, "+openfiles.Remedy,
		"sockets", files.Sockets(), "limit", int(files))
	return files.Sockets()
}

// check tidies the flags, and finds the faults that their types let through.
func (c *serveCommand) check() (proxies []netip.Prefix, err error) {
	c.PublicURL = strings.TrimSpace(c.PublicURL)
	if !(c.CommandRate >= 0 && c.CommandRate <= 1e9) {
		return nil, errors.New("--command-rate must be from 0 to 1000000000")
	}
	if c.MaxConnections < 0 || c.MaxRooms < 0 || c.MaxStoredMiB < 0 {
		return nil, errors.New("--max-connections, --max-rooms and --max-stored-mib must be 0 or more")
	}
	for _, text := range c.TrustedProxies {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		network, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			network, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an address or a network such as 10.0.0.0/8", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s (%w): choose another address with %s, such as :8081", address, failure.Err, flag)
	}
	return listener, err
}

func newServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 15 * time.Second, WriteTimeout: 90 * time.Second,
		// Longer than a proxy's own, so that it never sends into a closing connection.
		IdleTimeout: 150 * time.Second,
	}
}

func browserURL(listener net.Listener) string {
	addr := listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", addr.Port)
	}
	return "http://" + addr.String()
}
