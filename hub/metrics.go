package hub

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"gridroom/room/protocol"
)

// Reasons for dropping a socket that are not error codes.
const (
	droppedSilent  = "silent"
	droppedNoHello = "no_hello"
	droppedNotText = "not_utf8"
	droppedOrigin  = "foreign_origin"
	droppedTooSlow = "too_slow"
	restarting     = "restarting"
)

type metrics struct {
	connections     prometheus.Gauge
	drops, refusals *prometheus.CounterVec
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	m := &metrics{
		connections: with.NewGauge(prometheus.GaugeOpts{Name: "gridroom_connections", Help: "Open sockets, and clients that poll this node."}),
		drops: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridroom_drops_total", Help: "Sockets that the server refused or ended, by reason.",
		}, []string{"reason"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridroom_http_refusals_total", Help: "HTTP requests answered with an error, by its code.",
		}, []string{"code"}),
	}
	// Those that an admin would alert on start at zero, not absent.
	for _, reason := range []string{droppedSilent, droppedTooSlow, protocol.Full} {
		m.drops.WithLabelValues(reason)
	}
	return m
}
