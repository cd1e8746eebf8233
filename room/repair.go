package room

import (
	"context"
	"errors"
	"fmt"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/repair"
	"gridroom/room/internal/store"
)

// Repaired says what Repair did to one room.
type Repaired struct {
	Code string
	// Changes is the change that the room is now at, and Dropped counts those that had followed it.
	Changes, Dropped uint64
	// Forgotten counts the early changes that its history has lost.
	Forgotten uint64
	// Deleted is set for a breakout group's room that could not be kept.
	Deleted bool
}

// Repair puts a damaged room back at the last change that can be rebuilt, and its
// breakout groups' rooms too. Codes and tokens stay as they are. It returns the rooms
// that it changed, which is none if all were sound.
func (s *Store) Repair(ctx context.Context, typed string) (changed []Repaired, err error) {
	class, ok := identity.ParseCode(typed)
	if !ok {
		return nil, fmt.Errorf("%q is not a room code", typed)
	}
	mend := func(code string) (last uint64, err error) {
		rebuilt, mended, err := repair.Room(ctx, s.store, code)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", code, err)
		}
		if last = rebuilt.Head().Seq; mended {
			changed = append(changed, Repaired{Code: code, Changes: last, Dropped: rebuilt.Dropped, Forgotten: rebuilt.Forgotten})
		}
		return last, nil
	}
	last, err := mend(class.Room)
	if errors.Is(err, store.ErrCorrupt) {
		return nil, fmt.Errorf("%w: restore it from a backup, or delete it", err)
	} else if err != nil {
		return nil, err
	}
	classMended := len(changed) > 0
	groups, err := s.store.Groups(ctx, class.Room)
	if err != nil {
		return changed, err
	}
	for _, code := range groups {
		// A breakout is numbered by the change that opened it, and a dropped number will be used again.
		if group, _ := identity.ParseCode(code); !classMended || group.Breakout <= last {
			if _, err = mend(code); err == nil || errors.Is(err, store.ErrNotFound) {
				continue
			} else if !errors.Is(err, store.ErrCorrupt) {
				return changed, err
			}
		}
		if err := s.store.Delete(ctx, code); err != nil {
			return changed, err
		}
		changed = append(changed, Repaired{Code: code, Deleted: true})
	}
	return changed, nil
}
