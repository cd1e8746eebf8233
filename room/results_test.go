package room_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/room"
)

// corridor asks three times where the player goes. The answers are in corridorAnswers, by step.
const corridor = "# Corridor\n## One\n```maze\nP SE\n```\nwhere: d\n## Two\n```maze\n#P SE\n```\nwhere: d\n" +
	"## Three\n```maze\n##P SE\n```\nwhere: d\n## End\nThat is all.\n"

var corridorAnswers = map[int]string{1: "0,1", 2: "0,2", 3: "0,3"}

// byField indexes documents by one of their fields, as text.
func byField(docs []doc, field string) map[string]doc {
	index := map[string]doc{}
	for _, d := range docs {
		index[fmt.Sprint(d[field])] = d
	}
	return index
}

// expectToAddUp holds every total of a report with names to the sum of its students' rows.
func expectToAddUp(t testing.TB, report doc) {
	t.Helper()
	students := report.list("students")
	rights := map[string]int{}
	for i, question := range report.list("questions") {
		tally, votes, right := map[string]int{}, 0, 0
		for _, student := range students {
			choice := student["answers"].([]any)[i].(string)
			if choice != "" {
				tally[choice]++
				votes++
			}
			if choice == question.text("answer") {
				right++
				rights[student.text("id")]++
			}
		}
		expect(t, "a question's votes and right answers", []any{question["votes"], question["right"]}, []int{votes, right})
		for choice, count := range question.object("tally") {
			expect(t, "the tally of "+choice, count, tally[choice])
		}
	}
	for _, student := range students {
		expect(t, "a student's right answers", student["right"], rights[student.text("id")])
	}
	expect(t, "the number of students", report["student_count"], len(students))
}

// classModel is what a report must say, kept as plainly as can be beside a real class.
type classModel struct {
	host     *client
	students []*client
	names    map[string]string
	// first and last are the open question's votes, and counted is each step's choices for good.
	first, last map[string]string
	counted     map[int]map[string]string
}

// reveal fixes the choice of everyone here who has not seen the step's answer before.
func (m *classModel) reveal(step int) {
	for _, student := range m.students {
		if _, saw := m.counted[step][student.id]; !saw {
			m.counted[step][student.id] = m.first[student.id]
			if choice := m.last[student.id]; choice != "" {
				m.counted[step][student.id] = choice
			}
		}
	}
	m.first, m.last = map[string]string{}, map[string]string{}
}

func (m *classModel) act(random *rand.Rand) {
	state := m.host.now()
	step, next := state.number("lesson.step"), state.text("lesson.next")
	someone := m.students[random.IntN(len(m.students))]
	choice := fmt.Sprint("0,", random.IntN(4))
	switch roll := random.IntN(100); {
	case roll < 45 && next == "reveal":
		someone.do("vote", "choice", choice)
		m.last[someone.id] = choice
	case roll < 50 && next == "reveal":
		m.host.do("vote", "choice", choice)
	case roll < 58 && next == "reveal" && state.at("poll.round") == nil:
		m.host.do("poll_again")
		m.first, m.last = m.last, map[string]string{}
	case roll < 62:
		m.names[someone.id] = fmt.Sprint("Name ", random.IntN(1000))
		someone.do("set_name", "name", m.names[someone.id])
	case roll < 66:
		m.join()
	case roll < 68 && len(m.students) > 1:
		m.host.do("remove", "member", someone.id)
		m.students = slices.DeleteFunc(m.students, func(c *client) bool { return c == someone })
	case roll < 76 || next == "end":
		m.leaveStep(step, next)
		m.host.do("lesson_go", "step", 1+random.IntN(3))
	case next == "reveal":
		m.reveal(step)
		m.host.next(1)
	default:
		m.leaveStep(step, next)
		m.host.next(1)
	}
}

// leaveStep drops any open votes. If the answer is on the screen, those who came since have seen it too.
func (m *classModel) leaveStep(step int, next string) {
	m.first, m.last = map[string]string{}, map[string]string{}
	if next == "step" {
		m.reveal(step)
	}
}

