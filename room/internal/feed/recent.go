package feed

import (
	"hash/fnv"
	"sync"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// A client that polls is between connections most of the time, so the feed cannot
// keep its place. The client keeps it, as a seq and a mark, and any node looks
// those up among its recent versions.

const (
	// keptVersions covers a slow phone's round trip in a fast room.
	keptVersions = 64
	// unpublished sets the serials of the versions that Pass makes apart from all others.
	unpublished = 1 << 63
)

// Recent holds a room's last few versions, from when a client first polls it.
// It is safe for concurrent use.
type Recent struct {
	mu sync.Mutex
	// ring is nil until then, so that other rooms pay nothing.
	ring   []*Version
	latest *Version
	added  uint64
}

// Pass notes each stored change, since another node may publish a version that this one skips.
func (r *Recent) Pass(revision model.Revision, shown *model.State) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ring != nil {
		r.add(&Version{Seq: revision.Seq, ID: revision.ID, State: shown})
	}
}

// add needs r.mu.
func (r *Recent) add(version *Version) {
	version.serial = unpublished + r.added
	r.ring[r.added%keptVersions] = version
	r.added++
}

// Find returns the version, current or earlier, that a member's mark is of, or nil.
func (r *Recent) Find(current *Version, seq, mark uint64, member string) *Version {
	is := func(v *Version) bool { return v != nil && v.Seq == seq && v.Mark(member) == mark }
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest == nil || r.latest.epoch < current.epoch {
		r.ring = make([]*Version, keptVersions) // What came before a reset may be of a lost history.
	}
	if r.latest == nil || r.latest.serial < current.serial {
		// The copy leaves out the messages, which would otherwise be kept with it.
		r.latest = current
		r.add(&Version{Seq: current.Seq, ID: current.ID, State: current.State})
	}
	if is(current) {
		return current
	}
	// The oldest match is the one that every client in the same place finds, so they share a patch.
	for age := range uint64(keptVersions) {
		if earlier := r.ring[(r.added+age)%keptVersions]; seq <= current.Seq && is(earlier) {
			return earlier
		}
	}
	return nil
}

// Mark is the same on every node for what one member sees of one change.
func (v *Version) Mark(member string) uint64 {
	audience := v.audience(member)
	v.mu.Lock()
	defer v.mu.Unlock()
	if mark, known := v.marks[audience]; known {
		return mark
	}
	parts := []any{v.ID, audience}
	if v.State.Class != nil {
		// A breakout room's view also changes with its class, under the same seq.
		parts = append(parts, view.View{State: v.State, Audience: audience}.Whole())
	}
	hash := fnv.New64a()
	hash.Write(wire.JSON(parts))
	if v.marks == nil {
		v.marks = map[view.Audience]uint64{}
	}
	v.marks[audience] = hash.Sum64()
	return hash.Sum64()
}

// Since returns the message that brings a member to v from an earlier version, or from nil.
func (v *Version) Since(from *Version, member string) *protocol.Message {
	now := v.audience(member)
	if from == nil {
		return v.message(nil, now, now)
	}
	// A client can name a version that it never had, and a patch's keys tell
	// something of where it starts. So none starts from a view that is now forbidden.
	was := from.audience(member)
	allowed := was
	allowed.Secrets = was.Secrets || now.Secrets
	if allowed != now {
		from = nil
	}
	return v.message(from, was, now)
}
