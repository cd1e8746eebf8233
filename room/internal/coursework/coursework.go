// Package coursework reads what a class's groups and students have done in their own rooms.
package coursework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

// readers is how many rooms are read at once, to hide the store's round trips.
const readers = 16

// Room is what one group, or one student in a homework, has done.
type Room struct {
	Code identity.Code
	// Members are the students whom the class gave it to.
	Members []string
	model.Work
	// Unreadable is why the room cannot be read whole, if it cannot. Work then has what could be saved.
	Unreadable error
}

// Read returns the rooms of a class's students, or with a member only theirs, in a fixed
// order. One that was never opened has no work. It fails only if the store does.
func Read(ctx context.Context, from store.Store, code string, class *model.State, member string) ([]Room, error) {
	rooms := roomsOf(code, class, member)
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(readers)
	for i := range rooms {
		reads.Go(func() error { return rooms[i].read(ctx, from) })
	}
	return rooms, reads.Wait()
}

func roomsOf(code string, class *model.State, only string) []Room {
	members := map[identity.Code][]string{}
	add := func(member string, breakout uint64, number int) {
		if number != 0 && class.IsStudent(member) && (only == "" || member == only) {
			room := identity.Code{Room: code, Breakout: breakout, Group: number}
			members[room] = append(members[room], member)
		}
	}
	for member, student := range class.Students {
		add(member, class.Breakout.ID, student.Room)
	}
	for id, challenge := range class.Challenges {
		groupOf := challenge.GroupOf
		if id == class.Breakout.ID {
			groupOf = class.GroupOf
		}
		for member, group := range groupOf {
			add(member, id, group)
		}
	}
	var rooms []Room
	for _, room := range slices.SortedFunc(maps.Keys(members), identity.Code.Compare) {
		rooms = append(rooms, Room{Code: room, Members: slices.Sorted(slices.Values(members[room]))})
	}
	return rooms
}

func (r *Room) read(ctx context.Context, from store.Store) error {
	err := readWhole(ctx, from, r.Code.String(), &r.Work)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case failure.Unreadable(err):
		remains, _ := from.Salvage(ctx, r.Code.String()) // The room is named as unreadable, whatever this finds.
		r.Work, r.Unreadable = Salvage(remains), err
	case err != nil:
		return err
	}
	// A failover can leave a room that was made for other people than the class has given it to since.
	if len(r.Names) > 0 && slices.ContainsFunc(r.Members, r.lacks) {
		r.Work = model.Work{}
	}
	return nil
}

func (r *Room) lacks(member string) bool {
	_, listed := r.Names[member]
	return !listed
}

// readWhole reads a room's latest snapshot and the entries after it, and checks that they are all there.
func readWhole(ctx context.Context, from store.Store, code string, work *model.Work) error {
	info, err := from.Stat(ctx, code)
	if err != nil {
		return err
	}
	last, err := from.Snapshot(ctx, code, info.Head.Seq)
	if errors.Is(err, store.ErrTrimmed) {
		return fmt.Errorf("%w: it has no snapshot", store.ErrCorrupt)
	} else if err != nil {
		return err
	}
	if err := work.Add(last); err != nil {
		return err
	}
	for last.Seq < info.Head.Seq {
		entries, err := from.Entries(ctx, code, last.Seq, int(info.Head.Seq-last.Seq))
		if err != nil {
			return err
		}
		if len(entries) == 0 {
			return fmt.Errorf("%w: change %d is missing", store.ErrCorrupt, last.Seq+1)
		}
		for _, entry := range entries {
			if !model.HoldsNoMarks(entry, last.ID) {
				if err := work.Add(entry); err != nil {
					return err
				}
			}
			last = entry
		}
	}
	return nil
}

// Salvage gathers the work in every record of a damaged room that can still be read.
func Salvage(remains store.Remains) (work model.Work) {
	records := slices.Concat(remains.Entries, remains.Snapshots)
	slices.SortStableFunc(records, func(a, b store.Record) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, record := range records {
		_ = work.Add(record) // One that cannot be read adds nothing.
	}
	return work
}
