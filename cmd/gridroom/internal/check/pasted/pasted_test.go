package pasted

import (
	"encoding/json"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/check"
	froggercheck "gridroom/cmd/gridroom/internal/check/frogger"
	mazecheck "gridroom/cmd/gridroom/internal/check/maze"
	survivalcheck "gridroom/cmd/gridroom/internal/check/survival"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
	"gridroom/room/testkit"
)

var games = []check.Game{
	{Game: frogger.Game(), Suite: froggercheck.Suite},
	{Game: maze.Game(), Suite: mazecheck.Suite},
	{Game: survival.Game(), Suite: survivalcheck.Suite},
}

func compared(game, input, output string) (comparison, error) {
	return comparedOn("", game, input, output)
}

func comparedOn(level, game, input, output string) (c comparison, err error) {
	request, _ := json.Marshal(map[string]string{"game": game, "level": level, "input": input, "output": output})
	reply, err := Compare(Among(games), request)
	if err == nil {
		err = json.Unmarshal(reply, &c)
	}
	return c, err
}

func played(t testing.TB, game check.Game, input string) string {
	var setup engine.Setup
	if game.Info().Name == "survival" {
		setup.Options = engine.Options{"seed": 7}
	}
	return playedFrom(t, game, setup, input)
}

func playedFrom(t testing.TB, game check.Game, setup engine.Setup, input string) string {
	var out strings.Builder
	testkit.Must(t, engine.Play(game.Game, engine.Console{In: strings.NewReader(input), Out: &out, Setup: setup}))
	return out.String()
}

func TestTheFirstDifferenceIsFoundInATerminalsText(t *testing.T) {
	for i, c := range []struct {
		input, prompt, right, wrong, rule string
		steps                             int
	}{
		{"0 l6 3 5 ww", "Enter command: ", "LEFT: 1", "LEFT: 2", "last-life", 5},
		{"ddd", "right:d)  ", "##   M    #", "##  M     #", "monster-step", 3},
		{"4 5 wq", "(WASD): ", "HP: 100", "HP: 90", "start-board", 1},
	} {
		name := games[i].Info().Name
		// A terminal shows what was typed, too.
		output := strings.ReplaceAll(strings.ReplaceAll(played(t, games[i], c.input), c.prompt, c.prompt+"w\n"), "\n", "\r\n")
		if got, err := compared(name, c.input, output); err != nil || got.Difference != nil {
			t.Errorf("%s: a right run gives %+v, %v", name, got.Difference, err)
		}
		got, err := compared(name, c.input, strings.ReplaceAll(output, c.right, c.wrong))
		if err != nil || got.Difference == nil || got.Difference.Rule.ID != c.rule || len(got.Steps) != c.steps {
			t.Errorf("%s: %d steps, %+v, %v; want %d and %s", name, len(got.Steps), got.Difference, err, c.steps, c.rule)
		}
	}
}

func TestBoardsThatWereNotReadAreNeverPassed(t *testing.T) {
	for i, inputs := range [][]string{{"0 adad", "0", "0 ad"}, {"dddd", "", "ddd", "dx"}, {"4 5 wwww", "4 5", "4 5 www", "4 5 wq"}} {
		output := played(t, games[i], inputs[0])
		for _, short := range inputs[1:] {
			if got, err := compared(games[i].Info().Name, short, output); err != nil || got.Difference == nil {
				t.Errorf("%q passes the output of %q: %v", short, inputs[0], err)
			}
		}
	}
}

func TestAnyLineEndWillDo(t *testing.T) {
	for i, input := range []string{"0\nl 3 2 5\nw\n", "d\nd\n", "4\n5\ns\n"} {
		for _, end := range []string{"\r", "\r\n", "\r\r\n"} {
			output := strings.ReplaceAll(played(t, games[i], input), "\n", end)
			got, err := compared(games[i].Info().Name, strings.ReplaceAll(input, "\n", end), output)
			if err != nil || got.Difference != nil {
				t.Errorf("%q ending in %q: %+v, %v", input, end, got.Difference, err)
			}
		}
	}
}

