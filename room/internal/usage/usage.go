// Package usage keeps a node's estimate of how full its store is.
package usage

import (
	"context"
	"log/slog"
	"math"
	"strings"
	"sync/atomic"

	"gridroom/room/internal/metrics"
	"gridroom/room/internal/store"
)

// Meter compares the store's size with the admin's caps. It is safe for concurrent use.
type Meter struct {
	Store   store.Store
	Metrics *metrics.Metrics
	Log     *slog.Logger
	// A cap of 0 is none.
	MaxRooms int
	MaxBytes int64

	rooms, bytes atomic.Int64
	shares       shares
	// noNewRooms and noChanges are what the log was last told.
	noNewRooms, noChanges atomic.Bool
	// looks counts the refusals that have asked the store since the last Measure.
	looks atomic.Int64
}

// Measure asks the store. It keeps the last figures while the store is away,
// when nothing can be added anyway.
func (m *Meter) Measure(ctx context.Context) {
	m.looks.Store(0)
	m.measure(ctx)
}

// maxLooks keeps a flood of refused rooms from keeping the store counting.
const maxLooks = 20

// HasSpaceForRoom asks the store before it says no, since rooms may have been deleted meanwhile.
func (m *Meter) HasSpaceForRoom(ctx context.Context) bool {
	if !m.takesRoom() && m.looks.Add(1) <= maxLooks {
		m.measure(ctx)
	}
	return m.takesRoom()
}

func (m *Meter) atMaxRooms() bool { return m.MaxRooms > 0 && m.rooms.Load() >= int64(m.MaxRooms) }

func (m *Meter) takesRoom() bool { return !m.atMaxRooms() && m.Space() > 0 }

func (m *Meter) measure(ctx context.Context) {
	if used, err := m.Store.Usage(ctx); err == nil {
		m.rooms.Store(int64(used.Rooms))
		m.bytes.Store(used.Bytes)
		m.shares.recount(used.Families)
		m.Metrics.StoredRooms.Set(float64(used.Rooms))
		m.Metrics.StoredBytes.Set(float64(used.Bytes))
	}
	limit := "--max-stored-mib"
	m.report(&m.noChanges, m.Full(), "changes", limit)
	if m.atMaxRooms() {
		limit = "--max-rooms"
	}
	m.report(&m.noNewRooms, !m.takesRoom(), "new_rooms", limit)
}

// report keeps a gauge true, and logs when a limit begins or ceases to refuse something.
func (m *Meter) report(told *atomic.Bool, refusing bool, what, limit string) {
	gauge, words := m.Metrics.LimitReached.WithLabelValues(what), strings.ReplaceAll(what, "_", " ")
	switch changed := told.Swap(refusing) != refusing; {
	case changed && refusing:
		gauge.Set(1)
		m.Log.Warn("the store is full, so "+words+" are refused", "rooms", m.rooms.Load(), "mib", m.bytes.Load()>>20,
			"remedy", "delete rooms (gridroom rooms list, gridroom rooms delete), or raise "+limit)
	case changed:
		gauge.Set(0)
		m.Log.Info("the store has space for " + words + " again")
	}
}

// AddRoom counts a new room until the next measure does. It errs high, since a store
// takes more than the payload, and a rush of rooms must not use up the last tenth.
func (m *Meter) AddRoom(code string, bytes int) {
	const overhead = 6 << 10
	if _, isGroup := store.ClassOf(code); !isGroup {
		m.rooms.Add(1)
	}
	size := int64(bytes + bytes/4 + overhead)
	m.bytes.Add(size)
	m.shares.add(code, size)
}

// AddChanges counts stored payloads until the next measure does, so that a burst stops at the cap.
func (m *Meter) AddChanges(code string, bytes int) {
	m.bytes.Add(int64(bytes))
	m.shares.add(code, int64(bytes))
	if m.Full() {
		m.report(&m.noChanges, true, "changes", "--max-stored-mib")
	}
}

// Space is the bytes that are left for new rooms and groups. The last tenth is kept for the rooms that exist.
func (m *Meter) Space() int64 {
	if m.MaxBytes == 0 {
		return math.MaxInt64
	}
	return max(0, m.MaxBytes-m.MaxBytes/10-m.bytes.Load())
}

// Full reports whether even the rooms that exist may store no more.
func (m *Meter) Full() bool { return m.MaxBytes > 0 && m.bytes.Load() >= m.MaxBytes }
