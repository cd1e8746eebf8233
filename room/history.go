package room

import (
	"context"
	"encoding/json"

	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// History returns, as JSON, a room's state after a change and the patches for up
// to limit more. A page of large changes is cut short.
func (n *Node) History(ctx context.Context, code, token string, after uint64, limit int) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	v, refusal := n.visit(code, token, nil)
	if refusal != nil {
		return nil, refusal
	}
	info, err := n.store.Stat(ctx, v.history.Code)
	if err != nil {
		return nil, v.explain(err)
	}
	start, refusal := v.at(ctx, max(after, min(info.First, v.point.Seq)))
	if refusal != nil {
		return nil, refusal
	}

	patches, size, before := []json.RawMessage{}, 0, v.view(start)
	err = v.history.Walk(ctx, start, min(start.Seq+uint64(limit), v.point.Seq), func(point model.Point, entry *model.Entry) bool {
		now := v.view(point)
		patch := wire.Patch{From: point.Seq - 1, Seq: point.Seq, Diff: view.Diff(before, now), At: entry.At}
		for _, event := range entry.Events {
			event.Terse = false // The mover may have left the seat by the time this is read.
			patch.Events = append(patch.Events, now.Event(event))
		}
		encoded := wire.Encode(patch)
		patches, size, before = append(patches, encoded), size+len(encoded), now
		return size < store.PageBytes
	})
	if err != nil {
		return nil, v.explain(err)
	}
	return wire.JSON(view.Doc{"seq": start.Seq, "state": v.view(start).Whole(), "patches": patches, "first": info.First, "head": v.point.Seq}), nil
}
