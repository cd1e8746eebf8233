package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/repair"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// deleteTimeout allows for a class of thousands.
const deleteTimeout = 20 * time.Second

var errOnlyHostsDelete = protocol.Errorf(protocol.Forbidden, "only a host can delete the room")

// Delete ends a room for a host, and deletes all that it, its groups and its students stored.
func (n *Node) Delete(ctx context.Context, typed, token string) error {
	code, _ := identity.ParseCode(typed)
	r, refusal := n.read(typed, token)
	switch {
	case refusal == failure.Damaged:
		refusal = n.checkHostOfDamaged(ctx, code, token)
	case refusal != nil:
	case !r.host:
		refusal = errOnlyHostsDelete
	case code.Group != 0:
		refusal = protocol.Errorf(protocol.Refused, "a breakout room is deleted with its class's room")
	}
	if refusal != nil {
		return refusal
	}
	// A host who closes the page meanwhile still wants all of it gone.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deleteTimeout)
	defer cancel()
	if err := n.env.Store.Delete(ctx, code.Room); err != nil {
		return n.env.Failures.Explain(code.Room, err)
	}
	n.env.Log.Info("room deleted", "room", code.Room)
	_, _ = n.read(typed, token) // The replica finds the room gone, and tells its members.
	if n.env.Usage.Full() {
		n.measureStore()
	}
	return nil
}

// checkHostOfDamaged knows the hosts of a room that cannot be loaded from as much of it as can be rebuilt.
func (n *Node) checkHostOfDamaged(ctx context.Context, code identity.Code, token string) *Error {
	if code.Group != 0 || token == "" || !n.salvaging.TryLock() {
		return failure.Damaged
	}
	defer n.salvaging.Unlock()
	rebuilt, err := repair.Rebuild(ctx, n.env.Store, code.Room)
	if err != nil {
		return n.env.Failures.Explain(code.Room, err)
	}
	caller, refusal := people.Identify(rebuilt.State, token)
	if refusal == nil && rebuilt.State.RoleOf(caller.ID) != model.Host {
		return errOnlyHostsDelete
	}
	return refusal
}

// Delete removes a room with its groups and students, even if it cannot be read or only they are left.
func (s *Store) Delete(ctx context.Context, typed string) error {
	class, err := parseClass(typed)
	if err != nil {
		return err
	}
	if _, missing := s.store.Stat(ctx, class); errors.Is(missing, store.ErrNotFound) {
		groups, err := s.store.Groups(ctx, class)
		if err != nil {
			return err
		}
		if len(groups) == 0 {
			return fmt.Errorf("%s: %w", class, missing)
		}
	}
	return s.store.Delete(ctx, class)
}
