package room_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/room"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// week marks what students must not see early: each word in capitals belongs to one step, or to a note.
var week = strings.ReplaceAll(`# Week 3
## One log or two?
FIRST
> PRIVATE
'''frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ L ~ ~ ~ ~
L L ~ L L L ~ B L
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ L ~ ~ ~ ~
x x x x F x x x x
'''
predict: r 5 3
## The bug
SECOND
where: w
## A bridge
THIRD
> PRIVATE
challenge: 1 edit, 8 moves
## Together
FOURTH
'''maze garden
'''
steer:
`, "'", "`")

var crossing = append([]string{"t 3 4"}, moves("wwwwwwww")...)

// latestGroup joins the room that the member was last sent to.
func (c *client) latestGroup() *client {
	c.t.Helper()
	id := c.now().object("breakout").number("id")
	var code string
	c.until("a group", func() bool {
		for _, message := range c.messages {
			if message.text("type") == "you" {
				code = message.text("breakout")
			}
		}
		return strings.HasPrefix(code, c.code+"."+string(encode(id))+".")
	})
	return c.server.join(code, doc{"token": c.token()})
}

func (c *client) next(presses int) (state doc) {
	c.t.Helper()
	for range presses {
		state = c.reaches(c.do("lesson_next"))
	}
	return state
}

func (c *client) choices() []any { return c.now().at("poll.choices").([]any) }

// neverLearns looks at all that a member was sent or can fetch, a copy of the room included.
func (c *client) neverLearns(words ...string) {
	c.t.Helper()
	s := c.server
	c.mu.Lock()
	known := string(encode(c.messages))
	c.mu.Unlock()
	known += c.history(0, 1000).String() + s.read(s.State(c.code, c.token())).String() + c.export("level", "") + c.export("level", "start")
	if code, token, err := s.Create(c.t.Context(), encode(doc{"from": doc{"code": c.code}}), c.token()); err == nil {
		known += s.read(s.State(code, token)).String()
		_, err := s.Lesson(code, token)
		expect(c.t, "reading a copy's lesson", codeOf(err), "not_found")
		testkit.Must(c.t, s.Delete(c.t.Context(), code, token))
	}
	_, err := s.Lesson(c.code, c.token())
	expect(c.t, "reading the whole lesson", codeOf(err), "forbidden")
	for _, word := range words {
		if strings.Contains(known, word) {
			c.t.Fatalf("a student learnt %s from %s", word, known)
		}
	}
}

func TestOneButtonRunsALesson(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week})
		ana := host.friend("Ana")
		expect(t, "the first step", ana.now().object("lesson"), doc{
			"title": "Week 3", "step": 1, "steps": 4, "heading": "One log or two?", "text": "FIRST",
			"heading_html": "One log or two?", "html": "<p>FIRST</p>",
			"activity": "predict", "next": "ask", "pace": "class",
		})
		expect(t, "a host's note", s.read(s.Lesson(host.code, host.token())).list("steps")[2].text("note"), "PRIVATE")
		ana.fails("forbidden", "lesson_next")
		ana.fails("forbidden", "lesson_go", "step", 2)
		ana.fails("forbidden", "set_role", "role", "editor")

		host.next(1)
		ana.sees("poll.open", true)
		ana.do("vote", "choice", ana.choices()[0])
		ana.neverLearns("PRIVATE", "SECOND", "THIRD", "FOURTH", `"answer"`, `"explanation"`)
		state := host.next(1)
		expect(t, "the revealed board", state.text("rows.5"), "LL~~~~~LL")
		expect(t, "the tally", state.object("poll.tally")[host.choices()[0].(string)], 1)

		state = host.next(1)
		expect(t, "step 2", []any{state.at("lesson.text"), state.at("rows.5"), state.at("poll")}, []any{"SECOND", "LL~LLL~LL", nil})
		expect(t, "its question", host.next(1).at("poll.kind"), "where")
		expect(t, "its answer", host.next(1).at("poll.answer"), "5,8")
		expect(t, "the challenge", host.next(2).at("breakout.groups"), 1)
		ana.sees("breakout.groups", 1)
		ana.neverLearns("PRIVATE", "FOURTH", "maze")
		ana.latestGroup().neverLearns("PRIVATE", "FOURTH", "maze")
		expect(t, "the breakout after the next press", host.next(1).at("breakout"), nil)

		host.next(2)
		ana.sees("poll.kind", "move")
		ana.do("vote", "choice", "d")
		state = host.next(1)
		expect(t, "the end", []any{state.at("pieces.player.col"), state.at("lesson.next")}, []any{2, "end"})
		host.fails("refused", "lesson_next")
		ana.neverLearns("PRIVATE")
	})
}

