package model

// Kind says what a room is for just now, and so which requests it takes.
type Kind int

// The kinds of room. The first four have a code of their own, and the rest belong to one of those.
const (
	// PlayRoom has one player, whom the others watch, edit for or vote with.
	PlayRoom Kind = iota
	// MatchRoom is any room for as long as a match is being played in it.
	MatchRoom
	// ClassRoom goes through a lesson at its teacher's pace.
	ClassRoom
	// HomeworkRoom is behind a homework's link. It keeps the lesson and the list of students, and nobody plays in it.
	HomeworkRoom
	// GroupRoom is one group's board in a breakout.
	GroupRoom
	// ChallengeRoom is one group's board in a breakout that is a lesson's challenge.
	ChallengeRoom
	// StudentRoom is one student's own way through a homework.
	StudentRoom
)

// Kind returns the room's kind. That of a group's or a student's room is known only once it is Under its class.
func (s *State) Kind() Kind {
	plan := s.Lesson.Plan
	if s.Class != nil {
		switch {
		case plan == nil:
			return GroupRoom
		case plan.OwnPace:
			return StudentRoom
		}
		return ChallengeRoom
	}
	switch {
	case s.Match.Playing():
		return MatchRoom
	case plan == nil:
		return PlayRoom
	case plan.OwnPace:
		return HomeworkRoom
	}
	return ClassRoom
}