func (m *classModel) join() {
	student := m.host.friend("Newcomer")
	m.students = append(m.students, student)
	m.names[student.id] = "Newcomer"
}

func TestEachStepCountsOnceAndTotalsAreSumsOfRows(t *testing.T) {
	for seed := range uint64(12) {
		story(t, func(t *testing.T, s *server) {
			random := rand.New(rand.NewPCG(seed, 22))
			m := &classModel{host: s.create(doc{"lesson": corridor, "report_names": true}), names: map[string]string{}}
			m.first, m.last = map[string]string{}, map[string]string{}
			m.counted = map[int]map[string]string{1: {}, 2: {}, 3: {}}
			for range 4 {
				m.join()
			}
			for range 120 {
				m.act(random)
			}

			report := m.host.report()
			expectToAddUp(t, report)
			questions, rows := report.list("questions"), byField(report.list("students"), "id")
			expect(t, "the steps that are listed twice", len(questions)-len(byField(questions, "step")), 0)
			for _, student := range m.students {
				got := map[int]string{}
				for i, question := range questions {
					if row := rows[student.id]; row != nil {
						got[question.number("step")] = row["answers"].([]any)[i].(string)
					}
				}
				for step := range corridorAnswers {
					expect(t, fmt.Sprintf("with seed %d, a student's answer to step %d", seed, step), got[step], m.counted[step][student.id])
				}
				delete(rows, student.id)
			}
			expect(t, "the rows of hosts and the removed", rows, doc{})
		})
	}
}

func TestThoseWhoDoNotVoteAgainStandByTheirFirstChoice(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": corridor, "report_names": true})
		class := []*client{host.friend("Ann"), host.friend("Ben"), host.friend("Cat")}
		host.next(1)
		for _, student := range class {
			student.do("vote", "choice", "0,2")
		}
		host.do("poll_again")
		class[0].do("vote", "choice", "0,1")
		host.do("vote", "choice", "0,1")
		host.next(1)
		row := host.reportRows()[0]
		expect(t, "the question's row", []any{row["Answered"], row["Percent right"], row["Right at first"]}, []string{"3", "33", "0"})

		host.do("lesson_go", "step", 1)
		host.next(1)
		expect(t, "what counts for a student who is asked again", class[1].hears("you", "practice", true)["counted"], "0,2")
	})
}

func TestARehearsalGivesNoAnswerAway(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week, "report_names": true})
		phone := host.friend("The teacher's phone")
		host.next(1)
		phone.do("vote", "choice", host.choices()[0])
		rehearsed := host.next(7)
		phone.leave()
		expect(t, "the end of the rehearsal", rehearsed.at("lesson.next"), "step")

		// The class comes in before the teacher has gone back to the start.
		ana := host.friend("Ana")
		hidden := func(words ...string) {
			t.Helper()
			known := ana.history(0, 1000).String() + ana.ownAnswers().String() + s.read(s.History(t.Context(), host.code, "", 0, 1000)).String()
			for _, word := range words {
				if strings.Contains(known, word) {
					t.Fatalf("a student learnt %s from %s", word, known)
				}
			}
			_, err := s.ExportAt(t.Context(), host.code, ana.token(), "level", "", 2)
			expect(t, "an export of the board after a reveal", codeOf(err), "forbidden")
		}
		hidden(`"answer"`, "SECOND")
		host.do("lesson_go", "step", 1)
		hidden(`"answer"`, "SECOND", "THIRD")
		expect(t, "the questions so far", len(host.report().list("questions")), 1)

		host.next(1)
		ana.do("vote", "choice", host.choices()[1])
		host.next(3)
		expect(t, "her answers so far", column(ana.ownAnswers().list("questions"), "yours"), []any{host.report().list("students")[0]["answers"].([]any)[0]})
		hidden(`"answer":"5,8"`, "THIRD")
		ana.do("vote", "choice", "5,8")
		host.next(7)
		expect(t, "her row", host.report().list("students")[0]["answered"], 2)
		expect(t, "where her history begins once the lesson is over", ana.history(0, 1)["first"], 0)
	})
}

