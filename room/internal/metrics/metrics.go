// Package metrics names what a node's rooms report to Prometheus.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Metrics are one node's.
type Metrics struct {
	Rooms, StoredRooms, StoredBytes prometheus.Gauge
	CommitSeconds, FanoutSeconds    prometheus.Histogram
	Changes, Conflicts, Resets      prometheus.Counter
	StoreErrors, UnreadableRooms    prometheus.Counter
	LimitReached                    *prometheus.GaugeVec
	Refusals                        *prometheus.CounterVec
}

// New registers the metrics, unless registry is nil.
func New(registry prometheus.Registerer) *Metrics {
	with := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	latency := func(name, help string) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.00025, 2, 15)})
	}
	return &Metrics{
		Rooms:           gauge("gridroom_rooms", "Rooms in this node's memory."),
		StoredRooms:     gauge("gridroom_stored_rooms", "Rooms in the store."),
		StoredBytes:     gauge("gridroom_stored_bytes", "Size of the store."),
		CommitSeconds:   latency("gridroom_commit_seconds", "Time for the store to take a batch of requests."),
		FanoutSeconds:   latency("gridroom_fanout_seconds", "Time from a change being stored to the last viewer's turn."),
		Changes:         counter("gridroom_changes_total", "Changes that this node stored."),
		Conflicts:       counter("gridroom_conflicts_total", "Batches decided again because another node wrote first."),
		Resets:          counter("gridroom_resets_total", "Rooms reloaded because their log no longer continued this node's copy."),
		StoreErrors:     counter("gridroom_store_errors_total", "Calls that the store failed or did not answer."),
		UnreadableRooms: counter("gridroom_unreadable_total", "Uses of a room that is damaged, or in a newer format."),
		LimitReached: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "gridroom_store_full", Help: "1 while a limit on the store refuses new rooms, or changes.",
		}, []string{"refuses"}),
		Refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridroom_refusals_total", Help: "Socket requests answered with an error, by its code.",
		}, []string{"code"}),
	}
}
