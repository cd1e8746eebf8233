package storetest

import (
	"errors"
	"reflect"
	"slices"

	"gridroom/room/internal/store"
)

// WantWritesRefused checks that the room's store refuses every kind of write, for
// a reason that holds the text, and that the room can still be read.
func (r *Room) WantWritesRefused(reason string) {
	r.t.Helper()
	ctx, s := r.t.Context(), r.Store
	Says(r.t, errorOf(s.Commit(ctx, r.Code, withEverything(r.Next("refused")))), reason)
	Says(r.t, errorOf(s.Sync(ctx, r.Code, store.Sync{Node: "a", Version: 1})), reason)
	Says(r.t, s.Create(ctx, "REFUSED", Record(0, "refused")), reason)
	Says(r.t, s.Ping(ctx), reason)
	r.Commit(r.Next())
	r.Verify(s)
}

// AwaitRecovery waits until the room's store takes writes, and makes one.
func (r *Room) AwaitRecovery() {
	r.t.Helper()
	write := r.Next("recovered")
	Eventually(r.t, "the store to recover", func() bool {
		if r.Store.Ping(r.t.Context()) != nil {
			return false
		}
		// An earlier try may have been stored, in spite of its error.
		result, err := r.Store.Commit(r.t.Context(), r.Code, write)
		return err == nil && result.Head == write.Entries[0].Head
	})
	r.Expect(write)
	r.Verify(r.Store)
}

// WantIsolated checks that exporting the room fails with want, that no other call
// mistakes it for missing, and that it spoils nothing for its neighbour. Then it
// deletes the room.
func (r *Room) WantIsolated(want error, neighbour *Room) {
	r.t.Helper()
	ctx, s := r.t.Context(), r.Store
	Is(r.t, "exporting it", errorOf(s.Export(ctx, r.Code)), want)
	if errors.Is(want, store.ErrNewerFormat) {
		Is(r.t, "salvaging it", errorOf(s.Salvage(ctx, r.Code)), want)
	} else {
		r.wantSalvage()
	}
	for name, err := range EveryCall(ctx, s, r.Code, r.Want.Head()) {
		if err != nil && !errors.Is(err, want) {
			r.t.Errorf("%s: got error %v, want none or %v", name, err, want)
		}
	}
	Is(r.t, "taking its code", s.Create(ctx, r.Code, Record(0, "x")), store.ErrExists)
	wantRooms := func(count int) {
		r.t.Helper()
		codes, err := s.List(ctx)
		Must(r.t, err)
		usage, err := s.Usage(ctx)
		Must(r.t, errors.Join(err, s.Ping(ctx)))
		Equal(r.t, "the rooms listed and counted", []int{len(codes), usage.Rooms}, []int{count, count})
		neighbour.Commit(neighbour.Next("unaffected"))
		neighbour.Verify(s)
	}
	wantRooms(2)
	Must(r.t, s.Delete(ctx, r.Code))
	wantRooms(1)
	Must(r.t, s.Import(ctx, r.Code, r.Want, false))
	r.Verify(s)
}

// wantSalvage checks that a damaged room gives up records, and only true ones.
func (r *Room) wantSalvage() {
	r.t.Helper()
	remains, err := r.Store.Salvage(r.t.Context(), r.Code)
	Must(r.t, err)
	written, found := slices.Concat(r.Want.Snapshots, r.Want.Entries), slices.Concat(remains.Snapshots, remains.Entries)
	Equal(r.t, "whether anything was salvaged", len(found) > 0, true)
	for _, record := range found {
		if !slices.ContainsFunc(written, func(w store.Record) bool { return reflect.DeepEqual(w, record) }) {
			r.t.Errorf("record %d was salvaged but never written", record.Seq)
		}
	}
}
