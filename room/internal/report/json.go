package report

import (
	"errors"
	"slices"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
	"gridroom/room/internal/view"
)

// ForHost is the report as the protocol shows it.
func (r *Report) ForHost() view.Doc {
	columns := r.worstFirst()
	questions, challenges := []view.Doc{}, []view.Doc{}
	for _, c := range columns {
		doc := c.doc(model.Poll{Tally: c.tally, FirstTally: c.firstTally, SecondVote: c.SecondVote})
		doc["votes"], doc["right"] = c.votes, c.right
		if c.wrong != "" {
			doc["commonest_wrong"] = c.wrong
		}
		questions = append(questions, doc)
	}
	for _, c := range r.challenges {
		doc := c.doc()
		solved, best := c.wins()
		doc["students"], doc["solved"] = len(c.results), solved
		if best.Solved {
			doc["best"] = best
		}
		challenges = append(challenges, doc)
	}
	doc := r.doc(questions, challenges)
	doc["student_count"], doc["out_of"] = len(r.students), r.outOf()
	if r.Room.ReportsNames() {
		students := []view.Doc{}
		for _, s := range r.students {
			students = append(students, r.studentDoc(s, columns))
		}
		doc["students"] = students
	}
	return doc
}

// studentDoc lists a student's answers and challenges in the order of the report's own lists.
func (r *Report) studentDoc(s *student, columns []column) view.Doc {
	answers, verdicts, challenges := []string{}, []bool{}, []string{}
	for _, c := range columns {
		answers = append(answers, c.verdicts[s.id].Choice)
		verdicts = append(verdicts, c.verdicts[s.id].Right)
	}
	for _, c := range r.challenges {
		challenges = append(challenges, c.outcome(s.id))
	}
	score := r.scoreOf(s)
	doc := view.Doc{
		"id": s.id, "name": s.Name, "label": s.label,
		"answered": score.answered, "right": score.right, "mark": score.mark(),
		"answers": answers, "verdicts": verdicts, "challenges": challenges,
	}
	if _, enrolled := r.Room.Students[s.id]; enrolled {
		doc["personal_code"] = identity.PersonalCode(r.Room.Identity.Key, s.id)
	}
	if s.Number != "" {
		doc["number"] = s.Number
	}
	if s.unreadable {
		doc["unreadable"] = true
	}
	return doc
}

// ForMember is one member's answers, in the order of asking, and nobody else's. It has a lesson's
// question only if they have seen its answer, since it may yet be asked again and count for them.
func (r *Report) ForMember(member string) view.Doc {
	questions, challenges := []view.Doc{}, []view.Doc{}
	for _, q := range r.questions {
		verdict, saw := q.verdicts[member]
		if !saw && q.Step != 0 && r.Room.RoleOf(member) != model.Host {
			continue
		}
		doc := q.doc(model.Poll{})
		delete(doc, "tally")
		delete(doc, "unplayed")
		if verdict.Choice != "" {
			doc["yours"], doc["was_right"] = verdict.Choice, verdict.Right
		}
		questions = append(questions, doc)
	}
	for _, c := range r.challenges {
		if outcome := c.outcome(member); outcome != "" {
			doc := c.doc()
			doc["yours"] = outcome
			challenges = append(challenges, doc)
		}
	}
	return r.doc(questions, challenges)
}

func (r *Report) doc(questions, challenges []view.Doc) view.Doc {
	gaps := r.gaps()
	doc := view.Doc{
		"title": r.Room.Settings.Title, "names": r.Room.ReportsNames(), "incomplete": r.Incomplete || len(gaps) > 0,
		"questions": questions, "challenges": challenges,
	}
	if len(gaps) > 0 {
		doc["unreadable"] = gaps
	}
	return doc
}

// doc shows the question as a closed poll with some tallies.
func (q *question) doc(poll model.Poll) view.Doc {
	poll.ID, poll.Step, poll.Seconds = q.Poll, q.Step, q.Seconds
	poll.Played, poll.Reason = q.Played, q.Reason
	doc := view.Poll(&poll, q.Question)
	if scene := q.Question.Scene; scene != nil {
		board := view.Picture(*scene)
		board["game"] = q.Question.Game
		doc["board"] = board
	}
	if q.asker.Activity == lesson.Choice {
		doc["heading"], doc["step_html"] = q.asker.Heading, q.asker.HTML
	}
	return doc
}

func (c *challenge) doc() view.Doc {
	return view.Doc{"step": c.number, "heading": c.Heading, "limits": c.Limits}
}

// gap is something that could not be read, so that the report may lack some of it.
type gap struct {
	// Room is the code of a group's or a student's room, or empty for the class's own early questions.
	Room string `json:"room,omitempty"`
	// Students are the labels of those whose work it holds, if the report has names.
	Students []string `json:"students,omitempty"`
	Reason   string   `json:"reason"`
}

func (r *Report) gaps() (gaps []gap) {
	if r.Damaged {
		gaps = append(gaps, gap{Reason: "some of this room's earlier questions are damaged: its admin can restore it from a backup"})
	}
	for _, room := range r.Rooms {
		if room.Unreadable == nil {
			continue
		}
		found := gap{Room: room.Code.String(), Reason: "it is damaged: the server's admin can run gridroom rooms repair " + room.Code.Room}
		if errors.Is(room.Unreadable, store.ErrNewerFormat) {
			found.Reason = "it was stored by a newer version of gridroom than this server's"
		}
		for _, s := range r.students {
			if r.Room.ReportsNames() && slices.Contains(room.Members, s.id) {
				found.Students = append(found.Students, s.label)
			}
		}
		gaps = append(gaps, found)
	}
	return gaps
}
