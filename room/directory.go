package room

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gridroom/room/internal/model"
	"gridroom/room/internal/presence"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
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
	AwayAhead     int    `json:"away_ahead,omitempty"`
	JoinedAt      int64  `json:"joined_at,omitempty"`
	// cursor orders the list, by name, and marks a place in it.
	cursor string
}

// Members returns to a host, as JSON, a page of those who are present, seated,
// waiting or in a role. It lists the names that contain query, from where the
// page before said to go on.
func (n *Node) Members(code, token, query, after string) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	if !r.host {
		return nil, protocol.Errorf(protocol.Forbidden, "only a host can list the members")
	}
	held, refusal := n.hold(code)
	if refusal != nil {
		return nil, refusal
	}
	defer held.Release()
	present, refusal := held.Visitors()
	if refusal != nil {
		return nil, refusal
	}

	query = strings.TrimSpace(query)
	found := slices.DeleteFunc(r.members(present), func(member *listedMember) bool {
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

func (r *reader) members(present []presence.Visitor) []*listedMember {
	members := map[string]*listedMember{}
	list := func(person model.Person) *listedMember {
		if members[person.ID] == nil {
			name := r.audience.Name(person)
			members[person.ID] = &listedMember{
				ID: person.ID, Name: name, Role: r.state.RoleOf(person.ID), Seated: r.state.Seated(person.ID),
				cursor: strings.ToLower(name) + " " + person.ID,
			}
		}
		return members[person.ID]
	}
	for id, role := range r.state.Roles {
		list(model.Person{ID: id, Name: role.Name})
	}
	if r.state.Seat.ID != "" {
		list(r.state.Seat)
	}
	for _, visitor := range present {
		member := list(visitor.Person)
		member.Present, member.Projector = true, visitor.Projector
		member.JoinedAt = visitor.JoinedAt
	}
	away := 0
	for i, person := range r.state.Queue {
		member := list(person)
		member.QueuePosition, member.AwayAhead = i+1, away
		if !member.Present || member.Projector {
			away++
		}
	}
	return slices.AppendSeq(make([]*listedMember, 0, len(members)), maps.Values(members))
}
