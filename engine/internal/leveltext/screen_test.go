package leveltext_test

import (
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/internal/gametest"
	"gridroom/engine/internal/grid"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

const (
	smallMaze = "#######\n#P # S#\n  W  E#\n#######\n"
	openMaze  = "  #####\n P  S E\n#######\n"
	field     = ". P . .\n. X . +\n. . E .\nmines: visible\n"
)

func printed(t *testing.T, game engine.Game, level, input string) string {
	t.Helper()
	var out strings.Builder
	if err := engine.Play(game, engine.Console{In: strings.NewReader(input), Out: &out, Setup: engine.Setup{Level: level}}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWhatAConsolePrintedIsALevel(t *testing.T) {
	emptyRiver := frogger.Game().Level(gametest.Open(t, frogger.Game(), "", nil))
	for _, c := range []struct {
		game engine.Game
		// The text is the output for the moves, from the first place where it says from.
		level, moves, from string
	}{
		{maze.Game(), smallMaze, "", ""},
		{maze.Game(), smallMaze, "d", "Please"},
		{maze.Game(), openMaze, "d", "Please"},
		{frogger.Game(), "", "", ""},
		{frogger.Game(), emptyRiver, "a", "Enter command"},
		{frogger.Game(), emptyRiver, "w", "# LIVES"},
		{survival.Game(), field, "", ""},
		{survival.Game(), field, "s", "Enter move"},
	} {
		output := printed(t, c.game, c.level, c.moves)
		_, after, _ := strings.Cut(output, c.from)
		text := c.from + after
		want, _ := gametest.Play(t, c.game, gametest.Open(t, c.game, c.level, nil), strings.Split(c.moves, "")...)
		got, err := c.game.New(engine.Setup{Level: text})
		if err != nil {
			t.Errorf("%v in\n%s", err, text)
		} else if grid.Draw(got, "") != grid.Draw(want, "") ||
			got.Counts["hp"] != want.Counts["hp"] || got.Counts["lives"] != want.Counts["lives"] {
			t.Errorf("%s\ngave\n%s", text, c.game.Level(got))
		}
	}
}

func TestAMoveTypedAtThePromptIsNoRow(t *testing.T) {
	const prompt = "Please enter your move: (up:w, down:s, left:a, right:d)  "
	for _, move := range []string{"w", "s", "d", "W", "wwd"} {
		text := prompt + move + "\n" + smallMaze + prompt + move
		if got := maze.Game().Level(gametest.Open(t, maze.Game(), text, nil)); got != smallMaze {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestEmptyLinesMeanNothingWhereASpaceIsNoCell(t *testing.T) {
	game := survival.Game()
	if got := game.Level(gametest.Open(t, game, strings.ReplaceAll(field, "\n", "\n \n"), nil)); got != field {
		t.Errorf("got %q, want %q", got, field)
	}
}

func TestWhatIsAmbiguousIsRefused(t *testing.T) {
	gametest.Rejects(t, maze.Game(), map[string]string{
		printed(t, maze.Game(), smallMaze, "d"): "" +
			"line 11, column 1: expected one board, found another below this: keep only the one that you want",
		"Move:   ###/#P S#/#E###": "line 1, column 9: expected this row on a line of its own, found words before it",
		"char m[] = {'P', 'S', 'E', '#', '#', '#'};": "" +
			"line 1, column 13: expected each row on a line or in brackets of its own, found one long row",
		"#####/#PSE#/##### bottom": "line 3, column 7: expected one of # P M W S E or a space, found 'b'",
		"#####//#PSE#//#####": "" +
			"line 2, column 1: expected no empty line between rows: remove them, or put every row between | bars",
		"#PSE#/weapon = yes": `line 2, column 1: expected a colon after "weapon", as in a note`,
		"#MQZM#/#PSE##":      "line 1, column 3: expected one of # P M W S E or a space, found 'Q'",
	})
}
