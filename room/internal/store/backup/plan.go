package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gridroom/room/internal/store"
)

// family is a class and its groups, in the backup and in the store.
type family struct {
	class string
	// rooms are those of the backup, by code. It lacks the class if that could not be read, or had gone.
	rooms map[string]found
	// extra are the groups that only the store has.
	extra []string
	// stored is whether the store has the class, in any condition.
	stored bool
	// begun is set once a restore has overwritten any of it.
	begun bool
}

// plan checks the whole file, and compares the families that are asked for with the store's.
func plan(ctx context.Context, into store.Store, file io.ReadSeeker, only []string) ([]*family, error) {
	byClass := map[string]*family{}
	err := scan(ctx, file, func(code string, archive store.Archive) (err error) {
		class, _ := store.ClassOf(code)
		if len(only) > 0 && !slices.Contains(only, class) {
			return nil
		}
		if byClass[class] == nil {
			byClass[class] = &family{class: class, rooms: map[string]found{}}
		}
		if byClass[class].rooms[code], err = compare(ctx, into, code, archive); err != nil {
			return fmt.Errorf("cannot look for room %s: %w", code, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	codes, err := into.List(ctx)
	if err != nil && !errors.Is(err, store.ErrCorrupt) {
		return nil, fmt.Errorf("cannot list the rooms: %w", err)
	}
	groups := store.GroupsByClass(codes)
	for _, f := range byClass {
		_, listed := slices.BinarySearch(codes, f.class)
		f.stored = listed || f.rooms[f.class].standing != missing
		if f.hasClass() {
			f.extra = f.without(groups[f.class])
		}
	}
	for _, class := range only {
		if f := byClass[class]; f == nil {
			return nil, fmt.Errorf("the backup has no room %s", class)
		} else if f.isClassless() {
			return nil, fmt.Errorf("the backup has groups or students of %s, but not the room itself: restore it from another backup first",
				class)
		}
	}
	return slices.SortedFunc(maps.Values(byClass), func(a, b *family) int { return strings.Compare(a.class, b.class) }), nil
}

// hasClass reports whether the backup has the class's own room.
func (f *family) hasClass() bool {
	_, has := f.rooms[f.class]
	return has
}

// isClassless reports whether the groups would have no class to belong to.
func (f *family) isClassless() bool { return !f.hasClass() && !f.stored }

// without returns those of the codes that the backup lacks.
func (f *family) without(codes []string) []string {
	return slices.DeleteFunc(codes, func(code string) bool {
		_, has := f.rooms[code]
		return has
	})
}

// count says how many of the rooms have a standing.
func (f *family) count(wanted standing) (rooms int) {
	for _, room := range f.rooms {
		if room.standing == wanted {
			rooms++
		}
	}
	return rooms
}

// lacksAny reports whether the backup has something of the family that the store has lost.
func (f *family) lacksAny() bool {
	return !f.isClassless() && slices.ContainsFunc(slices.Collect(maps.Values(f.rooms)), found.needsBackup)
}

// newer says what the store has of the family and the backup does not, or is empty.
func (f *family) newer() string {
	var parts []string
	changed, broken := f.count(ahead), f.count(unreadable)
	switch f.rooms[f.class].standing {
	case ahead:
		parts = append(parts, "later changes in the room itself")
		changed--
	case unreadable:
		parts = append(parts, "the room itself, which cannot be read (gridroom rooms repair may save it)")
		broken--
	}
	for _, kind := range []struct {
		rooms int
		what  string
	}{
		{changed, "later work of %s"}, {len(f.extra), "all the work of %s that the backup lacks"}, {broken, "%s that cannot be read"},
	} {
		if kind.rooms == 1 {
			parts = append(parts, fmt.Sprintf(kind.what, "1 group or student"))
		} else if kind.rooms > 1 {
			parts = append(parts, fmt.Sprintf(kind.what, fmt.Sprintf("%d groups or students", kind.rooms)))
		}
	}
	return strings.Join(parts, "; ")
}
