package frogger

import (
	"strings"
	"testing"

	"gridroom/engine/internal/gametest"
)

// river is the empty river with some rows replaced, each as "7 LLB~~~~~~", and notes.
func river(lines ...string) string {
	rows := emptyRiver().Rows
	if !strings.Contains(strings.Join(lines, ""), "F") {
		rows[bankRow] = "xxxxFxxxx"
	}
	for _, line := range lines {
		if strings.Contains(line, ":") {
			rows = append(rows, line)
		} else {
			rows[line[0]-'0'] = line[2:]
		}
	}
	return strings.Join(rows, "/")
}

func TestTheFrog(t *testing.T) {
	gametest.Run(t, Game(), []gametest.Case{
		{Name: "hops onto a log", From: river("7 ~~~~L~~~~"), Play: "w", To: river("7 ~~~~F~~~~"), Events: "up", Answer: "safe"},
		{Name: "hops onto a turtle", From: river("7 ~~~~T~~~~"), Play: "w", To: river("7 ~~~~F~~~~", "under: 7 4 T")},
		{Name: "hops back to the bank", From: river("7 ~F~~~~~~~"), Play: "s", To: river("7 ~L~~~~~~~", "8 xFxxxxxxx"), Events: "down"},
		{Name: "stays at the bottom edge", Play: "s", To: river(), Answer: "stays"},
		{Name: "stays at the left edge", Play: "a,a,a,a,a", To: river("8 Fxxxxxxxx"), Events: "left", Answer: "stays"},
		{Name: "stays at the right edge", Play: "d,d,d,d,d", To: river("8 xxxxxxxxF"), Events: "right"},
		{Name: "drowns and starts again", Play: "a,w", To: river("lives: 2"), Events: "up, drowned 7 3", Answer: "drowned"},
		{
			Name: "drowns between the pads", From: river("1 ~~~F~~~~~"), Play: "w",
			To: river("1 ~~~L~~~~~", "lives: 2"), Events: "up, drowned 0 3",
		},
		{
			Name: "stays where it loses its last life", Play: "w,w,w",
			To: river("7 ~~~~F~~~~", "under: 7 4 ~", "lives: 0"), Events: "up, drowned 7 4, lost 7 4",
		},
		{
			Name: "wins on a pad", From: river("1 ~~F~~~~~~"), Play: "w", To: river("0 o~F~o~o~o", "1 ~~L~~~~~~"),
			Events: "up, won 0 2", Answer: "won",
		},
		{
			Name: "is bitten, and the bug stays", From: river("7 ~~~BLL~~~"), Play: "w",
			To: river("7 ~~~LBL~~~", "lives: 2"), Events: "up, bitten 7 4", Answer: "bitten",
		},
		{Name: "is bitten while it stays at an edge", From: river("3 ~~~~~~~BF"), Play: "d", Events: "right, bitten 3 8", Answer: "bitten"},
		{Name: "takes the cell that a bug leaves", From: river("7 ~~~~BL~~~"), Play: "w", To: river("7 ~~~~FB~~~")},
		{Name: "swaps with a bug unharmed", From: river("4 ~~BF~~~~~"), Play: "a", To: river("4 ~~FB~~~~~"), Events: "left"},
		{Name: "cannot move after the end", Play: "w,w,w,s", Refusal: "the game is over"},
	})
}

func TestBugs(t *testing.T) {
	gametest.Run(t, Game(), []gametest.Case{
		{Name: "step right at first", From: river("2 ~LBL~~~~~"), Play: "s", To: river("2 ~LLB~~~~~")},
		{Name: "turn at water", From: river("2 ~LLB~~~~~"), Play: "s", To: river("2 ~LBL~~~~~", "bug: 2 2 left")},
		{Name: "turn at the right edge", From: river("2 ~~~~~~~LB"), Play: "s", To: river("2 ~~~~~~~BL", "bug: 2 7 left")},
		{Name: "turn at the left edge", From: river("2 BL~~~~~~~", "bug: 2 0 left"), Play: "s", To: river("2 LB~~~~~~~")},
		{Name: "walk onto turtles", From: river("2 BT~~~~~~~"), Play: "s", To: river("2 LB~~~~~~~", "under: 2 1 T")},
		{Name: "keep their heading when stuck", From: river("2 ~B~~~~~~~"), Play: "s,l 2 0 2,s", To: river("2 LLB~~~~~~")},
		{Name: "go from left to right", From: river("2 LBBL~~~~~"), Play: "s", To: river("2 BLLB~~~~~", "bug: 2 0 left")},
		{
			Name: "follow each other leftwards", From: river("2 LBB~~~~~~", "bug: 2 1 left", "bug: 2 2 left"), Play: "s",
			To: river("2 BBL~~~~~~", "bug: 2 0 left", "bug: 2 1 left"),
		},
		{Name: "leave a contested cell to the left one", From: river("2 BLBL~~~~~", "bug: 2 2 left"), Play: "s", To: river("2 LBLB~~~~~")},
		{Name: "ignore other rows", From: river("2 ~~BL~~~~~", "3 ~~~BL~~~~"), Play: "s", To: river("2 ~~LB~~~~~", "3 ~~~LB~~~~")},
		{Name: "wait during an edit", From: river("2 BL~~~~~~~"), Play: "c 3", To: river("2 BL~~~~~~~")},
	})
}

