// Package repair makes a sound room from what is left of a damaged one.
package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gridroom/room/internal/coursework"
	"gridroom/room/internal/identity"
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
	return rebuild(ctx, from, code, nil)
}

// rebuild takes the room's beginning, if that is known, in place of a first snapshot that cannot be read.
func rebuild(ctx context.Context, from store.Store, code string, begins *beginning) (Rebuilt, error) {
	remains, err := from.Salvage(ctx, code)
	if err != nil {
		return Rebuilt{}, err
	}
	best, err := latestStretch(remains.Snapshots, remains.Entries)
	standsIn := errors.Is(err, store.ErrCorrupt) && begins != nil
	if standsIn {
		remains.Snapshots = slices.Insert(remains.Snapshots, 0, begins.snapshot(remains.Entries))
		best, err = follow(remains.Snapshots, remains.Entries)
	}
	if err != nil {
		return Rebuilt{}, err
	}
	rebuilt := best.of(remains)
	rebuilt.whole = rebuilt.whole && !standsIn
	if rebuilt.whole {
		return rebuilt, nil
	}

	// The board cannot be followed past the damage, but the answers and results that came after it can be kept.
	work := coursework.Salvage(remains)
	if change, lacks := work.Beyond(rebuilt.State); lacks {
		record, end, err := entryAfter(best.end, change)
		rebuilt.Entries = append(slices.Clip(rebuilt.Entries), record)
		rebuilt.State = end.State
		return rebuilt, err
	}
	return rebuilt, nil
}

func latestStretch(snapshots, entries []store.Record) (best stretch, err error) {
	for i, snapshot := range snapshots {
		if best.end.State != nil && snapshot.Seq <= best.end.Seq && best.has(snapshot.Head) {
			continue // It could get no further than the stretch that it lies on.
		}
		switch next, err := follow(snapshots[i:], entries); {
		case errors.Is(err, store.ErrNewerFormat):
			return best, err
		case err == nil && (best.end.State == nil || next.end.Seq >= best.end.Seq):
			best = next
		}
	}
	if best.end.State == nil {
		return best, fmt.Errorf("%w, and none of its snapshots can be read", store.ErrCorrupt)
	}
	return best, nil
}

// snapshot has the id that the room's first entry follows, if that entry may.
func (b *beginning) snapshot(entries []store.Record) store.Record {
	first := store.Record{Head: store.Head{ID: identity.NewID()}}
	first.Data, _ = model.Revision{State: b.state, At: time.Now().UnixMilli()}.Snapshot()
	if b.exact && len(entries) > 0 && entries[0].Seq == 1 {
		if header, err := model.DecodeHeader(entries[0]); err == nil && header.Prev != "" {
			first.ID = header.Prev
		}
	}
	return first
}

// entryAfter makes the entry by which a repair changes a room.
func entryAfter(end model.Revision, change model.Change) (store.Record, model.Revision, error) {
	entry := &model.Entry{Header: model.Header{Prev: end.ID, At: time.Now().UnixMilli(), Type: "repair"}, Change: change}
	record := store.Record{Head: store.Head{Seq: end.Seq + 1, ID: identity.NewID()}, Data: entry.Encode()}
	next, err := end.Next(record, entry)
	return record, next, err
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

// tries is how often a repair starts again on a room that has changed under it.
const tries = 5

var errBusy = errors.New("it keeps changing: ask its players to wait, or stop the servers, and try again")

// mend puts a damaged room back at the last change that can be rebuilt, and reports
// whether it had to. It leaves a sound room alone.
func mend(ctx context.Context, in store.Store, code string, begins *beginning) (rebuilt Rebuilt, mended bool, err error) {
	for range tries {
		if rebuilt, err = rebuild(ctx, in, code, begins); err != nil {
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
	return rebuilt, false, errBusy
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
