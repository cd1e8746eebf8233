package room_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/engine"
	"gridroom/engine/survival"
	"gridroom/room"
)

// lane is won by fifteen steps to the right. Its mine is hidden until a match shows it.
const lane = `
P..............E
................
...X............
`

func (s *server) lane() *client { return s.create(doc{"game": "survival", "level": lane}) }

// startMatch has the host run first, and the others in their order.
func (c *client) startMatch(others ...*client) {
	c.t.Helper()
	members := []string{c.id}
	for _, other := range others {
		members = append(members, other.id)
	}
	c.do("match_start", "members", members)
}

// runOn makes moves, and has whoever is to build pass.
func (c *client) runOn(run string, builders ...*client) {
	c.t.Helper()
	for _, move := range moves(run) {
		c.play(move)
		turn := c.now().text("match.turn")
		if i := slices.IndexFunc(builders, func(b *client) bool { return b.id == turn }); i >= 0 {
			c.reaches(builders[i].do("match_pass"))
		}
	}
}

func TestAMatchFromLobbyToPodium(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy := ann.friend("Bob"), ann.friend("Cy")
		ann.play("s", "d")
		before := ann.now()
		bob.sees("lobby.id", ann.do("match_lobby"))
		ann.startMatch(bob, cy)

		state := cy.sees("match.status", "playing")
		expect(t, "the opening", []any{state["lobby"], state["secrets"], state.at("rows.2"), state.at("pieces.player.col"), state["can_undo"]},
			[]any{nil, nil, "...X............", 0, nil})
		m := state.object("match")
		expect(t, "the first turn", []any{m["round"], m["rounds"], m["runner"], m["phase"], m["turn"], m["par"], m["scores"]},
			[]any{1, 3, ann.id, "run", ann.id, 15, doc{ann.id: 0, bob.id: 0, cy.id: 0}})

		ann.play("d", "d")
		bob.play("put 0 10 #")
		ann.play("d", "a")
		cy.play("put 1 10 #")
		m = cy.now().object("match")
		expect(t, "the match after two walls", []any{m["par"], m["scores"], m["worth"], m["best"]}, []any{17, doc{ann.id: 0, bob.id: 2, cy.id: 2}, 18, nil})

		ann.runOn("dddddddssddwwdddd", bob, cy)
		m = ann.now().object("match")
		expect(t, "the round's result", []any{m["phase"], m["turn"], m["par"], m.at("scores." + ann.id), len(m["best"].([]any)), len(m["trail"].([]any)), m["slips"]},
			[]any{"between", nil, 0, 18, 18, 22, []int{4}})
		ann.fails("refused", "command", "text", "a")

		for _, runner := range []*client{bob, cy} {
			state := runner.sees("match.turn", runner.id)
			expect(t, "the board of a later round", []any{state.at("rows.0"), state.at("match.par")}, []any{"...............E", 15})
			runner.runOn(strings.Repeat("d", 15), slices.DeleteFunc([]*client{ann, bob, cy}, func(c *client) bool { return c == runner })...)
		}
		after := ann.sees("match.status", "over")
		expect(t, "the scores", after.at("match.scores"), doc{ann.id: 18, bob.id: 22, cy.id: 22})
		expect(t, "the room afterwards", patched(after, doc{"match": nil}), before)
		ann.do("undo")
		expect(t, "the room after an undo", []any{ann.now().at("match"), ann.now().at("pieces.player.col")}, []any{nil, 0})
	})
}

func TestWhatAMatchRefusesCostsNothing(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy, onlooker := ann.friend("Bob"), ann.friend("Cy"), ann.friend("")
		ann.play("put 1 12 #", "put 2 12 #")
		ann.startMatch(bob, cy)
		ann.fails("refused", "command", "text", "put 0 9 #")
		bob.fails("refused", "command", "text", "d")
		bob.fails("refused", "match_pass")
		ann.play("d", "d")
		before := ann.now()

		for edit, reason := range map[string]string{
			"put 0 12 #": "no way to win", "put 2 4 #": "too close", "put 0 9 E": "exit cannot be moved",
			"erase 0 9": "change nothing", "put 0 99 #": "off the board", "d": "turn to build",
		} {
			if said := bob.fails("refused", "command", "text", edit); !strings.Contains(said, reason) {
				t.Errorf("%s was refused with %q, want %q", edit, said, reason)
			}
		}
		expect(t, "what Cy is told", cy.fails("refused", "command", "text", "put 0 9 #"), "it is not your turn: Bob is to build")
		ann.fails("refused", "command", "text", "d")
		onlooker.fails("forbidden", "command", "text", "put 0 9 #")
		onlooker.fails("forbidden", "match_aim", "text", "put 0 9 #")
		ann.fails("forbidden", "match_aim", "text", "put 0 9 #")
		bob.fails("forbidden", "match_stop")
		for _, kind := range []string{"hint", "undo", "restart", "rewind", "load", "demonstrate", "poll_open", "breakout_open", "match_start", "match_lobby", "match_close"} {
			ann.fails("refused", kind, "text", "d", "kind", "move", "size", 2, "seq", 0, "game", "maze")
		}
		expect(t, "an aim out of turn", cy.post("match_aim", "text", "put 0 9 #")()["aim"], doc{"added": 2, "points": 2})
		expect(t, "the room", ann.now(), before)
	})
}

