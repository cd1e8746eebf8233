package coursework

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

// lookingTime bounds one search for unused places, which holds the homework's room up.
const lookingTime = time.Second

// Places finds the places in a full homework that were never used. It belongs to that room's goroutine.
type Places struct {
	// used remembers who has been found to have work, which stays true. So a homework
	// that really is full turns a crowd away without a read for each of them.
	used map[string]bool
}

// Free deletes some rooms in which nothing was ever done, and returns their students,
// whose places the caller may then give away. Those who began first go first, and nobody who is present does.
func (p *Places) Free(ctx context.Context, from store.Store, code string, class *model.State, present func(string) bool) ([]string, error) {
	if p.used == nil {
		p.used = map[string]bool{}
	}
	var candidates []string
	for member := range class.Students {
		if class.IsStudent(member) && !p.used[member] && !present(member) {
			candidates = append(candidates, member)
		}
	}
	slices.SortFunc(candidates, func(a, b string) int { return cmp.Compare(class.Students[a].At, class.Students[b].At) })

	freed, began := []string{}, time.Now()
	for some := range slices.Chunk(candidates, readers) {
		if len(freed) > 0 || time.Since(began) > lookingTime {
			break
		}
		unused := make([]bool, len(some))
		var looks errgroup.Group
		for i, member := range some {
			room := identity.Code{Room: code, Breakout: class.Breakout.ID, Group: class.Students[member].Room}
			looks.Go(func() (err error) {
				unused[i], err = discardIfUnused(ctx, from, room.String())
				return err
			})
		}
		if err := looks.Wait(); err != nil {
			return nil, err
		}
		for i, member := range some {
			if unused[i] {
				freed = append(freed, member)
			} else {
				p.used[member] = true
			}
		}
	}
	return freed, nil
}

func discardIfUnused(ctx context.Context, from store.Store, code string) (unused bool, err error) {
	info, err := from.Stat(ctx, code)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return true, nil
	case failure.Unreadable(err), err == nil && info.Head.Seq > 0:
		return false, nil
	case err != nil:
		return false, err
	}
	// The deletion is conditional, so an answer that is stored at this very moment is kept.
	err = from.Discard(ctx, code, info.Head)
	if errors.Is(err, store.ErrExists) {
		return false, nil
	}
	return err == nil, err
}
