package room_test

import (
	"strings"
	"testing"
)

var quiz = strings.ReplaceAll(`# Loops
## The edge
'''frogger first-hops
'''
'''c
while (TEST) c++;
'''
Which test stays on the board?

- [ ] 'c <= 9'
  > REASON: one too far.
- [x] 'c < 9'
  > REASON: 0 to 8.
- [ ] '-c < 9'
## The end
`, "'", "`")

func TestAnOrdinaryQuestionInClass(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": quiz, "report_names": true})
		ana, bo := host.friend("Ana"), host.friend("Bo")
		ana.neverLearns("c <= 9", "labels")
		before := host.next(1)
		poll := ana.sees("poll.open", true).object("poll")
		expect(t, "the question", []any{poll["kind"], poll["question"], poll["choices"], poll["labels"]},
			[]any{"choice", "Which test stays on the board?", []string{"a", "b", "c"}, doc{"a": "c <= 9", "b": "c < 9", "c": "-c < 9"}})
		host.fails("bad_request", "poll_open", "kind", "choice")
		ana.fails("refused", "vote", "choice", "d")
		ana.do("vote", "choice", "a")
		bo.do("vote", "choice", "c")
		ana.reaches(host.do("poll_again"))
		ana.do("vote", "choice", "b")
		ana.neverLearns("REASON", `"answer"`, "tally")

		after := host.next(1)
		poll = after.object("poll")
		expect(t, "the result", []any{poll["answer"], poll["explanation"], poll.at("mistakes.a.explanation"), poll["unplayed"]},
			[]any{"b", "REASON: 0 to 8.", "REASON: one too far.", nil})
		expect(t, "the first votes", poll["first_tally"], doc{"a": 1, "b": 0, "c": 1})
		expect(t, "the board and the button", []any{after["pieces"], after.at("lesson.next")}, []any{before["pieces"], "step"})

		report := host.report()
		expectToAddUp(t, report)
		expect(t, "the marks", column(report.list("students"), "mark"), []int{1, 0})
		row := host.reportRows()[0]
		expect(t, "the spreadsheet", []any{row["Answer"], row["Commonest wrong answer"]}, []any{"c < 9", "'-c < 9"})
		missed := bo.ownAnswers().list("questions")[0]
		if missed["was_right"] != false || !strings.Contains(missed.text("step_html"), "while (TEST)") {
			t.Errorf("the question to try again is %v", missed)
		}
	})
}

func TestAnOrdinaryQuestionAsHomework(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": quiz, "pace": "own", "report_names": true})
		own := host.friend("Ana").beginHomework()
		own.next(1)
		own.fails("refused", "lesson_next")
		own.neverLearns("REASON", `"answer":`)
		own.do("vote", "choice", "a")
		own.sees("poll.reasons_html.a", "<p>REASON: one too far.</p>")
		own.do("lesson_go", "step", 1)
		own.do("vote", "choice", "b")
		report := host.report()
		row := report.list("students")[0]
		expect(t, "the first answer, and the mark", []any{row["answers"], row["mark"], report["out_of"]}, []any{[]string{"a"}, 0, 1})
	})
}
