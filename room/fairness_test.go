package room_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gridroom/room"
	"gridroom/room/testkit"
)

var largeMap = doc{"game": "survival", "options": doc{"height": 200, "width": 200, "seed": 7}}

func (c *client) friends(count int) (friends []*client) {
	for range count {
		friends = append(friends, c.friend(""))
	}
	return friends
}

// inGroup follows a breakout to the member's own board.
func (c *client) inGroup() *client {
	c.until("a group", func() bool { return strings.Contains(fmt.Sprint(c.messages), `"breakout":"`) })
	return c.server.join(c.last("you").text("breakout"), doc{"token": c.token()})
}

func TestTheRateLimitOutlastsAConnection(t *testing.T) {
	storyWith(t, room.Config{CommandRate: 30}, func(_ *testing.T, s *server) {
		student := s.frogger().friend("")
		for i := range 60 {
			student.do("set_name", "name", fmt.Sprint("Name ", i))
		}
		student.leave()
		time.Sleep(time.Millisecond)
		back := student.again()
		back.fails("rate_limited", "set_name", "name", "Again")
		time.Sleep(time.Second)
		back.do("set_name", "name", "Later")
	})
}

func TestTheLongAbsentLeaveTheLine(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		line := host.friends(3)
		for _, student := range line {
			student.do("take_seat")
		}
		line[0].leave()
		line[1].leave()
		time.Sleep(100 * time.Second)
		back := line[1].again()
		expect(t, "the line after 100 s", host.now().number("queue_length"), 3)
		host.sees("queue_length", 2)
		back.hears("you", "queue_position", 1)

		back.fails("forbidden", "clear_queue")
		seq := host.do("clear_queue")
		expect(t, "the line", host.now().number("queue_length"), 0)
		expect(t, "a second clearing", host.do("clear_queue"), seq)
	})
}

func TestComingAndGoingNeitherFillsTheLineNorTakesAPlace(t *testing.T) {
	testkit.Slow(t)
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		asleep := host.friend("")
		asleep.do("take_seat")
		asleep.leave()
		for range 300 {
			bot := host.friend("")
			bot.do("take_seat")
			bot.leave()
		}
		state := host.reaches(host.friend("").do("take_seat"))
		if length := state.number("queue_length"); length > 103 || state.list("queue")[0].text("id") != asleep.id {
			t.Errorf("%d are in line, led by %v", length, state.list("queue")[0])
		}
	})
}

func TestAHostSendsAwayAllWhoJoinedAfterAMoment(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		early, asleep := host.friend(""), host.friend("")
		asleep.leave()
		host.do("poll_open", "kind", "move")
		early.do("vote", "choice", "a")
		moment := time.Now().UnixMilli()
		time.Sleep(time.Second)
		woken, assistant, bots := asleep.again(), host.friend(""), host.friends(4)
		host.do("set_role", "member", assistant.id, "role", "host")
		host.do("give_seat", "member", bots[0].id)
		for _, bot := range bots {
			bot.do("take_seat")
			bot.do("vote", "choice", "d")
		}
		woken.do("take_seat")
		bots[2].leave()
		bots[3].leave()
		time.Sleep(time.Second)
		returned := bots[3].again()

		early.fails("forbidden", "send_away", "since", moment)
		host.fails("bad_request", "send_away")
		host.do("send_away", "since", moment)
		for _, bot := range []*client{bots[0], bots[1], returned} {
			bot.isClosed("removed")
		}
		_, err := s.tryJoin(host.code, doc{"token": bots[2].token()})
		expect(t, "one who had left", codeOf(err), "removed")
		_, err = s.tryJoin(host.code, nil)
		expect(t, "someone new", codeOf(err), "locked")
		state := host.reaches(assistant.do("poll_close"))
		expect(t, "the tally, seat and line", []any{state.at("poll.tally.a"), state.at("poll.tally.d"), state.at("seat.id"), state.at("queue_length")}, []any{1, 0, woken.id, 0})
	})
}

func TestAbandonedGroupsKeepNobodyOut(t *testing.T) {
	testkit.Slow(t)
	story(t, func(t *testing.T, s *server) {
		host := s.create(largeMap)
		host.friend("")
		late, later := host.friend(""), host.friend("")
		late.leave()
		later.leave()
		time.Sleep(time.Second)
		host.do("breakout_open", "size", 1)
		host.leave()
		abandon := func(count int) {
			for range count {
				bot := host.friend("")
				bot.post("breakout_join")()
				bot.leave()
			}
		}
		abandon(60)
		late.again().do("breakout_join")
		abandon(60)
		last := later.again()
		if told := last.fails("full", "breakout_join"); !strings.Contains(told, "locks the room") {
			t.Errorf("the refusal is %q", told)
		}
		host.again().configure(doc{"locked": true})
		last.do("breakout_join")
	})
}

