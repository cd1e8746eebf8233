package room_test

import (
	"fmt"
	"testing"

	"gridroom/room"
	"gridroom/room/testkit/redistest"
)

// school is a Redis that can be damaged, with a class in it.
type school struct {
	t     *testing.T
	redis *redistest.Server
	*server
}

func newSchool(t *testing.T) *school {
	t.Parallel()
	s := &school{t: t, redis: redistest.Start(t)}
	s.restart()
	return s
}

// restart makes way for a node that has nothing in memory.
func (s *school) restart() {
	if s.server != nil {
		s.stop()
	}
	s.server = startServer(s.t, room.StoreConfig{RedisURL: s.redis.URL()}, room.Config{})
}

func (s *school) reportOf(host *client) doc {
	return s.read(s.Report(s.t.Context(), host.code, host.token(), ""))
}

// doHomework has some students answer all of the corridor's questions, and returns their own rooms.
func doHomework(host *client, students int) (rooms []*client) {
	for n := range students {
		student := host.friend("")
		student.do("enrol", "name", fmt.Sprint("Student ", n), "number", fmt.Sprint("z", n))
		own := student.latestGroup()
		for step := range 3 {
			own.next(1)
			own.do("vote", "choice", fmt.Sprint("0,", (n+step)%4))
		}
		rooms = append(rooms, own)
	}
	return rooms
}

var namedHomework = doc{"lesson": corridor, "pace": "own", "report_names": true, "student_numbers": true}

func TestRepairFindsEveryStudentThatAClassHasLost(t *testing.T) {
	s := newSchool(t)
	for _, harm := range []string{"xdel log 2-1", "del log"} {
		host := s.create(namedHomework)
		rooms := doHomework(host, 5)
		before := host.report()
		damage(s.redis, host.code, harm)
		s.restart()
		s.repair(host.code)
		expect(t, "the report after "+harm, s.reportOf(host), before)
		expect(t, "a second repair", len(s.repair(host.code)), 0)
		for _, own := range rooms {
			back := s.join(host.code, doc{"token": own.token()}).beginHomework()
			expect(t, "a student's room and step", []any{back.code, back.now().at("lesson.step")}, []any{own.code, 3})
		}
	}
}

func TestADamagedStudentIsNamedAndThenRepaired(t *testing.T) {
	s := newSchool(t)
	for _, harm := range []string{"del snapshots", "xdel log 1-1", "xdel log 3-1", "set room text"} {
		host := s.create(namedHomework)
		own := doHomework(host, 3)[1]
		before := host.report()
		damage(s.redis, own.code, harm)
		s.restart()

		report := s.reportOf(host)
		gaps := report.list("unreadable")
		expect(t, "what is named after "+harm, []any{report["incomplete"], column(gaps, "room"), column(gaps, "students")},
			[]any{true, []string{own.code}, [][]string{{"Student 1"}}})
		expect(t, "the others' rows", []doc{report.list("students")[0], report.list("students")[2]}, []doc{before.list("students")[0], before.list("students")[2]})
		expect(t, "the student's mark", s.join(host.code, doc{"token": host.token()}).gradebook()[2][5], "")
		expectToAddUp(t, report)

		s.repair(host.code)
		expect(t, "the report after repairing "+harm, s.reportOf(host), before)
		back := s.join(own.code, doc{"token": own.token()})
		back.do("lesson_go", "step", 3)
		back.do("vote", "choice", corridorAnswers[3])
		expect(t, "the report after answering again", s.reportOf(host), before)
	}
}

func TestRepairKeepsAClassesResultsFromBeyondTheDamage(t *testing.T) {
	s := newSchool(t)
	host := s.create(doc{"lesson": week, "report_names": true})
	ana := host.friend("Ana")
	host.next(1)
	ana.do("vote", "choice", host.choices()[0])
	host.next(3)
	ana.do("vote", "choice", "5,8")
	host.next(3)
	ana.sees("lesson.next", "stop")
	ana.latestGroup().play(crossing...)
	host.next(1)
	before := host.report()
	damage(s.redis, host.code, "xdel log 3-1")
	s.restart()
	s.repair(host.code)
	expect(t, "the report", s.reportOf(host), before)

	// The lesson goes on from the damage, and sets the challenge again without touching the first one's rooms.
	host = s.join(host.code, doc{"token": host.token()})
	ana = s.join(host.code, doc{"token": ana.token()})
	host.do("lesson_go", "step", 3)
	host.next(1)
	ana.sees("lesson.next", "stop")
	expect(t, "the new attempt", ana.latestGroup().now().at("challenge.moves"), 0)
	expect(t, "those who have solved it", host.report().list("challenges")[0]["solved"], 1)
}

// In a Cluster, a failover can set a class back and leave its students' rooms as they are.
func TestAClassThatIsSetBackGivesNoStudentsRoomToAnother(t *testing.T) {
	s := newSchool(t)
	host := s.create(namedHomework)
	copyKeys := func(from, to string) {
		for _, key := range []string{"room", "log", "snapshots"} {
			s.redis.Do("copy", fmt.Sprintf("%s:{%s}:%s", from, host.code, key), fmt.Sprintf("%s:{%s}:%s", to, host.code, key), "replace")
		}
	}
	copyKeys("gridroom", "earlier")
	lost := doHomework(host, 2)
	s.stop()
	copyKeys("earlier", "gridroom")
	s.restart()

	own := s.join(host.code, doc{"name": "Bo"}).beginHomework()
	expect(t, "a newcomer's room", []any{own.code == lost[0].code, own.seq}, []any{false, 0})
	s.join(lost[0].code, doc{"token": lost[0].token()}).fails("refused", "lesson_next")
	back := s.join(host.code, doc{"token": lost[0].token()}).beginHomework()
	expect(t, "the step of one who comes back", back.next(1).at("lesson.step"), 4)
	expect(t, "the rooms that a repair finds", s.repair(host.code)[0].Found, 1)
	expect(t, "the answers", column(s.reportOf(host).list("questions"), "votes"), []int{2, 2, 2})
}
