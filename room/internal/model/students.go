package model

// ReportsNames reports whether the class's report says who answered what.
func (s *State) ReportsNames() bool { return s.class().Identity.ReportNames }

// IsStudent reports whether a member's work counts. That of hosts and of the removed does not.
func (s *State) IsStudent(member string) bool { return s.RoleOf(member) != Host && !s.Removed[member] }

// CountStudents is the number of enrolled members whose work counts.
func (s *State) CountStudents() (count int) {
	for member := range s.Students {
		if s.IsStudent(member) {
			count++
		}
	}
	return count
}

// RoomOf is the number of a member's room in the latest breakout or in the homework, or 0 if they have none.
func (s *State) RoomOf(member string) int {
	if group := s.GroupOf[member]; group != 0 {
		return group
	}
	return s.Students[member].Room
}

// StudentIn returns the member whose homework is in the room with a number.
func (s *State) StudentIn(room int) (member string, found bool) {
	for member, student := range s.Students {
		if student.Room == room {
			return member, true
		}
	}
	return "", false
}

// Owner is the member whose homework a StudentRoom holds. Theirs is its only record.
func (s *State) Owner() string {
	member, _ := s.StudentIn(s.Identity.Group)
	return member
}

// CountedEarlier lists those for whom the question on show is only practice, because they had
// seen its answer before it was asked this time. It gives each one's choice that counts, or "" for none.
func (s *State) CountedEarlier() map[string]string {
	poll := s.Poll
	switch {
	case poll == nil || poll.Step == 0:
		return nil
	case poll.Practice:
		return map[string]string{s.Owner(): s.Lesson.Results[poll.Step].Choice}
	}
	verdicts, _ := s.Results.Counted(poll.Step, poll.ID)
	choices := make(map[string]string, len(verdicts))
	for member, verdict := range verdicts {
		choices[member] = verdict.Choice
	}
	return choices
}
