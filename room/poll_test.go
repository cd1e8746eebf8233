package room_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room"
)

func TestPredictVoteReveal(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		right, wrong := host.friend("Rae"), host.friend("Ron")
		host.play("l 5 1 4")
		opened := host.do("poll_open", "kind", "predict", "command", "R 5 3")
		poll := right.sees("poll.id", opened).object("poll")
		expect(t, "what an open poll gives away", []any{poll["answer"], poll["tally"], poll["command"]}, []any{nil, nil, "r 5 3"})
		choices := poll["choices"].([]any)
		expect(t, "the labels", len(poll.object("labels")), len(choices))

		host.fails("refused", "command", "text", "w")
		host.fails("refused", "poll_open", "kind", "move")
		right.fails("refused", "vote", "choice", "something else")
		right.fails("refused", "vote", "choice", choices[0], "poll", opened+1)
		expect(t, "the seq after a vote", right.do("vote", "choice", choices[0]), opened)
		right.do("vote", "choice", choices[1], "poll", opened)
		wrong.do("vote", "choice", choices[0])
		right.again().hears("you", "vote", choices[1])
		host.hears("presence", "votes", 2)

		host.do("poll_close", "poll", opened)
		state := wrong.sees("poll.open", false)
		expect(t, "the result", []any{state.at("rows.5"), state.at("poll.tally." + choices[0].(string)), state.at("poll.tally." + choices[1].(string))},
			[]any{"~~~~~~~~~", 1, 1})
		if !slices.Contains(choices, state.at("poll.answer")) {
			t.Errorf("the answer is not a choice: %v", state["poll"])
		}
		wrong.fails("refused", "vote", "choice", choices[1])
		if history := host.history(opened, 100).String(); strings.Contains(history, right.id) {
			t.Errorf("a voter shows in the history: %s", history)
		}
		expect(t, "what the host was told of votes", len(host.all("you")), 0)
		host.play("a")
		wrong.sees("poll", nil)
	})
}

func TestAMovePollPlaysOnlyAClearWinner(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		voters := []*client{host.friend(""), host.friend(""), host.friend("")}
		for _, round := range []struct {
			votes string
			col   int
		}{{"", 4}, {"ad", 4}, {"ada", 3}, {"d", 4}} {
			host.do("poll_open", "kind", "move")
			for i, choice := range round.votes {
				voters[i].do("vote", "choice", string(choice))
			}
			host.do("poll_close")
			expect(t, "the column after votes "+round.votes, host.now().at("pieces.player.col"), round.col)
		}

		host.do("poll_open", "kind", "move")
		voters[0].do("vote", "choice", "w")
		host.do("remove", "member", voters[0].id)
		host.do("poll_close")
		expect(t, "the tally without the removed", host.now().at("poll.tally"), doc{"w": 0, "a": 0, "s": 0, "d": 0})
	})
}

func TestAVoteForABlockedMoveIsNoTie(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": "P#.\n#..\n..E"})
		voters := host.friends(4)
		for _, move := range moves("wasd") {
			host.do("poll_open", "kind", "move")
			for _, voter := range voters {
				voter.do("vote", "choice", move)
			}
			host.do("poll_close")
			poll := host.friend("").now().object("poll")
			expect(t, "the result of "+move, []any{poll.at("tally." + move), poll["unplayed"], poll.text("reason") != ""}, []any{4, "refused", true})
		}
	})
}

func TestARepeatingPollStopsAfterThreeEmptyRounds(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		voter := host.friend("")
		began := time.Now()
		host.do("poll_open", "kind", "move", "seconds", 10, "repeat", true)
		host.leave()
		for _, col := range []int{3, 2} {
			voter.sees("poll.open", true)
			voter.do("vote", "choice", "a")
			voter.sees("pieces.player.col", col)
		}
		voter.sees("poll.repeat", nil)
		expect(t, "the time for five rounds and four results", time.Since(began).Round(time.Second).String(), "56s")
		host.again().play("d")
	})
}

func TestARepeatingPollStopsWithTheGame(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze"})
		host.do("poll_open", "kind", "move", "seconds", 3, "repeat", true)
		host.do("vote", "choice", "w")
		state := host.sees("status", "lost")
		expect(t, "the poll", []any{state.at("poll.open"), state.at("poll.repeat"), state.at("poll.played")}, []any{false, nil, "w"})
	})
}

func TestVotesAndTheTimerSurviveARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		where := room.StoreConfig{Dir: t.TempDir()}
		s := startServer(t, where, room.Config{})
		host := s.frogger()
		host.do("poll_open", "kind", "move", "seconds", 20)
		host.do("vote", "id", "first", "choice", "a")
		host.do("vote", "choice", "d")
		s.stop()

		host = startServer(t, where, room.Config{}).join(host.code, doc{"token": host.token()})
		host.hears("you", "vote", "d")
		host.do("vote", "id", "first", "choice", "a") // A late resend must not undo the change of mind.
		expect(t, "the tally", host.sees("poll.open", false).at("poll.tally"), doc{"w": 0, "a": 0, "s": 0, "d": 1})
	})
}
