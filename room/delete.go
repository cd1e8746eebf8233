package room

import (
	"context"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/replica"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

var errOnlyHostsDelete = protocol.Errorf(protocol.Forbidden, "only a host can delete the room")

// Delete ends a room for a host, and deletes all that it and its breakouts stored.
func (n *Node) Delete(ctx context.Context, code, token string) error {
	r, refusal := n.read(code, token)
	switch {
	case refusal == failure.Damaged:
		return n.deleteDamaged(ctx, code, token)
	case refusal != nil:
		return refusal
	case !r.host:
		return errOnlyHostsDelete
	case r.state.Class != nil:
		return protocol.Errorf(protocol.Refused, "a breakout room is deleted with its class's room")
	}
	if refusal := r.explain(deleteFamily(ctx, n.env.Store, r.history.Code, r.state)); refusal != nil {
		return refusal
	}
	n.env.Log.Info("room deleted", "room", r.history.Code)
	_, _ = n.read(code, token) // The replica finds the room gone, and tells its members.
	if n.env.Usage.Full() {
		n.measureStore()
	}
	return nil
}

// deleteFamily deletes the class's room last, so that a failure can be retried.
func deleteFamily(ctx context.Context, from store.Store, code string, state *model.State) error {
	remove := func(code string) error {
		ctx, cancel := context.WithTimeout(ctx, replica.StoreTimeout)
		defer cancel()
		return from.Delete(ctx, code)
	}
	children, failed := errgroup.WithContext(ctx)
	children.SetLimit(32)
	for breakout, groups := range state.GroupCounts {
		for group := 1; group <= groups && failed.Err() == nil; group++ {
			children.Go(func() error { return remove(identity.Code{Room: code, Breakout: breakout, Group: group}.String()) })
		}
	}
	if err := children.Wait(); err != nil {
		return err
	}
	return remove(code)
}