func TestWhoAndWhatAMatchStartsWith(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		if said := host.fails("refused", "match_start"); !strings.Contains(said, "a board that can be won") {
			t.Errorf("an empty river was refused with %q", said)
		}
		host.do("load", "game", "maze")
		host.fails("refused", "match_stop")
		host.fails("bad_request", "match_start", "members", []string{})
		host.fails("bad_request", "match_start", "members", []string{host.id, host.id})
		host.fails("bad_request", "match_start", "members", "all")
		host.fails("bad_request", "match_start", "computer", "unbeatable")
		host.fails("not_found", "match_start", "members", []string{host.id, "AAAAAAAA"})
		host.do("poll_open", "kind", "move")
		host.fails("refused", "match_start")
		host.do("poll_cancel")

		projector := s.join(host.code, doc{"view": "spectator"})
		host.friend("").fails("forbidden", "match_start")
		host.do("match_start")
		expect(t, "the rounds with a friend and a projector", projector.sees("match.runner", host.id).at("match.rounds"), 2)
		host.do("match_stop")
		for range 10 {
			host.friend("")
		}
		host.do("match_start")
		expect(t, "the rounds in a crowd", host.now().at("match.rounds"), 8)
	})
}

func TestTheClocksOfAMatch(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy := ann.friend("Bob"), ann.friend("Cy")
		ann.startMatch(bob, cy)
		takes := func(what string, want time.Duration, path string, value any) {
			t.Helper()
			began := time.Now()
			ann.sees(path, value)
			expect(t, what, time.Since(began).Round(time.Second).String(), want.String())
		}
		ann.play("d", "d")
		takes("a silent builder", 20*time.Second, "match.phase", "run")
		cy.leave()
		ann.play("d", "d")
		takes("one who has left", 10*time.Second, "match.phase", "run")
		takes("a silent runner", 30*time.Second, "match.phase", "between")
		expect(t, "their result", ann.now().list("match.results")[0].text("outcome"), "forfeited")
		takes("a result", 7*time.Second, "match.turn", bob.id)
		ann.do("remove", "member", bob.id)
		takes("a removed runner", 0, "match.phase", "between")
		ann.sees("match.status", "over")
	})
}

func TestHowARunScores(t *testing.T) {
	const bridge = "o~o~o~o~o\n" + "~~~~L~~~~\n~~~~L~~~~\n~~~~L~~~~\n~~~~L~~~~\n~~~~L~~~~\n~~~~L~~~~\n~~~~L~~~~\n" + "xxxxFxxxx"
	for name, c := range map[string]struct {
		game, level, run, outcome string
		points                    int
	}{
		"a perfect run":                  {"frogger", bridge, "wwwwwwww", "won", 20},
		"a wait":                         {"frogger", bridge, "swwwwwwww", "won", 19},
		"two moves and a life thrown in": {"frogger", bridge, "wawwwwwwww", "won", 15},
		"a very poor win":                {"frogger", bridge, strings.Repeat("s", 40) + "wwwwwwww", "won", 5},
		"three lives lost":               {"frogger", bridge, "wawawa", "lost", 0},
		"no end of waiting":              {"frogger", bridge, strings.Repeat("s", 60), "wandered", 0},
		"a mine on the shortest way":     {"survival", "PXE\n...\n...", "dd", "won", 20},
		"one that is needed later":       {"survival", "PXXE\nX###\n####", "s", "trapped", 0},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(t *testing.T, s *server) {
				ann := s.create(doc{"game": c.game, "level": c.level})
				bob := ann.friend("")
				ann.startMatch(bob)
				ann.runOn(c.run, bob)
				state := ann.now()
				expect(t, "the result", []any{state.list("match.results")[0]["outcome"], state.at("match.scores." + ann.id)}, []any{c.outcome, c.points})
			})
		})
	}
}

