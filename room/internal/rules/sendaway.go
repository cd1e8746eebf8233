package rules

import (
	"maps"
	"slices"
	"strconv"

	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// sendAway removes everyone but hosts who became a member after a moment. It locks
// the room too, or they could come straight back as someone new.
func (t *Turn) sendAway(request *wire.Request) *protocol.Error {
	if request.Since == nil {
		return wire.Missing("since")
	}
	if !t.State.Settings.Locked {
		settings := t.State.Settings
		settings.Locked = true
		t.change().Settings = &settings
		t.tell(model.Event{Type: "configured"})
	}
	t.Needs.FreshRoster = !t.Facts.RosterIsFresh
	leaving := map[string]bool{}
	for _, member := range t.Facts.Roster.JoinedAfter(*request.Since) {
		if t.State.RoleOf(member) != model.Host && !t.State.Removed[member] {
			leaving[member] = true
		}
	}
	if len(leaving) > 0 {
		t.tell(model.Event{Type: "sent_away", Text: strconv.Itoa(len(leaving))})
		t.expel(leaving)
	}
	return nil
}

// expel removes members, with their roles and places.
func (t *Turn) expel(members map[string]bool) {
	change := t.change()
	change.Remove = slices.Sorted(maps.Keys(members))
	for member := range t.State.Roles {
		if members[member] {
			if change.Roles == nil {
				change.Roles = map[string]*model.Role{}
			}
			change.Roles[member] = nil
		}
	}
	t.dequeue(func(member string) bool { return members[member] })
	if members[t.State.Seat.ID] {
		t.vacate()
	}
}

// expels reports whether the change being built removes a member.
func (t *Turn) expels(member string) (found bool) {
	if t.Entry != nil {
		_, found = slices.BinarySearch(t.Entry.Change.Remove, member)
	}
	return found
}
