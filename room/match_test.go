package room_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/survival"
	"gridroom/room"
)

// lane is won by fifteen steps to the right. Its first wave comes after three, and its mine is hidden until a match shows it.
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
		for state := c.now(); state.at("match.phase") == "build"; {
			turn := slices.IndexFunc(builders, func(b *client) bool { return b.id == state.at("match.turn") })
			state = c.reaches(builders[turn].do("match_pass"))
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
		expect(t, "the opening",
			[]any{state["lobby"], state["secrets"], state.at("rows.2"), state.at("pieces.player.col"), state["can_undo"]},
			[]any{nil, nil, "...X............", 0, nil})
		m := state.object("match")
		expect(t, "the first turn", []any{m["round"], m["rounds"], m["runner"], m["phase"], m["turn"], m["par"], m["scores"]},
			[]any{1, 3, ann.id, "run", ann.id, 15, doc{ann.id: 0, bob.id: 0, cy.id: 0}})

		ann.play("d", "d", "d")
		bob.play("put 0 10 #")
		ann.reaches(cy.play("put 1 10 #"))
		ann.play("a")
		m = ann.now().object("match")
		expect(t, "the match after two walls", []any{m["par"], m["scores"], m["worth"], m["best"]},
			[]any{17, doc{ann.id: 0, bob.id: 2, cy.id: 2}, 18, nil})

		ann.runOn("dddddddssddwwdddd", bob, cy)
		m = ann.now().object("match")
		expect(t, "the round's result", []any{m["phase"], m["turn"], m["par"], m.at("scores." + ann.id), len(m["best"].([]any)),
			len(m["trail"].([]any)), m["slips"]},
			[]any{"between", nil, 0, 18, 17, 22, []int{4}})
		ann.fails("refused", "command", "text", "a")

		for _, runner := range []*client{bob, cy} {
			state := runner.sees("match.turn", runner.id)
			expect(t, "the board of a later round", []any{state.at("rows.0"), state.at("match.par")}, []any{"...............E", 15})
			runner.runOn(strings.Repeat("d", 15),
				slices.DeleteFunc([]*client{ann, bob, cy}, func(c *client) bool { return c == runner })...)
		}
		after := ann.sees("match.status", "over")
		expect(t, "the scores", after.at("match.scores"), doc{ann.id: 18, bob.id: 22, cy.id: 22})
		expect(t, "the room afterwards", withoutMatch(after), before)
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
		ann.play("d", "d", "d")
		before := ann.now()

		for edit, reason := range map[string]string{
			"put 0 12 #": "no way to win", "put 1 4 #": "too close", "put 0 15 #": "nothing can be built on the exit",
			"put 0 9 E": "exit cannot be moved",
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
		onlooker.fails("forbidden", "match_plan")
		ann.fails("forbidden", "match_plan")
		cy.fails("refused", "match_plan", "text", "put 0 12 #")
		cy.fails("refused", "match_plan", "text", "d")
		bob.fails("forbidden", "match_stop")
		for _, kind := range []string{"hint", "undo", "restart", "rewind", "load", "demonstrate", "poll_open", "breakout_open",
			"match_start", "match_lobby", "match_lineup", "match_close"} {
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
				expect(t, "the result", []any{state.list("match.results")[0]["outcome"], state.at("match.scores." + ann.id)},
					[]any{c.outcome, c.points})
			})
		})
	}
}

func TestAloneTheComputerBuildsAndThereIsNoClock(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.lane()
		for _, skill := range []string{"easy", "hard"} {
			host.do("match_start", "computer", skill)
			time.Sleep(time.Hour)
			expect(t, "the clock", []any{host.now().at("match.turn"), host.now().at("match.deadline")}, []any{host.id, nil})
			host.play("d", "d", "d")
			m := host.sees("match.phase", "run").object("match")
			built := m.list("builds")[0]
			if m["computer"] != skill || built["by"] != "computer" || built["row"] == nil || built.number("added") < 1 {
				t.Errorf("the %s computer left %v", skill, m)
			}
			expect(t, "who edited", host.last("patch").list("events")[0]["name"], "The computer")
			host.do("match_stop")
		}
	})
}

