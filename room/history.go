package room

import (
	"context"
	"encoding/json"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// History returns, as JSON, a room's state after a change and the patches for up
// to limit more. A page of large changes is cut short.
func (n *Node) History(ctx context.Context, code, token string, after uint64, limit int) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	page, refusal := r.share(ctx, [...]any{"history", after, limit}, func(ctx context.Context) (string, *Error) {
		page, refusal := r.historyPage(ctx, after, limit)
		return string(page), refusal
	})
	return []byte(page), failure.AsError(refusal)
}

func (r *reader) historyPage(ctx context.Context, after uint64, limit int) ([]byte, *Error) {
	info, err := r.history.Store.Stat(ctx, r.history.Code)
	if err != nil {
		return nil, r.explain(err)
	}
	first := max(info.First, r.first)
	start, refusal := r.at(ctx, max(after, min(first, r.head.Seq)))
	if refusal != nil {
		return nil, refusal
	}

	patches, size, before := []json.RawMessage{}, 0, r.view(start)
	err = r.history.Walk(ctx, start, min(start.Seq+uint64(limit), r.head.Seq), func(revision model.Revision, entry *model.Entry) bool {
		now := r.view(revision)
		patch := wire.Patch{From: revision.Seq - 1, Seq: revision.Seq, Diff: view.Diff(before, now), At: entry.At}
		for _, event := range entry.Events {
			event.Terse = false // The mover may have left the seat by the time this is read.
			patch.Events = append(patch.Events, now.Event(event))
		}
		encoded := wire.Encode(patch).JSON
		patches, size, before = append(patches, encoded), size+len(encoded), now
		return size < store.PageBytes
	})
	if err != nil {
		return nil, r.explain(err)
	}
	page := view.Doc{"seq": start.Seq, "state": r.view(start).Whole(), "patches": patches, "first": first, "head": r.head.Seq}
	return wire.JSON(page), nil
}
