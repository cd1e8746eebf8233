package room

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

const membersPerPage = 100

type listedMember struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	Role          string `json:"role"`
	Present       bool   `json:"present"`
	Seated        bool   `json:"seated,omitempty"`
	Projector     bool   `json:"projector,omitempty"`
	QueuePosition int    `json:"queue_position,omitempty"`
	// cursor orders the list, by name, and marks a place in it.
	cursor string
}

// Members returns to a host, as JSON, a page of those who are present, seated,
// waiting or in a role. It lists the names that contain query, from where the
// page before said to go on.
func (n *Node) Members(code, token, query, after string) ([]byte, error) {
	var present []visitor
	v, refusal := n.visit(code, token, func(r *replica) {
		if r.frame.Writable {
			r.attempt(r.pulse)
		}
		present = r.roster.visitors()
	})
	if refusal != nil {
		return nil, refusal
	}
	if !v.host {
		return nil, wire.Errorf(wire.Forbidden, "only a host can list the members")
	}

	query = strings.TrimSpace(query)
	found := slices.DeleteFunc(v.members(present), func(member *listedMember) bool {
		return member.ID != query && !strings.Contains(strings.ToLower(member.Name), strings.ToLower(query))
	})
	reply := view.Doc{"count": len(found)}
	page := slices.DeleteFunc(found, func(member *listedMember) bool { return member.cursor <= after })
	slices.SortFunc(page, func(a, b *listedMember) int { return cmp.Compare(a.cursor, b.cursor) })
	if len(page) > membersPerPage {
		page = page[:membersPerPage]
		reply["next"] = page[membersPerPage-1].cursor
	}
	reply["members"] = page
	return wire.JSON(reply), nil
}

func (v *visit) members(present []visitor) []*listedMember {
	members := map[string]*listedMember{}
	list := func(person model.Person) *listedMember {
		if members[person.ID] == nil {
			name := v.audience.Name(person)
			members[person.ID] = &listedMember{
				ID: person.ID, Name: name, Role: v.state.RoleOf(person.ID), Seated: v.state.Seated(person.ID),
				cursor: strings.ToLower(name) + " " + person.ID,
			}
		}
		return members[person.ID]
	}
	for id, role := range v.state.Roles {
		list(model.Person{ID: id, Name: role.Name})
	}
	if v.state.Seat.ID != "" {
		list(v.state.Seat)
	}
	for i, person := range v.state.Queue {
		list(person).QueuePosition = i + 1
	}
	for _, visitor := range present {
		member := list(visitor.Person)
		member.Present, member.Projector = true, visitor.Projector
	}
	return slices.AppendSeq(make([]*listedMember, 0, len(members)), maps.Values(members))
}
