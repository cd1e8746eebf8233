package store

// Write is one conditional step in a room's life. One that has no entries,
// receipts or ballots only confirms its conditions: it needs no turn, and works
// while the store refuses writes.
type Write struct {
	// Node names the writer, so that one that lost a race can get the next turn.
	Node string
	// Head must be the room's head.
	Head Head
	// Unseen lists request keys that must have no receipt.
	Unseen []string
	// BallotVersion, if set, must be the ballot box's version. This is how a
	// tally is known to count every stored vote.
	BallotVersion *uint64
	// Acknowledges is set when the caller will tell someone, on success, that the
	// log up to here is safe. A store that waits for replicas then waits even if
	// nothing is written. It waits before it reports Seen too, as a receipt becomes an ack.
	Acknowledges bool

	// Entries are numbered from Head.Seq+1.
	Entries []Record
	// Snapshot, if set, is the state after the last of Entries.
	Snapshot []byte
	// Receipts record accepted requests that made no entry.
	Receipts []Receipt
	// Ballots are votes by member in the poll numbered Poll. They raise the
	// box's version by one plus BallotSkip, and empty the box first if it holds another poll.
	Poll    uint64
	Ballots map[string]string
	// BallotSkip should be random. Otherwise a box that a failover set back soon
	// has a version that it had before, with other votes in it.
	BallotSkip uint16
}

// BallotStep is how far the write's ballots raise the box's version.
func (w Write) BallotStep() uint64 { return 1 + uint64(w.BallotSkip) }

// Writes reports whether w changes anything.
func (w Write) Writes() bool {
	return len(w.Entries) > 0 || len(w.Receipts) > 0 || len(w.Ballots) > 0
}

// Receipt is the answer given to a request that made no entry.
type Receipt struct {
	Key string
	Seq uint64
}

// Outcome says what became of a Write. Conditions are checked in this order.
type Outcome int

// The outcomes of a Write. After all but Committed, nothing was written.
const (
	Committed Outcome = iota
	// HeadMoved includes a write that is sent again after its reply was lost.
	HeadMoved
	// Seen means that some of the Unseen keys have receipts.
	Seen
	BallotsMoved
	// NotYourTurn means that a node which lost an earlier race goes first.
	// Whoever fails to write joins the writer queue, and a turn lapses after 100 ms.
	NotYourTurn
)

// Result is the store's answer to a Write.
type Result struct {
	Outcome Outcome
	// Head and BallotVersion are the room's, after the call.
	Head          Head
	BallotVersion uint64
	// Missing, for HeadMoved, is a page of the entries after the Write's
	// Head.Seq. It is empty if the log is no longer than that or is trimmed
	// there. The caller checks that they continue its own history.
	Missing []Record
	// Receipts, for Seen, are those found.
	Receipts []Receipt
}

// BallotBox holds the votes of the last poll in which anyone voted.
type BallotBox struct {
	Poll    uint64
	Version uint64
	// Votes maps members to choices.
	Votes map[string]string
}

// Sync is a node's periodic word on a room that it has in memory.
type Sync struct {
	Node string
	// Version numbers this node's record, from 1. Presence is nil when the store
	// should already have that version.
	Version  uint64
	Presence []byte
	// Leaving withdraws the record.
	Leaving bool
	// Known maps other nodes to the versions of their records that the caller has.
	Known map[string]uint64
}

// SyncReply answers a Sync.
type SyncReply struct {
	Head          Head
	BallotVersion uint64
	// Others holds every other node's live record.
	Others []PresenceRecord
	// Forgotten asks for the record again: it was left out and the store lacks it.
	Forgotten bool
}

// PresenceRecord is short-lived data from one node. Data is nil if the version is Known.
type PresenceRecord struct {
	Node    string
	Version uint64
	Data    []byte
}

// Notice hints that a room has news. Without entries it means "send a Sync":
// a record changed, the room was deleted or replaced, the entries were too large
// to carry, or hints may have been lost.
type Notice struct {
	// Node is the cause, if a node was.
	Node    string
	Entries []Record
}
