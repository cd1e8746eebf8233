package room

import (
	"context"
	"errors"
	"maps"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/store"
)

// family ties a class's replica to those of its breakout rooms. A child may wait
// for its parent's goroutine, so a parent never waits for a child's.
type family struct {
	// A child holds its parent, and class is the parent's state as last seen.
	parent *replica
	class  *model.State

	children map[*replica]bool
	overview *overview
}

func (r *replica) joinFamily() error {
	if r.code.Group == 0 {
		return nil
	}
	parent, refusal := r.node.hold(identity.Code{Room: r.code.Room})
	if refusal != nil {
		return refusal
	}
	r.family.parent = parent
	return asError(parent.call(func(bool) *Error {
		if parent.family.children == nil {
			parent.family.children = map[*replica]bool{}
		}
		parent.family.children[r], r.family.class = true, parent.state
		return nil
	}))
}

// createGroupRoom stores a breakout room on its first use, on whichever node that is.
func (r *replica) createGroupRoom(ctx context.Context) error {
	if !rules.HasGroup(r.family.class, r.code) {
		return store.ErrNotFound
	}
	if !r.node.hasSpace(1) {
		return errNoSpace
	}
	if err := r.node.storeRoom(ctx, r.history.Code, rules.GroupRoom(r.family.class, r.code)); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}

// followClass takes in the parent's latest state. With confirm, that is no older
// than any change acknowledged so far.
func (r *replica) followClass(confirm bool) {
	parent := r.family.parent
	if parent == nil {
		return
	}
	if confirm && parent.feed.Frame().Writable {
		if parent.call(func(bool) *Error { return nil }) == errNoRoom {
			r.endWithClass(errEnded)
		}
	}
	if class := parent.feed.Frame().State; class != r.family.class {
		matters := !sameForGroups(r.family.class, class)
		if r.family.class = class; matters {
			r.moveTo(r.point)
		}
	}
}

// sameForGroups reports whether breakout rooms need not hear of a change in their class.
func sameForGroups(a, b *model.State) bool {
	return a.Breakout == b.Breakout && a.Settings == b.Settings && a.Seat == b.Seat && a.Game.Status == b.Game.Status &&
		len(a.Removed) == len(b.Removed) && len(a.Groups) == len(b.Groups) && maps.Equal(a.Roles, b.Roles)
}

func (r *replica) tellChildren(before *model.State) {
	if len(r.family.children) > 0 && !sameForGroups(before, r.state) {
		for child := range r.family.children {
			child.inbox.ring()
		}
	}
}

// endWithClass also deletes a room that was created just as its class was deleted.
func (r *replica) endWithClass(why *Error) {
	if r.ended = why; why == errEnded {
		ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
		defer cancel()
		_ = r.node.store.Delete(ctx, r.history.Code) // Unreachable now, it would expire anyway.
	}
}

func (r *replica) leaveFamily() {
	if parent := r.family.parent; parent != nil {
		parent.inbox.chore(func() { delete(parent.family.children, r) })
		r.node.release(parent)
	}
	for child := range r.family.children {
		child.inbox.chore(func() { child.endWithClass(r.ended) })
	}
	if r.family.overview != nil {
		r.family.overview.stop()
	}
}