func TestATeacherImprovisesAndComesBack(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week})
		ana := host.friend("Ana")
		host.do("load", "game", "maze")
		host.do("poll_open", "kind", "predict", "command", "d")
		expect(t, "the button after an improvised poll", host.next(1).at("lesson.next"), "ask")

		host.do("breakout_open", "size", 1)
		ana.sees("breakout.groups", 1)
		expect(t, "an improvised group's lesson", ana.latestGroup().now().at("lesson"), nil)
		state := host.next(2)
		expect(t, "the step's own question", []any{state.at("game"), state.at("poll.command")}, []any{"frogger", "r 5 3"})
		host.do("poll_cancel")
		expect(t, "a cancelled question is asked again", host.next(1).at("poll.open"), true)
		host.do("poll_close")
		host.do("undo")
		expect(t, "a revealed one is not", host.next(1).at("lesson.step"), 2)

		host.do("lesson_go", "step", 3)
		host.do("breakout_open", "size", 2)
		ana.sees("breakout.size", 2)
		expect(t, "the challenge, opened as a breakout", ana.latestGroup().now().at("challenge.solved"), false)
		state = host.reaches(host.do("lesson_go", "step", 1))
		expect(t, "step 1 from its start", []any{state.at("breakout"), state.at("lesson.next"), state.at("can_undo")}, []any{nil, "ask", nil})
		host.fails("bad_request", "lesson_go", "step", 5)
		host.fails("bad_request", "lesson_go", "step", 0)
		host.fails("bad_request", "lesson_go")
		s.frogger().fails("refused", "lesson_next")
	})
}

func TestAChallengeIsEnforcedAndRemembered(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week})
		ana, bo := host.friend("Ana"), host.friend("Bo")
		host.do("lesson_go", "step", 3)
		host.next(1)
		ana.sees("breakout.groups", 2)
		own := ana.latestGroup()
		expect(t, "the task", own.now().object("lesson.limits"), doc{"edits": 1, "moves": 8})
		visitor := s.join(own.code, doc{"token": host.token(), "outlook": true})
		visitor.fails("forbidden", "hint")
		visitor.fails("refused", "lesson_next")
		_, err := s.State(own.code, bo.token())
		expect(t, "a look at another group's board", codeOf(err), "forbidden")
		_, err = s.tryJoin(own.code, nil)
		expect(t, "a stranger's look", codeOf(err), "forbidden")

		own.fails("refused", "command", "text", "t 4 4") // A command that the game refuses costs nothing.
		own.play("t 3 3")
		own.fails("refused", "command", "text", "t 3 4")
		own.play(moves("adadadad")...)
		own.fails("refused", "command", "text", "w")
		visitor.fails("refused", "demonstrate", "text", "w")
		expect(t, "the counts after an undo", own.reaches(visitor.do("undo")).object("challenge"), doc{"edits": 1, "moves": 7, "solved": false})
		expect(t, "the board after a restart", own.reaches(own.do("restart")).text("rows.3"), "~~~~~~~~~")
		own.play(crossing...)
		expect(t, "the counts after a win and a restart", own.reaches(own.do("restart")).object("challenge"), doc{"edits": 0, "moves": 0, "solved": true})
		expect(t, "outlooks", len(visitor.all("outlook")), 0)

		host.do("spotlight", "code", own.code)
		s.read(s.State(own.code, bo.token()))
		host.next(2)
		s.read(s.State(own.code, bo.token()))
		result := host.report().list("challenges")[0]
		expect(t, "the report", []any{result["step"], result["students"], result["solved"], result.at("best.moves")}, []int{3, 2, 1, 8})

		host.do("breakout_open", "size", 2)
		expect(t, "a student's own results", len(s.read(s.Answers(t.Context(), host.code, ana.token())).list("challenges")), 1)
	})
}

