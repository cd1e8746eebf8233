package people

import (
	"maps"
	"slices"
	"strconv"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// SendAway removes everyone but hosts who became a member after a moment. It locks
// the room too, or they could come straight back as someone new.
func SendAway(d *draft.Draft, request *wire.Request) *protocol.Error {
	if request.Since == nil {
		return wire.Missing("since")
	}
	if !d.State.Settings.Locked {
		settings := d.State.Settings
		settings.Locked = true
		d.Change().Settings = &settings
		d.Tell(model.Event{Type: "configured"})
	}
	span := model.SendingAway{After: *request.Since, Until: d.State.PastSpans(d.Now.Wall)}
	for _, member := range slices.Sorted(maps.Keys(d.State.Roles)) {
		if d.State.RoleOf(member) == model.Host {
			span.Spared = append(span.Spared, member)
		}
	}
	leaving := newcomers(d, span.After)
	span.Count = len(leaving)
	d.Change().SentAway = []model.SendingAway{span}
	d.Tell(model.Event{Type: "sent_away", Text: strconv.Itoa(len(leaving))})
	expel(d, leaving)
	return nil
}

// newcomers are those who are known to have joined after a moment, but for hosts and the removed.
func newcomers(d *draft.Draft, after int64) map[string]bool {
	found := map[string]bool{}
	for _, member := range d.FreshRoster().JoinedAfter(after) {
		found[member] = true
	}
	for member, student := range d.State.Students {
		if student.JoinedAt != 0 && student.JoinedAt > after {
			found[member] = true
		}
	}
	maps.DeleteFunc(found, func(member string, _ bool) bool { return !d.State.IsStudent(member) })
	return found
}

// expel removes members, with their roles and places.
func expel(d *draft.Draft, members map[string]bool) {
	change := d.Change()
	change.Remove = slices.Sorted(maps.Keys(members))
	for member := range d.State.Roles {
		if members[member] {
			if change.Roles == nil {
				change.Roles = map[string]*model.Role{}
			}
			change.Roles[member] = nil
		}
	}
	dequeue(d, func(member string) bool { return members[member] })
	if members[d.State.Seat.ID] {
		vacate(d)
	}
}

// expels reports whether the change being built removes a member.
func expels(d *draft.Draft, member string) (found bool) {
	if d.Entry != nil {
		_, found = slices.BinarySearch(d.Entry.Change.Remove, member)
	}
	return found
}

// Remove takes any id, because someone who has just left still holds a token.
func Remove(d *draft.Draft, request *wire.Request) *protocol.Error {
	member := request.Member
	switch {
	case member == "":
		return wire.Missing("member")
	case !identity.IsID(member):
		return errNobody
	case member == d.By.ID:
		return draft.Refuse("you cannot remove yourself")
	case d.State.Removed[member]:
		return nil
	}
	person, refusal := Find(d, member)
	if refusal != nil {
		person = model.Person{ID: member}
	}
	d.Tell(model.Event{Type: "removed", Member: person})
	expel(d, map[string]bool{member: true})
	return nil
}
