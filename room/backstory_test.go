package room_test

import (
	"strings"
	"testing"
	"time"
)

// smallMaze is lost to a wall by "a", and to its monster by "dd".
const smallMaze = "######\n#P  E#\n###M##\n#S   #\n######"

// passSnapshot makes enough changes, none to the board, for a snapshot to be stored.
func (c *client) passSnapshot() {
	for i := range 200 {
		c.configure(doc{"title": strings.Repeat("t", 78+i%2)})
		time.Sleep(time.Second / 10)
	}
}

// stored is the state as it is rebuilt from the store.
func (c *client) stored() doc {
	return c.history(c.configure(doc{"title": "stored"})-1, 1).object("state")
}

func TestTheCauseOfALossStaysWithItsBoard(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze", "level": smallMaze})
		crashed := host.play("a")
		expect(t, "the first cause", host.now()["cause"], "crashed")
		began := host.do("restart")
		expect(t, "the cause in a new game, and its start", []any{host.now()["cause"], host.now()["began"]}, []any{nil, began})
		host.play("d", "d")
		expect(t, "the cause for a newcomer", host.friend("").now()["cause"], "caught")
		host.do("rewind", "seq", crashed)
		host.passSnapshot()
		expect(t, "the cause after a rewind and a snapshot", host.stored()["cause"], "crashed")
	})
}

func TestARestartKeepsWhatFitsAndSaysWhatDoesNot(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.play("l 3 0 8", "b 3 0", "a", "a", "b 3 0")
		expect(t, "the second bug's mark", host.last("patch").list("events")[0]["unkept"], true)
		host.do("restart")
		expect(t, "the restart's words", host.last("patch").list("events")[0]["text"], "without 1 edit that does not fit its start")

		host.do("load", "game", "maze", "level", "#######\n#P  SE#\n#######\n#MW  M#\n#######")
		host.play("d", "erase 3 2", "put 3 3 M", "a", "erase 3 1")
		host.play("put 3 1 W")
		living := len(host.now().object("pieces"))
		host.do("restart")
		state := host.now()
		expect(t, "the pieces after a restart", len(state.object("pieces")), living)
		expect(t, "the erased monster's row", state.at("rows.3"), "#WW   #")
		expect(t, "the restart's words", host.last("patch").list("events")[0]["text"], nil)
	})
}

func TestAPlayerIsToldOfAnUnwinnableBoardAndCanDropItsEdits(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.do("load", "game", "maze", "level", "#####\n#PSE#\n#####\n#   #\n#####")
		host.do("restart")
		player := s.join(host.code, doc{"outlook": true})
		host.do("give_seat", "member", player.id)
		host.play("put 3 1 E")
		player.hears("outlook", "winnable", "no")
		player.fails("forbidden", "restart")
		expect(t, "the exit, with a host here", player.reaches(player.do("restart", "unedited", true)).at("rows.1"), "# SE#")
		host.play("put 3 1 W")
		player.fails("forbidden", "restart", "unedited", true)
		host.passSnapshot()

		s.join(host.code, doc{"token": host.token(), "view": "spectator"})
		host.leave()
		player.hears("presence", "hosts_away", true)
		expect(t, "edits after a plain restart", player.reaches(player.do("restart"))["edited"], true)
		state := player.reaches(player.do("restart", "unedited", true))
		expect(t, "the level as loaded", []any{state.at("rows.3"), state["edited"]}, []any{"#   #", nil})
	})
}

func TestRestartAndUndoActOnlyOnWhatWasSeen(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		seen := host.play("a")
		host.play("a")
		host.fails("refused", "undo", "seq", seen)
		host.do("poll_open", "kind", "move", "seconds", 10, "repeat", true)
		host.do("restart", "seq", seen)
		expect(t, "what became of the vote", host.last("patch").list("events")[1]["type"], "poll_cancelled")
		host.fails("refused", "restart", "seq", seen)
	})
}

func TestARefusedPredictionIsAStep(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.frogger()
		host.play("l 7 0 8", "w")
		for _, refused := range []string{"r 7 4", "t 7 0"} {
			host.do("poll_open", "kind", "predict", "command", refused)
			host.do("poll_close")
		}
		expect(t, "the input, less what a console cannot take", host.export("input", ""), "0\nl 7 0 8\nw\nr 7 4\n")
		host.do("undo")
		host.do("undo")
		expect(t, "the input after undoing both", host.export("input", ""), "0\nl 7 0 8\nw\n")
		expect(t, "the frog", host.now().at("pieces.player.row"), 7)
	})
}

func TestEveryGameOfARoomCanBeListedAndExported(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze", "level": smallMaze, "name": "Ada"})
		host.play("a")
		host.do("restart")
		host.play("d", "d")
		host.do("load", "game", "frogger")
		river := host.play("a")
		host.do("load", "game", "survival", "level", minefield)

		var listed [][]any
		for _, game := range s.read(s.Played(t.Context(), host.code, "")).list("games") {
			listed = append(listed, []any{game["game"], game["began"], game["seq"], game["status"], game["restarted"], game["player"], game["needs_level"]})
		}
		expect(t, "the games", listed, [][]any{
			{"maze", 0, 1, "lost", nil, "Ada", true},
			{"maze", 2, 4, "lost", true, "Ada", true},
			{"frogger", 5, 6, "playing", nil, "Ada", nil},
			{"survival", 7, 7, "playing", nil, nil, true},
		})
		for seq, want := range map[uint64]string{1: "a\n", 3: "d\n", 4: "d\nd\n", 6: "0\na\n"} {
			input, err := s.ExportAt(t.Context(), host.code, "", "input", "", seq)
			expect(t, "an earlier game's input", []any{input, err}, []any{want, nil})
		}
		_, _, err := s.Create(t.Context(), encode(doc{"from": doc{"code": host.code, "seq": river}}), "")
		expect(t, "copying the river", err, nil)

		// The end of one map shows nothing of another.
		host.do("load", "game", "survival", "level", ".PE\n...\n...")
		host.play("d")
		level, _ := s.ExportAt(t.Context(), host.code, "", "level", "", 7)
		_, err = s.ExportAt(t.Context(), host.code, "", "transcript", "", 7)
		expect(t, "the earlier map's mines and transcript", []any{strings.Contains(level, "X"), codeOf(err)}, []any{false, "forbidden"})
	})
}