func TestAChallengeStartsInAnEmptyRoom(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week})
		host.do("lesson_go", "step", 3)
		host.next(1)
		late := host.friend("Late")
		late.do("breakout_join")
		expect(t, "a latecomer's task", late.latestGroup().now().at("lesson.heading"), "A bridge")
		expect(t, "the step after it", host.next(2).at("lesson.step"), 4)
	})
}

func TestAnEndingKeepsAMapThatALaterStepAsksAbout(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": "## Play\n```survival\n" + minefield + "```\n## Ask\npredict: s\n"})
		ana := host.friend("Ana")
		expect(t, "the mines after step 1", ana.reaches(host.play(moves("dss")...)).at("secrets"), "hidden")
		ana.neverLearns(".X..", ". X . .")
		host.next(1)
		expect(t, "the mines after the last step", ana.reaches(host.play(moves("dss")...)).at("secrets"), "shown")
	})
}

func (c *client) beginHomework() *client {
	c.t.Helper()
	c.do("breakout_join")
	return c.latestGroup()
}

func TestHomework(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"lesson": week, "pace": "own"})
		ana, bo := host.friend("Ana"), host.friend("Bo")
		host.fails("refused", "lesson_next")
		ana.fails("forbidden", "lesson_next")
		host.do("leave_seat")
		ana.do("take_seat")
		ana.fails("refused", "command", "text", "w")
		own, other := ana.beginHomework(), bo.beginHomework()
		for _, token := range []string{"", bo.token(), host.token()} {
			_, err := s.State(own.code, token)
			expect(t, "a look at another's homework", codeOf(err), "forbidden")
		}
		expect(t, "a student's role", own.now().at("roles."+ana.id+".role"), "editor")
		own.fails("forbidden", "hint")
		own.fails("forbidden", "poll_close")
		own.fails("forbidden", "lesson_go", "step", 2)
		own.fails("refused", "command", "text", "r 5 3")

		own.next(1)
		own.fails("refused", "lesson_next")
		own.neverLearns("PRIVATE", "SECOND", "THIRD", `"answer":`)
		first := own.choices()[0]
		expect(t, "a question after its first vote", own.reaches(own.do("vote", "choice", first)).at("poll.open"), false)
		own.fails("refused", "vote", "choice", own.choices()[1])
		own.next(1)

		// Going back to try the open question on the same board, or to answer again, changes nothing.
		own.do("lesson_go", "step", 1)
		own.do("vote", "choice", own.choices()[1])
		own.fails("refused", "command", "text", "w")
		own.next(1)
		own.do("vote", "choice", "5,6")
		own.next(1)
		own.play(crossing...)
		own.leave()
		expect(t, "the step on coming back", ana.again().beginHomework().now().at("lesson.step"), 3)
		expect(t, "another student's step", other.now().at("lesson.step"), 1)
		other.neverLearns("SECOND", "THIRD", `"answer":`)
		bo.neverLearns("SECOND", "THIRD", `"answer":`)

		host.do("breakout_close")
		other.fails("refused", "lesson_next")
		host.friend("Late").fails("refused", "breakout_join")
		host.do("breakout_open")
		other.next(1)

		report := host.report()
		for _, question := range report.list("questions") {
			counted := map[int]any{1: first, 2: "5,6"}[question.number("step")].(string)
			expect(t, "the first answers", question.object("tally")[counted], 1)
		}
		expect(t, "the report", []any{len(report.list("questions")), report.list("challenges")[0]["solved"]}, []int{2, 1})

		testkit.Must(t, s.Delete(t.Context(), host.code, host.token()))
		if rooms, err := s.store.Backup(t.Context(), io.Discard); err != nil || rooms > 0 {
			t.Errorf("%d rooms are left in the store: %v", rooms, err)
		}
	})
}

