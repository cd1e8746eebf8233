package model

import "gridroom/engine"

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
	return &under
}

// ClassIsOut reports whether this is a breakout room that has not been called back.
func (s *State) ClassIsOut() bool {
	return s.Class != nil && s.Class.Breakout.Open && s.Class.Breakout.ID == s.Identity.Breakout
}

// MaySeeSecrets is the one rule for who sees what a game hides.
//
// A class and its breakout rooms share a map, so whoever is playing any of them
// sees none, an ending reveals nothing while groups are at work, and being a
// group's editor earns nothing.
func (s *State) MaySeeSecrets(member string) bool {
	class := s
	if s.Class != nil {
		class = s.Class
	}
	switch {
	case s.isPlaying(member) || class.isPlaying(member):
		return false
	case s.Game.Status != engine.Playing && !class.Breakout.Open:
		return true
	default:
		return class.Settings.ShowSecrets || class.RoleOf(member) != Spectator
	}
}

func (s *State) isPlaying(member string) bool {
	return s.Seated(member) && s.Game.Status == engine.Playing
}
