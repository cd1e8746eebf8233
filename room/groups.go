package room

import (
	"maps"
	"slices"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

const listedBreakouts = 10

// Groups returns to a host, as JSON, the groups of a room's last few
// breakouts, the latest first. Only the latest one's members are known.
func (n *Node) Groups(code, token string) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	if !r.host {
		return nil, protocol.Errorf(protocol.Forbidden, "only a host can list the groups")
	}
	state, breakouts := r.state, []view.Doc{}
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(state.GroupCounts))) {
		groups := make([]view.Doc, state.GroupCounts[id])
		for i := range groups {
			members := []view.Doc{}
			if id == state.Breakout.ID {
				members = r.audience.Group(state, i+1)
			}
			groups[i] = view.Doc{"code": identity.Code{Room: r.history.Code, Breakout: id, Group: i + 1}.String(), "group": i + 1, "members": members}
		}
		if breakouts = append(breakouts, view.Doc{"id": id, "groups": groups}); len(breakouts) == listedBreakouts {
			break
		}
	}
	return wire.JSON(view.Doc{"breakouts": breakouts}), nil
}
