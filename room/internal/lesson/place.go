package lesson

// Place is where one room stands in a lesson: a class, a group at a challenge, or one
// student in their homework. It is immutable, and zero in a room that has no lesson.
// Its methods say what the progress becomes, and the caller stores that.
type Place struct {
	// Plan is stored in the class's room alone. Its groups and students are lent it.
	Plan *Lesson
	Progress
	// Results are a group's or a student's, by step.
	Results map[int]Result
}

// Progress is the part of a Place that is replaced whole.
type Progress struct {
	// Step counts from 1, and Reached is the furthest that has been shown.
	Step    int `json:"step"`
	Reached int `json:"reached,omitempty"`

	// Done is set once a class has had the step's activity.
	Done bool `json:"done,omitempty"`
	// Since is the change that showed a class this step, and Again is set if it had been this far before.
	Since uint64 `json:"since,omitempty"`
	Again bool   `json:"again,omitempty"`

	// Edits and Moves are what the attempt at a challenge has used.
	Edits int `json:"edits,omitempty"`
	Moves int `json:"moves,omitempty"`
}

// Beginning is the progress of a class or a student on the first step.
var Beginning = Progress{Step: 1, Reached: 1}

// Current is the step on show, or the zero Step outside a lesson.
func (p Place) Current() Step {
	if p.Plan == nil {
		return Step{}
	}
	return p.Plan.Step(p.Step)
}

// Action is what the lesson's one button does. The values are sent to pages.
type Action string

// The actions. At WaitForAnswer and AtEnd the button is refused.
const (
	AskQuestion    Action = "ask"
	RevealAnswer   Action = "reveal"
	StartChallenge Action = "start"
	CallBack       Action = "stop"
	NextStep       Action = "step"
	WaitForAnswer  Action = "answer"
	AtEnd          Action = "end"
)

// NextInClass is what the button does for a class. Whatever is going on ends first, be it the
// step's own activity or one that the teacher improvised: a vote, or work in groups.
func (p Place) NextInClass(voting, inGroups bool) Action {
	switch activity := p.Current().Activity; {
	case voting:
		return RevealAnswer
	case inGroups:
		return CallBack
	case p.Done || activity == "":
		return p.onward()
	case activity == Challenge:
		return StartChallenge
	}
	return AskQuestion
}

// NextAlone is what the button does in homework, where a question must be answered and all else may be skipped.
func (p Place) NextAlone(asking bool) Action {
	switch {
	case !p.Unanswered(p.Step):
		return p.onward()
	case asking:
		return WaitForAnswer
	}
	return AskQuestion
}

func (p Place) onward() Action {
	if p.Step < len(p.Plan.Steps) {
		return NextStep
	}
	return AtEnd
}

// Unanswered reports whether a step of a student's homework has a question that they have yet to answer.
func (p Place) Unanswered(step int) bool {
	return p.Plan.Step(step).IsQuestion() && p.Results[step].Choice == ""
}

// ShowAlone is a student's progress at the start of a step.
func (p Place) ShowAlone(step int) Progress {
	return Progress{Step: step, Reached: max(step, p.Reached)}
}

// ShowClass is a class's progress at the start of a step, which the change with the number seq shows.
func (p Place) ShowClass(step int, seq uint64) Progress {
	return Progress{Step: step, Reached: max(step, p.Reached), Since: seq, Again: step <= p.Reached}
}

// Finish is a class's progress once it has had the step's activity.
func (p Place) Finish() Progress {
	p.Done = true
	return p.Progress
}

// HidesLater reports whether a later step has a board with secrets, which may be the map in play now.
func (p Place) HidesLater() bool { return p.Plan != nil && p.Plan.HidesAfter(p.Step) }
