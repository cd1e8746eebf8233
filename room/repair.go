package room

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/repair"
	"gridroom/room/internal/rules"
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
	groups, err := s.groupsOf(ctx, class.Room)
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

// groupsOf finds a class's breakout rooms without reading the class's own.
func (s *Store) groupsOf(ctx context.Context, class string) ([]string, error) {
	codes, err := s.store.List(ctx)
	if err != nil && !errors.Is(err, store.ErrCorrupt) {
		return nil, err
	}
	return slices.DeleteFunc(codes, func(code string) bool { return !strings.HasPrefix(code, class+".") }), nil
}

// deleteDamaged is Node.Delete for a room that cannot be loaded. It knows the hosts
// from as much of the room as can be rebuilt.
func (n *Node) deleteDamaged(ctx context.Context, typed, token string) error {
	code, _ := identity.ParseCode(typed)
	if code.Group != 0 || token == "" || !n.salvaging.TryLock() {
		return failure.Damaged
	}
	defer n.salvaging.Unlock()
	rebuilt, err := repair.Rebuild(ctx, n.env.Store, code.Room)
	if err != nil {
		return n.env.Failures.Explain(code.Room, err)
	}
	if caller, refusal := rules.Identify(rebuilt.State, token); refusal != nil {
		return refusal
	} else if rebuilt.State.RoleOf(caller.ID) != model.Host {
		return errOnlyHostsDelete
	}
	if err := (&Store{store: n.env.Store}).deleteUnreadable(ctx, code.Room); err != nil {
		return n.env.Failures.Explain(code.Room, err)
	}
	n.env.Log.Info("room deleted", "room", code.Room)
	return nil
}
