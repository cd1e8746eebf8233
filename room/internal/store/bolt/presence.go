package bolt

import (
	"bytes"
	"context"
	"maps"
	"sync"
	"time"

	"gridroom/room/internal/store"
)

func (s *fileStore) Sync(ctx context.Context, code string, sent store.Sync) (store.SyncReply, error) {
	if err := s.Ping(ctx); err != nil {
		return store.SyncReply{}, err
	}
	var hasClass bool
	synced, err := viewRoom(ctx, s, code, func(r *room) (store.SyncReply, error) {
		hasClass = s.in(r.bucket.Tx()).hasClass(code)
		return store.SyncReply{Head: r.head(), BallotVersion: r.BallotVersion}, nil
	})
	if err != nil {
		return synced, err
	}
	expiry := time.Now().Add(s.options.KeptAfter(sent)).UnixMilli()
	s.visits.record(code, expiry)
	if class, _ := store.ClassOf(code); hasClass {
		s.visits.record(class, expiry)
	}
	if s.presence.trade(code, sent, &synced) {
		s.followers.Notify(code, store.Notice{Node: sent.Node})
	}
	return synced, nil
}

// presence holds the nodes' records, which never reach the disk.
type presence struct {
	mu sync.Mutex
	// byCode maps codes, then nodes, to records.
	byCode map[string]map[string]heldRecord
}

type heldRecord struct {
	store.PresenceRecord
	lapses time.Time
}

// trade takes the Sync's record, fills in the reply's, and reports a change.
func (n *presence) trade(code string, sent store.Sync, synced *store.SyncReply) (changed bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.byCode == nil {
		n.byCode = map[string]map[string]heldRecord{}
	}
	if n.byCode[code] == nil {
		n.byCode[code] = map[string]heldRecord{}
	}
	held, now := n.byCode[code], time.Now()
	dropLapsed(held, now)

	own, found := held[sent.Node]
	current := found && own.Version == sent.Version
	switch {
	case sent.Leaving:
		delete(held, sent.Node)
		changed = found
	case sent.Presence != nil:
		record := store.PresenceRecord{Node: sent.Node, Version: sent.Version, Data: bytes.Clone(sent.Presence)}
		held[sent.Node] = heldRecord{record, now.Add(store.PresenceLife)}
		changed = !current
	case current:
		held[sent.Node] = heldRecord{own.PresenceRecord, now.Add(store.PresenceLife)}
	default:
		synced.Forgotten = true
	}
	for node, other := range held {
		if node == sent.Node {
			continue
		}
		if sent.Known[node] == other.Version {
			other.Data = nil
		}
		synced.Others = append(synced.Others, other.PresenceRecord)
	}
	return changed
}

func dropLapsed(held map[string]heldRecord, now time.Time) {
	maps.DeleteFunc(held, func(_ string, record heldRecord) bool { return !now.Before(record.lapses) })
}

// sweep frees the records of rooms that get no more Syncs.
func (n *presence) sweep() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for code, held := range n.byCode {
		if dropLapsed(held, time.Now()); len(held) == 0 {
			delete(n.byCode, code)
		}
	}
}

func (n *presence) drop(code string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.byCode, code)
}