func TestAGameTakenHomeFromARoomIsComparedOnItsLevel(t *testing.T) {
	for _, game := range games {
		for _, level := range game.Info().Levels {
			setup := engine.Setup{Level: level.Level, Options: level.Options}
			start, err := game.New(setup)
			testkit.Must(t, err)
			text, name := game.Level(start), game.Info().Name
			moves := engine.Solve(t.Context(), game.Game, start).Moves
			moves = append(moves, "a", "d", "a", "d")
			input := strings.Join(moves[:4], "\n") + "\n"
			output := playedFrom(t, game, engine.Setup{Level: text}, input)
			for _, given := range []string{text, ""} {
				if given == "" && name == "frogger" && level.Level == "" {
					continue // A room gives this game's input with its turtles, and no level.
				}
				if got, err := comparedOn(given, name, input, output); err != nil || got.Difference != nil {
					t.Errorf("%s on %s, with %d bytes of level: %+v, %v", name, level.ID, len(given), got.Difference, err)
				}
			}
			if got, err := comparedOn(text, name, "x"+input, output); err != nil || got.Difference == nil {
				t.Errorf("%s on %s passes another game's output: %v", name, level.ID, err)
			}
		}
	}
}

func TestAMovingRiverIsCompared(t *testing.T) {
	const input = "0 l 7 3 5 l 3 0 1 z 3 1 g 1 g 1 c 3 w k g 0 a"
	output := played(t, games[0], input)
	for rule, slip := range map[string][2]string{
		"":                   {"", ""},
		"river-carries-frog": {"~ ~ L F L", "~ ~ L L F"},
		"river-wrap":         {"S ~ ~ ~ ~ ~ ~ ~ L", "S ~ ~ ~ ~ ~ ~ ~ ~"},
		"superbug-place":     {"L S", "L L"},
	} {
		got, err := compared("frogger", input, strings.ReplaceAll(output, slip[0], slip[1]))
		if err != nil || (got.Difference == nil) != (rule == "") || got.Difference != nil && got.Difference.Rule.ID != rule {
			t.Errorf("got %+v, %v; want %q", got.Difference, err, rule)
		}
	}
}

func TestAGameWithNoSuiteIsRefused(t *testing.T) {
	_, err := Compare(Among([]check.Game{{Game: maze.Game()}}), []byte(`{"game": "maze", "input": "d", "output": "x"}`))
	if err == nil || !strings.Contains(err.Error(), "cannot be checked") {
		t.Error(err)
	}
}

func TestABadPasteIsExplained(t *testing.T) {
	for says, c := range map[string][3]string{
		"no game":                      {"chess", "", "x"},
		"line 1 of the input":          {"frogger", "l 3 2 5", "x"},
		"ends where a number":          {"frogger", "0 l 3", "x"},
		"what your program printed":    {"maze", "d", " "},
		"at most 500":                  {"maze", strings.Repeat("d", 501), "x"},
		"up to 60 by 60":               {"survival", "1000 1000", "x"},
		"should have the map's height": {"survival", "99999999999 3", "x"},
	} {
		if _, err := compared(c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestIndependentProgramsTranscriptsShowNoDifference(t *testing.T) {
	for _, transcript := range rig.Conformance(t) {
		got, err := compared(transcript.Game, transcript.Input, transcript.Output)
		if err != nil || got.Difference != nil {
			t.Errorf("%s: %+v, %v", transcript.Name, got.Difference, err)
		}
	}
}

// FuzzAnyPaste changes one byte of a right run, or cuts it there.
func FuzzAnyPaste(f *testing.F) {
	inputs := []string{"2 7 4 6 4 l 5 1 7 b 5 3 b 5 5 www r 5 1 c 6 k daswwww", "dddddssaaasaaaswdddssddddsw", "4 5 sdsdSkwaq"}
	for at := 0; at < 4000; at += 13 {
		f.Add(uint8(at), uint16(at), "FBPMEX\n~"[at%8], at%5 == 0)
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint16, glyph byte, cut bool) {
		game, input := games[which%3], inputs[which%3]
		output := []byte(played(t, game, input))
		output[int(at)%len(output)] = glyph
		if cut {
			output = output[:int(at)%len(output)]
		}
		got, err := compared(game.Info().Name, input, "?"+string(output))
		if err != nil || len(got.Steps) == 0 || got.Difference != nil && (got.Difference.Rule.ID == "" || got.Difference.Message == "") {
			t.Errorf("%+v, %v", got.Difference, err)
		}
	})
}