func TestABreakoutThatWouldCostTooMuchIsRefusedBeforehand(t *testing.T) {
	testkit.Slow(t)
	for _, c := range []struct {
		capMiB   int64
		students int
		says     string
	}{
		{0, 120, "this board is too large for 120 groups: make groups of 2 or more"},
		{4, 30, "the server's storage is too full for 30 groups: make groups of 3 or more"},
	} {
		storyWith(t, room.Config{MaxStoredBytes: c.capMiB << 20}, func(t *testing.T, s *server) {
			host := s.create(largeMap)
			host.friends(c.students)
			if told := host.fails("full", "breakout_open", "size", 1); !strings.Contains(told, c.says) {
				t.Errorf("the refusal is %q, want %q", told, c.says)
			}
			host.do("breakout_open", "size", 3)
		})
	}
}

func TestGroupsCannotFillTheStore(t *testing.T) {
	testkit.Slow(t)
	storyWith(t, room.Config{MaxStoredBytes: 4 << 20}, func(t *testing.T, s *server) {
		other, host := s.frogger(), s.create(largeMap)
		student := host.friend("")
		host.do("breakout_open", "size", 1)
		board := s.join(student.inGroup().code, doc{"token": host.token()})
		var answer doc
		for rolls := 0; rolls < 100 && answer["code"] == nil; rolls++ {
			answer = board.post("restart", "fresh", true)()
			time.Sleep(3 * time.Second)
		}
		if !strings.Contains(answer.text("message"), "their share") {
			t.Fatalf("the last new map got %v", answer)
		}
		other.play("a")
		s.frogger()
		host.do("breakout_close")
	})
}

func TestTheOverviewIsPacedAndBounded(t *testing.T) {
	testkit.Slow(t)
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "options": doc{"height": 100, "width": 100, "seed": 7}})
		students := host.friends(40)
		host.do("breakout_open", "size", 1)
		host.hears("boards", "breakout", 1)
		resume := make(chan struct{})
		host.stall.Store(&resume)
		for _, student := range students {
			board := s.join(student.inGroup().code, doc{"token": host.token(), "view": "spectator"})
			board.do("restart", "fresh", true)
			board.do("restart")
			time.Sleep(time.Second)
		}
		host.stall.Store(nil)
		close(resume)
		time.Sleep(5 * time.Second)

		latest, bytes := map[int]doc{}, 0
		for _, message := range host.all("boards")[1:] {
			bytes += len(message.String())
			for _, board := range message.list("boards") {
				latest[board.number("group")] = board
			}
		}
		for group := 1; group <= len(students); group++ {
			expect(t, "a group's seq and rows", []any{latest[group]["seq"], latest[group]["rows_omitted"], latest[group].at("diff.rows")}, []any{2, true, nil})
		}
		if messages := len(host.all("boards")); messages > 6 || bytes > 40<<10 {
			t.Errorf("a host who stopped reading for 40 s was then sent %d messages, of %d bytes", messages, bytes)
		}
	})
}

func TestOnAFullServerALargeRoomMakesWayForASmallOne(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		loud, quiet := s.frogger(), s.frogger()
		loud.friends(40)
		time.Sleep(time.Second)
		newest := loud.friend("")
		hello := encode(doc{"type": "hello", "v": 1})
		_, err := s.JoinReserved(loud.code, hello, mute{})
		expect(t, "one more in the large room", codeOf(err), "full")
		session, err := s.JoinReserved(quiet.code, hello, mute{})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Leave()
		newest.isClosed("full")
	})
}

func TestAMemberCannotHoardConnections(t *testing.T) {
	story(t, func(_ *testing.T, s *server) {
		oldest := s.frogger()
		for range 99 {
			oldest.again()
		}
		oldest.play("a")
		oldest.again().play("d")
		oldest.isClosed("full")
	})
}

func TestSharedReadsKeepEachCallersRights(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		player := s.create(doc{"game": "survival", "level": minefield})
		editor := player.friend("")
		player.do("set_role", "member", editor.id, "role", "editor")
		for range 2 {
			expect(t, "who is shown the mine", []bool{
				strings.Contains(editor.export("level", ""), "X"), strings.Contains(player.export("level", ""), "X"),
				strings.Contains(editor.history(0, 1).text("state.rows.1"), "X"), strings.Contains(player.history(0, 1).text("state.rows.1"), "X"),
			}, []bool{true, false, true, false})
		}
	})
}
