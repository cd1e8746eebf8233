package check_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/room/testkit"
)

// cause is a program with one thing about it that must get one finding that names it, or none.
type cause struct {
	game    string
	program []string
	// finding is the summary, and says is in its message.
	finding, says string
	// lost is how many marks it costs, or -1 if the program gets no mark.
	lost float64
}

func (c cause) test(t *testing.T, flags []string) {
	t.Parallel()
	o := check(t, flags, c.program)
	want := o.OutOf - c.lost
	if c.lost < 0 {
		want = -1
	}
	if o.summary() != c.finding || !strings.Contains(o.details(), c.says) || o.mark() != want || o.status != min(len(c.finding), 1) {
		t.Errorf("found %q with mark %v and status %d; want %q, %q and %v\n%s",
			o.summary(), o.mark(), o.status, c.finding, c.says, want, o.details())
	}
}

func TestTheTrueCauseGetsOneFindingOrNone(t *testing.T) {
	python := testkit.FindProgram(t, "", "python3")
	with := func(game, switches, finding, says string, lost float64) cause {
		return cause{game, planted(t, game, switches), finding, says, lost}
	}
	const warmsUp = `[ -e "$0" ] || { sleep 2; : >"$0"; }; exec "$1"`
	slowOnce := []string{"sh", "-c", warmsUp, filepath.Join(t.TempDir(), "warm"), compiled(t, "maze.c")}
	for name, c := range map[string]cause{
		"press Enter to start":     with("maze", "waits-to-start", "no-extra-input", "extra line when it starts", 0),
		"a name":                   with("frogger", "asks-name", "no-extra-input", "extra line when it starts", 0),
		"Enter after the set-up":   with("frogger", "waits-to-start", "no-extra-input", "before the first command", 0),
		"Enter after each move":    with("maze", "waits-each-move", "no-extra-input", "after each command", 0),
		"Enter after a death":      with("frogger", "waits-after-death", "no-extra-input", "after a lost life", 0),
		"play again":               with("frogger", "asks-to-play-again", "no-extra-input", "When the game is over", 0),
		"a terminal":               {"maze", []string{python, "testdata/programs/getch.py"}, "no-terminal:crash", "termios.error", -1},
		"reading ahead":            with("maze", "reads-ahead", "no-read-ahead", "reads ahead and loses input", 0),
		"no board after c":         with("frogger", "silent-clear", "command-loop", "no board after `c", 1),
		"no board after l":         with("frogger", "silent-log", "command-loop", "no board after `l", 1),
		"no board for a stray key": with("frogger", "silent-unknown", "unknown-command", "no board after `k`", 0),
		"no map at a wall":         with("survival", "silent-walls", "board-shown", "no board after", 0),
		"the last key again":       with("maze", "repeats-at-end", "input-ends", "playing its last command again", 0),
		"a segmentation fault":     with("maze", "crashes-above", "edge-loses:crash", "-fsanitize=address", 1),
		"wrong by chance":          with("frogger", "log-short-by-chance", "same-output", "differs between runs", -1),
		"a board never filled in":  {"frogger", []string{unoptimised(t, "blank-board.c")}, "same-output", "initialise the board", -1},
		"a slow first start":       {"maze", slowOnce, "", "", 0},
	} {
		t.Run(name, func(t *testing.T) { c.test(t, quickly(c.game)) })
	}
	t.Run("a pause after a win", func(t *testing.T) {
		cause{"maze", []string{compiled(t, "programs/sleeps-after-win.c")}, "", "", 0}.test(t, []string{"maze", "--games=3"})
	})
}

// unoptimised is built as a student would build it, so that its stack holds what the loader left there.
func unoptimised(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), "program")
	testkit.Run(t, ".", nil, testkit.FindProgram(t, "CC", "cc"), "-o", path, "testdata/programs/"+name)
	return path
}

func TestAPauseThatNeverEndsIsNotCalledALoop(t *testing.T) {
	t.Parallel()
	o := check(t, quickly("maze", "--hang-after=200ms"), planted(t, "maze", "sleeps-for-good"))
	if o.summary() != "win-exit:hang" || !strings.Contains(o.details(), "pauses") || strings.Contains(o.details(), "loop") {
		t.Errorf("found %q:\n%s", o.summary(), o.details())
	}
}

func TestTheCommandThatShowsAMistakeAgainStops(t *testing.T) {
	t.Parallel()
	o := check(t, quickly("frogger"), planted(t, "frogger", "repeats-at-end log-unclipped"))
	if len(o.Findings) != 2 {
		t.Fatalf("found %q", o.summary())
	}
	for _, f := range o.Findings {
		ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
		shown, err := exec.CommandContext(ctx, "sh", "-c", f.Repeat).Output()
		cancel()
		if lines := strings.Count(string(shown), "\n"); err != nil || lines < 18 || lines > 100 {
			t.Errorf("%s printed %d lines: %v", f.Repeat, lines, err)
		}
	}
}

func TestOtherLanguagesAndSlowProgramsUnderDefaultFlags(t *testing.T) {
	if !*slowPrograms {
		t.Skip("this takes some minutes, so it needs -slow-programs")
	}
	classes := t.TempDir()
	testkit.Run(t, ".", nil, testkit.FindProgram(t, "", "javac"), "-d", classes, "testdata/programs/MazeNewScanner.java")
	source := file(t, "maze.go", testkit.ReadFile(t, "testdata/programs/maze.go.txt"), 0o644)
	for name, c := range map[string]cause{
		"Python":                   {"maze", []string{"python3", "testdata/programs/correct-maze.py"}, "", "", 0},
		"press Enter, in Python":   {"maze", []string{"python3", "testdata/programs/press-enter.py"}, "no-extra-input", "extra line", 0},
		"a new Scanner each move":  {"maze", []string{"java", "-cp", classes, "MazeNewScanner"}, "no-read-ahead", "one `Scanner`", 0},
		"go run with a cold cache": {"maze", []string{"env", "GOCACHE=" + t.TempDir(), "go", "run", source}, "", "", 0},
		"slow, and never wins":     {"maze", []string{compiled(t, "programs/slow-never-wins.c")}, "win-exit:missing", "should win", 2},
	} {
		t.Run(name, func(t *testing.T) { c.test(t, []string{c.game}) })
	}
}
