package room

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	rooms, storedRooms, storedBytes prometheus.Gauge
	commitSeconds, fanoutSeconds    prometheus.Histogram
	changes, conflicts, resets      prometheus.Counter
	storeErrors                     prometheus.Counter
	refusals                        *prometheus.CounterVec
}

func newMetrics(registry prometheus.Registerer) *metrics {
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
	return &metrics{
		rooms:         gauge("gridroom_rooms", "Rooms in this node's memory."),
		storedRooms:   gauge("gridroom_stored_rooms", "Rooms in the store."),
		storedBytes:   gauge("gridroom_stored_bytes", "Size of the store."),
		commitSeconds: latency("gridroom_commit_seconds", "Time for the store to take a batch of requests."),
		fanoutSeconds: latency("gridroom_fanout_seconds", "Time from a change being stored to the last viewer's turn."),
		changes:       counter("gridroom_changes_total", "Changes that this node stored."),
		conflicts:     counter("gridroom_conflicts_total", "Batches decided again because another node wrote first."),
		resets:        counter("gridroom_resets_total", "Rooms reloaded because their log no longer continued this node's copy."),
		storeErrors:   counter("gridroom_store_errors_total", "Calls that the store failed or did not answer."),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridroom_refusals_total", Help: "Socket requests answered with an error, by its code.",
		}, []string{"code"}),
	}
}
