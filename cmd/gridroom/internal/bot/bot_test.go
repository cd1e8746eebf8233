package bot_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	field = ". P . .\n. # # .\n. . X .\n. . E .\nmines: visible\n"
	river = "o~o~o~o~o\n~~L~~~~~~\n~~LLL~~~~\n~~~~T~~~~\n~~~~LLL~~\n~~~~~~T~~\n~~~~LLL~~\n~~~~T~~~~\nxxxxFxxxx\n"
)

func example(name string) string { return filepath.Join(rig.Repository, "docs", "examples", name) }

// compiled is the example in C, less any line that has a word in it.
func compiled(t *testing.T, without string) string {
	lines := slices.DeleteFunc(strings.SplitAfter(testkit.ReadFile(t, example("bot.c")), "\n"), func(line string) bool {
		return without != "" && strings.Contains(line, without)
	})
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "bot.c"), []byte(strings.Join(lines, "")), 0o600))
	testkit.Run(t, dir, nil, testkit.FindProgram(t, "CC", "cc"), "-Wall", "-Werror", "-o", "bot", "bot.c")
	return filepath.Join(dir, "bot")
}

// start runs a bot, and returns what waits for its end.
func start(t *testing.T, s *rig.Server, code string, words ...string) func() (log string, status int) {
	command := exec.CommandContext(testkit.Within(t), rig.Program(t), append([]string{"bot", s.URL, code, "--delay=0"}, words...)...)
	var log strings.Builder
	command.Stderr = &log
	testkit.Must(t, command.Start())
	return func() (string, int) {
		_ = command.Wait()
		return log.String(), command.ProcessState.ExitCode()
	}
}

func request(t *testing.T, member *client.Conn, kind string, fields map[string]any) {
	_, err := member.Request(testkit.Within(t), kind, fields)
	testkit.Must(t, err)
}

func TestAProgramInTheSeat(t *testing.T) {
	server := rig.Serve(t)
	python := testkit.FindProgram(t, "", "python3")
	for name, c := range map[string]struct {
		game, level string
		words       []string
		says        string
		status      int
	}{
		"the example in C wins":      {"survival", field, []string{"--", compiled(t, "")}, "The game is won", 0},
		"the example in Python wins": {"frogger", river, []string{"--", python, example("bot.py")}, "The game is won, after 14 moves", 0},
		"without a flush": {
			"survival", field, []string{"--timeout=1s", "--", compiled(t, "fflush")}, "printed a key but did not flush it",
			1,
		},
		"the maze's floor is dots": {"maze", "", []string{"--", "sh", "-c", "head -n 3 >&2"}, "8 11\n###..######\n#P.........\n", 1},
		"a key with no line end": {
			"maze", "", []string{"--", "sh", "-c", "echo thinking; printf W; cat >/dev/null"}, "The game is lost", 0,
		},
		"a key after a prompt": {
			"maze", "", []string{"--timeout=1s", "--", "sh", "-c", "echo 'Move: w'; cat >/dev/null"},
			"print the key alone on its line", 1,
		},
		"endless keys into a wall": {"survival", field, []string{"--", "yes", "s"}, "refused 25 moves in a row", 1},
		"a crash":                  {"maze", "", []string{"--", "sh", "-c", "kill -SEGV $$"}, "crashed (segmentation fault)", 1},
		"a source file":            {"maze", "", []string{"--", example("bot.c")}, "Compile it first", 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			room, host := rig.OpenRoom(t, server.Server, client.RoomSetup{Game: c.game, Level: c.level})
			request(t, host, "leave_seat", nil)
			if log, status := start(t, server, room.Code, c.words...)(); status != c.status || !strings.Contains(log, c.says) {
				t.Errorf("status %d, want %d and %q in:\n%s", status, c.status, c.says, log)
			}
			if state, err := server.ReadRoom(testkit.Within(t), room.Code, ""); err != nil || state.Seat.ID != "" {
				t.Errorf("the seat is left to %+v, %v", state.Seat, err)
			}
		})
	}
}

func TestTwoProgramsPlayAMatch(t *testing.T) {
	server, program := rig.Serve(t), compiled(t, "")
	room, host := rig.OpenRoom(t, server.Server, client.RoomSetup{Game: "survival", Level: field})
	ends := []func() (string, int){start(t, server, room.Code, "--", program), start(t, server, room.Code, "--", program)}
	var waiting struct{ Queue []client.Member }
	_, err := host.Wait(testkit.Within(t), func(s client.State) bool {
		return json.Unmarshal(s.JSON, &waiting) == nil && len(waiting.Queue) == 2
	})
	testkit.Must(t, err)
	request(t, host, "match_start", map[string]any{"members": []string{waiting.Queue[0].ID, waiting.Queue[1].ID}})
	for _, end := range ends {
		log, status := end()
		scored := strings.Contains(log, "The match is over") && !strings.Contains(log, " 0 points")
		if status != 0 || !scored || strings.Contains(log, "refused") {
			t.Errorf("status %d after:\n%s", status, log)
		}
	}
}
