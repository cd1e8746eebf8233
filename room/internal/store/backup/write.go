package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// Write copies every room to w. The store may be in use: each room is copied as
// it was at one moment. A damaged room is copied as far as a Rescuer can
// rebuild it, and is otherwise left out. The error names both kinds.
func Write(ctx context.Context, from store.Store, w io.Writer) (rooms int, err error) {
	var unreadable []error
	codes, err := from.List(ctx)
	if errors.Is(err, store.ErrCorrupt) && len(codes) > 0 {
		unreadable = append(unreadable, err)
	} else if err != nil {
		return 0, fmt.Errorf("cannot list the rooms: %w", err)
	}
	sum := sha256.New()
	encoder := json.NewEncoder(io.MultiWriter(w, sum))
	put := func(value any) error {
		if err := encoder.Encode(value); err != nil {
			return fmt.Errorf("cannot write the backup: %w", err)
		}
		return nil
	}
	if err := put(header{Kind: kind, Version: version, Created: time.Now().UTC().Truncate(time.Second)}); err != nil {
		return 0, err
	}
	for _, code := range codes {
		archive, err := from.Export(ctx, code)
		if rescuer, ok := from.(Rescuer); ok && errors.Is(err, store.ErrCorrupt) {
			if part, failure := rescuer.Rescue(ctx, code); failure == nil {
				unreadable = append(unreadable, fmt.Errorf("room %s: %w; it is saved as it was from change %d to change %d",
					code, err, part.Snapshots[0].Seq, part.Head().Seq))
				archive, err = part, nil
			}
		}
		switch {
		case errors.Is(err, store.ErrNotFound): // It ended after it was listed.
		case errors.Is(err, store.ErrCorrupt), errors.Is(err, store.ErrNewerFormat):
			unreadable = append(unreadable, fmt.Errorf("room %s: %w", code, err))
		case err != nil:
			return rooms, fmt.Errorf("cannot read room %s: %w", code, err)
		default:
			if err := put(line{Room: fromArchive(code, archive)}); err != nil {
				return rooms, err
			}
			rooms++
		}
	}
	if err := put(line{End: &end{Rooms: rooms, SHA256: hex.EncodeToString(sum.Sum(nil))}}); err != nil {
		return rooms, err
	}
	if len(unreadable) > 0 {
		return rooms, fmt.Errorf("%w:\n%w", ErrRoomsLeftOut, errors.Join(unreadable...))
	}
	return rooms, nil
}
