package room_test

import (
	"bytes"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/room"
	"gridroom/room/testkit"
)

// The folder has a backup that the release with format 2 made, and what that release showed of it. Its
// homework is the Frogger lesson with six students at different places; its class is in a second vote.
const olderMarks = "testdata/marks-v2/"

func restoreOlderMarks(t *testing.T, s *server) (seen doc) {
	_, err := s.store.Restore(t.Context(), bytes.NewReader(readPacked(t, olderMarks+"rooms.backup.gz")), false)
	testkit.Must(t, err)
	return decode(readPacked(t, olderMarks+"seen.json.gz"))
}

// otherMistakes is Frogger as a later release might have it, which offers other pictures under the same letters.
type otherMistakes struct {
	engine.Game
	engine.Predictor
	engine.Tutor
}

func (g otherMistakes) Mistakes(position engine.State, command engine.Command) []engine.Mistake {
	mistakes := g.Tutor.Mistakes(position, command)
	return mistakes[min(1, len(mistakes)):]
}

func TestStoredHomeworkKeepsItsMarksAndPlaces(t *testing.T) {
	game := frogger.Game()
	for _, release := range []engine.Game{game, otherMistakes{game, game.(engine.Predictor), game.(engine.Tutor)}} {
		storyWith(t, room.Config{Games: []engine.Game{release}}, func(t *testing.T, s *server) {
			seen := restoreOlderMarks(t, s).object("homework")
			host := s.join(seen.text("code"), doc{"token": seen.text("token")})
			report, was := host.report(), seen.object("report")
			rows := byField(report.list("students"), "id")
			byField(was.list("students"), "name")["Cy"]["name"] = "Cyrus" // That release's report missed his rename.
			for _, row := range was.list("students") {
				expectAtLeast(t, row.text("name"), rows[row.text("id")], row)
			}
			delete(was, "students") // Those who have answered nothing now have rows too.
			expectAtLeast(t, "the report", report, was)
			expect(t, "the rows", len(rows), 6)
			expectToAddUp(t, report)

			for _, stored := range seen.list("students") {
				student := s.join(host.code, doc{"token": stored.text("token")})
				own := student.beginHomework()
				if stored["room"] != nil {
					expect(t, "a student's room", own.code, stored["room"])
					expectAtLeast(t, "a student's place", own.now(), stored.object("state"))
					expectAtLeast(t, "a student's answers", student.ownAnswers(), stored.object("answers"))
				}
				resumed, err := s.resume(host.code, student.personalCode())
				testkit.Must(t, err)
				expect(t, "whom their code resumes", resumed.id, stored["id"])
			}
		})
	}
}

func TestStoredHomeworkGoesOn(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		seen := restoreOlderMarks(t, s).object("homework")
		host := s.join(seen.text("code"), doc{"token": seen.text("token")})
		answered := func(student doc) int {
			return byField(host.report().list("students"), "id")[student.text("id")].number("answered")
		}

		dee := seen.list("students")[3] // She has step 3's question open.
		own := s.join(dee.text("room"), doc{"token": dee.text("token")})
		own.do("vote", "choice", own.choices()[0])
		own.next(1)
		own.do("vote", "choice", own.choices()[0])
		own.do("lesson_go", "step", 2)
		own.do("vote", "choice", own.choices()[1])
		expect(t, "her answers", answered(dee), 3)
		before := host.report()
		own.stroll(300)
		expect(t, "the report once her room has a snapshot in the new format", host.report(), before)

		newcomer := host.friend("Gus")
		own = newcomer.beginHomework()
		own.next(1)
		own.do("vote", "choice", own.choices()[0])
		expect(t, "a newcomer's answers", answered(doc{"id": newcomer.id}), 1)
		expectToAddUp(t, host.report())
	})
}

func TestRepairKeepsTheMarksOfStoredHomework(t *testing.T) {
	s := newSchool(t)
	seen := restoreOlderMarks(t, s.server).object("homework")
	marks := func() []any {
		report := s.read(s.Report(t.Context(), seen.text("code"), seen.text("token"), ""))
		return column(report.list("students")[:5], "mark") // The sixth never opened his room, so only the class knew of him.
	}
	before := marks()
	damage(s.redis, seen.text("code"), "xdel log 2-1")
	s.restart()
	s.repair(seen.text("code"))
	expect(t, "the marks once the class is repaired", marks(), before)

	damage(s.redis, seen.list("students")[0].text("room"), "del snapshots")
	s.repair(seen.text("code"))
	expect(t, "the marks once a student is repaired", marks(), before)
}

func TestAStoredClassFinishesItsSecondVote(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		seen := restoreOlderMarks(t, s).object("class")
		host := s.join(seen.text("code"), doc{"token": seen.text("token")})
		expect(t, "the students", column(host.report().list("students"), "answers"), column(seen.list("report.students"), "answers"))
		s.join(host.code, doc{"token": seen.text("voter")}).do("vote", "choice", "5,8")
		expect(t, "the answer", host.next(1).at("poll.answer"), "5,8")
		where := byField(host.report().list("questions"), "step")["2"]
		expect(t, "its votes and right answers", []any{where["votes"], where["right"]}, []int{3, 2})
		expectToAddUp(t, host.report())
	})
}

func TestTokensOfEarlierReleasesKeepTheirNamesUnlessVoided(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		seen := restoreOlderMarks(t, s).object("names")
		name := func(token string) string {
			return s.join(seen.text("code"), doc{"token": seen.text(token)}).last("welcome").text("member.name")
		}
		expect(t, "a name chosen after names were voided", name("kept"), "Kim")
		expect(t, "whether a voided name is back", name("voided") == "Rude", false)
	})
}
