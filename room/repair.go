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
type Repaired = repair.Repaired

// Repair puts a damaged room back at the last change that can be rebuilt, and its groups'
// and students' rooms too. It keeps every result that can still be read, wherever that is. Codes and
// tokens stay as they are. It returns the rooms that it changed, which is none if all were sound.
func (s *Store) Repair(ctx context.Context, typed string) ([]Repaired, error) {
	class, ok := identity.ParseCode(typed)
	if !ok {
		return nil, fmt.Errorf("%q is not a room code", typed)
	}
	codes, err := s.store.Groups(ctx, class.Room)
	if err != nil {
		return nil, err
	}
	groups := make([]identity.Code, len(codes))
	for i, code := range codes {
		groups[i], _ = identity.ParseCode(code)
	}
	changed, err := repair.Family(ctx, s.store, class.Room, groups)
	if errors.Is(err, store.ErrCorrupt) {
		return changed, fmt.Errorf("%w: restore it from a backup, or delete it", err)
	}
	if err != nil {
		return changed, err
	}
	return changed, s.confirm(ctx)
}
