package model

import (
	"maps"

	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/results"
)

// MaySeeSecrets reports whether a member may see what the game hides now.
func (s *State) MaySeeSecrets(member string) bool { return s.MaySeeSecretsOf(s, member) }

// MaySeeSecretsOf is the one rule for who sees what a game hides, in s or in an earlier
// state of the room. Its cases are the rows of the table under "Secrets" in docs/protocol.md.
func (s *State) MaySeeSecretsOf(shown *State, member string) bool {
	class := s.class()
	switch {
	case isOverAndPutAway(s, shown):
		return true
	case mayBePlaying(s, member):
		return false
	case endingReveals(s, shown):
		return true
	case class.RoleOf(member) != Spectator:
		return true
	}
	return class.Settings.ShowSecrets
}

// mayBePlaying looks at a class and its groups together, because they share a map.
func mayBePlaying(room *State, member string) bool {
	class := room.class()
	inSeat := func(s *State) bool { return s.Seated(member) && s.Game.Status == engine.Playing }
	inGroup := class.Breakout.Open && class.RoomOf(member) != 0
	return inSeat(room) || inSeat(class) || inGroup
}

// isOverAndPutAway reports whether what is shown is the end of an earlier game, on a map that the room has left. That
// end gave its secrets to everyone, and they tell nothing of the map that is up now.
func isOverAndPutAway(room, shown *State) bool {
	ended := shown.Game.Status == engine.Won || shown.Game.Status == engine.Lost
	return ended && !mayShareMap(room.Game, shown.Game) && !stillInUse(room, shown)
}

// endingReveals reports whether the game is over, and nobody can be playing the map that is shown.
func endingReveals(room, shown *State) bool {
	if room.Game.Status == engine.Playing || stillInUse(room, shown) {
		return false
	}
	// An unfinished game in the room's history keeps its secrets, since a rewind could bring it back.
	return shown.Undo.Origin == room.Undo.Origin || sameMap(shown.Start, room.Start)
}

// stillInUse reports whether other groups, the class or a later step of the lesson may be playing the map that is shown.
func stillInUse(room, shown *State) bool {
	class := room.class()
	place := class.Lesson
	if room.Kind() == StudentRoom {
		place = room.Lesson
	}
	return class.Breakout.Open || place.HidesLater() || class.Game.Status == engine.Playing && mayShareMap(class.Game, shown.Game)
}

// sameMap also compares a program's input, because its boards may not show what is hidden.
func sameMap(a, b engine.State) bool {
	if a.Program != nil && b.Program != nil {
		return a.Program.Input == b.Program.Input && maps.Equal(a.SecretOptions, b.SecretOptions)
	}
	return SameRows(a.Rows, b.Rows)
}

// mayShareMap errs towards yes. Edits make one map's rows differ, so only a size or a seed tells two maps apart.
func mayShareMap(a, b engine.State) bool {
	if a.Game != b.Game || a.Height() != b.Height() || a.Width() != b.Width() {
		return false
	}
	seeded := len(a.SecretOptions) > 0 && len(b.SecretOptions) > 0
	return !seeded || maps.Equal(a.SecretOptions, b.SecretOptions)
}

// FirstVisible is the earliest change that a member may look back to, in a room whose last change is head.
//
// A class's history holds the answers that were revealed, be it in a rehearsal or before the member
// came. Those steps may be asked again, and then the member's choice counts. So whoever has missed
// an answer sees no further back than the step on show, and nor does anyone while steps are being repeated.
func (s *State) FirstVisible(member string, head uint64) uint64 {
	switch {
	case s.RoleOf(member) == Host:
		return 0
	case s.Kind() == HomeworkRoom:
		return head // Its history says only who began when.
	case !s.teachesClass():
		return 0
	case s.Results.Missed(member), s.Lesson.Again && s.NextInLesson() != lesson.AtEnd:
		return s.Lesson.Since
	}
	return 0
}

// AwaitsAnswer reports whether the room has set a question or a challenge that is still to be
// answered. Whoever copied the board now could be shown the answer in their copy.
func (s *State) AwaitsAnswer() bool {
	place := s.Lesson
	unsolved := place.AtChallenge() && !place.Results[place.Step].Solved
	switch s.Kind() {
	case HomeworkRoom:
		return true
	case StudentRoom:
		return place.Unanswered(place.Reached) || unsolved
	case ChallengeRoom:
		return unsolved && s.ClassIsOut()
	case ClassRoom:
		if place.Current().IsQuestion() && !place.Done || place.AtChallenge() && (!place.Done || s.Breakout.Open) {
			return true
		}
	}
	return s.PollOpen() && s.Poll.Kind != results.Move
}
