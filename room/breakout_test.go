package room_test

import (
	"testing"
	"time"

	"gridroom/room"
	"gridroom/room/testkit"
)

// group follows a student to their breakout room.
func (c *client) group() *client {
	c.t.Helper()
	c.until("a breakout", func() bool { return breakoutOf(c.messages) != "" })
	return c.server.join(breakoutOf(c.all("you")), doc{"token": c.token()})
}

func breakoutOf(messages []doc) (code string) {
	for _, message := range messages {
		if message.text("type") == "you" {
			code = message.text("breakout")
		}
	}
	return code
}

// overviewShows waits until the host's overview has a value on a group's board.
func (c *client) overviewShows(code, path string, want any) {
	c.t.Helper()
	c.until("overview with "+path, func() bool {
		var base, board doc
		for _, message := range c.messages {
			if message.object("base") != nil {
				base = message.object("base")
			}
			for _, listed := range message.list("boards") {
				if listed.text("code") == code {
					board = patched(base, listed.object("diff"))
					board["idle"] = listed["idle"]
				}
			}
		}
		return string(encode(board.at(path))) == string(encode(want))
	})
}

func TestABreakoutFromSendOffToCallBack(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.play("l 7 0 8", "w")
		projector := s.join(host.code, doc{"view": "spectator"})
		students := []*client{host.friend(""), host.friend(""), host.friend(""), host.friend("")}
		host.do("breakout_open", "size", 2)
		expect(t, "the groups", host.now().at("breakout.groups"), 2)
		expect(t, "the projectors among those present", host.hears("presence", "count", 6)["projectors"], 1)

		pairs := map[string][]*client{}
		for _, student := range students {
			inGroup := student.group()
			pairs[inGroup.code] = append(pairs[inGroup.code], inGroup)
		}
		pair := pairs[breakoutOf(students[0].all("you"))]
		expect(t, "the pairs", []int{len(pairs), len(pair)}, []int{2, 2})
		player, partner := pair[0], pair[1]
		if player.now().text("seat.id") != player.id {
			player, partner = partner, player
		}
		partner.play("l 6 0 8")
		player.play("w")
		player.fails("forbidden", "undo")
		player.fails("refused", "set_role", "role", "host")
		host.overviewShows(player.code, "pieces.player.row", 6)
		host.overviewShows(player.code, "idle", true)
		expect(t, "the class's own frog", host.now().at("pieces.player.row"), 7)
		expect(t, "the boards sent to others", len(projector.all("boards"))+len(students[0].all("boards")), 0)

		host.do("spotlight", "code", player.code)
		projector.sees("breakout.spotlight", player.code)
		visitor := s.join(player.code, doc{"view": "spectator", "token": projector.token()})
		visitor.fails("forbidden", "take_seat")
		s.join(player.code, doc{"token": host.token()}).do("undo")
		late := host.friend("")
		late.do("breakout_join")
		late.group().play("a")

		host.do("breakout_close")
		students[0].hears("you", "breakout", nil)
		player.sees("parent.open", false)
		player.fails("refused", "command", "text", "w")
	})
}

func TestARemovedPlayersPartnerCanTakeTheSeat(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		first, second := host.friend(""), host.friend("")
		host.do("breakout_open", "size", 2)
		player, partner := first.group(), second.group()
		if player.now().text("seat.id") != player.id {
			player, partner = partner, player
		}
		host.do("remove", "member", player.id)
		partner.do("take_seat")
		expect(t, "the seat", partner.now().at("seat.id"), partner.id)
	})
}

func TestTheOverviewSendsEachBoardAtMostOnceASecond(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		student := host.friend("")
		host.do("breakout_open", "size", 1)
		player := student.group()
		for range 100 {
			player.play("s")
			time.Sleep(50 * time.Millisecond)
		}
		host.overviewShows(player.code, "stats.turns", 100)
		if sent := len(host.all("boards")); sent > 6 {
			t.Errorf("%d overviews came in 5 seconds", sent)
		}
	})
}

func TestBreakoutsFollowTheirClass(t *testing.T) {
	storyWith(t, room.Config{CreateKey: "sesame"}, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "frogger", "create_key": "sesame"})
		host.fails("refused", "breakout_open", "size", 1)
		troll, student := host.friend(""), host.friend("")
		host.do("breakout_open", "size", 1)
		trollsBoard, board := troll.group(), student.group()
		_, err := s.tryJoin(host.code+".1.3", nil)
		expect(t, "a group that does not exist", codeOf(err), "not_found")

		host.do("remove", "member", troll.id)
		trollsBoard.isClosed("removed")
		host.configure(doc{"locked": true})
		_, err = s.tryJoin(board.code, nil)
		expect(t, "a stranger at a group's board", codeOf(err), "locked")

		if err := s.Delete(t.Context(), host.code, host.token()); err != nil {
			t.Fatal(err)
		}
		board.isClosed("ended")
		student.isClosed("ended")
		_, err = s.tryJoin(board.code, doc{"token": student.token()})
		expect(t, "a deleted group", codeOf(err), "not_found")
		expect(t, "the rooms left in the store", s.backUp().rooms, 0)
	})
}

func TestLatecomersCannotMakeRoomsWithoutEnd(t *testing.T) {
	testkit.Slow(t)
	storyWith(t, room.Config{MaxStoredBytes: 8 << 20}, func(t *testing.T, s *server) {
		host := s.frogger()
		host.friend("")
		host.do("breakout_open", "size", 1)
		host.leave() // With no overview, a group's room is stored only when it is joined.
		joined := 0
		for ; joined < 1000; joined++ {
			visitor := host.friend("")
			if visitor.post("breakout_join")()["code"] == "full" {
				break
			}
			visitor.leave()
		}
		expect(t, "the latecomers who got a group", joined, 500)

		s.join(host.code+".1.1", nil)
		s.fillWithRooms()
		_, err := s.tryJoin(host.code+".1.3", nil)
		expect(t, "a group's room past the server's cap", codeOf(err), "full")
	})
}
