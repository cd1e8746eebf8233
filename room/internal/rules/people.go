package rules

import (
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// find returns a member whom the room knows of: present, or named in its state.
func (t *Turn) find(member string) (model.Person, *protocol.Error) {
	if member == "" {
		return model.Person{}, wire.Missing("member")
	}
	if member == t.By.ID {
		return t.By, nil
	}
	person, known := t.State.Find(member)
	if !known {
		person, known = t.present(member)
	}
	if !known {
		person, known = t.Facts.Roster.Find(member) // A projector.
	}
	if !known || t.State.Removed[member] {
		return model.Person{}, errNobody
	}
	return person, nil
}

var errNobody = protocol.Errorf(protocol.NotFound, "nobody with that id is in the room")

func (t *Turn) setRole(request *wire.Request) *protocol.Error {
	role, member := request.Role, request.Member
	if role != model.Host && role != model.Editor && role != model.Spectator {
		return invalid(`"role" must be host, editor or spectator`)
	}
	if member == "" {
		member = t.By.ID
	}
	if refusal := t.mayAppoint(member, role); refusal != nil {
		return refusal
	}
	person, refusal := t.find(member)
	if refusal != nil {
		return refusal
	}
	held := t.State.RoleOf(member)
	// A host's word makes a self-appointed editor an invited one.
	confirms := t.byHost() && t.State.Roles[member].SelfAppointed
	switch {
	case held == role && !confirms:
		return nil
	case held == model.Host && t.State.Count(model.Host) == 1:
		return refuse("a room always keeps a host: make someone else one first")
	}
	roles := map[string]*model.Role{member: nil}
	if held != role && t.State.Count(role) >= MaxPerRole {
		absent := t.absentVolunteer()
		if role != model.Editor || absent == "" {
			return protocol.Errorf(protocol.Full, "the room already has %d %ss", MaxPerRole, role)
		}
		roles[absent] = nil
	}
	if role != model.Spectator {
		roles[member] = &model.Role{Name: person.Name, Role: role, SelfAppointed: !t.byHost()}
	}
	t.change().Roles = roles
	t.tell(model.Event{Type: "role", Member: person, Text: role})
	return nil
}

// absentVolunteer is a self-appointed editor who has left, or "".
func (t *Turn) absentVolunteer() string {
	for member, role := range t.State.Roles {
		if role.SelfAppointed {
			if _, present := t.present(member); !present {
				return member
			}
		}
	}
	return ""
}

func (t *Turn) mayAppoint(member, role string) *protocol.Error {
	switch {
	case t.byHost():
		return nil
	case member != t.By.ID:
		return forbid("only a host can change someone else's role")
	case role == model.Host:
		return forbid("only a host can make a host")
	case role == model.Spectator || role == t.State.RoleOf(member) || t.State.Settings.Editing == model.EditingOpen:
		return nil
	case t.State.Settings.Editing == model.EditingOff:
		return errEditingOff
	}
	return forbid("editing is by invitation: ask a host")
}

// ChosenName is as much of a supplied name as a room takes. "" stands for the
// generated one.
func ChosenName(settings model.Settings, name string) string {
	if settings.Names == model.NamesGenerated {
		return ""
	}
	return identity.Clean(name, identity.MaxName)
}

func (t *Turn) setName(request *wire.Request) *protocol.Error {
	if request.Name == nil {
		return wire.Missing("name")
	}
	if t.State.Settings.Names == model.NamesGenerated {
		return nil
	}
	was, inGroup := t.By.Name, t.State.Breakout.Open && t.State.GroupOf[t.By.ID] != 0
	t.By.Name = ChosenName(t.State.Settings, *request.Name)
	t.Name = new(t.By.Name)
	// The crowd's names live in their tokens, and stay out of the log.
	shown, listed := t.State.Find(t.By.ID)
	if listed && shown != t.By || inGroup && was != t.By.Name {
		t.change().Rename = new(t.By)
		t.tell(model.Event{Type: "renamed"})
	}
	return nil
}

// remove takes any id, because someone who has just left still holds a token.
func (t *Turn) remove(request *wire.Request) *protocol.Error {
	member := request.Member
	switch {
	case member == "":
		return wire.Missing("member")
	case !identity.IsID(member):
		return errNobody
	case member == t.By.ID:
		return refuse("you cannot remove yourself")
	case t.State.Removed[member]:
		return nil
	}
	person, refusal := t.find(member)
	if refusal != nil {
		person = model.Person{ID: member}
	}
	t.tell(model.Event{Type: "removed", Member: person})
	t.expel(map[string]bool{member: true})
	return nil
}
