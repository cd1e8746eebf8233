package room_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/room"
)

func TestOnePlaysOneEditsOneWatches(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		player := s.frogger()
		editor, watcher := player.friend("Edie"), player.friend("Walt")
		editor.do("set_role", "role", "editor")
		editor.play("l 7 2 5", "l 6 0 8", "l 5 0 3", "c 6", "r 5 3")
		player.play("w")
		if why := editor.fails("refused", "command", "text", "r 7 2"); !strings.Contains(why, "frog") {
			t.Errorf("the refusal says %q", why)
		}
		watcher.fails("forbidden", "command", "text", "w")
		player.fails("bad_command", "command", "text", "jump")

		state := watcher.reaches(7)
		expect(t, "the rows", []any{state.at("rows.5"), state.at("rows.6"), state.at("rows.7")}, []string{"~~~~~~~~~", "~~~~~~~~~", "~~LLLL~~~"})
		expect(t, "the frog", state.at("pieces.player"), doc{"glyph": "F", "row": 7, "col": 4})
		expect(t, "the read", s.read(s.State(player.code, "")), doc{"seq": 7, "state": state})
		edit := watcher.history(4, 1).list("patches")[0].list("events")[0]
		expect(t, "who cleared the row", []any{edit["by"], edit["name"], edit["text"]}, []string{editor.id, "Edie", "cleared row 6"})
	})
}

func TestRestartKeepsTheRiverThatFriendsBuilt(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		player := host.friend("Pat")
		host.do("give_seat", "member", player.id)
		host.play("l 3 0 8")
		player.fails("forbidden", "restart")
		player.play("w", "w", "w")
		player.sees("status", "lost")
		player.fails("refused", "command", "text", "w")
		player.do("restart", "fresh", true)
		state := player.now()
		expect(t, "the game", []any{state["status"], state.at("rows.3"), state["stats"]}, []any{"playing", "LLLLLLLLL", doc{"lives": 3, "turns": 0}})
	})
}

func TestFreshRestartRollsAnotherMapOfTheSameSize(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "options": doc{"height": 12, "width": 17, "seed": 1}})
		first := host.now()["rows"]
		host.do("restart", "fresh", true)
		second := host.now()
		if doc(first.(map[string]any)).String() == second.object("rows").String() {
			t.Error("the map is the same")
		}
		expect(t, "the options", second["options"], doc{"height": 12, "width": 17, "mines": "hidden"})
		host.do("restart")
		expect(t, "the map after a plain restart", host.now()["rows"], second["rows"])

		host.do("load", "game", "survival", "level", minefield)
		host.do("restart", "fresh", true)
		host.do("leave_seat")
		expect(t, "a level that no seed made", host.export("level", ""), minefield)
	})
}

func TestUndoAndRewindLeavePeopleAlone(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.fails("refused", "undo")
		host.play("a")
		afterEdit := host.play("l 7 0 8")
		host.configure(doc{"title": "Week 3"})
		host.play("w")

		host.do("undo")
		expect(t, "the frog's row", host.now().at("pieces.player.row"), 8)
		host.do("undo")
		expect(t, "row 7", host.now().at("rows.7"), "~~~~~~~~~")
		host.do("load", "game", "maze")
		host.fails("refused", "undo")
		host.fails("refused", "rewind", "seq", 99)
		host.do("poll_open", "kind", "move")

		host.do("rewind", "seq", afterEdit)
		state := host.now()
		expect(t, "the room", []any{state["game"], state.at("rows.7"), state.at("pieces.player.col"), state.at("settings.title"), state["poll"]},
			[]any{"frogger", "LLLLLLLLL", 3, "Week 3", nil})
		host.do("undo")
		host.do("undo")
		expect(t, "the frog's column", host.now().at("pieces.player.col"), 4)
		host.fails("refused", "undo")
	})
}

func TestAResendAppliesOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		where := room.StoreConfig{Dir: t.TempDir()}
		s := startServer(t, where, room.Config{})
		host := s.frogger()
		first, second := host.post("command", "id", "step", "text", "a"), host.post("command", "id", "step", "text", "a")
		expect(t, "the acks", []any{first()["seq"], second()["seq"]}, []int{1, 1})
		idle := host.do("take_seat", "id", "idle")
		host.do("leave_seat")
		other := host.friend("Olga")
		other.do("take_seat", "id", "step") // Ids are each member's own.

		s.stop()
		host.isClosed("restarting")
		host = startServer(t, where, room.Config{}).join(host.code, doc{"token": host.token()})
		expect(t, "the move's ack", host.do("command", "id", "step", "text", "a"), 1)
		expect(t, "the ack of a request that changed nothing", host.do("take_seat", "id", "idle"), idle)
		state := host.now()
		expect(t, "the room", []any{state.at("stats.turns"), state["queue_length"], state.at("seat.name")}, []any{1, 0, "Olga"})
	})
}

func TestHowLongAnIDIsRemembered(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.fails("refused", "command", "id", "early", "text", "r 5 3")
		host.play("l 5 0 8")
		old := host.do("command", "id", "early", "text", "r 5 3") // An error is not remembered.
		for range 300 {
			host.play("s")
		}
		expect(t, "the ack after 300 quick changes", host.do("command", "id", "early", "text", "c 5"), old)

		recent := host.do("command", "id", "recent", "text", "s")
		time.Sleep(time.Hour)
		for range 255 {
			host.play("s")
		}
		expect(t, "the ack after an hour and 255 changes", host.do("command", "id", "recent", "text", "s"), recent)
		expect(t, "the ack of a forgotten id", host.do("command", "id", "early", "text", "s"), recent+256)
	})
}

func TestThirtySimultaneousEditsAllApply(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		var editors []*client
		for range 30 {
			editor := host.friend("")
			editor.do("set_role", "role", "editor")
			editors = append(editors, editor)
		}
		var answers []func() doc
		for i, editor := range editors {
			answers = append(answers, editor.post("command", "text", fmt.Sprintf("t %d %d", 1+i/9, i%9)))
		}
		for _, answer := range answers {
			expect(t, "the answer", answer()["type"], "ack")
		}
		expect(t, "the turtles", strings.Count(host.reaches(60).object("rows").String(), "T"), 30)
	})
}

// fragile is Frogger with rules that panic.
type fragile struct{ engine.Game }

func (f fragile) Step(state engine.State, command engine.Command) (engine.State, []engine.Event, error) {
	if command.Text == "d" {
		panic("a slip in the rules")
	}
	return f.Game.Step(state, command)
}

func TestAPanicInTheRulesFailsOneRequest(t *testing.T) {
	storyWith(t, room.Config{Games: []engine.Game{fragile{frogger.Game()}}}, func(t *testing.T, s *server) {
		host := s.frogger()
		before, broken, after := host.post("command", "text", "a"), host.post("command", "text", "d"), host.post("command", "text", "a")
		expect(t, "the answers", []any{before()["seq"], broken()["code"], after()["seq"]}, []any{1, "refused", 2})

		host.do("poll_open", "kind", "move", "seconds", 5)
		host.do("vote", "choice", "d")
		host.sees("poll", nil)
		host.play("a")
	})
}

// bare is Frogger with nothing to say about itself.
type bare struct{ engine.Game }

func (bare) Info() engine.Info { return engine.Info{Name: "frogger"} }

func TestWhatAGameLeavesOutIsAnEmptyList(t *testing.T) {
	storyWith(t, room.Config{Games: []engine.Game{bare{frogger.Game()}}}, func(t *testing.T, s *server) {
		if games := s.read(s.Games()).String(); strings.Contains(games, "null") {
			t.Error(games)
		}
	})
}

// sluggish is Frogger with rules that take their time. No number of its steps lasts exactly as long
// as a request may wait, since what is due at one instant of fake time happens in any order.
type sluggish struct{ engine.Game }

