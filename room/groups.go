package room

import (
	"maps"
	"slices"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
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
	if state.Kind() == model.HomeworkRoom && len(state.Students) > 0 {
		breakouts = append(breakouts, view.Doc{"id": state.Breakout.ID, "groups": r.studentsAsGroups()})
	}
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(state.GroupCounts))) {
		groups := make([]view.Doc, state.GroupCounts[id])
		for i := range groups {
			members := []view.Doc{}
			if id == state.Breakout.ID {
				members = r.audience.Group(state, i+1)
			}
			groups[i] = r.group(id, i+1, members)
		}
		breakouts = append(breakouts, view.Doc{"id": id, "groups": groups})
		if len(breakouts) == listedBreakouts {
			break
		}
	}
	return wire.JSON(view.Doc{"breakouts": breakouts}), nil
}

// studentsAsGroups lists a homework's students as groups of one, by the numbers of their rooms.
func (r *reader) studentsAsGroups() []view.Doc {
	students := r.state.Students
	byRoom := func(a, b string) int { return students[a].Room - students[b].Room }
	groups := []view.Doc{}
	for _, member := range slices.SortedFunc(maps.Keys(students), byRoom) {
		if !r.state.Removed[member] {
			person := r.audience.Person(model.Person{ID: member, Name: students[member].Name})
			groups = append(groups, r.group(r.state.Breakout.ID, students[member].Room, []view.Doc{person}))
		}
	}
	return groups
}

func (r *reader) group(breakout uint64, number int, members []view.Doc) view.Doc {
	code := identity.Code{Room: r.history.Code, Breakout: breakout, Group: number}
	return view.Doc{"code": code.String(), "group": number, "members": members}
}
