package room_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room"
	"gridroom/room/protocol"
)

func TestTheSeatGoesToTheFirstInTheQueueWhoIsPresent(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		var waiting []*client
		for i := range 12 {
			waiting = append(waiting, host.friend(fmt.Sprint("Student ", i)))
			waiting[i].do("take_seat")
		}
		state := host.sees("queue_length", 12)
		expect(t, "the queue on show", len(state.list("queue")), 10)
		waiting[11].hears("you", "queue_position", 12)

		waiting[0].leave()
		waiting[1].do("leave_seat")
		host.do("leave_seat")
		expect(t, "the seat", host.now().at("seat.name"), "Student 2")
		waiting[11].hears("you", "queue_position", 10)
		waiting[2].hears("you", "queue_position", nil)

		host.do("give_seat", "member", host.id)
		waiting[2].fails("forbidden", "command", "text", "w")
		host.fails("not_found", "give_seat", "member", "nobody00")
	})
}

func TestTheSeatPassesOnAfterThirtySecondsAway(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		next := host.friend("Nia")
		host.leave()
		next.hears("presence", "seat_away", true)
		time.Sleep(time.Hour)
		expect(t, "the seat, with nobody waiting", next.now().at("seat.id"), host.id)

		host = host.again()
		next.do("take_seat")
		host.leave()
		time.Sleep(20 * time.Second)
		host = host.again() // Coming back restarts the clock.
		host.leave()
		left := time.Now()
		next.sees("seat.id", next.id)
		expect(t, "the wait", time.Since(left).Round(time.Second).String(), "30s")
	})
}

func TestEditingSettings(t *testing.T) {
	story(t, func(_ *testing.T, s *server) {
		host := s.frogger()
		volunteer, invited := host.friend("Val"), host.friend("Ivy")
		volunteer.do("set_role", "role", "editor")
		host.do("set_role", "role", "editor", "member", invited.id)

		host.configure(doc{"editing": "invite"})
		volunteer.fails("forbidden", "command", "text", "l 1 0 3")
		volunteer.fails("forbidden", "set_role", "role", "editor")
		invited.play("l 1 0 3")
		host.do("give_seat", "member", invited.id)
		invited.fails("forbidden", "command", "text", "c 1")
		invited.do("leave_seat")

		host.configure(doc{"editing": "off"})
		invited.fails("forbidden", "command", "text", "c 1")
		host.play("c 1")
	})
}

func TestARoomKeepsAHostAndAtMostAHundredEditors(t *testing.T) {
	story(t, func(_ *testing.T, s *server) {
		host := s.frogger()
		host.fails("refused", "set_role", "role", "spectator")
		host.fails("refused", "remove", "member", host.id)
		for range 100 {
			host.friend("").do("set_role", "role", "editor")
		}
		assistant := host.friend("")
		assistant.fails("full", "set_role", "role", "editor")
		host.do("set_role", "role", "host", "member", assistant.id)
		host.do("set_role", "role", "spectator")
		host.fails("forbidden", "undo")
		assistant.configure(doc{"title": "Mine now"})
	})
}

func TestNames(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		ada := host.friend("  Ada\u202e \x00Lovelace ")
		expect(t, "the cleaned name", ada.last("welcome").at("member.name"), "Ada Lovelace")
		ada.do("set_name", "name", "<b>Ada</b>")
		ada.hears("welcome", "member.name", "<b>Ada</b>")
		ada.leave()
		ada = ada.again()
		ada.do("take_seat")
		expect(t, "the name after a reload", ada.now().list("queue")[0]["name"], "<b>Ada</b>")

		seq := host.configure(doc{"names": "generated"})
		late := host.friend("Bob")
		late.do("set_name", "name", "Bobby")
		generated := host.now().list("queue")[0].text("name")
		ada.hears("welcome", "member.name", generated)
		for _, shown := range []doc{
			ada.reaches(seq), late.hears("presence", "count", 3), late.last("welcome"), host.history(0, 100),
			s.read(s.Members(host.code, host.token(), "", "")),
		} {
			if text := shown.String(); strings.Contains(text, "Ada\\u003c") || strings.Contains(text, `"Bob"`) || strings.Contains(text, "Bobby") {
				t.Errorf("a supplied name shows in %s", text)
			}
		}
	})
}