func TestATieGoesToWhoeverAddedMoreMoves(t *testing.T) {
	// Either wall scores the most that an edit can, but the second sends the runner further round.
	const level = "P.........E\n.####.##.#.\n.####.##.#.\n.####.##.#.\n.####....#.\n........##.\n..........."
	story(t, func(t *testing.T, s *server) {
		ann := s.create(doc{"game": "survival", "level": level})
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		ann.play("d", "d")
		ann.reaches(bob.play("put 0 6 #"))
		ann.runOn("dddssssdddwwwwdd", bob)
		bob.sees("match.turn", bob.id)
		bob.play("d", "d")
		bob.reaches(ann.play("put 0 9 #"))
		bob.runOn("dddssssssdddddwwwwww", ann)
		m := ann.sees("match.status", "over").object("match")
		expect(t, "the end", []any{m["scores"], m["tie_break"]}, []any{doc{ann.id: 26, bob.id: 25}, ann.id})
	})
}

func TestEachRoundOfAFreshMatchHasItsOwnBoard(t *testing.T) {
	for _, game := range []string{"maze", "survival"} {
		story(t, func(t *testing.T, s *server) {
			ann := s.create(doc{"game": game})
			ann.friend("Bob")
			ann.friend("Cy")
			before := ann.now()
			boards, pars := map[string]bool{before.object("rows").String(): true}, map[int]bool{}
			for range 2 {
				ann.do("match_start", "fresh", true)
				for round := 1; round <= 3; round++ {
					state := ann.sees("match.round", round)
					boards[state.object("rows").String()], pars[state.number("match.par")] = true, true
					expect(t, "the size and the seed", []any{state["height"], state["width"], state.at("options.seed")},
						[]any{before["height"], before["width"], nil})
				}
				ann.do("match_stop")
			}
			expect(t, "different boards and pars", []int{len(boards), len(pars)}, []int{7, 1})
			expect(t, "the room afterwards", withoutMatch(ann.now()), before)
		})
	}
}

func withoutMatch(state doc) doc { return patched(state, doc{"match": nil, "lineup": nil}) }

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
		ann.play("d", "d", "d")
		began := time.Now()
		pondered := bob.post("command", "text", "put 0 10 #")
		ann.do("set_name", "name", "Annie")
		expect(t, "the wait of someone else, and her name", []any{time.Since(began), ann.now().list("match.contestants")[0]["name"]},
			[]any{0, "Annie"})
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

func TestAGuestWhoPlaysEndsNothingForTheOthers(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.lane()
		guest := host.friend("")
		host.do("give_seat", "member", guest.id)
		lobby := host.do("match_lobby")
		expect(t, "the lobby", host.reaches(guest.play("d")).at("lobby.id"), lobby)
		host.startMatch(guest)
		turn := host.now().at("match.turn_id")
		host.do("match_stop")
		guest.fails("refused", "command", "text", "d", "turn_id", turn)
		expect(t, "the podium", host.reaches(guest.play("d")).at("match.status"), "over")
	})
}

func TestALineupLastsFromLobbyToRematch(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy := ann.friend("Bob"), ann.friend("Cy")
		ann.fails("refused", "match_lineup", "same_board", true)
		ann.do("match_lobby")
		bob.fails("forbidden", "match_lineup", "same_board", true)
		ann.fails("not_found", "match_lineup", "plays", doc{"AAAAAAAA": true})
		ann.do("match_lineup", "plays", doc{cy.id: false})
		ann.do("match_lineup", "same_board", true)
		cy.sees("lineup", doc{"plays": doc{cy.id: false}, "same_board": true})

		ann.startMatch(bob)
		ann.do("match_stop")
		ann.do("match_lobby")
		expect(t, "the lineup", ann.now()["lineup"], doc{"plays": doc{ann.id: true, bob.id: true, cy.id: false}, "same_board": true})
		ann.do("match_close")
		expect(t, "the lineup afterwards", ann.now()["lineup"], nil)
	})
}
