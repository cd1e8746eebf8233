package room_test

import (
	"testing"

	"gridroom/room"
	"gridroom/room/testkit/redistest"
)

// threeNodes starts three nodes on one real Redis. They run on the real clock.
func threeNodes(t *testing.T) (a, b, c *server) {
	t.Helper()
	where := room.StoreConfig{RedisURL: redistest.Start(t).URL()}
	return startServer(t, where, room.Config{}), startServer(t, where, room.Config{}), startServer(t, where, room.Config{})
}

func TestPeopleAndThePointerAcrossNodes(t *testing.T) {
	a, b, c := threeNodes(t)
	host := a.frogger()
	player, watcher := b.join(host.code, doc{"name": "Pat"}), c.join(host.code, nil)
	tab := c.join(host.code, doc{"token": player.token()})
	host.hears("presence", "count", 3)

	player.do("set_name", "name", "Patricia")
	tab.hears("welcome", "member.name", "Patricia")
	host.do("give_seat", "member", player.id)
	tab.play("a")
	player.play("a")
	watcher.sees("pieces.player.col", 2)
	host.do("point", "row", 1, "col", 2)
	watcher.hears("pointer", "col", 2)
	expect(t, "the members that another node lists", b.read(b.Members(host.code, host.token(), "", ""))["count"], 3)

	watcher.do("take_seat")
	player.leave()
	tab.do("leave_seat")
	host.sees("seat.id", watcher.id)
	host.do("remove", "member", watcher.id)
	watcher.isClosed("removed")
	host.hears("presence", "count", 2)
	if err := b.Delete(t.Context(), host.code, host.token()); err != nil {
		t.Fatal(err)
	}
	host.isClosed("ended")
	tab.isClosed("ended")
}

func TestAReadOnAnyNodeHasEveryAcknowledgedChange(t *testing.T) {
	a, b, c := threeNodes(t)
	host := a.frogger()
	tabs := []*client{host, b.join(host.code, doc{"token": host.token()}), c.join(host.code, doc{"token": host.token()})}
	for i := range 90 {
		mover, other := tabs[i%3], tabs[(i+1)%3]
		seq := mover.do("command", "id", string(rune('0'+i)), "text", "s")
		expect(t, "the seq that the next node reads", other.server.read(other.server.State(host.code, ""))["seq"], seq)
		expect(t, "a resend's ack", tabs[(i+2)%3].do("command", "id", string(rune('0'+i)), "text", "s"), i+1)
	}
}

func TestFourHundredVotesSentTwiceTotalFourHundred(t *testing.T) {
	a, b, c := threeNodes(t)
	nodes, host := []*server{a, b, c}, a.frogger()
	host.do("poll_open", "kind", "move")
	var answers []func() doc
	for i := range 400 {
		voter := nodes[i%3].join(host.code, nil)
		choice := []string{"a", "a", "a", "d"}[i%4]
		answers = append(answers, voter.post("vote", "id", "ballot", "choice", choice),
			nodes[(i+1)%3].join(host.code, doc{"token": voter.token()}).post("vote", "id", "ballot", "choice", choice))
	}
	for _, answer := range answers {
		expect(t, "a vote's answer", answer()["type"], "ack")
	}
	host.hears("presence", "votes", 400)
	host.do("poll_close")
	expect(t, "the result", []any{host.now().at("poll.tally"), host.now().at("pieces.player.col")}, []any{doc{"w": 0, "a": 300, "s": 0, "d": 100}, 3})
}

func TestADeadlineIsMetOnceByThreeNodes(t *testing.T) {
	a, b, c := threeNodes(t)
	host := a.frogger()
	onB, onC := b.join(host.code, nil), c.join(host.code, nil)
	opened := host.do("poll_open", "kind", "move", "seconds", 1)
	onB.sees("poll.open", false)
	onC.sees("poll.open", false)
	expect(t, "the change after the one that closed it", host.play("a"), opened+2)
}

func TestABreakoutAcrossNodes(t *testing.T) {
	a, b, c := threeNodes(t)
	host := a.frogger()
	first, second := b.join(host.code, nil), c.join(host.code, nil)
	host.hears("presence", "count", 3)
	host.do("breakout_open", "size", 2)
	player, partner := first.group(), second.group()
	if player.now().text("seat.id") != player.id {
		player, partner = partner, player
	}
	partner.play("l 7 0 8")
	player.play("w")
	partner.sees("pieces.player.row", 7)
	host.overviewShows(player.code, "pieces.player.row", 7)

	host.do("breakout_close")
	player.fails("refused", "command", "text", "s")
	partner.sees("parent.open", false)
}

func TestAHostCanNameSomeoneJustWelcomedOnAnotherNode(t *testing.T) {
	a, b, _ := threeNodes(t)
	host := a.frogger()
	for joined := 1; joined <= 50; joined++ {
		student := b.join(host.code, nil)
		switch joined % 3 {
		case 0:
			host.do("give_seat", "member", student.id)
		case 1:
			expect(t, "the members", a.read(a.Members(host.code, host.token(), "", ""))["count"], joined+1)
		case 2:
			host.do("breakout_open", "size", 1)
			expect(t, "the groups", host.now().at("breakout.groups"), joined)
			host.do("breakout_close")
		}
	}
}
