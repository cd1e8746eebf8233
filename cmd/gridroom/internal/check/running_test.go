package check_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

func TestWhatCannotBeRunGetsAdviceAndStatus2(t *testing.T) {
	python := testkit.FindProgram(t, "", "python3")
	for says, args := range map[string][]string{
		"there is no program ./absent": {"frogger", "--", "./absent"},
		"gcc testdata/frogger.c -o":    {"frogger", "--", "testdata/frogger.c"},
		"-- python3 ":                  {"maze", "--", file(t, "maze.py", "print()", 0o755)},
		"is a folder":                  {"maze", "--", "testdata"},
		"chmod +x":                     {"maze", "--", file(t, "maze", "#!/bin/sh\n", 0o644)},
		"compiled for this computer":   {"maze", "--", file(t, "maze", "MZ", 0o755)},
		"Windows line end":             {"maze", "--", file(t, "maze", "#!/bin/sh\r\n", 0o755)},
		"can't open file":              {"maze", "--", python, "absent.py"},
		"SyntaxError":                  {"maze", "--", python, file(t, "maze.py", "print(", 0o644)},
		"name your program after --":   {"maze"},
		"choose one of frogger":        {"tetris", "--", "true"},
		"stages 1 to 4":                {"frogger", "--stage=9", "--", "true"},
		"must make {program}":          {"maze", "--build=make", "--", "maze.c"},
		"add --each":                   {"maze", "--build=cc {source} -o {program}", "--", "a.c", "b.c"},
		"line 2 should be a rule":      {"maze", "--weights", file(t, "w", "win-exit 2\nrescue -1\n", 0o644), "--", "true"},
		`no rule "win" to give`:        {"maze", "--weights", file(t, "w", "win 2", 0o644), "--", "true"},
		"expected":                     {"maze", "--level", file(t, "level", "###\n#Z#\n###\n", 0o644), "--", "true"},
		"its rules are start-board":    {"frogger", "--skip=nonsense", "--", "true"},
	} {
		o := gridroom(t, append([]string{"check"}, args...)...)
		if o.status != 2 || !strings.Contains(o.stderr, says) || o.stdout != "" {
			t.Errorf("%q: status %d, want 2 and %q in:\n%s%s", args, o.status, says, o.stdout, o.stderr)
		}
	}
}

func TestAProgramThatNeverShowsABoardIsOneFinding(t *testing.T) {
	for script, want := range map[string][2]string{
		"yes":           {"start-board:hang", "prints without end"},
		"kill -SEGV $$": {"start-board:crash", "segmentation fault"},
		"echo hello":    {"start-board", "no board of 9 rows and 9 columns"},
		"echo 'a.c:7:3: runtime error: index -1 out of bounds' >&2": {"start-board:crash", "a.c:7:3: runtime error"},
	} {
		o := check(t, []string{"frogger"}, []string{"sh", "-c", script})
		if o.status != 1 || o.summary() != want[0] || !strings.Contains(o.details(), want[1]) {
			t.Errorf("%s: status %d and %q, want 1 and %q:\n%s", script, o.status, o.summary(), want, o.details())
		}
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lets a process that leaves its group be found")
	}
	for name, interrupt := range map[string]bool{"after a hang": false, "after Ctrl-C": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			list := file(t, "pids", "", 0o644)
			script := fmt.Sprintf("sleep 60 & echo $! >>%s; setsid sleep 60 & echo $! $$ >>%[1]s; exec sleep 60", list)
			patience := map[bool]string{false: "--hang-after=100ms", true: "--hang-after=5s"}[interrupt]
			command := exec.Command(rig.Program(t), "check", "maze", patience, "--", "sh", "-c", script)
			var report strings.Builder
			command.Stdout = &report
			testkit.Must(t, command.Start())
			testkit.WaitFor(t, "the program to start", func() bool { return len(strings.Fields(testkit.ReadFile(t, list))) >= 3 })
			if interrupt {
				testkit.Must(t, command.Process.Signal(syscall.SIGINT))
			}
			if err := command.Wait(); err == nil || interrupt == strings.Contains(report.String(), "pauses before it prints a board") {
				t.Errorf("%v after:\n%s", err, &report)
			}
			for pid := range strings.FieldsSeq(testkit.ReadFile(t, list)) {
				if _, err := os.Stat("/proc/" + pid); err == nil {
					t.Errorf("process %s is still there", pid)
				}
			}
		})
	}
}

func TestOurOwnConsolePassesExactlyOnALevel(t *testing.T) {
	for game, board := range map[string]string{"frogger": "--builtin=first-hops", "maze": "--builtin=sentries", "survival": "--seed=3"} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			level := file(t, "a level.txt", gridroom(t, "level", game, board).stdout, 0o644)
			console := []string{rig.Program(t), "play", game, "--level", level}
			// This console is slow to start, and Frogger's later stages play alike on any level.
			stage := map[string]string{"frogger": "--stage=1", "maze": "--stage=4", "survival": "--stage=4"}[game]
			if o := check(t, []string{game, "--exact", "--games=3", stage, "--level", level}, console); o.status != 0 {
				t.Errorf("status %d: %v\n%s", o.status, o.Rules, o.details())
			}
		})
	}
}

func TestAProgramForAnotherMazeFailsOnALevel(t *testing.T) {
	t.Parallel()
	level := file(t, "level", gridroom(t, "level", "maze", "--builtin=sentries").stdout, 0o644)
	if o := check(t, quickly("maze", "--level", level), planted(t, "maze", "")); o.summary() != "start-board" || o.mark() != 0 {
		t.Errorf("found %q, and gave it %v", o.summary(), o.mark())
	}
}
