package room_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"gridroom/room/testkit"
)

// personalCode waits until the member has been told theirs.
func (c *client) personalCode() (code string) {
	c.t.Helper()
	c.until("a personal code", func() bool {
		for _, message := range c.messages {
			code += message.text("personal_code")
			if code != "" {
				return true
			}
		}
		return false
	})
	return code
}

func (s *server) resume(room, typed string) (*client, error) {
	reply, err := s.Resume(room, encode(doc{"personal_code": typed}))
	if err != nil {
		return nil, err
	}
	return s.tryJoin(room, doc{"token": decode(reply).text("token")})
}

func (c *client) gradebook() [][]string {
	c.t.Helper()
	data, err := c.server.Report(c.t.Context(), c.code, c.token(), "gradebook")
	testkit.Must(c.t, err)
	table, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	testkit.Must(c.t, err)
	return table
}

func TestAPersonalCodeResumesWorkAnywhere(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": corridor, "pace": "own", "report_names": true})
		ana, bo := host.friend("Ana"), host.friend("Bo")
		own := ana.beginHomework()
		own.next(1)
		own.do("vote", "choice", "0,1")
		own.next(1)
		bo.beginHomework()
		host.beginHomework()
		host.configure(doc{"locked": true})

		code := ana.personalCode()
		expect(t, "the code that the teacher can give back", host.report().list("students")[0]["personal_code"], code)
		for _, typed := range []string{code, " " + strings.ToLower(code) + "\n", strings.ReplaceAll(code, "-", ""), strings.ReplaceAll(code, "-", " – ")} {
			laptop, err := s.resume(host.code, typed)
			testkit.Must(t, err)
			expect(t, "who and where she is", []any{laptop.id, laptop.beginHomework().now().at("lesson.step")}, []any{ana.id, 2})
		}
		expect(t, "the students who have begun", host.now().at("breakout.groups"), 2)
		expect(t, "a host's code", host.last("you")["personal_code"], nil)

		other := s.create(doc{"lesson": corridor, "pace": "own"})
		other.friend("").beginHomework()
		host.do("remove", "member", bo.id)
		for _, test := range []struct{ room, typed, want string }{
			{host.code, "BBBBB-BBBBB", "bad_token"},
			{other.code, code, "bad_token"},
			{host.code, code[1:], "bad_request"},
			{host.code, "", "bad_request"},
			{host.code, bo.personalCode(), "removed"},
			{"nowhere", code, "not_found"},
		} {
			_, err := s.resume(test.room, test.typed)
			expect(t, "resuming with "+test.typed, codeOf(err), test.want)
		}
	})
}

func TestATokenSaysWhoHoldsIt(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": corridor, "pace": "own", "report_names": true})
		ana, visitor := host.friend(""), host.friend("")
		ana.do("enrol", "name", "Ana Berg")
		host.beginHomework()
		for who, want := range map[*client][]any{
			host:    {host.id, true, nil, nil},
			ana:     {ana.id, false, ana.personalCode(), "Ana Berg"},
			visitor: {visitor.id, false, nil, nil},
		} {
			reply, err := s.Me(host.code, who.token())
			testkit.Must(t, err)
			me := decode(reply)
			expect(t, "the holder", []any{me.at("member.id"), me["host"], me["personal_code"], me["student_name"]}, want)
		}
		host.do("remove", "member", ana.id)
		for token, want := range map[string]string{"": "forbidden", "nonsense": "bad_token", ana.token(): "removed"} {
			_, err := s.Me(host.code, token)
			expect(t, "the refusal", codeOf(err), want)
		}
	})
}

