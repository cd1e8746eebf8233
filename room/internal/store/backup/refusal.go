package backup

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/room/internal/store"
)

// namedRooms is how many rooms of a kind a refusal spells out.
const namedRooms = 20

// refusal is a restore that would have met rooms in the store. It is a store.ErrExists.
type refusal string

func (r refusal) Error() string { return string(r) }

func (refusal) Unwrap() error { return store.ErrExists }

// checkFree refuses a restore without Replace that needs the admin to choose. A whole
// backup is only for a store that has none of its rooms. Rooms that are asked for by
// name get back what they lack, unless all that differs is what the store has since gained.
func checkFree(families []*family, only bool) error {
	var taken, lost, losses []string
	for _, f := range families {
		if f.stored && f.hasClass() {
			taken = append(taken, f.class)
		}
		if f.lacksAny() {
			lost = append(lost, f.class)
		}
		if newer := f.newer(); newer != "" {
			losses = append(losses, "\n  "+f.class+": "+newer)
		}
	}
	broken := slices.ContainsFunc(families, func(f *family) bool { return f.rooms[f.class].standing == unreadable })
	if only && !broken && (len(lost) > 0 || len(losses) == 0) || !only && len(taken) == 0 {
		return nil
	}
	text := "the store already has " + list(taken, ", ")
	switch {
	case only:
	case len(lost) > 0:
		text += "\nTo bring back what is missing from the store, and touch nothing else, add: --only " + list(lost, " --only ")
	default:
		text += "\nNothing of the backup is missing from the store. --only CODE restores one room, and touches no other."
	}
	if len(losses) == 0 {
		return refusal(text + "\n--replace overwrites rooms, and would lose nothing: none has changed since the backup.")
	}
	return refusal(text + "\n--replace would set these rooms back to the backup, and lose for good:" + list(losses, ""))
}

func list(items []string, separator string) string {
	text := strings.Join(items[:min(len(items), namedRooms)], separator)
	if len(items) > namedRooms {
		text += fmt.Sprintf(" (and %d more)", len(items)-namedRooms)
	}
	return text
}
