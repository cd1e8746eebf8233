package room_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func seesMines(state doc) bool { return strings.Contains(state.object("rows").String(), "X") }

func TestWhoSeesTheMines(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": minefield})
		expect(t, "editing in a room with secrets", host.now().at("settings.editing"), "invite")
		editor, spectator := host.friend(""), host.friend("")
		projector := s.join(host.code, doc{"token": host.token(), "view": "spectator"})
		check := func(when string, seq int, want ...bool) {
			t.Helper()
			var live, read []bool
			for _, c := range []*client{host, editor, spectator} {
				live = append(live, seesMines(c.reaches(seq)))
				read = append(read, seesMines(s.read(s.State(c.code, c.token())).object("state")))
				expect(t, "mines in an export "+when, strings.Contains(c.export("level", "start"), "X"), live[len(live)-1])
				expect(t, "mines in history "+when, seesMines(c.history(0, 1).object("state")), live[len(live)-1])
			}
			expect(t, "who sees mines "+when, live, want)
			expect(t, "who reads mines "+when, read, want)
			expect(t, "mines on the projector "+when, seesMines(projector.reaches(seq)), want[2])
		}
		check("with the host seated", host.do("set_role", "role", "editor", "member", editor.id), false, true, false)
		host.fails("forbidden", "hint")
		check("with the editor seated", host.do("give_seat", "member", editor.id), true, false, false)
		host.do("hint")
		projector.fails("forbidden", "hint")
		check("while secrets are shown", host.configure(doc{"show_secrets": true}), true, false, true)
		check("once they are not", host.configure(doc{"show_secrets": false}), true, false, false)
		check("after the win", editor.play(moves("dss")...), true, true, true)
		check("after an undo", host.do("undo"), true, false, false)
	})
}

func TestCopiesKeepSecrets(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": minefield})
		student := host.friend("")
		tryCopy := func(by *client) error {
			_, _, err := s.Create(t.Context(), encode(doc{"from": doc{"code": host.code}}), by.token())
			return err
		}
		expect(t, "copies by the player and a spectator", []string{codeOf(tryCopy(host)), codeOf(tryCopy(student))}, []string{"forbidden", "forbidden"})
		host.do("leave_seat")
		expect(t, "a copy by a host who may see", tryCopy(host), nil)
		host.configure(doc{"allow_copies": true})
		expect(t, "a copy while they are allowed", tryCopy(student), nil)
	})
}

func TestAnEndedBreakoutRevealsNothingWhileTheClassPlaysItsMap(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": minefield})
		student := host.friend("")
		host.do("leave_seat")
		host.do("breakout_open", "size", 1)
		board := student.group()
		board.do("leave_seat") // Now an editor who is not seated.
		board.do("take_seat")
		board.play(moves("dss")...)
		host.overviewShows(board.code, "status", "won")
		_, transcriptErr := s.Export(t.Context(), board.code, student.token(), "transcript", "")
		_, _, copyErr := s.Create(t.Context(), encode(doc{"from": doc{"code": board.code, "seq": 0}}), student.token())
		expect(t, "the transcript and the copy", []string{codeOf(transcriptErr), codeOf(copyErr)}, []string{"forbidden", "forbidden"})
		for _, message := range append(board.all("patch"), board.all("snapshot")...) {
			if strings.Contains(message.String(), ".X") {
				t.Errorf("a mine shows in %v", message)
			}
		}
		expect(t, "mines in the overview", seesMines(host.all("boards")[0].object("base")), false)

		host.do("breakout_close")
		expect(t, "mines while the class plays on", seesMines(board.sees("parent.open", false)), false)
		expect(t, "mines in the replay", seesMines(board.history(0, 10).object("state")), false)
		for _, move := range moves("dss") {
			host.do("demonstrate", "text", move)
		}
		board.sees("rows.1", ".X..")
		host.do("restart")
		board.sees("secrets", "hidden")
		host.do("load", "game", "survival")
		board.sees("rows.1", ".X..")
	})
}

func TestAnEditorDealtIntoAGroupSeesNoMinesInTheClassEither(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": minefield})
		editor := host.friend("")
		host.do("set_role", "role", "editor", "member", editor.id)
		editor.sees("secrets", "shown")
		expect(t, "mines during the breakout", seesMines(editor.reaches(host.do("breakout_open", "size", 1))), false)
		_, _, err := s.Create(t.Context(), encode(doc{"from": doc{"code": host.code}}), editor.token())
		expect(t, "a copy", codeOf(err), "forbidden")
		expect(t, "mines after it", seesMines(editor.reaches(host.do("breakout_close"))), true)
	})
}

func TestAnEndingRevealsOnlyItsOwnMap(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": minefield})
		student := host.friend("")
		host.do("give_seat", "member", student.id)
		host.play("put 2 0 X")
		loaded := host.do("load", "game", "survival", "level", "E P .\n. . .\nX . .\n")
		student.play("d")
		host.do("restart")
		student.play("a")
		for seq, state := range allStates(student) {
			expect(t, fmt.Sprint("mines at change ", seq), seesMines(state), seq >= loaded)
		}
		expect(t, "where the edit was", student.history(1, 1).list("patches")[0].list("events")[0]["row"], nil)
		_, _, err := s.Create(t.Context(), encode(doc{"from": doc{"code": host.code, "seq": 0}}), student.token())
		expect(t, "a copy of the unfinished map", codeOf(err), "forbidden")
	})
}

