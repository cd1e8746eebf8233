package room_test

import (
	"strings"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/maze"
	"gridroom/room/testkit"
)

func TestEditsChosenEarlierLandAtOnceAndScoreAlone(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy, di, ed := ann.friend("Bob"), ann.friend("Cy"), ann.friend("Di"), ann.friend("Ed")
		ann.startMatch(bob, cy, di, ed)
		bob.do("match_plan", "text", "put 2 12 #")
		cy.do("match_plan", "text", "put 0 4 #")
		di.do("match_plan")
		di.do("match_plan", "text", "put 0 9 #")
		planned := ed.do("match_plan", "text", "put 0 9 #")
		di.hears("you", "plan", "put 0 9 #")
		di.again().hears("you", "plan", "put 0 9 #")
		expect(t, "who is ready", ann.reaches(planned).at("match.ready"), []string{bob.id, cy.id, di.id, ed.id})
		if seen := string(encode([]any{ann.all("patch"), ann.all("you"), ann.history(0, 100)})); strings.Contains(seen, "put 0 9") {
			t.Errorf("the runner was shown a plan: %s", seen)
		}

		began := time.Now()
		ann.play("d", "d", "d")
		m := ann.sees("match.phase", "run").object("match")
		expect(t, "the wait, the par and the next wave", []any{time.Since(began), m["par"], m["moves_left"], m["ready"]},
			[]any{0, 14, 5, []string{}})
		expect(t, "the wave", m["builds"], []doc{
			{"by": di.id, "move": 3, "row": 0, "col": 9, "added": 2, "points": 2},
			{"by": ed.id, "move": 3, "missed": true, "added": 2, "points": 2},
			{"by": bob.id, "move": 3, "row": 2, "col": 12, "added": 0, "points": 0},
			{"by": cy.id, "move": 3, "missed": true, "added": 0, "points": 0},
		})
		di.hears("you", "plan", nil)
	})
}

func TestLateBuildersNeedNotWaitForEachOther(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy := ann.friend("Bob"), ann.friend("Cy")
		ann.startMatch(bob, cy)
		ann.play("d", "d", "d")
		before := ann.now().object("match")
		expect(t, "who is waited for", before["waiting"], []string{bob.id, cy.id})
		m := ann.reaches(cy.do("match_plan", "text", "put 0 9 #")).object("match")
		expect(t, "the wave", []any{m["waiting"], m["turn_id"], m["deadline"], m["par"]},
			[]any{[]string{bob.id}, before["turn_id"], before["deadline"], 14})
		expect(t, "the turn", ann.reaches(bob.do("match_plan")).at("match.turn"), ann.id)
	})
}

func TestARunnerWhoIsNearlyHomeWaitsForNobody(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		ann.runOn(strings.Repeat("d", 12), bob)
		expect(t, "the next wave", ann.now().at("match.moves_left"), 1)
		ann.play("d")
		m := ann.now().object("match")
		expect(t, "the turn, two moves from the exit", []any{m["par"], m["turn"], m["moves_left"]}, []any{2, ann.id, 5})
	})
}

func TestAnEditOffTheWayLeavesTheBestRouteWhole(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		ann.play("d", "d", "d")
		ann.reaches(bob.play("put 2 12 #"))
		ann.runOn(strings.Repeat("d", 12), bob)
		expect(t, "the cells of the best route", len(ann.now().at("match.best").([]any)), 16)
	})
}

func TestALateRequestSpendsNoOtherTurn(t *testing.T) {
	story(t, func(_ *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		first := ann.now().number("match.turn_id")
		for move := range 3 {
			ann.do("command", "text", "d", "turn_id", first+move)
			ann.fails("refused", "command", "text", "d", "turn_id", first+move)
		}
		stalled := ann.now().at("match.turn_id")
		ann.sees("match.phase", "run")
		ann.fails("refused", "command", "text", "d", "turn_id", first+3)
		bob.fails("refused", "match_plan", "turn_id", stalled)

		ann.play("d", "d", "d", "d")
		bob.do("match_plan", "text", "put 0 14 #", "turn_id", ann.now().number("match.turn_id")-2)
		ann.play("d")
		ann.sees("match.phase", "run")
		ann.play("s", "d", "d", "d", "d")
		bob.fails("refused", "match_pass", "turn_id", stalled)
		bob.fails("refused", "command", "text", "put 2 1 #", "turn_id", stalled)
		bob.do("match_pass", "turn_id", ann.now().at("match.turn_id"))
	})
}

