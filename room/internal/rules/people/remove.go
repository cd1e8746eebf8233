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
	leaving := map[string]bool{}
	for _, member := range d.FreshRoster().JoinedAfter(*request.Since) {
		if d.State.RoleOf(member) != model.Host && !d.State.Removed[member] {
			leaving[member] = true
		}
	}
	if len(leaving) > 0 {
		d.Tell(model.Event{Type: "sent_away", Text: strconv.Itoa(len(leaving))})
		expel(d, leaving)
	}
	return nil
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