func TestALateResendDoesNotBringAnOldNameBack(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.do("set_name", "id", "first", "name", "One")
		host.do("set_name", "name", "Two")
		host.leave()
		time.Sleep(time.Minute)
		host = host.again()
		host.do("set_name", "id", "first", "name", "One")
		expect(t, "the name", host.last("welcome").at("member.name"), "Two")
	})
}

func TestAVolunteerWhoHasLeftGivesWayToANewEditor(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		var editors []*client
		for i := range 100 {
			editors = append(editors, host.friend(""))
			editors[i].do("set_role", "role", "editor")
		}
		invited, volunteer, newcomer := editors[0], editors[1], host.friend("")
		host.do("set_role", "role", "editor", "member", invited.id)
		invited.leave()
		newcomer.fails("full", "set_role", "role", "editor")
		volunteer.leave()
		newcomer.do("set_role", "role", "editor")
		roles := newcomer.now().object("roles")
		expect(t, "the roles", []any{len(roles), roles[volunteer.id], roles.at(invited.id + ".role")}, []any{101, nil, "editor"})
	})
}

func TestRemovingAndLocking(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		troll, namesake := host.friend("Sam"), host.friend("Sam")
		tab := troll.again()
		host.do("give_seat", "member", troll.id)
		namesake.do("take_seat")

		host.do("remove", "member", troll.id)
		for _, removed := range []*client{troll, tab} {
			removed.isClosed("removed")
			expect(t, "the last word", removed.last("error")["code"], "removed")
		}
		namesake.sees("seat.id", namesake.id)
		host.hears("presence", "count", 2)
		_, err := s.tryJoin(host.code, doc{"token": troll.token()})
		expect(t, "the removed token's welcome", codeOf(err), "removed")

		host.configure(doc{"locked": true})
		_, err = s.tryJoin(host.code, nil)
		expect(t, "a newcomer's welcome", codeOf(err), "locked")
		namesake.again().play("a")
	})
}

func TestTokensAndCodes(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host, other := s.frogger(), s.frogger()
		typed := strings.ToLower(host.code[:3] + " - " + host.code[3:])
		expect(t, "the member behind a typed code", s.join(typed, doc{"token": host.token()}).id, host.id)
		for want, attempt := range map[string]struct {
			code  string
			hello doc
		}{
			"bad_token":           {host.code, doc{"token": other.token()}},
			"not_found":           {"BBBBBB", nil},
			"unsupported_version": {host.code, doc{"v": 2}},
			"bad_request":         {host.code, doc{"type": "command"}},
		} {
			_, err := s.tryJoin(attempt.code, attempt.hello)
			expect(t, "the refusal", codeOf(err), want)
		}
	})
}

// mute is a connection that keeps nothing, for crowds.
type mute struct{}

func (mute) Send([]*protocol.Message) error { return nil }
func (mute) Close(string)                   {}

func (s *server) crowd(code string, size int) {
	for range size {
		session, err := s.Join(code, []byte(`{"type":"hello","v":1}`), mute{})
		if err != nil {
			s.t.Fatal(err)
		}
		s.t.Cleanup(session.Leave)
	}
}

func TestAFullRoomStillTakesItsHostAndItsPlayer(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		player, watcher := host.friend("Pat"), host.friend("Walt")
		host.do("give_seat", "member", player.id)
		host.leave()
		player.leave()
		s.crowd(host.code, 9_999)

		_, err := s.tryJoin(host.code, nil)
		expect(t, "a newcomer's welcome", codeOf(err), "full")
		watcher.again()
		host.again()
		player.again().play("a")
		expect(t, "the members named in presence", len(watcher.hears("presence", "count", 10_002).list("members")), 50)
	})
}

