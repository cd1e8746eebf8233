package room_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room"
	"gridroom/room/testkit/simkit"
)

func TestAMoveThatMayYetBeStoredIsNotRefusedByACallBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := simkit.Open(t, time.Hour)
		start := func(link *simkit.Link) *server {
			s := &server{Node: room.NewNode(link.Rooms, room.Config{Games: allGames}), t: t}
			t.Cleanup(s.Close)
			return s
		}
		link := store.Link(1)
		near, far := start(store.Link(2)), start(link)
		host := near.frogger()
		student := far.join(host.code, doc{})
		host.hears("presence", "count", 2)

		landedLate := 0
		for range 20 {
			id := host.do("breakout_open", "size", 1)
			student.hears("you", "breakout", fmt.Sprint(host.code, ".", id, ".1"))
			board := student.group()

			// One try goes astray, and the store takes no other until the class is called back.
			heal := link.Inflict(simkit.WritesLate)
			answer := board.post("command", "text", "a")
			time.Sleep(65 * time.Millisecond)
			allow := link.Inflict(simkit.RefusesWrites)
			heal()
			host.do("breakout_close")
			code := answer().text("code")
			allow()
			time.Sleep(5 * time.Second)
			if stored := near.read(near.State(board.code, host.token())).number("seq") > 0; stored && code != "" {
				expect(t, "the answer to a move that was stored", code, "unavailable")
				landedLate++
			}
			board.leave()
		}
		if landedLate == 0 {
			t.Error("no write landed after its answer")
		}
	})
}
