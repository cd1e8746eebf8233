package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"slices"
	"time"

	"gridroom/room/internal/store"
)

// ErrRoomsLeftOut marks the one error from Write after which the file is whole
// and worth keeping.
var ErrRoomsLeftOut = errors.New("the backup leaves out what cannot be read")

// Rescuer is a store that can return as much of a damaged room as makes a sound one.
type Rescuer interface {
	Rescue(ctx context.Context, code string) (store.Archive, error)
}

const (
	// maxHeld is how much of a family waits in memory until its class is known to be there still.
	maxHeld = 64 << 20
	// maxRounds ends the chase after a class that students never stop joining.
	maxRounds = 100
)

// Write copies every room to w, and returns how many it copied. The store may be in use:
// each room is copied as it was at one moment, and each class as it was after all its
// groups had been. A damaged room is copied as far as a Rescuer can rebuild it, and is
// otherwise left out. The error names both kinds.
func Write(ctx context.Context, from store.Store, w io.Writer) (rooms int, err error) {
	b := &writer{from: from, to: w, sum: sha256.New()}
	heads, codes, err := survey(ctx, from)
	if errors.Is(err, store.ErrCorrupt) && len(codes) > 0 {
		b.unreadable = append(b.unreadable, err)
	} else if err != nil {
		return 0, fmt.Errorf("cannot list the rooms: %w", err)
	}
	keyed, err := from.Keyed(ctx)
	if err != nil {
		return 0, fmt.Errorf("cannot read the store: %w", err)
	}
	if err := b.put(header{Kind: kind, Version: version, Created: time.Now().UTC().Truncate(time.Second), Keyed: keyed}); err != nil {
		return 0, err
	}
	groups := store.GroupsByClass(codes)
	for _, class := range store.Classes(codes) {
		if err := b.copyFamily(ctx, class, heads[class], groups[class]); err != nil {
			return b.rooms, err
		}
	}
	if err := b.put(line{End: &end{Rooms: b.rooms, SHA256: hex.EncodeToString(b.sum.Sum(nil))}}); err != nil {
		return b.rooms, err
	}
	if len(b.unreadable) > 0 {
		return b.rooms, fmt.Errorf("%w:\n%w", ErrRoomsLeftOut, errors.Join(b.unreadable...))
	}
	return b.rooms, nil
}

// survey lists the rooms, with the heads that the classes had before that. A class that
// is still at that head has gained no group since, which spares a search for each family.
func survey(ctx context.Context, from store.Store) (heads map[string]store.Head, codes []string, err error) {
	codes, _ = from.List(ctx)
	heads = map[string]store.Head{}
	for _, class := range store.Classes(codes) {
		info, err := from.Stat(ctx, class)
		if err != nil && !errors.Is(err, store.ErrNotFound) && !isUnreadable(err) {
			return nil, nil, err
		}
		heads[class] = info.Head
	}
	codes, err = from.List(ctx)
	return heads, codes, err
}

func isUnreadable(err error) bool {
	return errors.Is(err, store.ErrCorrupt) || errors.Is(err, store.ErrNewerFormat)
}

// writer is one backup as it is being written.
type writer struct {
	from store.Store
	to   io.Writer
	// sum and rooms cover what has gone to the file.
	sum   hash.Hash
	rooms int
	// held is the lines that have yet to, and heldRooms counts the rooms among them.
	held      bytes.Buffer
	heldRooms int
	// unreadable says what is missing from the file.
	unreadable []error
}

// copyFamily copies the groups and then their class, which so knows of every one of them.
// If the class has changed since they were listed, it looks for more, and goes round again.
func (b *writer) copyFamily(ctx context.Context, class string, listedAt store.Head, groups []string) error {
	copied := map[string]bool{}
	for round := 1; ; round++ {
		for _, code := range groups {
			copied[code] = true
			if err := b.add(code, b.export(ctx, code)); err != nil {
				return err
			}
		}
		found := b.export(ctx, class)
		if errors.Is(found.err, store.ErrNotFound) {
			// Groups without a class are of use to nobody, and someone may have meant them to go.
			b.held.Reset()
			b.heldRooms = 0
			return nil
		}
		groups = nil
		if found.err == nil && found.Head() != listedAt && round < maxRounds {
			all, err := b.from.Groups(ctx, class)
			if err != nil {
				return fmt.Errorf("cannot list the groups of %s: %w", class, err)
			}
			listedAt, groups = found.Head(), slices.DeleteFunc(all, func(code string) bool { return copied[code] })
		}
		if len(groups) > 0 {
			continue
		}
		if err := b.add(class, found); err != nil {
			return err
		}
		return b.flush()
	}
}

// exported is what could be had of a room. If it was rescued, damage says from what.
type exported struct {
	store.Archive
	err, damage error
}

func (b *writer) export(ctx context.Context, code string) exported {
	archive, err := b.from.Export(ctx, code)
	if rescuer, ok := b.from.(Rescuer); ok && errors.Is(err, store.ErrCorrupt) {
		if part, failure := rescuer.Rescue(ctx, code); failure == nil {
			return exported{Archive: part, damage: err}
		}
	}
	return exported{Archive: archive, err: err}
}

func (b *writer) add(code string, found exported) error {
	switch {
	case errors.Is(found.err, store.ErrNotFound): // It ended after it was listed.
		return nil
	case isUnreadable(found.err):
		b.unreadable = append(b.unreadable, fmt.Errorf("room %s: %w", code, found.err))
		return nil
	case found.err != nil:
		return fmt.Errorf("cannot read room %s: %w", code, found.err)
	case found.damage != nil:
		b.unreadable = append(b.unreadable, fmt.Errorf("room %s: %w; it is saved as it was from change %d to change %d",
			code, found.damage, found.Snapshots[0].Seq, found.Head().Seq))
	}
	b.heldRooms++
	if err := json.NewEncoder(&b.held).Encode(line{Room: fromArchive(code, found.Archive)}); err != nil || b.held.Len() < maxHeld {
		return err
	}
	return b.flush()
}

// put writes a line that is not a room's.
func (b *writer) put(value any) error {
	if err := json.NewEncoder(&b.held).Encode(value); err != nil {
		return err
	}
	return b.flush()
}

func (b *writer) flush() error {
	if _, err := b.held.WriteTo(io.MultiWriter(b.to, b.sum)); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	b.rooms += b.heldRooms
	b.heldRooms = 0
	return nil
}
