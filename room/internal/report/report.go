package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gridroom/room/internal/coursework"
	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
)

// Report is what a room's class has answered and done.
type Report struct {
	// Room is the room now, and Audience says what its people are called.
	Room     *model.State
	Audience view.Audience
	Found
	Challenges []coursework.Challenge
}

// worstFirst returns the questions with the least share of right answers first.
func (r Report) worstFirst() []Question {
	questions := slices.Clone(r.Questions)
	slices.SortStableFunc(questions, func(a, b Question) int { return cmp.Compare(a.score().share(), b.score().share()) })
	return questions
}

// student is one row of a report with names.
type student struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Answered int    `json:"answered"`
	Right    int    `json:"right"`
	// Answers and Challenges follow the report's lists, with "" for none.
	Answers    []string `json:"answers"`
	Challenges []string `json:"challenges"`
}

// students lists everyone who answered or tried anything, unless the report has no names.
func (r Report) students(questions []Question) []student {
	if !r.Room.ReportsNames() {
		return nil
	}
	names := map[string]string{}
	for _, challenge := range r.Challenges {
		for person := range challenge.Who {
			names[person.ID] = person.Name
		}
	}
	for _, q := range r.Questions {
		for member := range q.chosen {
			names[member] = cmp.Or(q.names[member], names[member])
		}
	}
	maps.DeleteFunc(names, func(member, _ string) bool { return r.Room.Removed[member] })

	students, results := []student{}, r.resultsByMember()
	for member, name := range names {
		row := student{ID: member, Name: r.Audience.Name(model.Person{ID: member, Name: name}), Answers: []string{}, Challenges: []string{}}
		for _, q := range questions {
			choice := q.chosen[member]
			if row.Answers = append(row.Answers, choice); choice != "" {
				row.Answered++
			}
			if choice == q.poll.Answer {
				row.Right++
			}
		}
		for _, byMember := range results {
			row.Challenges = append(row.Challenges, byMember[member])
		}
		students = append(students, row)
	}
	slices.SortFunc(students, func(a, b student) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return students
}

// How a student's challenge went.
const (
	solved = "solved"
	tried  = "tried"
)

func (r Report) resultsByMember() []map[string]string {
	results := make([]map[string]string, len(r.Challenges))
	for i, challenge := range r.Challenges {
		results[i] = map[string]string{}
		for person, result := range challenge.Who {
			results[i][person.ID] = tried
			if result.Solved {
				results[i][person.ID] = solved
			}
		}
	}
	return results
}

func (r Report) doc(questions []view.Doc, challenges any) view.Doc {
	return view.Doc{
		"title": r.Room.Settings.Title, "names": r.Room.ReportsNames(), "incomplete": r.Incomplete,
		"questions": questions, "challenges": challenges,
	}
}

// ForHost is the report as the protocol shows it.
func (r Report) ForHost() view.Doc {
	questions, docs := r.worstFirst(), []view.Doc{}
	for _, q := range questions {
		doc, score := q.doc(), q.score()
		doc["votes"], doc["right"] = score.votes, score.right
		if score.wrong != "" {
			doc["commonest_wrong"] = score.wrong
		}
		docs = append(docs, doc)
	}
	doc := r.doc(docs, append([]coursework.Challenge{}, r.Challenges...))
	if r.Room.ReportsNames() {
		doc["students"] = r.students(questions)
	}
	return doc
}

// ForMember is one member's answers, in the order of asking, and nobody else's.
func (r Report) ForMember(member string) view.Doc {
	docs, challenges := []view.Doc{}, []view.Doc{}
	for _, q := range r.Questions {
		doc := q.doc()
		for _, others := range []string{"tally", "first_tally", "round", "unplayed"} {
			delete(doc, others)
		}
		if choice := q.chosen[member]; choice != "" {
			doc["yours"] = choice
		}
		docs = append(docs, doc)
	}
	for i, byMember := range r.resultsByMember() {
		if result, challenge := byMember[member], r.Challenges[i]; result != "" {
			challenges = append(challenges, view.Doc{"step": challenge.Step, "heading": challenge.Heading, "limits": challenge.Limits, "yours": result})
		}
	}
	return r.doc(docs, challenges)
}
