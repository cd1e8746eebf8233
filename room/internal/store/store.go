// Package store is what a room needs from storage: a log with a conditional
// append, snapshots, and the little that is kept beside them. Payloads are
// opaque. Package storetest holds the contract that every store passes.
package store

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

// Format is the version of the layout that the stores write. A room takes it on with its
// next commit. In format 2 a group lasts as long as its class, and its records may be packed.
const Format = 2

// Errors with a definite meaning. After any other error from a method that
// writes, the outcome is unknown.
var (
	ErrNotFound    = errors.New("no such room")
	ErrExists      = errors.New("the room already exists")
	ErrTrimmed     = errors.New("that part of the history has been trimmed")
	ErrNewerFormat = errors.New("stored by a newer version of gridroom")
	ErrCorrupt     = errors.New("the stored room is damaged")
)

// Store keeps rooms by code. Codes hold only ASCII letters, digits and dots.
// Methods are safe for concurrent use and return by their context's deadline.
// Nobody changes a record once it has been given to a store or sent in a Notice.
type Store interface {
	// Create makes a room whose head and only snapshot are first. It returns
	// ErrExists unless the code is free or its room began with the same id, and
	// ErrNotFound for a group whose class has gone.
	Create(ctx context.Context, code string, first Record) error
	// Stat describes a room.
	Stat(ctx context.Context, code string) (Info, error)
	// Snapshot returns the latest snapshot at or before seq, or ErrTrimmed.
	Snapshot(ctx context.Context, code string, seq uint64) (Record, error)
	// Entries returns up to limit entries, from after+1 on with no gap, or
	// ErrTrimmed. It returns fewer to keep a reply near PageBytes, and none
	// only when after is at or past the head.
	Entries(ctx context.Context, code string, after uint64, limit int) ([]Record, error)
	// Commit checks all of a Write's conditions, then does all of it or nothing.
	Commit(ctx context.Context, code string, write Write) (Result, error)
	// Ballots returns the room's ballot box.
	Ballots(ctx context.Context, code string) (BallotBox, error)
	// Sync trades this node's presence record on a room for the other nodes', and counts
	// as a visit. It fails whenever a Commit that writes would.
	Sync(ctx context.Context, code string, sent Sync) (SyncReply, error)
	// Follow calls notify, which must not block, with hints about a room until
	// stop is called. It does not block either. Hints may be lost or repeated,
	// and a node is sure to be sent those of commits only while its presence record is live.
	Follow(code string, notify func(Notice)) (stop func())
	// Delete removes everything stored for a room and its groups, even when the store
	// is full. A missing room is no error, and any groups that it left are removed.
	Delete(ctx context.Context, code string) error
	// Discard removes one room that Stat or Salvage found at head, and none of its
	// groups. It returns ErrExists if the room has changed since.
	Discard(ctx context.Context, code string, head Head) error

	// List returns every room's code, sorted. If some cannot be found, it returns
	// the others with ErrCorrupt.
	List(ctx context.Context) ([]string, error)
	// Groups returns the codes of a class's groups, sorted, without reading the class.
	// It may have to search the whole store.
	Groups(ctx context.Context, class string) ([]string, error)
	// Export returns a consistent copy of a room, which may be in use.
	Export(ctx context.Context, code string) (Archive, error)
	// Import stores an exported room. Without replace, a taken code is ErrExists.
	Import(ctx context.Context, code string, archive Archive, replace bool) error
	// Salvage returns what can still be read of a room, however damaged it is.
	Salvage(ctx context.Context, code string) (Remains, error)
	// Replace is Import in place of a room that Salvage found at head. It returns
	// ErrExists if the room has changed since.
	Replace(ctx context.Context, code string, head Head, archive Archive) error
	// Usage measures the whole store, cheaply enough to ask every few seconds.
	Usage(ctx context.Context) (Usage, error)
	// Keyed reports whether the store is marked as one to serve with a create key.
	Keyed(ctx context.Context) (bool, error)
	// SetKeyed sets or clears that mark, which outlasts every room and holds nothing of the key.
	SetKeyed(ctx context.Context, keyed bool) error
	// Ping reports whether the store would take a write now.
	Ping(ctx context.Context) error
	Close() error
}

// Sizes that both stores keep to.
const (
	// PageBytes is the payload size past which a reply takes no more entries.
	PageBytes = 1 << 20
	// MaxBatch is the most entries, receipts, unseen keys or ballots in a Write.
	MaxBatch = 512
	// MaxReceipts is how many receipts a room keeps; the oldest go first.
	MaxReceipts = 20_000
	// PresenceLife is how long a node's presence record outlives its last Sync.
	PresenceLife = 10 * time.Second
)

// Options are common to the stores. Every field must be set.
type Options struct {
	// Retention is how long a room outlives its last write or visit.
	Retention time.Duration
	// HistoryChanges and HistoryBytes bound a room's history. When a snapshot is
	// written, older snapshots and the entries up to the oldest one kept are
	// dropped: all that the last HistoryChanges changes do not need, and then
	// more while the room is over HistoryBytes. The last MinHistory always stay.
	HistoryChanges uint64
	HistoryBytes   int64
	Log            *slog.Logger
}

// MinHistory is the number of changes that are never trimmed, because the
// index of request ids is rebuilt from them.
const MinHistory = 256

// Head names a point in a log. The id tells apart two histories that reached
// the same number, as they can after a failover. It holds letters and digits.
type Head struct {
	Seq uint64
	ID  string
}

// Record is an entry, or a snapshot of the state after the entry it names.
type Record struct {
	Head
	Data []byte
}

// Info describes a stored room.
type Info struct {
	Head Head
	// First is the oldest snapshot's number, where history begins.
	First uint64
	// Bytes is the size of the entries and snapshots.
	Bytes int64
	// Expires is the room's own time. A group stays past it while its class does.
	Expires time.Time
}

// Usage is the size of a whole store.
type Usage struct {
	// Rooms leaves out groups, which count with their class.
	Rooms int
	// Bytes is the space that the rooms take, on disk or in Redis's memory. It
	// falls again when rooms are deleted.
	Bytes int64
	// Families may be a minute old. It is the same pointer until they are counted again.
	Families *Families
}

// Families is one count of what classes' groups take. Nobody changes it.
type Families struct {
	// GroupBytes is each class's groups' part of the store's Bytes.
	GroupBytes map[string]int64
}

// Archive is all that lasts of one room.
type Archive struct {
	// Snapshots and Entries are in order. Entries follow the first snapshot.
	Snapshots []Record
	Entries   []Record
	Ballots   BallotBox
	// Receipts are oldest first.
	Receipts []Receipt
}

// Remains is what is left of a room that may be damaged. Its records are in
// order, but may have gaps and need not belong to one history.
type Remains struct {
	Archive
	// Stated is the head that the room claims, or zero if that is unreadable.
	Stated Head
}
