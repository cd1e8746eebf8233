package command

import (
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

func TestParse(t *testing.T) {
	moves := append(grid.Moves(), engine.MoveInfo{Text: "m 2"})
	grammar := Grammar{Moves: moves, Glyphs: "#X+", Edits: []engine.CommandInfo{
		{Usage: "r row col", Example: "r 5 3"},
		{Usage: "put row col GLYPH", Example: "put 1 2 #"},
	}}
	const (
		unknown = " is not a command; send one of: w, a, s, d, m 2, r row col, put row col GLYPH"
		writeR  = `; write r row col, such as "r 5 3"`
	)
	for text, want := range map[string]string{
		" W\n":                        "w",
		"M2":                          "m 2",
		"m 3":                         `"m 3"` + unknown,
		"R5 3":                        "r 5 3",
		"r\t+05\u00a0 -3":             "r 5 -3",
		"r 18446744073709551619 3":    "r 2147483647 3",
		"PUT 1 2 x":                   "put 1 2 X",
		"put 1 2+":                    "put 1 2 +",
		"":                            `""` + unknown,
		"ww":                          `"ww"` + unknown,
		"remove the log in row three": `"remove the log in row th"` + unknown,
		"w w":                         "expected nothing after w: send one command at a time",
		"r 5":                         "expected a whole number for col" + writeR,
		"r five 3":                    "expected a whole number for row" + writeR,
		"r 5.0 3":                     "expected a whole number for col" + writeR,
		"r 5 3 1":                     "expected nothing after the last number" + writeR,
		"put 1 2":                     `expected one of # X + for GLYPH; write put row col GLYPH, such as "put 1 2 #"`,
		"put 1 2 #X":                  `expected one of # X + for GLYPH; write put row col GLYPH, such as "put 1 2 #"`,
	} {
		command, err := grammar.Parse(text)
		got := command.Text
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestAnEditHasNoPlaceAmongMoves(t *testing.T) {
	if input, err := MovesOnly([]engine.Command{Edit("erase", 1, 2)}); err == nil {
		t.Errorf("got the input %q", input)
	}
}
