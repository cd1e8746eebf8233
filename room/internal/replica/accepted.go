package replica

import (
	"context"
	"slices"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// Recent is the room's last few versions.
func (h Held) Recent() *feed.Recent { return &h.recent }

// lookup is a question that Accepted has put. Those that come together share one
// call to the store, so a crowd of them cannot hold a room up.
type lookup struct {
	key      string
	accepted bool
}

func (b *inbox) takeLookups() (taken []*lookup) {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken, b.lookups = b.lookups, nil
	return taken
}

// Accepted reports whether the store is known to hold a member's request, from
// any node, as an entry or as a receipt.
func (h Held) Accepted(member, id string) bool {
	asked := &lookup{key: requestKey(member, id)}
	_ = h.inbox.post(func(*mail) { h.inbox.lookups = append(h.inbox.lookups, asked) }) // The call says if the room has ended.
	ended := h.call(func(confirmed bool) *protocol.Error {
		for some := range slices.Chunk(h.inbox.takeLookups(), store.MaxBatch) {
			confirmed = confirmed && h.attempt(func(ctx context.Context) error { return h.lookUp(ctx, some) })
		}
		return nil
	})
	return ended == nil && asked.accepted
}

func (r *Replica) lookUp(ctx context.Context, all []*lookup) error {
	if err := r.loadIndex(ctx); err != nil {
		return err
	}
	probe := store.Write{Node: r.Node, Head: r.head.Head}
	for _, asked := range all {
		_, asked.accepted = r.accepted.seqs[asked.key]
		if !asked.accepted {
			probe.Unseen = append(probe.Unseen, asked.key)
		}
	}
	if len(probe.Unseen) == 0 {
		return nil
	}
	result, err := r.Store.Commit(ctx, r.history.Code, probe)
	for _, asked := range all {
		asked.accepted = asked.accepted || slices.ContainsFunc(result.Receipts, func(seen store.Receipt) bool { return seen.Key == asked.key })
	}
	return err
}
