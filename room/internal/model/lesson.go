package model

import (
	"cmp"
	"errors"
	"maps"

	"gridroom/room/internal/lesson"
	"gridroom/room/internal/store"
)

// Study is a room's part in a lesson. It is zero in a room that has none.
type Study struct {
	// Lesson is held by the class's room alone, and its groups read it from there.
	Lesson   *lesson.Lesson
	Progress Progress
	// Challenges are those of a class's breakouts that were challenges, by breakout id.
	Challenges map[uint64]Challenge
	// Results are a group's, or one student's in homework, by step.
	Results map[int]Result
}

// Challenge is one setting of a step's challenge.
type Challenge struct {
	Step int `json:"step"`
	// GroupOf is kept from its end on, so that finding a student's result takes one read.
	GroupOf map[string]int `json:"group_of,omitempty"`
}

// Progress is where a room stands in its lesson.
type Progress struct {
	// Step counts from 1.
	Step int `json:"step"`
	// Done is set once a class has had the step's activity.
	Done bool `json:"done,omitempty"`
	// Reached is the furthest step of a student's homework.
	Reached int `json:"reached,omitempty"`
	// Edits and Moves are what the attempt at a challenge has used.
	Edits int `json:"edits,omitempty"`
	Moves int `json:"moves,omitempty"`
}

// Result is the first answer to a step's question, or how its challenge has gone.
// A change that sets one is stored with a snapshot, so that a report need read
// nothing but each room's latest.
type Result struct {
	Choice string `json:"choice,omitempty"`
	// Solved stays set. Edits and Moves are the best win's.
	Solved bool `json:"solved,omitempty"`
	Edits  int  `json:"edits,omitempty"`
	Moves  int  `json:"moves,omitempty"`
}

// Beats reports whether r is a win, with fewer edits than any other or else fewer moves.
func (r Result) Beats(other Result) bool {
	return r.Solved && (!other.Solved || cmp.Or(r.Edits-other.Edits, r.Moves-other.Moves) < 0)
}

// DecodeResults reads no more of a group's snapshot than its members and their results.
func DecodeResults(record store.Record) (map[string]Role, map[int]Result, error) {
	var snapshot struct {
		Header
		Change struct {
			Roles map[string]Role `json:"roles"`
			Study StudyChange     `json:"study"`
		} `json:"change"`
	}
	err := decode(record, &snapshot, &snapshot.Header)
	return snapshot.Change.Roles, snapshot.Change.Study.Results, err
}

// StudyChange turns one Study into the next. Its maps add to the study's.
type StudyChange struct {
	Lesson     *lesson.Lesson       `json:"lesson,omitempty"`
	Progress   *Progress            `json:"progress,omitempty"`
	Challenges map[uint64]Challenge `json:"challenges,omitempty"`
	Results    map[int]Result       `json:"results,omitempty"`
}

func (c Study) whole() *StudyChange {
	if c.Progress.Step == 0 {
		return nil
	}
	return &StudyChange{c.Lesson, &c.Progress, c.Challenges, c.Results}
}

func (c *StudyChange) apply(study *Study) error {
	if c == nil {
		return nil
	}
	replace(&study.Progress, c.Progress)
	study.Challenges, study.Results = merged(study.Challenges, c.Challenges), merged(study.Results, c.Results)
	if c.Lesson != nil {
		if err := c.Lesson.Check(); err != nil {
			return err
		}
		study.Lesson = c.Lesson
	}
	if step := study.Progress.Step; step < 1 || study.Lesson != nil && step > len(study.Lesson.Steps) {
		return errors.New("the lesson has no such step")
	}
	return nil
}

// merged leaves m as it was.
func merged[K comparable, V any](m, more map[K]V) map[K]V {
	if len(more) == 0 {
		return m
	}
	m = grown(m)
	maps.Copy(m, more)
	return m
}

// Lesson returns the lesson that a room takes part in, or nil. A breakout that a
// teacher improvises takes no part.
func (s *State) Lesson() *lesson.Lesson {
	if s.Class == nil {
		return s.Study.Lesson
	}
	if taught := s.Class.Study.Lesson; taught != nil && s.Study.Progress.Step > 0 && s.Study.Progress.Step <= len(taught.Steps) {
		return taught
	}
	return nil
}

// Step is the step on show, or the zero Step outside a lesson.
func (s *State) Step() lesson.Step {
	if s.Lesson() == nil {
		return lesson.Step{}
	}
	return s.Lesson().Step(s.Study.Progress.Step)
}

// SetsHomework reports whether this is the room behind a homework's link. Its one
// breakout, whose groups are the students, lasts as long as the homework is open.
func (s *State) SetsHomework() bool { return s.Study.Lesson != nil && s.Study.Lesson.OwnPace }

// IsHomework reports whether this is one student's room in a homework.
func (s *State) IsHomework() bool { return s.Class != nil && s.Class.SetsHomework() }

// InChallenge reports whether the board is an attempt at a challenge.
func (s *State) InChallenge() bool { return s.Class != nil && s.Step().Activity == lesson.Challenge }

// Unanswered reports whether a step of this student's homework has a question that they have yet to answer.
func (s *State) Unanswered(step int) bool {
	return s.IsHomework() && s.Lesson().Step(step).IsQuestion() && s.Study.Results[step].Choice == ""
}

// What the lesson's one button does next. At NextAnswer and NextEnd it is refused.
const (
	NextAsk    = "ask"
	NextReveal = "reveal"
	NextStart  = "start"
	NextStop   = "stop"
	NextStep   = "step"
	NextAnswer = "answer"
	NextEnd    = "end"
)

// Next is what the button does in this room, or empty if the room has none.
func (s *State) Next() string {
	progress, activity := s.Study.Progress, s.Step().Activity
	inClass := s.Class == nil
	switch {
	case s.Lesson() == nil || s.SetsHomework() || !inClass && !s.IsHomework():
		return ""
	case s.Unanswered(progress.Step) && s.PollOpen():
		return NextAnswer
	case s.Unanswered(progress.Step):
		return NextAsk
	case inClass && s.Poll != nil && (s.Poll.Open || s.Poll.Deadline != 0):
		return NextReveal
	case s.Breakout.Open:
		return NextStop
	case inClass && !progress.Done && activity == lesson.Challenge:
		return NextStart
	case inClass && !progress.Done && activity != "":
		return NextAsk
	case progress.Step < len(s.Lesson().Steps):
		return NextStep
	}
	return NextEnd
}

// keepsSecretsForLater reports whether a later step may come back to a hidden map,
// so that the end of this game must not show it.
func (s *State) keepsSecretsForLater() bool {
	if s.Class != nil && !s.IsHomework() {
		s = s.Class
	}
	return s.Lesson() != nil && s.Lesson().HidesAfter(s.Study.Progress.Step)
}