func (s sluggish) Step(state engine.State, command engine.Command) (engine.State, []engine.Event, error) {
	time.Sleep(110 * time.Millisecond)
	return s.Game.Step(state, command)
}

func TestABurstOfSlowRequestsIsNoOutage(t *testing.T) {
	storyWith(t, room.Config{Games: []engine.Game{sluggish{frogger.Game()}}}, func(t *testing.T, s *server) {
		host := s.frogger()
		var last func() doc
		for range 60 {
			last = host.post("command", "text", "s")
		}
		expect(t, "the answer to one that waited too long", last()["code"], "unavailable")
		expect(t, "the acks before it", len(host.all("ack")), 40)
		expect(t, "the notices of a pause", len(host.all("heartbeat")), 0)
	})
}

func TestAFloodIsRefusedAndSlowsNobodyElse(t *testing.T) {
	storyWith(t, room.Config{CommandRate: 30}, func(t *testing.T, s *server) {
		host := s.frogger()
		flooder := host.friend("Flo")
		var answers []func() doc
		for range 70 {
			answers = append(answers, flooder.post("leave_seat"))
		}
		for i, answer := range answers {
			if limited := answer().text("code") == "rate_limited"; limited != (i >= 60) {
				t.Errorf("request %d: rate_limited is %v", i, limited)
			}
		}
		flooder.again().fails("rate_limited", "leave_seat")
		host.play("a")
		time.Sleep(time.Second)
		flooder.do("leave_seat")
	})
}

func TestBadRequestsAreExplained(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		for _, c := range []struct {
			says, kind string
			fields     []any
		}{
			{`no request of type "dance"`, "dance", nil},
			{`needs "text"`, "command", nil},
			{`"text" must be a string`, "command", []any{"text", 7}},
			{`"seq" must be a whole number`, "rewind", []any{"seq", -1}},
			{`64 bytes`, "undo", []any{"id", strings.Repeat("x", 65)}},
			{`no game called "chess"`, "load", []any{"game", "chess"}},
			{`200`, "load", []any{"game", "survival", "options", doc{"height": 201}}},
			{`line 2`, "load", []any{"game", "survival", "level", ". P .\n. ? .\n. E .\n"}},
			{`no setting called "lokced"`, "configure", []any{"settings", doc{"lokced": true}}},
			{`"editing" must be`, "configure", []any{"settings", doc{"editing": "maybe"}}},
			{`"role" must be`, "set_role", []any{"role", "king"}},
			{`both "row" and "col"`, "point", []any{"row", 1}},
			{`"kind" must be`, "poll_open", nil},
			{`can repeat`, "poll_open", []any{"kind", "move", "repeat", true}},
			{`"size" must be`, "breakout_open", nil},
		} {
			if why := host.fails("bad_request", c.kind, c.fields...); !strings.Contains(why, c.says) {
				t.Errorf("%s %v: got %q, want it to say %q", c.kind, c.fields, why, c.says)
			}
		}
		expect(t, "the next change", host.play("a"), 1)
	})
}

func TestHintsAndOutlooks(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze"})
		editor := s.join(host.code, doc{"outlook": true})
		watcher := s.join(host.code, doc{"outlook": true})
		editor.do("set_role", "role", "editor")
		editor.hears("outlook", "moves", 30)
		editor.play("put 2 6 #", "put 2 10 #")
		editor.hears("outlook", "winnable", "no")
		expect(t, "the hint", host.post("hint")().at("hint.winnable"), "no")

		host.do("rewind", "seq", 0)
		for _, move := range moves(host.post("hint")().text("hint.moves")) {
			host.do("demonstrate", "text", move)
		}
		expect(t, "the end", []any{host.now()["status"], host.now().at("stats.turns")}, []any{"won", 30})
		expect(t, "a spectator's outlooks", len(watcher.all("outlook")), 0)
	})
}
