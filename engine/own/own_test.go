package own_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/own/owntest"
	"gridroom/engine/own/spec"
)

func begin(t *testing.T, game engine.Game, level string) engine.State {
	t.Helper()
	position, err := game.New(engine.Setup{Level: level})
	if err != nil {
		t.Fatal(err)
	}
	return position
}

func step(game engine.Game, position engine.State, text string) (engine.State, []engine.Event, error) {
	command, err := game.Parse(text)
	if err != nil {
		return position, nil, err
	}
	return game.Step(position, command)
}

func play(t *testing.T, game engine.Game, position engine.State, commands ...string) engine.State {
	t.Helper()
	for _, text := range commands {
		var err error
		if position, _, err = step(game, position, text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return position
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %#v, want %#v", what, got, want)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func drawn(position engine.State) string {
	return strings.ReplaceAll(strings.Join(position.Program.Screen.Cells, " "), "\t", "")
}

func TestAProgramIsPlayedAsAGame(t *testing.T) {
	t.Parallel()
	game := owntest.Open(t, "testdata/unruly")
	same(t, "what it can do", engine.Capabilities(game),
		[]engine.Capability{engine.Predicting, engine.Tutoring, engine.ConsolePlay, engine.Scripting})
	start := begin(t, game, "")
	same(t, "the first level", drawn(start), "@.#. .#.. .... ...G")
	same(t, "the level as Notepad saves it", begin(t, game, "\ufeffw 1 1\r\nw 0 2\r\nq"), start)

	bumped := play(t, game, start, "d", "d")
	same(t, "the messages", bumped.Program.Screen.Messages, []string{"Bump!"})
	same(t, "the counts", bumped.Counts, map[string]int{"steps": 1, "turns": 2})
	same(t, "the player", bumped.Pieces[engine.Player].Cell, engine.Cell{Col: 1})
	same(t, "the ground, which no step changes", bumped.Rows, start.Rows)
	reported := play(t, game, bumped, "p")
	same(t, "the board after a command that prints none", drawn(reported), drawn(bumped))
	same(t, "the steps then", reported.Counts["steps"], 1)

	won, events, _ := step(game, play(t, game, start, "s", "s", "s", "d", "d"), "d")
	same(t, "the events of a win", events, []engine.Event{{Type: "right"}, {Type: "won"}})
	same(t, "that game as a level", begin(t, game, game.Level(won)).Status, engine.Won)
	ended, events, _ := step(game, start, "Q")
	same(t, "an exit", []any{ended.Status, ended.Program.Ended, events[1]}, []any{engine.Lost, true, engine.Event{Type: "lost", Text: "ended"}})
	_, _, err := step(game, ended, "d")
	says(t, err, "the game is over")

	t.Run("a set-up command goes into the level", func(t *testing.T) {
		walled := play(t, game, bumped, "w 2 2", "setup x 1 1", "x 0 2")
		same(t, "the board", drawn(walled), ".@.. .... ..#. ...G")
		same(t, "the input", game.Level(walled), "w 1 1\nw 0 2\nw 2 2\nx 1 1\nq\nd\nd\nx 0 2\n")
		same(t, "the turns", walled.Counts["turns"], 2)
		same(t, "the program's answer", play(t, game, bumped, "w 2 2").Program.Screen.Messages, []string{"Placed at 2, 2."})
		_, _, err := step(game, bumped, "setup x 0 2")
		says(t, err, "the player would now be somewhere else")
		_, _, err = step(game, bumped, "w 0 0")
		says(t, err, "printed without end")
	})
	t.Run("a bad level names its fault", func(t *testing.T) {
		for level, want := range map[string]string{
			"w 1 1\n":           `no line "q"`,
			"w 1 1\nw 0 0\nq\n": "line 2: the program printed without end",
			"q\nQ\nd\n":         "line 2: the program exited",
			"# seed x\nq\n":     "a seed must be",
			"q\n" + strings.Repeat("p\n", spec.MaxInputLines): "at most 5000 lines",
		} {
			_, err := game.New(engine.Setup{Level: level})
			says(t, err, want)
		}
		_, _, err := step(game, begin(t, game, "q\n"+strings.Repeat("p\n", spec.MaxInputLines-1)), "d")
		says(t, err, "restart to play on")
	})
	t.Run("the console prints what the program does", func(t *testing.T) {
		var out strings.Builder
		same(t, "the error", game.Play(engine.Console{In: strings.NewReader("w 0 1\nq\np"), Out: &out}), nil)
		same(t, "the output", out.String(), "Placed at 0, 1.\nSteps: 0\n@#..\n....\n....\n...G\nCommand: All is well.\nCommand: Bye.\n")
	})
}

func TestAProgramThatIsCarelessWithItsInput(t *testing.T) {
	t.Parallel()
	game := owntest.Open(t, "testdata/unruly", `scanf(" %c", &command) == 1) {`, `scanf(" %c", &command), 1) {`,
		`while (r == 0 && c == 0) puts("That is the walker's cell.");`, "if (r == 0 && c == 0) row = -1;")
	var out strings.Builder
	same(t, "the error at the end of the input", game.Play(engine.Console{In: strings.NewReader("q\np\n"), Out: &out}), nil)
	same(t, "the output", out.String(), "Steps: 0\n@...\n....\n....\n...G\nCommand: All is well.\nCommand: ")
	_, _, err := step(game, begin(t, game, ""), "w 0 0")
	says(t, err, "the player would have no place on the board")
}

func TestARebuiltProgramPlaysOnOnlyWhereItGivesTheSameBoard(t *testing.T) {
	t.Parallel()
	old, rebuilt := owntest.Open(t, "testdata/unruly"), owntest.Open(t, "testdata/unruly", "STRIDE 1", "STRIDE 2")
	start := begin(t, old, "")
	same(t, "a game that both play alike", drawn(play(t, rebuilt, play(t, old, start, "w", "x 1 1"), "s")), "..#. .... @... ...G")
	moved := play(t, old, start, "s")
	_, _, err := step(rebuilt, moved, "s")
	same(t, "the refusal's rule", engine.RuleOf(err), engine.ProgramChanged)
	renewed, _ := rebuilt.Renew(moved)
	same(t, "the same input now", drawn(renewed), "..#. .#.. @... ...G")
}

func TestASecretSetUpIsInNothingPublic(t *testing.T) {
	t.Parallel()
	for name, edits := range map[string][]string{
		"### ### ###": nil,
		"  ":          {"SHOWS_COVER 1", "SHOWS_COVER 0"},
	} {
		game := owntest.Open(t, "testdata/sweeper", edits...)
		one, two := begin(t, game, "m 1 2\nq\n"), begin(t, game, "m 2 0\nm 2 1\nq\n")
		same(t, "the public board before play", drawn(one.Public()), name)
		for _, command := range []string{"m 1 1", "o 0 0", "m 2 2"} {
			same(t, "what is public before "+command, one.Public(), two.Public())
			one, two = play(t, game, one, command), play(t, game, two, command)
		}
		same(t, "what is public in the end", one.Public(), two.Public())
		same(t, "the public board in play", drawn(one.Public()), ".## ### ###")
		same(t, "its level", game.Level(one), "m 1 2\nm 1 1\nm 2 2\nq\n# play\no 0 0\n")
		same(t, "that level's public board", drawn(begin(t, game, game.Level(one)).Public()), ".## ### ###")
		if _, events, _ := step(game, one, "m 0 1"); !events[0].Secret {
			t.Error("a set-up command's event is public")
		}
		if info, _ := json.Marshal(game.Info()); strings.Contains(string(info), "m 1 2") {
			t.Errorf("the catalogue has a level: %s", info)
		}
	}
}

func TestAProgramThatReadsTheClockHasASeed(t *testing.T) {
	t.Parallel()
	game := owntest.Open(t, "testdata/sweeper", "RANDOM 0", "RANDOM 1")
	one, two := begin(t, game, ""), begin(t, game, "")
	if slices.Equal(one.Program.Screen.Output, two.Program.Screen.Output) {
		t.Errorf("two games both printed %q", one.Program.Screen.Output)
	}
	same(t, "a game from its own level text", begin(t, game, game.Level(one)), one)
	same(t, "what is public", one.Public(), two.Public())

	steady := owntest.Open(t, "testdata/sweeper", "RANDOM 0", "RANDOM 1", "rand());", "7);")
	same(t, "the level of a program that reads the clock to no effect", steady.Level(begin(t, steady, "")), "m 1 2\nq\n")
}

// The second game has its own pool, so it meets each position as a node that is new to the room would.
func TestPlayingOnIsTheSameAsPlayingAgain(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{"../../docs/games/penguin", "testdata/orchard"} {
		game, other := owntest.Open(t, dir), owntest.Open(t, dir)
		dice, commands := rand.New(rand.NewPCG(1, 2)), game.Spec().Commands
		position := begin(t, game, "")
		for range 150 {
			text := ""
			for _, part := range game.Info().Program.Commands[dice.IntN(len(commands))].Parts {
				switch {
				case part.Choices != nil:
					text += part.Choices[dice.IntN(len(part.Choices))]
				case part.Min != nil:
					text += fmt.Sprint(*part.Min + dice.IntN(*part.Max-*part.Min+1))
				}
				text += part.Text
			}
			next, _, err := step(game, position, text)
			if err != nil {
				says(t, err, "with that in the set-up")
			}
			if again := begin(t, other, game.Level(next)); drawn(again) != drawn(next) || again.Status != next.Status {
				t.Fatalf("%q gave\n%s\nand then\n%s", game.Level(next), drawn(next), drawn(again))
			}
			if position = next; position.Status != engine.Playing {
				position = begin(t, game, "")
			}
		}
	}
}
