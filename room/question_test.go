package room_test

import (
	"strings"
	"testing"

	"gridroom/room"
)

func TestASecondVoteHoldsTheAnswerBack(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		ann, ben := host.friend("Ann"), host.friend("Ben")
		host.play("l 5 1 3", "l 5 6 7", "b 5 2")
		first := host.do("poll_open", "kind", "predict", "command", "r 5 3", "pictures", true, "seconds", 30)
		ann.do("vote", "choice", "a")
		ben.do("vote", "choice", "refused")
		ann.fails("forbidden", "poll_again")
		second := host.do("poll_again", "poll", first)
		host.fails("refused", "poll_again")

		poll := ann.sees("poll.id", second).object("poll")
		expect(t, "the second round", []any{poll["round"], poll["open"], poll["deadline"], len(poll.object("pictures"))}, []any{2, true, nil, 4})
		told := host.now().String() + host.history(0, 100).String()
		for _, secret := range []string{"answer", "tally", "rule", "mistakes", ann.id} {
			if strings.Contains(told, secret) {
				t.Errorf("%s shows before the reveal: %s", secret, told)
			}
		}
		ann.hears("you", "vote", nil)
		ann.fails("refused", "vote", "choice", "b", "poll", first)
		ann.do("vote", "choice", "b", "poll", second)

		poll = ben.reaches(host.do("poll_close")).object("poll")
		expect(t, "both tallies", []any{poll["first_tally"], poll["tally"]},
			[]doc{{"a": 1, "b": 0, "c": 0, "refused": 1}, {"a": 0, "b": 1, "c": 0, "refused": 0}})
		right := poll.object("pictures." + poll.text("answer"))
		expect(t, "the right picture and its rule", []any{right["top"], right["rows"], right["pieces"], poll["rule"], len(poll.object("mistakes"))},
			[]any{4, []string{"~~~~~~~~~", "~~~~~~LL~", "~~~~~~~~~"}, doc{}, "remove-bugs", 3})
	})
}

func TestWhereAPieceEndsUp(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		ann := host.friend("Ann")
		host.play("l 5 1 3", "b 5 3")
		host.fails("refused", "poll_open", "kind", "where", "command", "a", "piece", "bug9")
		host.fails("bad_request", "poll_open", "kind", "where")
		opened := host.do("poll_open", "kind", "where", "command", "a")
		expect(t, "the mark", ann.reaches(opened).at("poll.mark"), doc{"id": "bug1", "glyph": "B", "row": 5, "col": 3, "facing": "right"})
		ann.fails("refused", "vote", "choice", "9,0")
		ann.do("vote", "choice", "5,4")
		poll := ann.reaches(host.do("poll_close")).object("poll")
		expect(t, "the result", []any{poll["answer"], poll.at("tally.5,4"), poll["rule"]}, []any{"5,2", 1, "bug-turn"})

		hidden := s.create(doc{"game": "survival"})
		hidden.fails("refused", "poll_open", "kind", "where", "command", "put 3 3 X")
		hidden.do("poll_open", "kind", "predict", "command", "s", "pictures", true)
		expect(t, "pictures of a secret map", hidden.now().at("poll.pictures"), nil)
	})
}

func TestAResultKeepsItsRemarksThroughASnapshot(t *testing.T) {
	where := room.StoreConfig{Dir: t.TempDir()}
	s := startServer(t, where, room.Config{})
	host := s.create(doc{"game": "survival", "level": ".P#\n...\n.E."})
	ann := host.friend("Ann")
	expect(t, "a refusal's rule", host.post("command", "text", "d")().at("rule"), "wall-blocks")
	for _, round := range []struct{ host, ann, want string }{{"", "", "no_votes"}, {"a", "d", "tie"}, {"d", "d", "refused"}} {
		host.do("poll_open", "kind", "move")
		if round.host != "" {
			host.do("vote", "choice", round.host)
			ann.do("vote", "choice", round.ann)
		}
		host.do("poll_close")
		expect(t, "why nothing was played", host.now().at("poll.unplayed"), round.want)
	}
	expect(t, "a fresh result's staleness", host.now().at("poll.stale"), nil)
	host.do("give_seat", "member", ann.id)

	// These fill more than the stretch between two snapshots, and leave the poll up.
	var answers []func() doc
	for i := range 200 {
		answers = append(answers, host.post("configure", "settings", doc{"allow_copies": i%2 == 0}))
	}
	for _, answer := range answers {
		answer()
	}
	s.stop()
	s = startServer(t, where, room.Config{})
	poll := s.read(s.State(host.code, "")).object("state.poll")
	expect(t, "the remarks", []any{poll["reason"], poll["rule"], poll["stale"]}, []any{"a wall is in the way", "wall-blocks", true})
}
