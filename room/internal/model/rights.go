package model

import (
	"maps"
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
	under.takeNames(class)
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
// them sees any, and an ending reveals nothing while groups are at work, or while
// the class is playing that map. Nor does it reveal another game in the room's
// history, which a rewind could bring back, or a map that a lesson may yet ask about.
func (s *State) MaySeeSecretsOf(shown *State, member string) bool {
	class := s
	if s.Class != nil {
		class = s.Class
	}
	switch {
	case s.isPlaying(member) || class.isPlaying(member) || class.Breakout.Open && class.GroupOf[member] != 0:
		return false
	case s.Game.Status != engine.Playing && !class.Breakout.Open && !s.keepsSecretsForLater() &&
		(class.Game.Status != engine.Playing || !mayShareMap(class.Game, shown.Game)) &&
		(shown.Undo.Origin == s.Undo.Origin || SameRows(shown.Start.Rows, s.Start.Rows)):
		return true
	default:
		return class.Settings.ShowSecrets || class.RoleOf(member) != Spectator
	}
}

// mayShareMap errs towards yes. Edits make one map's rows differ, so only a size or a seed tells two maps apart.
func mayShareMap(a, b engine.State) bool {
	seeded := len(a.SecretOptions) > 0 && len(b.SecretOptions) > 0
	return a.Game == b.Game && a.Height() == b.Height() && a.Width() == b.Width() &&
		(!seeded || maps.Equal(a.SecretOptions, b.SecretOptions))
}

func (s *State) isPlaying(member string) bool {
	return s.Seated(member) && s.Game.Status == engine.Playing
}

// SameForGroups reports whether breakout rooms need not hear of a change in their class.
func SameForGroups(a, b *State) bool {
	return a.Breakout == b.Breakout && a.Settings == b.Settings && a.Seat == b.Seat && a.Game.Status == b.Game.Status &&
		a.Undo.Origin == b.Undo.Origin && a.Recap.NameRound == b.Recap.NameRound && maps.Equal(a.Recap.Renamed, b.Recap.Renamed) &&
		len(a.Removed) == len(b.Removed) && maps.Equal(a.Roles, b.Roles) && a.Study.Progress.Step == b.Study.Progress.Step &&
		(len(a.Groups) == len(b.Groups) || a.SetsHomework()) // A newcomer to a homework can see no other room.
}
