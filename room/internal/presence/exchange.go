package presence

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
)

const (
	// syncInterval bounds how long a lost notice leaves viewers behind.
	syncInterval = 3 * time.Second
	// busySyncInterval serves while votes come in or the store is away.
	busySyncInterval = time.Second
	// A record lists every member, so the gap between two grows with the crowd.
	// That keeps the work of a rush of joins linear.
	syncGapPerMember = 100 * time.Microsecond
	minSyncGap       = 5 * time.Millisecond
	recordFormat     = 1
)

// record is what one node tells the others about a room, beside its log.
type record struct {
	Format   int       `json:"v"`
	Visitors []Visitor `json:"members,omitempty"`
	Pointer  mark      `json:"pointer,omitzero"`
}

// Exchange trades a room's roster and pointer with the other nodes. Each trade,
// a sync, leaves this node's record in the store and brings back the others'.
type Exchange struct {
	Node    string
	Roster  *Roster
	Pointer *Pointer
	// Wanted calls for a sync soon, and SyncedAt is when the last one ended.
	Wanted   bool
	SyncedAt time.Time

	// version numbers this node's record. The store has it if stored is set, and it
	// was made when the roster had localChanges and the pointer was as of pointedAt.
	version      uint64
	stored       bool
	localChanges uint64
	pointedAt    int64
	// versions and records are the other nodes'.
	versions map[string]uint64
	records  map[string]record
}

func (e *Exchange) outdated() bool {
	return !e.stored || e.localChanges != e.Roster.localChanges || e.pointedAt != e.Pointer.latest.At
}

// Due is when the next sync is.
func (e *Exchange) Due(writable, pollOpen bool) time.Time {
	wait := syncInterval
	switch {
	case !writable:
		wait = busySyncInterval
	case e.Wanted || e.outdated():
		wait = min(minSyncGap+time.Duration(e.Roster.count)*syncGapPerMember, busySyncInterval)
	case pollOpen:
		wait = busySyncInterval
	}
	return e.SyncedAt.Add(wait)
}

// AnnouncesFirst reports whether newcomers go into the record before they are
// welcomed, so that a host on any node can name them at once. That costs a sync
// for each, which a larger crowd cannot afford, and a lone node rarely needs.
func (e *Exchange) AnnouncesFirst() bool {
	const handful, lectureHall = 32, 500
	here := len(e.Roster.local)
	return here <= handful || here <= lectureHall && len(e.records) > 0
}

// Outgoing is what to send the store. Its reply goes to Incoming.
func (e *Exchange) Outgoing() store.Sync {
	sync := store.Sync{Node: e.Node, Known: e.versions}
	if e.outdated() {
		e.version, e.stored = e.version+1, false
		e.localChanges, e.pointedAt = e.Roster.localChanges, e.Pointer.latest.At
		sync.Presence = wire.JSON(record{recordFormat, slices.Collect(maps.Values(e.Roster.local)), e.Pointer.latest})
	}
	sync.Version = e.version
	return sync
}

// Farewell withdraws this node's record, if it has left one, which spares the
// other nodes the wait for it to lapse.
func (e *Exchange) Farewell() (sync store.Sync, needed bool) {
	return store.Sync{Node: e.Node, Version: e.version, Leaving: true}, e.version > 0
}

// Incoming takes in the other nodes' records. It returns the members on this
// node who have a later name on another.
func (e *Exchange) Incoming(reply store.SyncReply, now time.Time) (renamed []Visitor) {
	e.stored = !reply.Forgotten
	if !e.readRecords(reply.Others) {
		return nil
	}
	remote := map[string]Visitor{}
	for _, other := range e.records {
		if other.Pointer.At > e.Pointer.latest.At {
			e.Pointer.latest, e.pointedAt = other.Pointer, other.Pointer.At
		}
		for _, visitor := range other.Visitors {
			if known, twice := remote[visitor.ID]; twice {
				if known.RenamedAt > visitor.RenamedAt {
					visitor.Person, visitor.RenamedAt = known.Person, known.RenamedAt
				}
				visitor.Projector = visitor.Projector && known.Projector
			}
			remote[visitor.ID] = visitor
		}
	}
	for member, visitor := range remote {
		if here, both := e.Roster.local[member]; both && visitor.RenamedAt > here.RenamedAt {
			renamed = append(renamed, visitor)
		}
	}
	e.Roster.setRemote(remote, now)
	return renamed
}

func (e *Exchange) readRecords(stored []store.PresenceRecord) (changed bool) {
	if len(stored) == len(e.records) && !slices.ContainsFunc(stored, func(other store.PresenceRecord) bool { return other.Data != nil }) {
		return false
	}
	versions, records := map[string]uint64{}, map[string]record{}
	for _, other := range stored {
		read := e.records[other.Node]
		if other.Data != nil {
			if read = (record{}); json.Unmarshal(other.Data, &read) != nil || read.Format > recordFormat {
				read = record{}
			}
		}
		versions[other.Node], records[other.Node] = other.Version, read
	}
	e.versions, e.records = versions, records
	return true
}
