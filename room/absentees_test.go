package room_test

import (
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room"
)

// returnTo connects a member to a server that has been restarted.
func (c *client) returnTo(s *server) *client { return s.join(c.code, doc{"token": c.token()}) }

func TestNewcomersAreSentAwayAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		where := room.StoreConfig{Dir: t.TempDir()}
		s := startServer(t, where, room.Config{})
		host := s.create(doc{"game": "frogger", "report_names": true})
		early, asleep := host.friend(""), host.friend("")
		moment := time.Now().UnixMilli()
		time.Sleep(time.Second)
		assistant, renamed, gone, enrolled := host.friend(""), host.friend(""), host.friend(""), host.friend("")
		expect(t, "the changes that joining made", host.do("set_role", "member", assistant.id, "role", "host"), 1)
		renamed.do("set_name", "name", "Mallory")
		renamed.hears("welcome", "member.name", "Mallory")
		enrolled.do("enrol", "name", "Nobody")
		personal := enrolled.hears("you", "student_name", "Nobody").text("personal_code")
		for _, c := range []*client{host, early, asleep, assistant, renamed, gone, enrolled} {
			c.leave()
		}

		s.stop()
		s = startServer(t, where, room.Config{})
		host, renamed = host.returnTo(s), renamed.returnTo(s)
		early.returnTo(s)
		expect(t, "the count", host.reaches(host.do("send_away", "since", moment))["sent_away"], 2)
		renamed.isClosed("removed")
		_, err := s.Resume(host.code, encode(doc{"personal_code": personal}))
		expect(t, "a personal code", codeOf(err), "removed")
		host.do("set_role", "member", assistant.id, "role", "spectator")
		host.configure(doc{"locked": false})
		next := host.friend("")
		host.leave()

		s.stop()
		s = startServer(t, where, room.Config{})
		var got []string
		for _, c := range []*client{early, asleep, assistant, next, renamed, gone, enrolled} {
			_, err := s.State(c.code, c.token())
			got = append(got, codeOf(err))
		}
		expect(t, "who is let in", got, []string{"<nil>", "<nil>", "<nil>", "<nil>", "removed", "removed", "removed"})
		host = host.returnTo(s)
		expect(t, "the count when nobody is new", host.reaches(host.do("send_away", "since", time.Now().UnixMilli()+1000))["sent_away"], 0)
	})
}

func TestEveryNodeKnowsWhenAMemberJoined(t *testing.T) {
	a, b, c := threeNodes(t)
	host := a.frogger()
	late := b.join(host.code, nil)
	joinedAt := func(s *server) any {
		return s.read(s.Members(host.code, host.token(), late.id, "")).list("members")[0]["joined_at"]
	}
	first := joinedAt(b)
	late.leave()
	late = late.returnTo(c)
	expect(t, "the time on two other nodes", []any{first != nil, joinedAt(a), joinedAt(c)}, []any{true, first, first})
	expect(t, "the count", host.reaches(host.do("send_away", "since", 0))["sent_away"], 1)
	late.isClosed("removed")
}

func TestThePlayerClosesAPollThatItsHostHasLeft(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		player, watcher := host.friend(""), host.friend("")
		host.do("give_seat", "member", player.id)
		host.do("poll_open", "kind", "move")
		watcher.do("vote", "choice", "a")
		player.fails("forbidden", "poll_close")
		host.leave()
		watcher.fails("forbidden", "poll_close")
		expect(t, "the move played", player.reaches(player.do("poll_close")).at("poll.played"), "a")
		player.play("d")

		teacher := s.create(doc{"lesson": "# Sums\n\n## One and one\n\n```maze\nPSE\n```\n\n- [x] 2\n- [ ] 3\n"})
		student := teacher.friend("")
		teacher.do("give_seat", "member", student.id)
		for teacher.now().at("poll.open") != true {
			teacher.do("lesson_next")
		}
		teacher.leave()
		student.fails("forbidden", "poll_close")
	})
}

func TestSteeringSaysThatItStoppedForWantOfVotes(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.do("poll_open", "kind", "move", "seconds", 1, "repeat", true)
		expect(t, "the first empty round", host.sees("poll.unplayed", "no_votes").at("poll.deserted"), nil)
		expect(t, "a repeat after the third", host.sees("poll.deserted", true).at("poll.repeat"), nil)
	})
}

func TestAGroupGetsItsSeatBackFromAHostWhoLeaves(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		students := host.friends(2)
		host.do("breakout_open", "size", 2)
		board := students[1].group()
		visit := s.join(board.code, doc{"token": host.token()})
		visit.do("give_seat", "member", host.id)
		visit.leave()
		time.Sleep(time.Second)
		visit = visit.again()
		time.Sleep(time.Minute)
		expect(t, "the seat after a reload", board.now().at("seat.id"), host.id)
		visit.leave()
		time.Sleep(4 * time.Second)
		expect(t, "the seat after the visit", board.now().at("seat.id"), board.id)
	})
}

func TestThoseWhoWaitBehindTheAbsentAreNamed(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		line := host.friends(12)
		for _, student := range line {
			student.do("take_seat")
		}
		for _, student := range line[:11] {
			student.leave()
		}
		later := host.hears("presence", "away_in_queue", 11).list("queue_later")
		expect(t, "those who are present", later, []doc{line[11].last("welcome").object("member")})
	})
}