// TestHiddenCellsChangeNothingThatThePlayerGets plays one lesson in two rooms that
// differ only in where the mines are, and compares all that reached the player.
func TestHiddenCellsChangeNothingThatThePlayerGets(t *testing.T) {
	lesson := func(level, edit string) (told string) {
		story(t, func(t *testing.T, s *server) {
			host := s.create(doc{"game": "survival", "level": level, "name": "Host"})
			player := s.join(host.code, doc{"name": "Player", "outlook": true})
			host.do("give_seat", "member", player.id)
			host.do("set_role", "role", "host", "member", player.id)
			var seen []string
			for _, step := range []func(){
				func() { player.play("d") },
				func() { host.play(edit) },
				func() { player.play("put 2 0 X", "erase 2 0", "put 1 0 #", "erase 1 0", "erase 1 1", "erase 2 1") },
				func() { player.fails("forbidden", "hint") },
				func() { player.do("poll_open", "kind", "predict", "command", "s") },
				func() { player.do("poll_cancel") },
				func() { player.do("poll_open", "kind", "predict", "command", "erase 1 3") },
				func() { player.do("poll_close") },
				func() { player.do("undo") },
				func() { player.do("rewind", "seq", 2) },
				func() { player.do("restart") },
			} {
				step()
				time.Sleep(2 * time.Second)
				synctest.Wait()
				seen = append(seen, player.now().String(), player.history(0, 100).String(), player.export("level", ""), player.export("level", "start"))
				input, err := s.Export(t.Context(), player.code, player.token(), "input", "")
				seen = append(seen, input, codeOf(err))
			}
			for _, kind := range []string{"patch", "error", "outlook"} {
				for _, message := range player.all(kind) {
					seen = append(seen, message.text("message"), doc{"diff": message["diff"], "events": message["events"]}.String())
				}
			}
			told = strings.NewReplacer(host.id, "HOST", player.id, "PLAYER").Replace(strings.Join(seen, "\n"))
			// Ids are random, and so is their order in an object.
			told = regexp.MustCompile(`"roles":\{("\w+":\{[^}]*\},?)+\}`).ReplaceAllString(told, "ROLES")
		})
		return told
	}
	first := lesson(". P . .\n. X . X\n. . E .\n", "put 0 0 X")
	second := lesson("X P . .\nX . X .\n. X E .\n", "put 2 3 X")
	for i, line := range strings.Split(first, "\n") {
		if other := strings.Split(second, "\n")[i]; line != other {
			t.Fatalf("the player can tell the rooms apart:\n%s\n%s", line, other)
		}
	}
}

func TestSecretsThatArriveEndOpenEditing(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		invited, volunteer := host.friend(""), host.friend("")
		host.do("set_role", "member", invited.id, "role", "editor")
		mined := host.do("load", "game", "survival", "level", minefield)
		arrivals := map[string]func(){
			"a load":       func() { host.do("load", "game", "survival", "level", minefield) },
			"a rewind":     func() { host.do("rewind", "seq", mined) },
			"a rolled map": func() { host.do("load", "game", "survival") },
		}
		for how, arrive := range arrivals {
			host.do("load", "game", "frogger")
			host.configure(doc{"editing": "open"})
			volunteer.do("set_role", "role", "editor")
			arrive()
			volunteer.fails("forbidden", "set_role", "role", "editor")
			expect(t, "editing after "+how, host.now().at("settings.editing"), "invite")
			invited.sees("secrets", "shown")
		}
		for _, patch := range volunteer.all("patch") {
			expect(t, "mines that the volunteer was sent", seesMines(patch.object("diff")), false)
		}

		host.do("load", "game", "survival")
		host.configure(doc{"editing": "open"})
		host.do("restart", "fresh", true)
		expect(t, "the host's own choice on a new map", host.now().at("settings.editing"), "open")
		host.do("load", "game", "survival")
		expect(t, "and on another level", host.now().at("settings.editing"), "invite")
	})
}

func TestAFinishedGameCanBeExportedUntilItsMapIsPlayedAgain(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "survival", "level": minefield})
		student := host.friend("")
		end := host.play(moves("dss")...)
		want := host.export("transcript", "")
		exports := func() (all []string) {
			for _, c := range []*client{host, student} {
				text, err := s.ExportAt(t.Context(), c.code, c.token(), "transcript", "", uint64(end))
				all = append(all, text, codeOf(err))
			}
			return all
		}
		host.do("restart")
		expect(t, "on the same map", exports(), []string{"", "forbidden", "", "forbidden"})
		host.do("load", "game", "survival")
		expect(t, "on a new map", exports(), []string{want, "<nil>", want, "<nil>"})
		expect(t, "the new map", host.now()["secrets"], "hidden")
	})
}
