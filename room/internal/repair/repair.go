// Package repair makes a sound room from what is left of a damaged one.
package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

// Rebuilt is the latest stretch of a room's history that is whole.
type Rebuilt struct {
	store.Archive
	// State is the room's at the end of that stretch.
	State *model.State
	// Dropped counts the changes after the stretch, and Forgotten those before it.
	Dropped, Forgotten uint64
	// whole is set if the stretch is all that was found, and ends at stated.
	whole  bool
	stated store.Head
}

// Rebuild reads a room, and changes nothing.
func Rebuild(ctx context.Context, from store.Store, code string) (Rebuilt, error) {
	remains, err := from.Salvage(ctx, code)
	if err != nil {
		return Rebuilt{}, err
	}
	var best stretch
	for i, snapshot := range remains.Snapshots {
		if best.end.State != nil && snapshot.Seq <= best.end.Seq && best.has(snapshot.Head) {
			continue // It could get no further than the stretch that it lies on.
		}
		switch next, err := follow(remains.Snapshots[i:], remains.Entries); {
		case errors.Is(err, store.ErrNewerFormat):
			return Rebuilt{}, err
		case err == nil && (best.end.State == nil || next.end.Seq >= best.end.Seq):
			best = next
		}
	}
	if best.end.State == nil {
		return Rebuilt{}, fmt.Errorf("%w, and none of its snapshots can be read", store.ErrCorrupt)
	}
	return best.of(remains), nil
}

// stretch is a snapshot and the entries that continue it, with any snapshots on the way.
type stretch struct {
	snapshots, entries []store.Record
	end                model.Revision
}

func (s stretch) has(head store.Head) bool {
	first := s.snapshots[0].Seq
	return head.Seq > first && s.entries[head.Seq-first-1].Head == head
}

// follow goes from the first of the snapshots for as long as the entries fit. Damage
// further on is no error.
func follow(snapshots, entries []store.Record) (s stretch, err error) {
	if s.end, err = model.FromSnapshot(snapshots[0]); err != nil {
		return stretch{}, err
	}
	s.snapshots = snapshots[:1:1]
	for _, record := range entries {
		if record.Seq <= snapshots[0].Seq {
			continue
		}
		entry, err := model.Decode(record)
		if errors.Is(err, store.ErrNewerFormat) {
			return stretch{}, err
		}
		var next model.Revision
		if err == nil {
			next, err = s.end.Next(record, entry)
		}
		if err != nil {
			break
		}
		s.end, s.entries = next, append(s.entries, record)
	}
	for _, later := range snapshots[1:] {
		if later.Seq > s.end.Seq || !s.has(later.Head) {
			continue
		}
		if _, err := model.FromSnapshot(later); err == nil {
			s.snapshots = append(s.snapshots, later)
		} else if errors.Is(err, store.ErrNewerFormat) {
			return stretch{}, err
		}
	}
	return s, nil
}

// of adds to a stretch the votes and receipts that still belong to it.
func (s stretch) of(remains store.Remains) Rebuilt {
	first, last := remains.Snapshots[0].Seq, remains.Stated.Seq
	if count := len(remains.Entries); count > 0 {
		first = min(first, max(remains.Entries[0].Seq, 1)-1)
		if remains.Stated == (store.Head{}) {
			last = remains.Entries[count-1].Seq
		}
	}
	r := Rebuilt{
		Archive: store.Archive{Snapshots: s.snapshots, Entries: s.entries, Ballots: remains.Ballots},
		State:   s.end.State, stated: remains.Stated,
		Dropped: max(last, s.end.Seq) - s.end.Seq, Forgotten: s.snapshots[0].Seq - first,
		whole: len(s.snapshots) == len(remains.Snapshots) && len(s.entries) == len(remains.Entries) && s.end.Head == remains.Stated,
	}
	// A poll's id is the number of the change that opened it, which will be used again.
	if r.Ballots.Poll > s.end.Seq {
		r.Ballots = store.BallotBox{Version: r.Ballots.Version + 1}
	}
	r.Receipts = slices.DeleteFunc(remains.Receipts, func(receipt store.Receipt) bool { return receipt.Seq > s.end.Seq })
	return r
}

// Room puts a damaged room back at the last change that can be rebuilt, and reports
// whether it had to. It leaves a sound room alone.
func Room(ctx context.Context, in store.Store, code string) (rebuilt Rebuilt, mended bool, err error) {
	const tries = 5
	for range tries {
		if rebuilt, err = Rebuild(ctx, in, code); err != nil {
			return rebuilt, false, err
		}
		// Export checks what Salvage forgives, such as a missing key or a garbled vote.
		exported, err := in.Export(ctx, code)
		if err != nil && !errors.Is(err, store.ErrCorrupt) && !errors.Is(err, store.ErrNotFound) {
			return rebuilt, false, err
		}
		if err == nil && (rebuilt.whole || soundButBusy(rebuilt, exported)) {
			return rebuilt, false, nil
		}
		if err = in.Replace(ctx, code, rebuilt.stated, rebuilt.Archive); !errors.Is(err, store.ErrExists) {
			return rebuilt, err == nil, err
		}
	}
	return rebuilt, false, errors.New("it keeps changing: ask its players to wait, or stop the servers, and try again")
}

// soundButBusy recognises a room whose only fault is that it was played in while it
// was being read.
func soundButBusy(rebuilt Rebuilt, exported store.Archive) bool {
	return exported.Head() != rebuilt.stated && rebuilt.Dropped == 0 && rebuilt.Forgotten == 0
}

// Rescuing is a store from which a backup takes all that can be rebuilt of a damaged room.
type Rescuing struct{ store.Store }

// Rescue implements backup.Rescuer.
func (r Rescuing) Rescue(ctx context.Context, code string) (store.Archive, error) {
	rebuilt, err := Rebuild(ctx, r.Store, code)
	return rebuilt.Archive, err
}