func TestAloneTheComputerBuilds(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.lane()
		for skill, least := range map[string]int{"easy": 1, "hard": 2} {
			host.do("match_start", "computer", skill)
			host.play("d", "d")
			expect(t, "the turn", host.now().at("match.turn"), "computer")
			host.fails("refused", "command", "text", "d")
			m := host.sees("match.phase", "run").object("match")
			built := m.list("builds")[0]
			if m["computer"] != skill || built["by"] != "computer" || built["row"] == nil || least > 1 && built.number("added") < least {
				t.Errorf("the %s computer left %v", skill, m)
			}
			expect(t, "who edited", host.last("patch").list("events")[0]["name"], "The computer")
			host.do("match_stop")
		}
	})
}

func TestAMatchOutlastsItsServer(t *testing.T) {
	for phase, run := range map[string]string{"run": "d", "build": "dd", "between": "dddddddddddd"} {
		t.Run(phase, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				where := room.StoreConfig{Dir: t.TempDir()}
				s := startServer(t, where, room.Config{})
				ann := s.lane()
				bob := ann.friend("Bob")
				before := ann.now()
				ann.startMatch(bob)
				if phase == "between" {
					ann.runOn(run+"ddd", bob)
				} else {
					ann.play(moves(run)...)
				}
				// Enough changes for a snapshot to hold the match.
				for i := range 200 {
					ann.post("configure", "settings", doc{"title": strings.Repeat("x", 79+i%2)})
				}
				ann.do("configure", "settings", doc{"title": ""})
				was := ann.now().object("match")
				s.stop()

				time.Sleep(time.Hour)
				ann = startServer(t, where, room.Config{}).join(ann.code, doc{"token": ann.token()})
				time.Sleep(time.Second)
				now := ann.now().object("match")
				if phase == "between" {
					expect(t, "the next round", []any{now["turn"], now["scores"]}, []any{bob.id, was["scores"]})
				} else {
					expect(t, "the turn, with a new clock", patched(now, doc{"deadline": nil}), patched(was, doc{"deadline": nil}))
				}
				ann.do("match_stop")
				expect(t, "the room afterwards", patched(ann.now(), doc{"match": nil}), before)
			})
		})
	}
}

func TestATurnIsNotLostToAServerThatIsOnlyJustBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		where := room.StoreConfig{Dir: t.TempDir()}
		s := startServer(t, where, room.Config{})
		ann := s.lane()
		ann.do("match_start")
		s.stop()
		time.Sleep(28 * time.Second)
		onlooker := startServer(t, where, room.Config{}).join(ann.code, doc{})
		began := time.Now()
		onlooker.sees("match.phase", "between")
		expect(t, "the runner's time since the restart", time.Since(began).Round(time.Second).String(), "32s")
	})
}

// slowReferee is survival with a referee that ponders a wall at row 0, column 10 for as long as it is let.
type slowReferee struct {
	engine.Game
	engine.Matchable
}

func (g slowReferee) Shortest(ctx context.Context, s engine.State) engine.Solution {
	if s.Rows[0][10] == '#' {
		<-ctx.Done()
		return engine.Solution{Verdict: engine.GaveUp}
	}
	return g.Matchable.Shortest(ctx, s)
}

func TestTheRefereeHoldsUpNobodyElse(t *testing.T) {
	game := slowReferee{survival.Game(), survival.Game().(engine.Matchable)}
	storyWith(t, room.Config{Games: []engine.Game{game}}, func(t *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		ann.play("d", "d")
		began := time.Now()
		pondered := bob.post("command", "text", "put 0 10 #")
		ann.do("set_name", "name", "Annie")
		expect(t, "the wait of someone else, and her name", []any{time.Since(began), ann.now().list("match.contestants")[0]["name"]}, []any{0, "Annie"})
		expect(t, "an edit that the referee gives up on", pondered()["message"], "the referee could not find a way to win after that")
		bob.play("put 0 11 #")
	})
}

func TestALobbyGivesWayToTheRoom(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze", "lobby": true})
		host.do("load", "game", "frogger")
		expect(t, "the lobby after a new board", host.now().at("lobby.id"), 0)
		for _, request := range [][]any{{"command", "text", "a"}, {"match_close"}, {"poll_open", "kind", "move"}} {
			host.do("match_lobby")
			host.do(request[0].(string), request[1:]...)
			expect(t, "the lobby after "+request[0].(string), host.now().at("lobby"), nil)
		}
	})
}
