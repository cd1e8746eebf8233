package room

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// visit is a room as one caller found it: no older than any change acknowledged
// before they came. Their rights then hold for every state they are shown.
type visit struct {
	node    *Node
	history model.Log
	point   model.Point
	state   *model.State
	// member is empty for a caller without a token.
	member   string
	audience view.Audience
	host     bool
}

// visit may do something more for a host on the replica's goroutine.
func (n *Node) visit(code, token string, forHost func(*replica)) (*visit, *Error) {
	r, refusal := n.holdTyped(code)
	if refusal != nil {
		return nil, refusal
	}
	defer n.release(r)
	v := &visit{node: n, history: r.history}
	return v, r.call(func(confirmed bool) *Error {
		if !confirmed {
			return errUnavailable
		}
		caller, refusal := identify(r.state, token)
		if refusal != nil {
			return refusal
		}
		v.point, v.state, v.member = r.point, r.state, caller.ID
		v.audience, v.host = view.AudienceOf(r.state, caller.ID), r.state.RoleOf(caller.ID) == model.Host
		if v.host && forHost != nil {
			forHost(r)
		}
		return nil
	})
}

func (v *visit) view(point model.Point) view.View {
	audience := v.audience
	audience.Secrets = v.state.MaySeeSecretsOf(point.State, v.member)
	return view.View{State: point.State.Under(v.state.Class), Audience: audience}
}

// at returns the room as it was after a change.
func (v *visit) at(ctx context.Context, seq uint64) (model.Point, *Error) {
	if seq == v.point.Seq {
		return v.point, nil
	}
	if seq > v.point.Seq {
		return model.Point{}, wire.Errorf(wire.BadRequest, "there is no change %d yet: the room is at %d", seq, v.point.Seq)
	}
	point, err := v.history.At(ctx, seq)
	return point, v.explain(err)
}

func (v *visit) explain(err error) *Error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrTrimmed):
		return wire.Errorf(wire.Refused, "the room's history no longer reaches back that far")
	}
	return v.node.explain(v.history.Code, err)
}

// State returns, as JSON, a room as the token's member sees it, or as a
// spectator does if the token is empty. So do the other reads.
func (n *Node) State(code, token string) ([]byte, error) {
	v, refusal := n.visit(code, token, nil)
	if refusal != nil {
		return nil, refusal
	}
	return wire.JSON(wire.Snapshot{Seq: v.point.Seq, State: v.view(v.point).Whole()}), nil
}

// Delete ends a room for a host, and deletes all that it and its breakouts stored.
func (n *Node) Delete(ctx context.Context, code, token string) error {
	v, refusal := n.visit(code, token, nil)
	switch {
	case refusal != nil:
		return refusal
	case !v.host:
		return wire.Errorf(wire.Forbidden, "only a host can delete the room")
	case v.state.Class != nil:
		return wire.Errorf(wire.Refused, "a breakout room is deleted with its class's room")
	}
	if refusal := v.explain(deleteFamily(ctx, n.store, v.history.Code, v.state)); refusal != nil {
		return refusal
	}
	n.log.Info("room deleted", "room", v.history.Code)
	_, _ = n.visit(code, token, nil) // The replica finds the room gone, and tells its members.
	return nil
}

// deleteFamily deletes the class's room last, so that a failure can be retried.
func deleteFamily(ctx context.Context, from store.Store, code string, state *model.State) error {
	remove := func(code string) error {
		ctx, cancel := context.WithTimeout(ctx, storeTimeout)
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
