package storetest

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
)

// move is about the size of one stored move.
var move = strings.Repeat("m", 250)

// Benchmark measures a store's commits, and the reads that load a room.
func Benchmark(b *testing.B, s store.Store) {
	young, old := NewRoom(b, s).Grow(1, 250, len(move)), NewRoom(b, s).Grow(400, 250, len(move))
	b.Run("Load/250changes", func(b *testing.B) { benchmarkLoad(b, young) })
	b.Run("Load/100000changes", func(b *testing.B) { benchmarkLoad(b, old) })
	b.Run("Commit/100000changes", func(b *testing.B) { benchmarkCommits(b, 1, old) })
	for _, load := range []struct{ rooms, entries int }{{1, 1}, {1, 100}, {50, 1}} {
		b.Run(fmt.Sprintf("Commit/%drooms/%dentries", load.rooms, load.entries), func(b *testing.B) {
			rooms := make([]*Room, load.rooms)
			for i := range rooms {
				rooms[i] = NewRoom(b, s)
			}
			benchmarkCommits(b, load.entries, rooms...)
		})
	}
}

func benchmarkLoad(b *testing.B, r *Room) {
	for b.Loop() {
		Must(b, errorOf(r.Store.Stat(b.Context(), r.Code)))
		snapshot, err := r.Store.Snapshot(b.Context(), r.Code, math.MaxUint64)
		Must(b, err)
		Must(b, errorOf(r.Store.Entries(b.Context(), r.Code, snapshot.Seq-100, 100)))
	}
}

// benchmarkCommits has every room commit once per operation, all at once.
func benchmarkCommits(b *testing.B, entries int, rooms ...*Room) {
	payloads, heads := make([]string, entries), make([]store.Head, len(rooms))
	for i := range payloads {
		payloads[i] = move
	}
	for i, r := range rooms {
		info, err := r.Store.Stat(b.Context(), r.Code)
		Must(b, err)
		heads[i] = info.Head
	}
	for b.Loop() {
		var group errgroup.Group
		for i, r := range rooms {
			group.Go(func() error {
				result, err := r.Store.Commit(b.Context(), r.Code, After(heads[i], "a", payloads...))
				if heads[i] = result.Head; err == nil && result.Outcome != store.Committed {
					err = fmt.Errorf("a commit had outcome %d", result.Outcome)
				}
				return err
			})
		}
		Must(b, group.Wait())
	}
	b.ReportMetric(float64(b.N*len(rooms)*entries)/b.Elapsed().Seconds(), "changes/s")
}
