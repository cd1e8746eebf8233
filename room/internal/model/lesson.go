package model

import (
	"errors"

	"gridroom/room/internal/lesson"
)

// Challenge is one setting of a step's challenge, as a breakout.
type Challenge struct {
	Step int `json:"step"`
	// GroupOf is kept from its end on, so that finding a student's result takes one read.
	GroupOf map[string]int `json:"group_of,omitempty"`
}

// LessonChange moves a room on in its lesson. Its maps add to the state's.
type LessonChange struct {
	Plan       *lesson.Lesson        `json:"lesson,omitempty"`
	Progress   *lesson.Progress      `json:"progress,omitempty"`
	Challenges map[uint64]Challenge  `json:"challenges,omitempty"`
	Results    map[int]lesson.Result `json:"results,omitempty"`
}

func (s *State) wholeLesson() *LessonChange {
	place := &s.Lesson
	if place.Step == 0 {
		return nil
	}
	return &LessonChange{Plan: place.Plan, Progress: &place.Progress, Challenges: s.Challenges, Results: place.Results}
}

func (s *State) applyLesson(c *LessonChange) error {
	if c == nil {
		return nil
	}
	place := &s.Lesson
	replace(&place.Progress, c.Progress)
	place.Results = merged(place.Results, c.Results)
	s.Challenges = merged(s.Challenges, c.Challenges)
	if c.Plan != nil {
		if err := c.Plan.Check(); err != nil {
			return err
		}
		place.Plan = c.Plan
	}
	if place.Step < 1 || place.Plan != nil && place.Step > len(place.Plan.Steps) {
		return errors.New("the lesson has no such step")
	}
	return nil
}

// NextInLesson is what the lesson's one button does in this room, or empty if the room has none.
func (s *State) NextInLesson() lesson.Action {
	switch {
	case s.Kind() == StudentRoom:
		return s.Lesson.NextAlone(s.PollOpen())
	case s.teachesClass():
		return s.Lesson.NextInClass(s.PollRunning(), s.Breakout.Open)
	}
	return ""
}

// teachesClass holds for a ClassRoom, and goes on holding while that plays a match.
func (s *State) teachesClass() bool {
	return s.Class == nil && s.Lesson.Plan != nil && !s.Lesson.Plan.OwnPace
}

// InChallenge reports whether the board is a group's or a student's attempt at a challenge.
func (s *State) InChallenge() bool { return s.Class != nil && s.Lesson.AtChallenge() }