func TestARehearsedChallengeStaysHidden(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week})
		phone := host.friend("")
		host.do("lesson_go", "step", 3)
		host.next(1)
		phone.sees("lesson.next", "stop")
		rehearsal := phone.latestGroup()
		rehearsal.play(crossing...)
		host.do("lesson_go", "step", 3)

		ana := host.friend("")
		_, err := s.History(t.Context(), rehearsal.code, ana.token(), 0, 100)
		expect(t, "a look at the solution before the challenge", codeOf(err), "forbidden")
		host.next(1)
		_, err = s.History(t.Context(), rehearsal.code, ana.token(), 0, 100)
		expect(t, "a look during it", codeOf(err), "forbidden")
		expect(t, "the look of the one who played it", rehearsal.history(0, 100)["head"], len(crossing))
	})
}

func TestACopyGivesNoAnswerAway(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		copyOf := func(c *client) string {
			_, _, err := s.Create(t.Context(), encode(doc{"from": doc{"code": c.code}}), c.token())
			return codeOf(err)
		}
		const allowed = "<nil>"
		setter := s.create(doc{"lesson": week, "pace": "own", "settings": doc{"allow_copies": true}})
		student := setter.friend("")
		own := student.beginHomework()
		own.next(1)
		expect(t, "copies of a homework with a question open", []string{copyOf(own), copyOf(student)}, []string{"forbidden", "forbidden"})
		own.do("vote", "choice", own.choices()[0])
		expect(t, "a copy once it is answered", copyOf(own), allowed)
		own.next(1)
		own.do("lesson_go", "step", 1)
		expect(t, "a copy of an earlier step", copyOf(own), "forbidden")

		teacher := s.create(doc{"lesson": week})
		ana := teacher.friend("")
		expect(t, "copies before a question is asked", []string{copyOf(ana), copyOf(teacher)}, []string{"forbidden", allowed})
		teacher.next(2)
		expect(t, "a copy after its reveal", copyOf(ana), allowed)
		teacher.do("poll_open", "kind", "predict", "command", "w")
		expect(t, "a copy while an improvised question is open", copyOf(ana), "forbidden")
	})
}

// withoutRules is Frogger as a later release might have it, in which no question can be made as it was.
type withoutRules struct{ engine.Game }

func (withoutRules) Parse(string) (engine.Command, error) { panic("a report ran the game") }

func TestReadingAReportNeverRunsAGame(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		setter := s.create(doc{"lesson": week, "pace": "own", "report_names": true})
		own := setter.friend("Ana").beginHomework()
		own.next(1)
		own.do("vote", "choice", own.choices()[0])
		teacher := s.frogger()
		askAndReveal(teacher, "w", []*client{teacher.friend("")}, "drowned")

		later := room.NewNode(s.store, room.Config{Games: []engine.Game{withoutRules{frogger.Game()}}})
		defer later.Close()
		for _, host := range []*client{setter, teacher} {
			expect(t, "the questions", len(host.report().list("questions")), 1)
			expect(t, "a later release's report", s.read(later.Report(t.Context(), host.code, host.token(), "")), host.report())
		}
	})
}

func TestResultsOutlastTheHistory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startServer(t, room.StoreConfig{Dir: t.TempDir(), History: 256}, room.Config{})
		host := s.frogger()
		askAndReveal(host, "a", []*client{host.friend("")}, "safe")
		before := host.report()
		host.stroll(700)
		if first := host.history(0, 1).number("first"); first == 0 {
			t.Fatal("the history was not trimmed")
		}
		expect(t, "the report", host.report(), before)
	})
}

func TestGoingBackInHomeworkIsPractice(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": corridor, "pace": "own", "report_names": true})
		own := host.friend("Ana").beginHomework()
		own.next(1)
		own.do("vote", "choice", "0,2")
		expect(t, "whether a first answer is practice", own.hears("you", "vote", "0,2")["practice"], nil)
		own.do("lesson_go", "step", 1)
		own.do("vote", "choice", "0,1")
		expect(t, "what she is told", own.again().hears("you", "vote", "0,1"), doc{"type": "you", "vote": "0,1", "practice": true, "counted": "0,2"})
		expect(t, "her right answers", host.report().list("students")[0]["right"], 0)
	})
}
