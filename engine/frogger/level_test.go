package frogger

import (
	"strings"
	"testing"

	"gridroom/engine/internal/gametest"
)

func TestLevelText(t *testing.T) {
	s, _ := gametest.Play(t, Game(), emptyRiver(), "w", "t 7 4", "t 2 7", "t 2 8", "b 2 8", "w")
	want := `o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ B T
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ F ~ ~ ~ ~
x x x x x x x x x
under: 7 4 T
bug: 2 7 left
under: 2 7 T
lives: 2
turns: 2
`
	if got := Game().Level(s); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBadLevels(t *testing.T) {
	gametest.Rejects(t, Game(), map[string]string{
		"/ /":                "line 1, column 1: expected the rows of a board, found none",
		river("0 o~o~0~o~o"): "line 1, column 5: expected one of o ~ x T L B S F, found '0'",
		river("0 o~o~o~o~L"): "line 1, column 9: expected o, as row 0 is always o~o~o~o~o, found 'L'",
		river("8 xxxxFxx~x"): "line 9, column 8: expected x, as row 8 is always xxxxxxxxx, found '~'",
		river("3 ~~o~~~~~~"): "line 4, column 3: expected one of ~ T L B S F in the river, found 'o'",
		river("3 ~~~,~~~~~"): "line 4, column 4: expected one of o ~ x T L B S F, found ','",
		strings.Replace(river("3 LL?~~~~~~"), "?", ":", 1): "line 4, column 3: expected one of o ~ x T L B S F, found ':'",
		river("3 ~~~~~~~~"):                   "line 4, column 9: expected 9 cells in a row, found 8",
		river("3 ~~~~~~~~~~"):                 "line 4, column 10: expected the row to end after 9 cells, found more",
		river("3 ~/~~~~~~~~"):                 "line 4, column 2: expected 9 cells in a row, found 1",
		river() + "//~~~~":                    "line 11, column 1: expected the board to end after 9 rows, found another line",
		"Title/" + river("4 Some words"):      "line 6, column 3: expected one of o ~ x T L B S F, found 'm'",
		river()[10:]:                          "line 9, column 1: expected 9 rows, found 8",
		strings.Replace(river(), "F", "x", 1): "lines 1 to 9: expected one F (the frog) on the board, found none",
		river("2 F~~~~~~~~", "3 ~F~~~~~~~"):   "line 4, column 2: expected one F (the frog), found a second",
		river("8 BxxxFxxxx"):                  "line 9, column 1: expected a log or a turtle in the river under this bug",
		river("0 oFo~o~o~o"):                  "line 1, column 2: expected the frog somewhere safe, found it in the water or on a bug",
		river("lives: 4"):                     `line 10, column 8: expected a number from 0 to 3, found "4"`,
		river("lives:"):                       "line 10, column 7: expected a number from 0 to 3, found the end of the line",
		river("lives: 2 left"):                `line 10, column 10: expected the end of the line, found "left"`,
		river("lives: 2", "lives: 1"):         `line 11, column 1: expected one "lives:" line, found a second`,
		river("hp: 2"): "" +
			`line 10, column 1: expected a row or a note (lives, turns, moving, bug, superbug, under), found "hp:"`,
		river("bug: 3 3 left"): "" +
			"line 10, column 1: expected one note for each B on the board, found an extra one for row 3, column 3",
		river("bug: 3 9 left"):              `line 10, column 8: expected a column from 0 to 8, found "9"`,
		river("1 B~~~~~~~~", "bug: 1 0 up"): `line 10, column 10: expected left or right, found "up"`,
		river("moving: left"):               `line 10, column 9: expected no or yes, found "left"`,
		river("3 S~~~~~~~~", "superbug: 3 0"): "" +
			"line 10, column 1: expected this note only for a superbug that is alone beneath the frog; draw any other as S",
		river("8 SxxxFxxxx"): "line 9, column 1: expected a log or a turtle in the river under this bug",
		river("under: 3 3 T"): "" +
			"line 10, column 1: expected one note for each piece on the board, found an extra one for row 3, column 3",
	})
}
