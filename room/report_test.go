package room_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
)

func (c *client) report() doc {
	return c.server.read(c.server.Report(c.t.Context(), c.code, c.token(), ""))
}

func (c *client) ownAnswers() doc {
	return c.server.read(c.server.Answers(c.t.Context(), c.code, c.token()))
}

// reportRows is the CSV report, less its heading, as rows by column.
func (c *client) reportRows() (rows []doc) {
	data, err := c.server.Report(c.t.Context(), c.code, c.token(), "csv")
	text, marked := strings.CutPrefix(string(data), "\ufeff")
	table, unreadable := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || unreadable != nil || !marked {
		c.t.Fatalf("the CSV is %q: %v, %v", data, err, unreadable)
	}
	for _, cells := range table[1:] {
		row := doc{}
		for i, cell := range cells {
			row[table[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// column is one field of each of some documents.
func column(docs []doc, path string) (values []any) {
	for _, d := range docs {
		values = append(values, d.at(path))
	}
	return values
}

// askAndReveal puts a plain prediction to voters, who choose in order.
func askAndReveal(host *client, command string, voters []*client, choices ...string) {
	host.do("poll_open", "kind", "predict", "command", command)
	for i, choice := range choices {
		voters[i].do("vote", "choice", choice)
	}
	host.do("poll_close")
}

func TestTheReportGivesTotalsWorstFirst(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		class := []*client{host.friend("Ann"), host.friend("Ben"), host.friend("Cat")}
		expect(t, "an empty report", []any{host.report()["questions"], host.report()["challenges"]}, [][]any{{}, {}})
		askAndReveal(host, "l 5 1 3", class, "laid", "laid", "refused")
		askAndReveal(host, "a", class)
		host.report() // The rest is read on from here.
		askAndReveal(host, "r 5 2", class, "cell", "row", "cell")
		host.do("undo")
		host.do("poll_open", "kind", "move")
		host.do("poll_close")
		host.do("poll_open", "kind", "predict", "command", "c 1")
		host.do("poll_cancel")
		host.do("poll_open", "kind", "predict", "command", "c 2")
		class[0].do("vote", "choice", "cleared")

		report := host.report()
		questions := report.list("questions")
		expect(t, "the questions", column(questions, "command"), []string{"r 5 2", "l 5 1 3", "a"})
		worst := questions[0]
		expect(t, "the worst", []any{worst["answer"], worst["tally"], worst["commonest_wrong"], worst["rule"], worst.at("board.rows").([]any)[5]},
			[]any{"row", doc{"cell": 2, "run": 0, "row": 1, "refused": 0}, "cell", "remove-log", "~LLL~~~~~"})
		rows := host.reportRows()
		expect(t, "the table", []any{column(rows, "Percent right"), rows[0]["Commonest wrong answer"]}, []any{[]string{"33", "67", ""}, "Just that one cell becomes water"})
		if all := report.String() + fmt.Sprint(rows); strings.Contains(all, "Ann") || strings.Contains(all, class[0].id) {
			t.Errorf("a report of totals names a student: %s", all)
		}

		own := class[2].ownAnswers()
		expect(t, "a student's own answers", column(own.list("questions"), "yours"), []any{"refused", nil, "cell"})
		expect(t, "the tallies in them", column(own.list("questions"), "tally"), []any{nil, nil, nil})
		_, err := s.Report(t.Context(), host.code, class[0].token(), "")
		expect(t, "a student's request for the report", codeOf(err), "forbidden")
		_, err = s.Answers(t.Context(), host.code, "")
		expect(t, "a stranger's request for answers", codeOf(err), "forbidden")
		_, err = s.Report(t.Context(), host.code, host.token(), "xls")
		expect(t, "an unknown format", codeOf(err), "bad_request")
		host.fails("bad_request", "configure", "settings", doc{"report_names": true})
	})
}

func TestAReportWithNames(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "frogger", "report_names": true})
		class := []*client{host.friend("=1+1"), host.friend("Zoë;@SUM(A1)"), host.friend("Rude")}
		expect(t, "the notice", class[0].now()["report_names"], true)
		host.do("poll_open", "kind", "predict", "command", "w")
		for _, student := range class {
			student.do("vote", "choice", "safe")
		}
		class[0].hears("you", "vote", "safe")
		class[1].leave() // Her first vote is her last.
		host.do("poll_again")
		class[0].do("vote", "choice", "drowned")
		host.do("poll_close")
		host.do("remove", "member", class[2].id)

		students := host.report().list("students")
		expect(t, "the students", []any{column(students, "name"), column(students, "answers"), column(students, "right")},
			[]any{[]string{"=1+1", "Zoë;@SUM(A1)"}, [][]string{{"drowned"}, {"safe"}}, []int{1, 0}})
		expect(t, "their cells", column(host.reportRows(), "Student"), []string{"", "'=1+1", "Zoë;'@SUM(A1)", "'=1+1", "Zoë;'@SUM(A1)"})
		if own := class[0].ownAnswers().String(); strings.Contains(own, "Zo") || strings.Contains(own, class[1].id) {
			t.Errorf("a student is told of another: %s", own)
		}
	})
}

func TestAReportShowsNoMine(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": ".P.\nX.X\n.E."})
		ann := host.friend("")
		askAndReveal(host, "s", []*client{ann}, "mine")
		for _, told := range []doc{host.report(), ann.ownAnswers()} {
			board := told.list("questions")[0].object("board")
			expect(t, "the board", []any{board["rows"], board["caption"]}, []any{[]string{"...", "...", ".E."}, "HP: 100"})
		}
	})
}

func TestTheReportOnHomework(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"pace": "own", "report_names": true, "lesson": "# T\n## One\n```maze\nP SE\n```\nwhere: d\n## Two\nwhere: d\n"})
		var class []*client
		for i, choice := range []string{"0,1", "0,2", "0,2"} {
			student := host.friend(fmt.Sprint("S", i))
			own := student.beginHomework()
			if own.now()["poll"] == nil {
				own.do("lesson_next")
			}
			own.do("vote", "choice", choice)
			class = append(class, student)
			expect(t, "the votes so far", column(host.report().list("questions"), "votes"), []int{i + 1})
		}
		report := host.report()
		question := report.list("questions")[0]
		expect(t, "the question", []any{question["step"], question["answer"], question["commonest_wrong"]}, []any{1, "0,1", "0,2"})
		expect(t, "the students", []any{column(report.list("students"), "name"), column(report.list("students"), "right")}, []any{[]string{"S0", "S1", "S2"}, []int{1, 0, 0}})
		expect(t, "own answers", column(class[1].ownAnswers().list("questions"), "yours"), []string{"0,2"})
		expect(t, "those of a newcomer", host.friend("").ownAnswers()["questions"], []any{})
	})
}

func TestTheReportOnAChallenge(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"report_names": true, "lesson": "# T\n## =Run\n```maze\nPSE\n```\nchallenge: 2 moves\n"})
		ann := host.friend("Ann")
		host.do("lesson_next")
		group := s.join(fmt.Sprintf("%s.%d.1", host.code, host.now().number("breakout.id")), doc{"token": ann.token()})
		expect(t, "a try", column(ann.ownAnswers().list("challenges"), "yours"), []string{"tried"})
		group.play("d", "d")
		report := host.report()
		expect(t, "the win", []any{column(report.list("challenges"), "solved"), column(report.list("students"), "challenges")}, []any{[]int{1}, [][]string{{"solved"}}})
		expect(t, "the table", column(host.reportRows(), "Question"), []string{"'=Run", "", "'=Run"})
	})
}
