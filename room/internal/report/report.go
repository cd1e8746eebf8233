// Package report says how a class did: to its hosts as totals, or with names if the
// room was made so, and to each student as their own answers.
//
// A report is a table with a row for each student, made from stored verdicts. Every
// total is summed from those rows, whether or not they are shown, so the two cannot disagree.
package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gridroom/room/internal/coursework"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
)

// Sources are all that a report is made from.
type Sources struct {
	Room *model.State
	// Reveals are the room's own and then those in its students' rooms, each oldest first.
	Reveals []results.Reveal
	Rooms   []coursework.Room
	// Names are what formats 1 and 2 kept of those who have no record in Room.
	Names map[string]string
	// Incomplete is set if some of the room's earlier questions are gone, and Damaged if that is why.
	Incomplete, Damaged bool
}

// Report is the table.
type Report struct {
	Sources
	// questions are in the order of asking, and students by name.
	questions  []*question
	challenges []*challenge
	students   []*student
}

// student is one row.
type student struct {
	id string
	results.Student
	// label is their name, with something added if a classmate has the same.
	label string
	// unreadable is set if some of their work may be missing.
	unreadable bool
}

// question is one column. A lesson's step has one, however often it was asked.
type question struct {
	// Reveal is the first that anyone chose in, and has the question.
	results.Reveal
	// verdicts are by student. One with no choice saw the answer and did not choose.
	verdicts map[string]results.Verdict
	// asker is the step that holds the question, if one does. An ordinary question makes no sense without its text.
	asker lesson.Step
}

// challenge is one column, however often the step was set. It has the best result of each student who met it.
type challenge struct {
	number int
	lesson.Step
	results map[string]lesson.Result
}

// New makes the table.
func New(from Sources) *Report {
	r := &Report{Sources: from}
	r.gatherQuestions()
	r.gatherChallenges()
	r.gatherStudents()
	return r
}

func (r *Report) gatherQuestions() {
	bySteps := map[int]*question{}
	for _, reveal := range r.Reveals {
		q := bySteps[reveal.Step]
		if q == nil || reveal.Step == 0 {
			q = &question{Reveal: reveal, verdicts: map[string]results.Verdict{}}
			bySteps[reveal.Step] = q
			r.questions = append(r.questions, q)
		}
		if reveal.Poll != 0 && !q.anyChoice() {
			q.Reveal = reveal
		}
		q.SecondVote = q.SecondVote || reveal.SecondVote
		reveal.AddTo(q.verdicts)
	}
	for _, q := range r.questions {
		maps.DeleteFunc(q.verdicts, func(member string, _ results.Verdict) bool { return !r.Room.IsStudent(member) })
		if q.Question == nil && r.Room.Lesson.Plan != nil {
			q.asker = r.Room.Lesson.Plan.Step(q.Step)
			q.Question = q.asker.Question
		}
	}
	// A step that the class has yet to come to, and that nobody has answered, was only rehearsed.
	r.questions = slices.DeleteFunc(r.questions, func(q *question) bool {
		return q.Question == nil || q.Step != 0 && !q.anyChoice() && !r.classIsPast(q.Step)
	})
	if r.Room.Kind() == model.HomeworkRoom {
		for _, q := range r.questions {
			q.Poll, q.Played = uint64(q.Step), q.Question.Command // No one poll asked everybody.
		}
		slices.SortStableFunc(r.questions, func(a, b *question) int { return a.Step - b.Step })
	}
}

func (r *Report) classIsPast(step int) bool {
	place := r.Room.Lesson
	return step < place.Step || step == place.Step && place.Done
}

func (q *question) anyChoice() bool {
	for _, verdict := range q.verdicts {
		if verdict.Choice != "" {
			return true
		}
	}
	return false
}

func (r *Report) gatherChallenges() {
	if r.Room.Lesson.Plan == nil {
		return
	}
	for i, step := range r.Room.Lesson.Plan.Steps {
		if step.Activity != lesson.Challenge {
			continue
		}
		c := &challenge{number: i + 1, Step: step, results: map[string]lesson.Result{}}
		for _, room := range r.Rooms {
			result, met := room.Results[c.number]
			for _, member := range room.Members {
				if best, again := c.results[member]; met && (!again || result.Beats(best)) {
					c.results[member] = result
				}
			}
		}
		if len(c.results) > 0 {
			r.challenges = append(r.challenges, c)
		}
	}
}

// gatherStudents gives a row to everyone who has enrolled, chosen anything or been given a room.
func (r *Report) gatherStudents() {
	rows := map[string]*student{}
	row := func(member string) *student {
		if rows[member] == nil {
			rows[member] = &student{id: member, Student: r.Room.Students[member]}
			rows[member].Name = cmp.Or(rows[member].Name, r.Names[member])
		}
		return rows[member]
	}
	for member := range r.Room.Students {
		if r.Room.IsStudent(member) {
			row(member)
		}
	}
	for _, q := range r.questions {
		for member, verdict := range q.verdicts {
			if verdict.Choice != "" {
				row(member)
			}
		}
	}
	for _, room := range r.Rooms {
		for _, member := range room.Members {
			s := row(member)
			s.Student = s.Latest(room.Student(member))
			s.unreadable = s.unreadable || room.Unreadable != nil
		}
	}
	r.students = slices.Collect(maps.Values(rows))
	r.labelStudents()
}

// labelStudents tells namesakes apart, by their numbers or else by the names that the room made up for them.
func (r *Report) labelStudents() {
	bearers := map[string]int{}
	for _, s := range r.students {
		s.Name = cmp.Or(s.Name, identity.Generated(s.id))
		bearers[strings.ToLower(s.Name)]++
	}
	for _, s := range r.students {
		s.label = s.Name
		if bearers[strings.ToLower(s.Name)] > 1 {
			s.label += " (" + cmp.Or(s.Number, identity.Generated(s.id)) + ")"
		}
	}
	slices.SortFunc(r.students, func(a, b *student) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.label), strings.ToLower(b.label)), cmp.Compare(a.id, b.id))
	})
}
