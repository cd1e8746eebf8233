package maze

import (
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
)

func TestCleanText(t *testing.T) {
	for text, want := range map[string]string{
		"|P S|/|#E |": "P S/#E /",
		"P/ S/  E":    "P  / S /  E/",
		"PSE//###":    "PSE/   /###/",
		"|PSE |":      "|PSE |/",
		"| PSE|":      "| PSE|/",
		"|   |/|PSE|": "|   |/|PSE|/",
		"|,P,,S,E,,|": "|P SE |/",
		"New/PSE":     "PSE/",
		"MWM/PSE":     "MWM/PSE/",
		"Turns: 4/P#M E/under: 0 2 s/monster: 0 2 LEFT/forgiving: yes": "P#M E/monster: 0 2 left/under: 0 2 S/turns: 4/forgiving: yes/",
	} {
		if got := Game().Level(gametest.Open(t, Game(), text, nil)); got != strings.ReplaceAll(want, "/", "\n") {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestBadLevels(t *testing.T) {
	const glyphs = "expected one of # P M W S E or a space, found "
	gametest.Rejects(t, Game(), map[string]string{
		"#.#/PSE":               "line 1, column 2: " + glyphs + "'.'",
		"MWx/#PSE#":             "line 1, column 3: " + glyphs + "'x'",
		"  ####/  #PS\tE":       `line 2, column 6: ` + glyphs + `'\t'`,
		"PSE/#\u200b?":          `line 2, column 3: ` + glyphs + `'?'`,
		"|PS|/|E |/ ##|":        "line 3, column 2: expected | to open the row, like the others",
		"|PS|/|E#":              "line 2, column 4: expected | to close the row",
		"|PS|/|E|/|##|":         "line 2, column 4: expected 2 cells like the other rows, found 1",
		"P,S,E/#,##,#/#,#,#":    "line 2, column 4: expected one glyph in each cell, found '#' as well",
		"Title//#SE/###":        "lines 3 to 4: expected one P (the prince) on the board, found none",
		"P#E/###":               "lines 1 to 2: expected one S (Snow White) on the board, found none",
		"PSE/##E":               "line 2, column 3: expected one E (the exit), found a second",
		"PSE/rescued: yes":      "line 1, column 2: expected no S, as a note says that Snow White is rescued",
		"PSE/weapon: maybe":     `line 2, column 9: expected no or yes, found "maybe"`,
		"PSE/under: 0 0 W":      "line 1, column 1: expected floor or the exit under the prince, found 'W'",
		"PSE/monster: 0 0 left": "line 1, column 1: expected the prince on a cell of his own, found a monster there too",

		"PSE/" + strings.Repeat("M", 101):   "line 2, column 101: expected at most 100 monsters, found more",
		"PSE/" + strings.Repeat("#", 1001):  "line 2, column 1001: expected the row to end after 1000 cells, found more",
		"PSE/" + strings.Repeat("#", 1<<20): "line 2, column 1: expected at most 1000 columns, found a far longer line",
		"PSE" + strings.Repeat("/#", 1000):  "line 1001, column 1: expected the board to end after 1000 rows, found another line",
		"PSE" + strings.Repeat("/#", 1<<20): "line 2002, column 1: expected at most 1000 rows, found far more lines",
	})
}

func TestTheOptionOverridesTheNote(t *testing.T) {
	if forgiving(gametest.Open(t, Game(), "PSE/forgiving: yes", engine.Options{"forgiving": false})) {
		t.Error("the maze is still forgiving")
	}
}

func TestScriptNeedsALevelOnlyForOtherMazes(t *testing.T) {
	for want, options := range map[bool]engine.Options{false: nil, true: {"forgiving": true}} {
		script, err := engine.ScriptOf(Game(), gametest.Open(t, Game(), "", options), []engine.Command{gametest.Parse(t, Game(), "D")})
		if err != nil || script != (engine.Script{Input: "d\n", NeedsLevel: want}) {
			t.Errorf("with %v, got %+v, %v", options, script, err)
		}
	}
}
