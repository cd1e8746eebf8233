package frogger

import (
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
)

func TestSolveSpendsALifeOnlyToSaveMoves(t *testing.T) {
	bridge := []string{"1 ~~~~L~~~~", "2 ~~~~L~~~~", "3 ~~~~L~~~~", "4 ~~~~L~~~~", "5 ~~~~L~~~~", "6 ~~~~L~~~~", "7 ~~~~L~~~~"}
	stranded := river(append(bridge, "3 F~~~L~~~~")...)
	for level, want := range map[string]int{river(bridge...): 8, stranded: 9, stranded + "/lives: 1": 0} {
		s := gametest.Open(t, Game(), level, nil)
		solution := engine.Solve(t.Context(), Game(), s)
		if len(solution.Moves) != want || gametest.Wins(t, Game(), s, solution.Moves) != (want > 0) {
			t.Errorf("got %+v, want %d moves from %s", solution, want, level)
		}
	}
}

// The bugs' rows repeat at different rates, so a crowded river has a great many phases.
func TestSolveSettlesCrowdedRivers(t *testing.T) {
	for seed := range 100 {
		rows := gametest.Board(gametest.Dice(seed), 6, size, "LLLLLLLLBBB~", "", "")
		for _, top := range []string{"~~~~~~~~~", "~L~L~L~L~", "BB~~B~BBB"} {
			s := gametest.Open(t, Game(), "o~o~o~o~o/"+top+"/"+rows+"xxxxFxxxx", nil)
			if solution := engine.Solve(t.Context(), Game(), s); solution.Verdict != engine.Unwinnable {
				t.Fatalf("got %+v for\n%s", solution, Game().Level(s))
			}
		}
		s := gametest.Open(t, Game(), "o~o~o~o~o/LBLLBLLBL/"+rows+"xxxxFxxxx", nil)
		if solution := engine.Solve(t.Context(), Game(), s); solution.Verdict == engine.GaveUp {
			t.Fatalf("gave up on\n%s", Game().Level(s))
		}
	}
}

func TestScriptBuildsTheBoard(t *testing.T) {
	for _, c := range []struct{ from, play, want string }{
		{river(), "w", "0/w/"},
		{river("2 T~~~~~~~T", "4 LBL~~~~LL"), "c 2,d", "2/2 0/2 8/l 4 0 2/l 4 7 8/b 4 1/c 2/d/"},
		{river(), "l 3 0 1,t 7 4,b 3 0,w", "1/7 4/l 3 0 1/b 3 0/w/"},
		{flowing("2 SL~~~~~~~"), "a", "0/l 2 0 1/z 2 0/g 1/a/"},
		{flowing(), "a,l 3 0 1,b 3 0,d,c 3", "0/g 1/a/g 0/l 3 0 1/b 3 0/g 1/d/g 0/c 3/g 1/"},
		{river(), "g 1,t 7 4,w,g 0,c 3", "1/7 4/g 1/w/g 0/c 3/"},
		{river(), "a,t 7 4", "the turtle at row 7, column 4 was added during play, and the console places turtles only at set-up"},
		{river("2 TL~~~~~~~"), "a", "row 2 has both turtles and logs, and the console lays no log in a turtle's row"},
		{
			river("2 B~~~~~~~~", "bug: 2 0 left"), "a",
			"the bug at row 2, column 0 starts out heading left, and the console's bugs start heading right",
		},
		{river("lives: 2"), "a", "this game began part-way through, and the console always starts the frog on the bank with three lives"},
	} {
		var commands []engine.Command
		for text := range strings.SplitSeq(c.play, ",") {
			commands = append(commands, gametest.Parse(t, Game(), text))
		}
		script, err := engine.ScriptOf(Game(), gametest.Open(t, Game(), c.from, nil), commands)
		if got := strings.ReplaceAll(script.Input, "\n", "/") + gametest.ErrorText(err); got != c.want || script.NeedsLevel {
			t.Errorf("%s gave %q, want %q", c.play, got, c.want)
		}
	}
}