func TestTheRefereeTellsThePointsTwiceARound(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		aim := func(id, edit string) any { return bob.post("match_aim", "id", id, "text", edit)()["aim"] }
		bob.hears("you", "peeks", 2)
		bob.fails("refused", "match_aim", "text", "put 0 1 #")
		expect(t, "the first peek", aim("a", "put 0 9 #"), doc{"added": 2, "points": 2})
		expect(t, "the same again", []any{aim("a", "put 0 9 #"), aim("b", "put 0 9 #")},
			[]doc{{"added": 2, "points": 2}, {"added": 2, "points": 2}})
		expect(t, "another under an old id", aim("a", "put 0 8 #"), nil)
		expect(t, "what Bob is told", bob.hears("you", "peeks", 1)["peek_points"], 2)
		expect(t, "the second", aim("c", "put 2 9 #"), doc{"added": 0, "points": 0})
		expect(t, "a third", aim("d", "put 0 8 #"), doc{})
		bob.fails("refused", "match_aim", "text", "put 0 1 #")
	})
}

func TestAPlanRidesItsRow(t *testing.T) {
	level := "o~o~o~o~o\n" + strings.Repeat("LLLLLLLLL\n", 7) + "xxxxFxxxx\nmoving: yes"
	story(t, func(t *testing.T, s *server) {
		ann := s.create(doc{"game": "frogger", "level": level})
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		turn := ann.now().at("match.turn_id")
		ann.play("w")
		// Bob chose before that move reached him.
		bob.do("match_plan", "text", "b 1 0", "turn_id", turn)
		bob.hears("you", "plan", "b 1 8")
		ann.play("w")
		built := ann.sees("match.phase", "run").list("match.builds")[0]
		expect(t, "where the bug was put", []any{built["row"], built["col"]}, []int{1, 7})
	})
}

func TestTheRefereeOpensDoorsOnlyInItsOwnBoards(t *testing.T) {
	// There is one way, so nothing can score.
	const snake = "#############\n#P          #\n########### #\n#           #\n# ###########\n#S         E#\n#############"
	for _, fresh := range []bool{false, true} {
		story(t, func(t *testing.T, s *server) {
			// Each room's boards are its own, and about one in twenty has no place for a door.
			doors := 0
			for range 6 {
				doors += doorsInARun(t, s.create(doc{"game": "maze", "level": snake}), fresh)
			}
			expect(t, "whether there were doors", doors > 0, fresh)
		})
	}
}

// doorsInARun has a host run the shortest way past a builder who passes. No door may cost her a point.
func doorsInARun(t *testing.T, ann *client, fresh bool) (doors int) {
	bob := ann.friend("Bob")
	ann.do("match_start", "members", []string{ann.id, bob.id}, "fresh", fresh)
	for state := ann.now(); state.at("match.phase") == "run"; state = ann.now() {
		ann.runOn(shortestWin(t, ann)[:1], bob)
		time.Sleep(time.Second)
		if door := ann.now().object("match.door"); door != nil && door["move"] == ann.now().at("match.moves") {
			doors++
			expect(t, "who opened it", ann.last("patch").list("events")[0]["name"], "The referee")
		}
	}
	result := ann.now().list("match.results")[0]
	expect(t, "the run", []any{result["outcome"], result.at("points." + ann.id)}, []any{"won", 20})
	ann.do("match_stop")
	return doors
}

func TestAWaveInWhichNothingCanScoreWaitsForNobody(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		// A corridor with no walls has no door, and every new board is much the same.
		ann := s.create(doc{"game": "maze", "level": "PS" + strings.Repeat(" ", 20) + "E"})
		bob := ann.friend("Bob")
		ann.do("match_start", "members", []string{ann.id, bob.id}, "fresh", true)
		ann.runOn(shortestWin(t, ann)[:4], bob)
		bob.sees("match.barren", true)
		ann.play(moves(shortestWin(t, ann)[:5])...)
		expect(t, "the turn after that wave", ann.now().at("match.turn"), ann.id)

		bob.sees("match.barren", true)
		ann.play(map[string]string{"a": "d", "d": "a"}[shortestWin(t, ann)[:1]])
		expect(t, "the verdict once she has left the way", ann.now().at("match.barren"), nil)
	})
}

func shortestWin(t *testing.T, c *client) string {
	game := maze.Game()
	position, err := game.New(engine.Setup{Level: c.export("level", "")})
	testkit.Must(t, err)
	return engine.Solve(t.Context(), game, position).Moves.String()
}

func TestNoEditAddsMoreThanThirtyMoves(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		// A wall in the top row sends the runner down one shaft and up the other.
		builderOver := func(depth int) *client {
			ann := s.create(doc{"game": "maze", "level": "P     SE\n" + strings.Repeat("### # ##\n", depth-1) + "###   ##\n"})
			bob := ann.friend("Bob")
			ann.startMatch(bob)
			return bob
		}
		builderOver(15).do("match_plan", "text", "put 0 4 #")
		said := builderOver(16).fails("refused", "match_plan", "text", "put 0 4 #")
		expect(t, "the reason", said, "that is too cruel: one edit may add at most 30 moves")
	})
}