func TestPresenceComesAtMostOnceASecondAndOnlyOnChange(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.hears("presence", "count", 1)
		for range 50 {
			s.crowd(host.code, 1)
			time.Sleep(100 * time.Millisecond)
		}
		host.hears("presence", "count", 51)
		sent := len(host.all("presence"))
		if sent > 6 {
			t.Errorf("%d presence messages came in 5 seconds", sent)
		}
		host.again()
		time.Sleep(time.Minute)
		expect(t, "the presence messages after a second tab and a quiet minute", len(host.all("presence")), sent)
	})
}

func TestAHeartbeatBreaksFifteenSecondsOfSilence(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.hears("presence", "count", 1)
		host.play("a")
		quietSince := time.Now()
		expect(t, "the heartbeat", host.hears("heartbeat", "seq", 1), doc{"type": "heartbeat", "seq": 1, "writable": true})
		if silence := time.Since(quietSince); silence < 15*time.Second || silence > 16*time.Second {
			t.Errorf("the silence lasted %v", silence)
		}
	})
}

func TestThePointerReachesEveryoneAndFades(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		early := host.friend("")
		expect(t, "the seq after pointing", host.do("point", "row", 5, "col", 3), 0)
		early.hears("pointer", "row", 5)
		host.friend("").hears("pointer", "col", 3)
		host.fails("refused", "point", "row", 9, "col", 0)
		host.do("point")
		early.hears("pointer", "row", nil)
		host.do("point", "row", 8, "col", 8)
		early.hears("pointer", "row", 8)
		loaded := time.Now()
		host.do("load", "game", "survival", "level", minefield)
		early.hears("pointer", "row", nil)
		expect(t, "how long it stayed off the board", time.Since(loaded), 0)
		host.do("point", "row", 0, "col", 0)
		early.hears("pointer", "row", 0)
		early.hears("pointer", "row", nil)
	})
}

func TestTheHostFindsAnyMember(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		s.crowd(host.code, 250)
		zed := host.friend("Zed Zzyzx")
		zed.do("take_seat")
		zed.leave()

		ids := map[string]bool{}
		for after, more := "", true; more; more = after != "" {
			page := s.read(s.Members(host.code, host.token(), "", after))
			for _, member := range page.list("members") {
				ids[member.text("id")] = true
			}
			after = page.text("next")
		}
		expect(t, "the members listed", len(ids), 252)
		expect(t, "the search", s.read(s.Members(host.code, host.token(), "zzy", ""))["members"],
			[]doc{{"id": zed.id, "name": "Zed Zzyzx", "role": "spectator", "present": false, "queue_position": 1}})
	})
}

func TestAViewerWhoStopsReadingCatchesUpInOnePatch(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		slow, quick := host.friend(""), host.friend("")
		resume := make(chan struct{})
		slow.stall.Store(&resume)
		for range 100 {
			quick.reaches(host.play("a", "d"))
		}
		close(resume)
		expect(t, "the slow viewer's state", slow.reaches(200), quick.now())
		if patches := slow.all("patch"); len(patches) > 2 || len(patches[len(patches)-1].list("events")) != 16 {
			t.Errorf("the slow viewer was sent %v", patches)
		}
	})
}

func TestAViewerWhoAsksWithoutReadingIsDropped(t *testing.T) {
	story(t, func(_ *testing.T, s *server) {
		host := s.frogger()
		deaf, resume := host.friend(""), make(chan struct{})
		defer close(resume)
		deaf.stall.Store(&resume)
		for range 10_000 {
			deaf.post("")
			deaf.post("")
		}
		deaf.isClosed("too_slow")
		host.play("a")
	})
}

func TestClosingAnswersWhatIsInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startServer(t, room.StoreConfig{Dir: t.TempDir()}, room.Config{})
		host := s.frogger()
		for range 200 {
			host.post("command", "text", "s")
		}
		s.Close()
		host.isClosed("restarting")
		expect(t, "the acks before the close", len(host.all("ack")), 200)
		expect(t, "readiness", codeOf(s.Ready(t.Context())), "unavailable")
	})
}
