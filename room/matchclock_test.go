package room_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room"
)

// waits expects the state to reach a value after so long.
func (c *client) waits(what string, want time.Duration, path string, value any) {
	c.t.Helper()
	began := time.Now()
	c.sees(path, value)
	expect(c.t, what, time.Since(began).Round(time.Second).String(), want.String())
}

func TestTheClocksOfAMatch(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob, cy, di := ann.friend("Bob"), ann.friend("Cy"), ann.friend("Di")
		time.Sleep(time.Minute)
		ann.startMatch(bob, cy, di)
		di.leave()
		time.Sleep(5 * time.Second)
		ann.play("d", "d", "d")
		ann.waits("two silent builders and one who has left", 9*time.Second, "match.phase", "run")
		ann.play("d", "d", "d", "d", "d")
		ann.waits("the same again", 0, "match.phase", "run")
		bob.do("match_plan")
		ann.play("a", "a", "a", "a", "a")
		ann.sees("match.phase", "run")
		ann.play("d", "d", "d", "d", "d")
		ann.waits("one who has woken up", 8*time.Second, "match.phase", "run")

		ann.waits("a silent runner", 30*time.Second, "match.phase", "between")
		expect(t, "their result", ann.now().list("match.results")[0].text("outcome"), "forfeited")
		ann.waits("a result", 5*time.Second, "match.turn", bob.id)
		ann.do("remove", "member", bob.id)
		ann.waits("a removed runner", 0, "match.phase", "between")
		expect(t, "who may run again", ann.now().at("match.owed"), []string{ann.id})
		ann.sees("match.turn", di.id)
		ann.waits("a runner who has left", 10*time.Second, "match.phase", "between")
		ann.sees("match.turn", ann.id)
		ann.sees("match.turn", cy.id)
		expect(t, "the rounds, with one more each for those who are here", ann.sees("match.status", "over").at("match.rounds"), 6)
	})
}

func TestARunnerWhoIsAwayIsMissedAndLosesNothing(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		time.Sleep(time.Minute)
		ann.startMatch(bob)
		ann.leave()
		bob.waits("the news", 2*time.Second, "match.away", true)
		time.Sleep(25 * time.Second)
		ann = ann.again()
		bob.waits("her return", 0, "match.away", nil)
		ann.leave()
		bob.waits("her whole clock", 30*time.Second, "match.phase", "between")

		ann = ann.again()
		bob.sees("match.turn", bob.id)
		bob.runOn(strings.Repeat("d", 15), ann)
		state := ann.sees("match.turn", ann.id)
		expect(t, "her second round", []any{state.at("match.round"), state.at("match.rounds")}, []int{3, 3})
		ann.runOn(strings.Repeat("d", 15), bob)
		expect(t, "the scores", ann.sees("match.status", "over").at("match.scores"), doc{ann.id: 20, bob.id: 20})
	})
}

// To the server, a phone that has lost its signal is a runner who is connected and silent.
func TestASilentRunnerRunsAgainWithTheMistakesTheyHadMade(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		ann.play("d", "a")
		ann.sees("match.phase", "between")
		bob.sees("match.turn", bob.id)
		bob.runOn(strings.Repeat("d", 15), ann)
		state := ann.sees("match.turn", ann.id)
		expect(t, "her second round", []any{state.at("match.round"), state.at("match.worth")}, []int{3, 18})
		ann.runOn(strings.Repeat("d", 15), bob)
		expect(t, "the scores", ann.sees("match.status", "over").at("match.scores"), doc{ann.id: 18, bob.id: 20})
	})
}

func TestARestartDuringTheLastResultCostsNoRerun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		where := room.StoreConfig{Dir: t.TempDir()}
		s := startServer(t, where, room.Config{})
		ann := s.lane()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		bob.sees("match.turn", bob.id)
		bob.runOn(strings.Repeat("d", 15), ann)
		s.stop()
		time.Sleep(time.Minute)
		bob = startServer(t, where, room.Config{}).join(bob.code, doc{"token": bob.token()})
		time.Sleep(time.Second)
		expect(t, "the turn, though its runner is not back yet", bob.now().at("match.turn"), ann.id)
	})
}

func TestAMatchOutlastsItsServer(t *testing.T) {
	for phase, run := range map[string]string{"run": "d", "build": "ddd", "between": strings.Repeat("d", 15)} {
		t.Run(phase, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				where := room.StoreConfig{Dir: t.TempDir()}
				s := startServer(t, where, room.Config{})
				ann := s.lane()
				bob, cy := ann.friend("Bob"), ann.friend("Cy")
				before := ann.now()
				ann.startMatch(bob, cy)
				if phase == "between" {
					ann.runOn(run, bob, cy)
				} else {
					cy.do("match_plan", "text", "put 0 12 #")
					ann.play(moves(run)...)
				}
				// Enough changes for a snapshot to hold the match.
				for i := range 200 {
					ann.post("configure", "settings", doc{"title": strings.Repeat("x", 79+i%2)})
				}
				ann.do("configure", "settings", doc{"title": ""})
				time.Sleep(time.Second)
				was := ann.now().object("match")
				s.stop()

				time.Sleep(time.Hour)
				s = startServer(t, where, room.Config{})
				ann = s.join(ann.code, doc{"token": ann.token()})
				time.Sleep(time.Second)
				now := ann.now().object("match")
				if phase == "between" {
					expect(t, "the next round, though its runner is not back", []any{now["turn"], now["scores"], now["seconds"]},
						[]any{bob.id, was["scores"], 30})
				} else {
					expect(t, "the turn, with a new clock", patched(now, doc{"deadline": nil}), patched(was, doc{"deadline": nil}))
				}
				if phase == "run" {
					s.join(ann.code, doc{"token": cy.token()}).hears("you", "plan", "put 0 12 #")
				}
				ann.do("match_stop")
				expect(t, "the room afterwards", withoutMatch(ann.now()), before)
			})
		})
	}
}

func TestNoTurnIsLostToAServerThatIsOnlyJustBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		where := room.StoreConfig{Dir: t.TempDir()}
		s := startServer(t, where, room.Config{})
		ann := s.lane()
		ann.startMatch(ann.friend(""))
		for range 3 {
			s.stop()
			time.Sleep(27 * time.Second)
			s = startServer(t, where, room.Config{})
			s.join(ann.code, doc{})
			time.Sleep(4 * time.Second)
		}
		s.join(ann.code, doc{}).waits("the rest of the runner's time", 27*time.Second, "match.phase", "between")
	})
}

func TestAMatchIsPlayedToItsEndInAFullStore(t *testing.T) {
	storyWith(t, room.Config{MaxStoredBytes: 1 << 20}, func(t *testing.T, s *server) {
		ann, hog := s.lane(), s.frogger()
		bob := ann.friend("Bob")
		ann.startMatch(bob)
		for hog.post("load", "game", "survival", "options", doc{"height": 200, "width": 200})()["code"] != "full" {
			time.Sleep(200 * time.Millisecond)
		}
		bob.do("match_plan", "text", "put 2 9 #")
		ann.play("d", "d", "d")
		ann.sees("match.phase", "run")
		ann.runOn(strings.Repeat("d", 12), bob)
		expect(t, "the run", ann.now().list("match.results")[0]["outcome"], "won")
		ann.do("match_stop")
		ann.fails("full", "match_start")
		ann.do("match_close")
	})
}
