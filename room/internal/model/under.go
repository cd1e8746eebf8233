package model

import (
	"cmp"
	"maps"
	"slices"
)

// Under returns the state of a group's or a student's room with what it takes from its class: the
// key, the hosts, the removals, the lesson, and the settings that guard people and secrets.
// With no class it returns s.
func (s *State) Under(class *State) *State {
	if class == nil {
		return s
	}
	under := *s
	under.Class = class
	under.Identity.Key = class.Identity.Key
	under.Settings = class.Settings
	under.Settings.Title = s.Settings.Title
	under.Settings.Editing = s.Settings.Editing
	// A group that a teacher improvised is on no step, and takes no part in the lesson.
	if plan := class.Lesson.Plan; plan != nil && s.Lesson.Step > 0 && s.Lesson.Step <= len(plan.Steps) {
		under.Lesson.Plan = plan
	}
	under.takePeople(class)
	under.takeNames(class)
	return &under
}

func (s *State) takePeople(class *State) {
	s.Removed, s.SentAway = class.Removed, class.SentAway
	s.Roles = grown(s.Roles)
	for member, role := range class.Roles {
		if role.Role == Host {
			s.Roles[member] = role
		}
	}
	maps.DeleteFunc(s.Roles, func(member string, _ Role) bool { return class.Removed[member] })
	removed := func(person Person) bool { return class.Removed[person.ID] }
	if removed(s.Seat) {
		s.Seat = Person{}
	}
	if slices.ContainsFunc(s.Queue, removed) {
		s.Queue = slices.DeleteFunc(slices.Clone(s.Queue), removed)
	}
}

// class is the room that this one belongs to, or else this one.
func (s *State) class() *State { return cmp.Or(s.Class, s) }

// ClassIsOut reports whether this is a group's room that has not been called back, or a student's in a homework that is open.
func (s *State) ClassIsOut() bool {
	return s.Class != nil && s.Class.Breakout.Open && s.Class.Breakout.ID == s.Identity.Breakout
}

// SameRemovals compares two states of one history, in which removals only grow.
func SameRemovals(a, b *State) bool {
	return len(a.Removed) == len(b.Removed) && len(a.SentAway) == len(b.SentAway)
}

// SameForGroups reports whether a class's groups and students need not be woken for a change in it.
func SameForGroups(a, b *State) bool {
	sameRights := a.Settings == b.Settings && SameRemovals(a, b) && maps.Equal(a.Roles, b.Roles)
	sameGroups := a.Breakout == b.Breakout && len(a.Groups) == len(b.Groups)
	sameNames := a.Naming == b.Naming && maps.Equal(a.Renamed, b.Renamed)
	sameSecrets := a.Seat == b.Seat && a.Game.Status == b.Game.Status && a.Undo.Origin == b.Undo.Origin && a.Lesson.Step == b.Lesson.Step
	return sameRights && sameGroups && sameNames && sameSecrets
}
