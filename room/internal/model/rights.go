package model

import (
	"slices"

	"gridroom/engine"
)

// Under returns a breakout room's state with what it takes from its class: the
// key, the hosts, the removals and the settings that guard people and secrets.
// With no class it returns s.
func (s *State) Under(class *State) *State {
	if class == nil {
		return s
	}
	under := *s
	under.Class, under.Identity.Key, under.Removed = class, class.Identity.Key, class.Removed
	under.Settings = class.Settings
	under.Settings.Title, under.Settings.Editing = s.Settings.Title, s.Settings.Editing
	under.Roles = grown(s.Roles)
	for member, role := range class.Roles {
		if role.Role == Host {
			under.Roles[member] = role
		}
	}
	for member := range under.Roles {
		if class.Removed[member] {
			delete(under.Roles, member)
		}
	}
	if class.Removed[s.Seat.ID] {
		under.Seat = Person{}
	}
	if removed := func(p Person) bool { return class.Removed[p.ID] }; slices.ContainsFunc(s.Queue, removed) {
		under.Queue = slices.DeleteFunc(slices.Clone(s.Queue), removed)
	}
	return &under
}

// ClassIsOut reports whether this is a breakout room that has not been called back.
func (s *State) ClassIsOut() bool {
	return s.Class != nil && s.Class.Breakout.Open && s.Class.Breakout.ID == s.Identity.Breakout
}

// MaySeeSecrets reports whether a member may see what the game hides now.
func (s *State) MaySeeSecrets(member string) bool { return s.MaySeeSecretsOf(s, member) }

// MaySeeSecretsOf is the one rule for who sees what a game hides, in s or in an
// earlier state of the room.
//
// A class and its breakout rooms share a map, so nobody who may be playing one of
// them sees any, and an ending reveals nothing while groups are at work. Nor does
// it reveal another game in the room's history, which a rewind could bring back.
func (s *State) MaySeeSecretsOf(shown *State, member string) bool {
	class := s
	if s.Class != nil {
		class = s.Class
	}
	switch {
	case s.isPlaying(member) || class.isPlaying(member) || class.Breakout.Open && class.GroupOf[member] != 0:
		return false
	case s.Game.Status != engine.Playing && !class.Breakout.Open &&
		(shown.Line.Origin == s.Line.Origin || SameRows(shown.Start.Rows, s.Start.Rows)):
		return true
	default:
		return class.Settings.ShowSecrets || class.RoleOf(member) != Spectator
	}
}

func (s *State) isPlaying(member string) bool {
	return s.Seated(member) && s.Game.Status == engine.Playing
}
