package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"gridroom/room/internal/store"
)

// Choice says what of a backup to restore.
type Choice struct {
	// Only names the classes to restore, each with its groups. With none, all are.
	Only []string
	// Replace gives each class exactly the backup's family, whatever the store has since gained.
	Replace bool
}

// Restored says what a restore did.
type Restored struct {
	// Rooms counts those that were written, groups included.
	Rooms int
	// SetBack names each class whose newer work was overwritten, and says what that was. Kept does the same for work that was spared.
	SetBack, Kept []string
	// Classless names the classes whose groups were left out, because neither the backup nor the store has the class.
	Classless []string
	// Outgrown names the classes that were restored beside groups which began after the backup.
	Outgrown []string
	// Keyed is set if the store has taken on the backup's mark, and so must now be served with a create key.
	Keyed bool
}

// Read restores a backup. It writes nothing until it has checked the whole file and
// compared it with the store, and a refusal over what the store holds is store.ErrExists.
// Its result is good even after an error.
func Read(ctx context.Context, into store.Store, file io.ReadSeeker, choice Choice) (Restored, error) {
	families, err := plan(ctx, into, file, choice.Only)
	if err == nil && !choice.Replace {
		err = checkFree(families, len(choice.Only) > 0)
	}
	if err != nil {
		return Restored{}, fmt.Errorf("nothing was restored: %w", err)
	}
	r := &restorer{into: into, replace: choice.Replace, families: map[string]*family{}}
	wanted := map[string]found{}
	for _, f := range families {
		if f.isClassless() {
			r.Classless = append(r.Classless, f.class)
			continue
		}
		if newer := f.newer(); newer != "" && !choice.Replace {
			r.Kept = append(r.Kept, f.class+": "+newer)
		}
		r.families[f.class] = f
		for code, room := range f.rooms {
			if choice.Replace || room.needsBackup() {
				wanted[code] = room
			}
		}
	}
	if err = r.write(ctx, file, wanted); err != nil {
		err = fmt.Errorf("stopped after restoring %d of %d rooms: %w\n%s", r.Rooms, len(wanted), err, adviceAfterFailure(choice))
	} else if err = r.mendLapsed(ctx, file); err != nil {
		err = fmt.Errorf("could not check the restored rooms: %w\n%s", err, adviceAfterFailure(choice))
	}
	// The mark comes last, since it stops a server that has no key, and with it a restore in that server's
	// container. It comes after a failure too, since the remaining rooms are then asked for by their codes.
	if len(choice.Only) == 0 {
		if failure := r.carryMark(ctx, file); failure != nil && err == nil {
			err = fmt.Errorf("the rooms are restored, but the store could not note that it needs a create key: %w", failure)
		}
	}
	return r.Restored, err
}

// carryMark gives the store the backup's mark, and never takes the store's own away.
func (r *restorer) carryMark(ctx context.Context, file io.ReadSeeker) error {
	reader, err := rewind(file)
	if err != nil {
		return err
	}
	if first, err := readHeader(reader, io.Discard); err != nil || !first.Keyed {
		return err
	}
	if keyed, err := r.into.Keyed(ctx); err != nil || keyed {
		return err
	}
	err = r.into.SetKeyed(ctx, true)
	r.Keyed = err == nil
	return err
}

func adviceAfterFailure(choice Choice) string {
	if choice.Replace || len(choice.Only) > 0 {
		return "Run the same command again to finish."
	}
	return "Run the same command again: if some rooms are in, it will say how to restore the rest."
}

// restorer carries out a plan.
type restorer struct {
	Restored
	into     store.Store
	replace  bool
	families map[string]*family
}

// write stores the wanted rooms. A class waits until the last of its groups is in, so
// that no student can find the class without their work, and begin it again.
func (r *restorer) write(ctx context.Context, file io.ReadSeeker, wanted map[string]found) error {
	if len(wanted) == 0 {
		return nil
	}
	toCome := map[string]int{}
	for code := range wanted {
		class, _ := store.ClassOf(code)
		toCome[class]++
	}
	waiting := map[string]store.Archive{}
	return scan(ctx, file, func(code string, archive store.Archive) error {
		room, isWanted := wanted[code]
		if !isWanted {
			return nil
		}
		class, isGroup := store.ClassOf(code)
		if !isGroup {
			waiting[class] = archive
		} else if err := r.put(ctx, code, room, archive); err != nil {
			return err
		}
		toCome[class]--
		if archive, held := waiting[class]; held && toCome[class] == 0 {
			delete(waiting, class)
			return r.putClass(ctx, r.families[class], archive)
		}
		return nil
	})
}

func (r *restorer) put(ctx context.Context, code string, room found, archive store.Archive) (err error) {
	if room.mendable && !r.replace {
		archive, room.head, err = mend(ctx, r.into, code, archive)
	}
	switch {
	case err != nil:
	case r.replace || room.standing == missing:
		err = r.into.Import(ctx, code, archive, r.replace)
	default:
		err = r.into.Replace(ctx, code, room.head, archive)
	}
	if err != nil {
		return fmt.Errorf("room %s: %w", code, err)
	}
	r.Rooms++
	r.noteSetBack(code)
	return nil
}

// noteSetBack names a family as soon as any of it is overwritten, in case the restore gets no further.
func (r *restorer) noteSetBack(code string) {
	class, _ := store.ClassOf(code)
	if f := r.families[class]; r.replace && !f.begun {
		f.begun = true
		if newer := f.newer(); newer != "" {
			r.SetBack = append(r.SetBack, class+": "+newer)
		}
	}
}

// putClass deletes the groups that a replaced class no longer has. It does so last, since
// the old class would make them again, but lists them first, so as to spare the new one's.
func (r *restorer) putClass(ctx context.Context, f *family, archive store.Archive) error {
	var extra []string
	if r.replace && f.newer() != "" {
		groups, err := r.into.Groups(ctx, f.class)
		if err != nil {
			return fmt.Errorf("room %s: %w", f.class, err)
		}
		extra = f.without(groups)
	}
	if err := r.put(ctx, f.class, f.rooms[f.class], archive); err != nil {
		return err
	}
	if !r.replace && len(f.extra) > 0 {
		r.Outgrown = append(r.Outgrown, f.class)
	}
	for _, code := range extra {
		if err := r.into.Delete(ctx, code); err != nil {
			return fmt.Errorf("room %s: %w", code, err)
		}
	}
	return nil
}

// mendLapsed writes again any group that expired while it waited for its class, as one can under a very short retention.
func (r *restorer) mendLapsed(ctx context.Context, file io.ReadSeeker) error {
	codes, err := r.into.List(ctx)
	if err != nil && !errors.Is(err, store.ErrCorrupt) {
		return err
	}
	isListed := func(code string) bool {
		_, listed := slices.BinarySearch(codes, code)
		return listed
	}
	lapsed := map[string]found{}
	for class, f := range r.families {
		for code := range f.rooms {
			if isListed(class) && !isListed(code) {
				lapsed[code] = found{standing: missing}
			}
		}
	}
	defer func(counted int) { r.Rooms = counted }(r.Rooms)
	return r.write(ctx, file, lapsed)
}
