package people

import (
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Find returns a member whom the room knows of: present, or named in its state.
func Find(d *draft.Draft, member string) (model.Person, *protocol.Error) {
	if member == "" {
		return model.Person{}, wire.Missing("member")
	}
	if member == d.By.ID {
		return d.By, nil
	}
	person, known := d.State.Find(member)
	if !known {
		person, known = d.Present(member)
	}
	if !known {
		person, known = d.Facts.Roster.Find(member) // A projector.
	}
	if !known || d.State.Removed[member] {
		return model.Person{}, errNobody
	}
	return person, nil
}

var errNobody = protocol.Errorf(protocol.NotFound, "nobody with that id is in the room")

// SetRole makes someone a host, an editor or a spectator.
func SetRole(d *draft.Draft, request *wire.Request) *protocol.Error {
	role, member := request.Role, request.Member
	if role != model.Host && role != model.Editor && role != model.Spectator {
		return draft.Invalid(`"role" must be host, editor or spectator`)
	}
	if member == "" {
		member = d.By.ID
	}
	if refusal := mayAppoint(d, member, role); refusal != nil {
		return refusal
	}
	person, refusal := Find(d, member)
	if refusal != nil {
		return refusal
	}
	held := d.State.RoleOf(member)
	// A host's word makes a self-appointed editor an invited one.
	confirms := d.ByHost() && d.State.Roles[member].SelfAppointed
	switch {
	case held == role && !confirms:
		return nil
	case held == model.Host && d.State.Count(model.Host) == 1:
		return draft.Refuse("a room always keeps a host: make someone else one first")
	}
	roles := map[string]*model.Role{member: nil}
	if held != role && d.State.Count(role) >= draft.MaxPerRole {
		absent := absentVolunteer(d)
		if role != model.Editor || absent == "" {
			return protocol.Errorf(protocol.Full, "the room already has %d %ss", draft.MaxPerRole, role)
		}
		roles[absent] = nil
	}
	if role != model.Spectator {
		roles[member] = &model.Role{Name: person.Name, Role: role, SelfAppointed: !d.ByHost()}
	}
	d.Change().Roles = roles
	d.Tell(model.Event{Type: "role", Member: person, Text: role})
	return nil
}

// absentVolunteer is a self-appointed editor who has left, or "".
func absentVolunteer(d *draft.Draft) string {
	for member, role := range d.State.Roles {
		if role.SelfAppointed {
			if _, present := d.Present(member); !present {
				return member
			}
		}
	}
	return ""
}

func mayAppoint(d *draft.Draft, member, role string) *protocol.Error {
	switch {
	case d.ByHost():
		return nil
	case member != d.By.ID:
		return draft.Forbid("only a host can change someone else's role")
	case role == model.Host:
		return draft.Forbid("only a host can make a host")
	case role == model.Spectator || role == d.State.RoleOf(member) || d.State.Settings.Editing == model.EditingOpen:
		return nil
	case d.State.Settings.Editing == model.EditingOff:
		return board.ErrEditingOff
	}
	return draft.Forbid("editing is by invitation: ask a host")
}
