package model

import "gridroom/engine"

// Recap is what follows from a room's past, worked out as its entries are applied.
// Snapshots carry it, but it is not part of their format: a build that drops it
// loses nothing that play depends on, and it starts again from that snapshot.
type Recap struct {
	Course Course `json:"course,omitzero"`
	// Won is set once any game in the room has been.
	Won bool `json:"won,omitempty"`
	// PlayedAt is when the board last changed, in Unix milliseconds.
	PlayedAt int64 `json:"played_at,omitempty"`

	// NameRound counts the times that names became free again. Each voids the
	// names chosen before it, and NamesFrom is the change that did so last.
	NameRound int    `json:"name_round,omitempty"`
	NamesFrom uint64 `json:"names_from,omitempty"`
	// Renamed has the new names of those in the latest breakout's groups.
	Renamed map[string]string `json:"renamed,omitempty"`
}

// Course is the part of a recap that goes back with the board on an undo or a rewind.
type Course struct {
	// Cause is the type of the event that lost the game.
	Cause string `json:"cause,omitempty"`
	// Loaded is the change that put up the level, and Edited whether it has been since.
	Loaded uint64 `json:"loaded,omitempty"`
	Edited bool   `json:"edited,omitempty"`
	// Unkept counts this game's edits that the start position could not take.
	Unkept int `json:"unkept,omitempty"`
}

// recap brings s.Recap up to date. The caller has just made s from before, and still owns it.
func (s *State) recap(before *State, seq uint64, entry *Entry) {
	if entry.Recap != nil {
		s.Recap = *entry.Recap
		return
	}
	if entry.Change.Game != nil {
		s.Recap.Course = s.courseAfter(seq, entry)
		s.Recap.Won, s.Recap.PlayedAt = s.Recap.Won || s.Game.Status == engine.Won, entry.At
	}
	if s.Breakout.ID != before.Breakout.ID {
		s.Recap.Renamed = nil
	}
	if person := entry.Change.Rename; person != nil && s.GroupOf[person.ID] != 0 {
		s.Recap.Renamed = patchMap(s.Recap.Renamed, map[string]*string{person.ID: &person.Name})
	}
	if before.Settings.Names == NamesGenerated && s.Settings.Names == NamesFree {
		s.Recap.NameRound, s.Recap.NamesFrom, s.Recap.Renamed = s.Recap.NameRound+1, seq, nil
		s.mapPeople(func(person Person) Person { return Person{ID: person.ID} })
	}
}

func (s *State) courseAfter(seq uint64, entry *Entry) Course {
	course := s.Recap.Course
	switch {
	case entry.Course != nil:
		return *entry.Course
	case entry.Command != "":
		course.Edited = course.Edited || entry.Change.Start != nil
	case entry.Change.Start != nil:
		// A new level. A snapshot or an undo that does not give its course counts as one.
		course = Course{Loaded: s.Undo.Origin}
	case s.Undo.Origin == seq:
		course.Cause, course.Unkept = "", 0
	}
	for i, event := range entry.Events {
		if event.Type == "lost" && i > 0 {
			course.Cause = entry.Events[i-1].Type
		}
		if event.Unkept && !event.Secret {
			course.Unkept++
		}
	}
	return course
}
