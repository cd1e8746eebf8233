package survival

import (
	"fmt"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
)

func TestMoves(t *testing.T) {
	const from = "XP+/#../.E."
	gametest.Run(t, Game(), []gametest.Case{
		{Name: "onto empty ground", From: from, Play: "s", To: "X.+/#P./.E.", Events: "down", Answer: "walked"},
		{Name: "onto a mine", From: from, Play: "a", To: "P.+/#../.E./hp: 65", Events: "left, mine 0 0", Answer: "mine"},
		{Name: "a mine goes off once", From: from, Play: "a,d,a", To: "P.+/#../.E./hp: 65", Events: "left"},
		{Name: "onto a kit", From: from + "/hp: 30", Play: "d", To: "X.P/#../.E./hp: 65", Events: "right, healed 0 2", Answer: "healed"},
		{Name: "a kit stops at 100, and is still used up", From: from + "/hp: 90", Play: "d,a", To: "XP./#../.E."},
		{Name: "1 HP is alive", From: from + "/hp: 36", Play: "a", Events: "left, mine 0 0"},
		{Name: "0 HP is dead", From: from + "/hp: 35", Play: "a", To: "P.+/#../.E./hp: 0", Events: "left, mine 0 0, lost 0 0"},
		{Name: "the third mine kills", From: "PXXX/..../..E.", Play: "d,d,d", To: "...P/..../..E./hp: -5"},
		{Name: "onto the exit", From: from, Play: "s,s", To: "X.+/#../.P./under: 2 1 E", Events: "down, won 2 1", Answer: "won"},
		{Name: "into a wall", From: from, Play: "s,a", Refusal: "a wall is in the way"},
		{Name: "off the edge", From: from, Play: "w", Refusal: "that is the edge of the map"},
		{Name: "after the end", From: from, Play: "s,s,w", Refusal: "the game is over"},
	})
}

func TestEdits(t *testing.T) {
	const from = "XP+/#../.E."
	gametest.Run(t, Game(), []gametest.Case{
		{
			Name: "put a wall on a mine", From: from, Play: "put 0 0 #", To: "#P+/#../.E.",
			Events: "edit 0 0: put a wall at row 0, column 0", Answer: "placed",
		},
		{Name: "put a kit", From: from, Play: "put 1 1 +", To: "XP+/#+./.E.", Events: "edit 1 1: put a first-aid kit at row 1, column 1"},
		{Name: "put a mine", From: from, Play: "put 1 0 x", To: "XP+/X../.E.", Events: "edit 1 0: put a mine at row 1, column 0 (secret)"},
		{
			Name: "put a mine in plain view", From: from + "/mines: visible", Play: "put 1 1 X",
			Events: "edit 1 1: put a mine at row 1, column 1",
		},
		{
			Name: "move the exit", From: from, Play: "put 0 0 E", To: "EP+/#../...",
			Events: "edit 0 0: moved the exit to row 0, column 0", Answer: "moved",
		},
		{Name: "move the exit to where it is", From: from, Play: "put 2 1 E", To: from, Answer: "placed"},
		{
			Name: "erase a mine", From: from, Play: "erase 0 0", To: ".P+/#../.E.",
			Events: "edit 0 0: erased row 0, column 0 (secret)", Answer: "emptied",
		},
		{
			Name: "off the board", From: from, Play: "erase 0 3",
			Refusal: "row 0, column 3 is off the board, which has rows 0 to 2 and columns 0 to 2",
		},
		{Name: "put on the player", From: from, Play: "put 0 1 E", Refusal: "the player is there"},
		{Name: "erase the player", From: from, Play: "erase 0 1", Refusal: "the player is there"},
		{Name: "erase the exit", From: from, Play: "erase 2 1", Refusal: "the exit can be moved, but not erased or covered"},
		{Name: "cover the exit", From: from, Play: "put 2 1 X", Refusal: "the exit can be moved, but not erased or covered"},
	})
}

func TestBadLevels(t *testing.T) {
	gametest.Rejects(t, Game(), map[string]string{
		"X P x o/. . . ./. . E .":       "line 1, column 7: expected one of . # X + P E, found 'o'",
		"XXq/.P./.E./...":               "line 1, column 3: expected one of . # X + P E, found 'q'",
		".P../.../..E.":                 "line 2, column 4: expected 4 cells like the other rows, found 3",
		".P../.../.E.":                  "line 1, column 4: expected 3 cells like the other rows, found 4",
		".,P,./.,,./.,E,.":              "line 2, column 3: expected one of . # X + P E, found an empty cell",
		".P/../E.":                      "line 1, column 3: expected at least 3 cells in a row, found 2",
		".P./.E.":                       "line 3, column 1: expected at least 3 rows, found 2",
		".P./.../...":                   "lines 1 to 3: expected one E (the exit) on the board, found none",
		".P./.P./.E.":                   "line 2, column 2: expected one P (the player), found a second",
		".P./.../.E./hp: 101":           `line 4, column 5: expected a number from -34 to 100, found "101"`,
		".P./.../.E./mines: everywhere": `line 4, column 8: expected hidden or visible, found "everywhere"`,
	})
}

func TestAFramePastedFromTheConsoleIsALevel(t *testing.T) {
	s, err := Game().New(engine.Setup{Level: "Ex. 3\nHP: 65 / 100\n. P . \n# . + \n. E . \n"})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := Game().Level(s), ". P .\n# . +\n. E .\nhp: 65\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadOptions(t *testing.T) {
	const level = ".P.\n...\n.E."
	for want, setup := range map[string]engine.Setup{
		"height must be a whole number from 3 to 1000":                          {Options: engine.Options{"height": 1001}},
		"width must be a whole number from 3 to 1000":                           {Options: engine.Options{"width": 2}},
		"width must be a whole number from 3 to 200":                            {Options: engine.Options{"width": 201}, MaxSide: 200},
		"seed must be a whole number from 0 to 9007199254740992":                {Options: engine.Options{"seed": int64(maxSeed + 1)}},
		"a seed makes a map of its own, so give a seed or a level but not both": {Options: engine.Options{"seed": 1}, Level: level},
		"the level's height is 3, not 4":                                        {Options: engine.Options{"height": 4}, Level: level},
		"line 1, column 4: expected the row to end after 3 cells, found more":   {Level: ".P..\n....\n..E.", MaxSide: 3},
	} {
		if _, err := Game().New(setup); gametest.ErrorText(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// plain is an empty map with a mine to the player's right.
func plain(side int) string {
	ground := strings.Repeat(".", side) + "/"
	return "PX" + ground[2:] + strings.Repeat(ground, side-2) + "E" + ground[1:]
}

func TestAPlainStepSharesTheMap(t *testing.T) {
	s := gametest.Open(t, Game(), plain(10), nil)
	if next, _ := gametest.Play(t, Game(), s, "s"); &next.Rows[0] != &s.Rows[0] || &next.PublicRows[0] != &s.PublicRows[0] {
		t.Error("the step copied the rows")
	}
}

func BenchmarkStep(b *testing.B) {
	for _, side := range []int{10, 200, 1000} {
		b.Run(fmt.Sprint("plain/", side), func(b *testing.B) { gametest.BenchmarkStep(b, Game(), plain(side), "s") })
		b.Run(fmt.Sprint("mine/", side), func(b *testing.B) { gametest.BenchmarkStep(b, Game(), plain(side), "d") })
	}
}