func TestEdits(t *testing.T) {
	gametest.Run(t, Game(), []gametest.Case{
		{
			Name: "lay a log", Play: "l 3 2 4", To: river("3 ~~LLL~~~~"),
			Events: "edit 3 2: laid a log in row 3, columns 2 to 4", Answer: "laid",
		},
		{Name: "lay a log of one cell", Play: "l 1 8 8", Events: "edit 1 8: laid a log in row 1, column 8"},
		{Name: "clip a log", Play: "l 7 -5 99999999999999999999", To: river("7 LLLLLLLLL"), Answer: "clipped"},
		{
			Name: "lay a log under pieces", From: river("3 ~F~B~~~~~", "bug: 3 3 left"), Play: "l 3 0 4",
			To: river("3 LFLBL~~~~", "bug: 3 3 left"),
		},
		{
			Name: "clear a row", From: river("3 T~T~~~~~~", "4 B~~~~~~~~"), Play: "c 3", To: river("4 B~~~~~~~~"),
			Events: "edit: cleared row 3", Answer: "cleared",
		},
		{Name: "clear a row of bugs", From: river("3 BL~~~~~~B"), Play: "c 3", To: river(), Answer: "cleared_bugs"},
		{
			Name: "remove a whole run with its bugs", From: river("5 B~LBLL~FL"), Play: "r 5 3", To: river("5 B~~~~~~FL"),
			Events: "edit 5 3: removed the log in row 5, columns 2 to 5", Answer: "run",
		},
		{Name: "remove logs that were laid apart", Play: "l 2 0 3,l 2 4 8,r 2 8", To: river(), Answer: "row"},
		{Name: "remove a run that ends at turtles", From: river("2 LTLT~~~~~"), Play: "r 2 2", To: river("2 LT~T~~~~~"), Answer: "cell"},
		{
			Name: "put a bug", Play: "l 6 0 1,b 6 1", To: river("6 LB~~~~~~~"),
			Events: "edit 6 1: put a bug at row 6, column 1", Answer: "right",
		},
		{Name: "put a bug on a turtle", Play: "t 6 0,b 6 0", To: river("6 B~~~~~~~~", "under: 6 0 T")},
		{
			Name: "put a turtle beside a log", Play: "l 6 0 0,t 6 1", To: river("6 LT~~~~~~~"),
			Events: "edit 6 1: put a turtle at row 6, column 1", Answer: "water",
		},
	})
}

func TestRefusedEdits(t *testing.T) {
	var cases []gametest.Case
	for command, why := range map[string]string{
		"l 0 0 8":      "row 0 is not in the river, which is rows 1 to 7",
		"l 8 0 8":      "row 8 is not in the river, which is rows 1 to 7",
		"l 2 0 1":      "there is a turtle in row 2",
		"l 3 5 4":      "the log's start, 5, is past its end, 4",
		"l 3 9 12":     "the whole log is off the board, which has columns 0 to 8",
		"l 3 -4 -1":    "the whole log is off the board, which has columns 0 to 8",
		"c -1":         "row -1 is not in the river, which is rows 1 to 7",
		"c 4294967299": "row 2147483647 is not in the river, which is rows 1 to 7",
		"c 5":          "the frog is in that row",
		"r 5 9":        "row 5, column 9 is off the board, which has rows 0 to 8 and columns 0 to 8",
		"r 5 8":        "there is no log at row 5, column 8",
		"r 2 8":        "there is no log at row 2, column 8",
		"r 8 0":        "there is no log at row 8, column 0",
		"r 5 0":        "the frog is on that log",
		"b 9 0":        "row 9, column 0 is off the board, which has rows 0 to 8 and columns 0 to 8",
		"b 0 0":        "a bug needs a log or a turtle to stand on",
		"b 3 3":        "a bug needs a log or a turtle to stand on",
		"b 5 3":        "the frog is there",
		"b 5 1":        "a bug is already there",
		"t 0 1":        "row 0 is not in the river, which is rows 1 to 7",
		"t 3 -1":       "row 3, column -1 is off the board, which has rows 0 to 8 and columns 0 to 8",
		"t 5 0":        "a turtle needs open water",
		"t 2 8":        "a turtle needs open water",
		"w,w,w,c 1":    "the game is over",
	} {
		cases = append(cases, gametest.Case{Name: command, From: river("2 ~~~~~~~~T", "5 LBLF~~~~~"), Play: command, Refusal: why})
	}
	gametest.Run(t, Game(), cases)
}
