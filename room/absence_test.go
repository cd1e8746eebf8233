package room_test

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAProjectorHoldsNoPlace(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		lectern := s.join(host.code, doc{"view": "spectator"})
		host.fails("refused", "give_seat", "member", lectern.id)
		gone, next := host.friend(""), host.friend("")
		gone.do("take_seat")
		next.do("take_seat")
		gone.leave()
		next.hears("presence", "queue_away", []string{gone.id})

		time.Sleep(time.Minute)
		projector := s.join(host.code, doc{"token": host.token(), "view": "spectator"})
		host.leave()
		left := time.Now()
		next.hears("presence", "seat_away", true)
		time.Sleep(20 * time.Second)
		projector.leave()
		next.sees("seat.id", next.id)
		expect(t, "the wait for the seat", time.Since(left).Round(5*time.Second), 30*time.Second)
	})
}

func TestAProjectorHoldsNoSeatInASpotlightedGroup(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		student := host.friend("")
		host.do("breakout_open", "size", 1)
		board := student.group()
		host.do("spotlight", "code", board.code)
		s.join(board.code, doc{"token": host.token(), "view": "spectator"})
		visit := s.join(board.code, doc{"token": host.token()})
		board.do("leave_seat")
		visit.do("take_seat")
		board.do("take_seat")
		board.sees("seat.id", host.id)

		visit.leave()
		left := time.Now()
		board.hears("presence", "seat_away", true)
		board.sees("seat.id", student.id)
		expect(t, "the wait for the seat", time.Since(left).Round(time.Second), 3*time.Second)
	})
}

func TestAReplacedNameNeverComesBack(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		waiting, watching, absent := host.friend("Rude 1"), host.friend("Rude 2"), host.friend("Rude 3")
		waiting.do("take_seat")
		absent.leave()
		host.do("breakout_open", "size", 2)
		group := waiting.group()
		host.configure(doc{"names": "generated"})
		host.configure(doc{"names": "free"})
		absent.again()

		shown := []doc{
			host.now(), host.history(0, 100), host.hears("presence", "count", 4), watching.last("welcome").object("member"),
			group.again().now(), s.read(s.Groups(host.code, host.token())), s.read(s.Members(host.code, host.token(), "", "")),
		}
		for _, message := range shown {
			if strings.Contains(message.String(), "Rude") {
				t.Errorf("a replaced name is back in %v", message)
			}
		}

		watching.do("set_name", "name", "Polite")
		watching.leave()
		expect(t, "a name chosen since", watching.again().last("welcome").at("member.name"), "Polite")
	})
}

func TestTheOverviewAndTheGroupsFollowTheClass(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": ".PE\n...\n..."})
		students := []*client{host.friend("Ada"), host.friend("Ben"), host.friend("Cy")}
		host.do("breakout_open", "size", 3)
		boards := []*client{students[0].group(), students[1].group(), students[2].group()}
		seated := slices.IndexFunc(boards, func(board *client) bool { return board.now().text("seat.id") == board.id })
		player, partner, third := boards[seated], boards[(seated+1)%3], boards[(seated+2)%3]
		latest := func() doc {
			time.Sleep(2 * time.Second)
			return host.last("boards").list("boards")[0]
		}

		time.Sleep(time.Minute)
		partner.do("take_seat")
		expect(t, "stuck after lining up", latest()["idle"], true)
		player.play("d")
		player.do("restart")
		expect(t, "won after playing again", latest()["won"], true)

		students[seated].do("set_name", "name", "Zed")
		partner.sees("seat.name", "Zed")
		player.hears("welcome", "member.name", "Zed")
		host.do("remove", "member", third.id)
		members := latest().list("members")
		expect(t, "the names in the overview", []any{len(members), members[0]["name"]}, []any{2, "Zed"})

		away := students[(seated+1)%3]
		away.leave()
		host.do("breakout_close")
		away.again().hears("you", "last_breakout", player.code)
		groups := s.read(s.Groups(host.code, host.token())).list("breakouts")[0].list("groups")
		expect(t, "the host's list", groups[0]["code"], player.code)
		_, err := s.Groups(host.code, away.token())
		expect(t, "a student's list", codeOf(err), "forbidden")
	})
}

func TestThoseFarBackInLineAreToldHowManyAheadAreAway(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		line := host.friends(14)
		for _, student := range line {
			student.do("take_seat")
		}
		last := line[13]
		line[0].leave()
		line[11].leave()
		last.hears("you", "away_ahead", 2)
		last.hears("you", "queue_position", 14)
		host.hears("presence", "away_in_queue", 2)
		listed := s.read(s.Members(host.code, host.token(), last.id, "")).list("members")[0]
		expect(t, "the place in the host's list", []any{listed["queue_position"], listed["away_ahead"]}, []any{14, 2})
		line[11].again()
		last.hears("you", "away_ahead", 1)
		host.hears("presence", "away_in_queue", 1)
	})
}