func TestNamesAndNumbersAreForHostsAlone(t *testing.T) {
	for _, pace := range []string{"class", "own"} {
		story(t, func(t *testing.T, s *server) {
			host := s.create(doc{"lesson": corridor, "pace": pace, "report_names": true, "student_numbers": true, "settings": doc{"names": "generated"}})
			sam, namesake, nosy := host.friend(""), host.friend(""), host.friend("")
			expect(t, "the notice", sam.now()["student_numbers"], true)
			sam.fails("bad_request", "enrol", "name", "Sam Lee")
			sam.fails("bad_request", "enrol", "name", " \u200b", "number", "z1")
			sam.do("enrol", "name", " Sam  Lee", "number", " z５１23\u200b 456 ")
			expect(t, "what he is told", sam.hears("you", "student_name", "Sam Lee")["student_number"], "z5123456")
			namesake.fails("refused", "enrol", "name", "Sam Lee", "number", "Z5123456")
			namesake.do("enrol", "name", "sam lee", "number", "z7000000")
			nosy.fails("forbidden", "enrol", "member", sam.id, "name", "Rude", "number", "1")
			seq := host.do("enrol", "member", namesake.id, "name", "Sam Lee", "number", "z7000001")

			host.configure(doc{"names": "free"})
			sam.do("set_name", "name", "Sammy")
			host.configure(doc{"names": "generated"})
			expect(t, "the rows", column(host.report().list("students"), "label"), []string{"Sam Lee (z5123456)", "Sam Lee (z7000001)"})
			expect(t, "the gradebook", host.gradebook(), [][]string{
				{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Corridor"},
				{"Sam Lee (z5123456)", "", "z5123456", "", "", "0"},
				{"Sam Lee (z7000001)", "", "z7000001", "", "", "0"},
			})
			nosy.reaches(seq)
			nosy.neverLearns("Lee", "z5123456", "z700000", sam.personalCode())
		})
	}
}

func TestTheGradebookMarksNobodyElse(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week, "pace": "own", "report_names": true, "student_numbers": true})
		bot, zoe := host.friend("=Bot"), host.friend("")
		bot.do("breakout_join")
		zoe.do("enrol", "name", "Zoë", "number", "007")
		own := zoe.latestGroup()
		own.next(1)
		own.do("vote", "choice", own.choices()[0])
		own.next(1)
		own.do("vote", "choice", "5,8")
		own.next(1)
		own.play(crossing...)
		// A blank identifier after Zoë's row would give her the bot's mark in Moodle.
		expect(t, "the rows", host.gradebook()[1:], [][]string{{"Zoë", "", "007", "", "", "2"}, {"'=Bot", "", "no-number-" + bot.id, "", "", "0"}})
		expect(t, "the highest mark", host.report()["out_of"], 3)

		anonymous := s.create(doc{"lesson": week})
		_, err := s.Report(t.Context(), anonymous.code, anonymous.token(), "gradebook")
		expect(t, "a gradebook without names", codeOf(err), "refused")
		anonymous.friend("").fails("refused", "enrol", "name", "Ana")
		_, _, err = s.Create(t.Context(), encode(doc{"lesson": week, "student_numbers": true}), "")
		expect(t, "numbers without names", codeOf(err), "bad_request")
	})
}

func TestARenameInHomeworkReachesTheReportAndNobodyElse(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": corridor, "pace": "own", "report_names": true})
		ana, twin, nosy := host.friend("Ana"), host.friend("Anna Berg"), host.friend("")
		own := ana.beginHomework()
		twin.do("breakout_join")
		for name, where := range map[string]*client{"Anna B": own, "Annie": ana} {
			time.Sleep(time.Second)
			where.do("set_name", "name", name)
			expect(t, "her name", byField(host.report().list("students"), "id")[ana.id]["name"], name)
		}
		time.Sleep(time.Second)
		seq := ana.do("set_name", "name", "Anna Berg")
		if rows := host.reportRows(); len(byField(rows, "Student")) != 2 {
			t.Errorf("two namesakes who have answered nothing have the rows %v", rows)
		}
		nosy.reaches(seq)
		nosy.hears("presence", "count", 4)
		nosy.neverLearns("Ann", "Ana")
	})
}

func TestPlacesThatWereNeverUsedComeFree(t *testing.T) {
	testkit.Slow(t)
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": corridor, "pace": "own", "report_names": true})
		worker, looker, waiter := host.friend("Worker"), host.friend("Looker"), host.friend("Waiter")
		own, unused := worker.beginHomework(), looker.beginHomework()
		own.next(1)
		own.do("vote", "choice", "0,1")
		waiter.do("breakout_join")
		for _, gone := range []*client{own, unused, worker, looker} {
			gone.leave()
		}
		host.leave()
		time.Sleep(time.Second)
		for begun := 3; begun < 2000; begun += 100 {
			testkit.Together(t, min(100, 2000-begun), func(int) error {
				visitor, err := enrol(s, host.code, "")
				if err != nil {
					return err
				}
				defer visitor.session.Leave()
				return visitor.do(doc{"type": "breakout_join"})
			})
		}
		waiter.sees("breakout.groups", 2000)

		late := host.friend("Late")
		late.beginHomework().next(1)
		rows := byField(host.report().list("students"), "name")
		expect(t, "who has a place", []bool{rows["Worker"] != nil, rows["Waiter"] != nil, rows["Late"] != nil, rows["Looker"] != nil}, []bool{true, true, true, false})
		expect(t, "the answer that was given", rows["Worker"]["right"], 1)
		_, err := s.tryJoin(unused.code, doc{"token": looker.token()})
		expect(t, "the room that was never used", codeOf(err), "not_found")
		expect(t, "its student's step on coming back", looker.again().beginHomework().now().at("lesson.step"), 1)
	})
}