func TestHomeworkOutlastsThoseWhoArePresent(t *testing.T) {
	story(t, func(_ *testing.T, s *server) {
		host := s.create(doc{"lesson": week, "pace": "own"})
		for range 60 {
			student := host.friend("")
			student.do("breakout_join")
			student.leave()
		}
		host.sees("breakout.groups", 60)
	})
}

func TestALessonRunsAcrossNodesAndOutlivesThem(t *testing.T) {
	where := room.StoreConfig{RedisURL: redistest.Start(t).URL()}
	one, two := startServer(t, where, room.Config{}), startServer(t, where, room.Config{})
	host := one.create(doc{"lesson": week})
	ana := two.join(host.code, nil)
	host.next(1)
	ana.sees("poll.open", true)
	ana.do("vote", "choice", ana.choices()[0])
	one.stop()

	host = two.join(host.code, doc{"token": host.token()})
	expect(t, "the tally", host.next(1).object("poll.tally")[host.choices()[0].(string)], 1)
	host.next(5)
	ana.sees("breakout.groups", 1)
	ana.latestGroup().play(crossing...)
	two.stop()

	host = startServer(t, where, room.Config{}).join(host.code, doc{"token": host.token()})
	expect(t, "those who solved it", host.report().list("challenges")[0]["solved"], 1)
	expect(t, "the next step", host.next(2).at("lesson.heading"), "Together")
}

func TestALessonThatCannotBeTaughtMakesNoRoom(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		for _, test := range []struct {
			body       doc
			code, says string
		}{
			{doc{"lesson": strings.Replace(week, "r 5 3", "jump", 1)}, "bad_request", "line 16: "},
			{doc{"lesson": "## A\n```survival\n" + minefield + "```\npredict: put 2 0 X"}, "bad_request", "line 7: "},
			{doc{"lesson": ""}, "bad_request", "line 1: "},
			{doc{"lesson": week, "pace": "slow"}, "bad_request", `"pace"`},
			{doc{"lesson": week, "game": "maze"}, "bad_request", `"lesson"`},
			{doc{"lesson": week + strings.Repeat("\n", 128<<10)}, "too_large", "128 KiB"},
		} {
			_, _, err := s.Create(t.Context(), encode(test.body), "")
			if codeOf(err) != test.code || !strings.Contains(err.Error(), test.says) {
				t.Errorf("got %v, want %s with %q", err, test.code, test.says)
			}
		}
	})
}

func TestTheReadyMadeLessonsCanBeTaught(t *testing.T) {
	// The solver makes no edits, so a challenge that needs them has its own.
	edits := map[string][]string{"frogger": {"l 6 2 4", "l 3 2 6", "t 1 6"}}
	for name, game := range map[string]string{"frogger": "frogger", "river": "frogger", "maze": "maze", "survival": "survival"} {
		text, err := os.ReadFile(filepath.Join("..", "docs", "lessons", name+".md"))
		if err != nil {
			t.Fatal(err)
		}
		story(t, func(t *testing.T, s *server) {
			host := s.create(doc{"lesson": string(text)})
			ana, questions, solved := host.friend("Ana"), 0, 0
			for state := host.now(); state.text("lesson.next") != "end"; {
				if state = host.next(1); state.at("poll.answer") != nil {
					questions++
				}
				if state.at("breakout") == nil {
					continue
				}
				ana.reaches(host.seq)
				own := ana.latestGroup()
				own.play(edits[name]...)
				copied := s.create(doc{"game": game, "level": own.export("level", "")})
				own.play(moves(copied.post("hint")().text("hint.moves"))...)
				own.sees("challenge.solved", true)
				solved++
			}
			if questions < 5 || solved == 0 {
				t.Errorf("%s has %d questions and %d challenges", name, questions, solved)
			}
		})
	}
}
