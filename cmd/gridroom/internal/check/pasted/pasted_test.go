package pasted

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
	"gridroom/room/testkit"
)

var games = []engine.Game{frogger.Game(), maze.Game(), survival.Game()}

func compared(game, input, output string) (c comparison, err error) {
	request, _ := json.Marshal(map[string]string{"game": game, "input": input, "output": output})
	reply, err := Compare(games, request)
	if err == nil {
		err = json.Unmarshal(reply, &c)
	}
	return c, err
}

func played(t testing.TB, game engine.Game, input string) string {
	var out strings.Builder
	console := engine.Console{In: strings.NewReader(input), Out: &out}
	if game.Info().Name == "survival" {
		console.Setup.Options = engine.Options{"seed": 7}
	}
	testkit.Must(t, engine.Play(game, console))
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
	folder := os.Getenv("GRIDROOM_TEST_CONFORMANCE")
	if folder == "" {
		t.Skip("GRIDROOM_TEST_CONFORMANCE names no folder of transcripts")
	}
	inputs, _ := filepath.Glob(filepath.Join(folder, "*", "*.in"))
	if len(inputs) == 0 {
		t.Fatal("there are no transcripts in", folder)
	}
	for _, path := range inputs {
		output := testkit.ReadFile(t, strings.TrimSuffix(path, ".in")+".out")
		if got, err := compared(filepath.Base(filepath.Dir(path)), testkit.ReadFile(t, path), output); err != nil || got.Difference != nil {
			t.Errorf("%s: %+v, %v", path, got.Difference, err)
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
		if output[int(at)%len(output)] = glyph; cut {
			output = output[:int(at)%len(output)]
		}
		got, err := compared(game.Info().Name, input, "?"+string(output))
		if err != nil || len(got.Steps) == 0 || got.Difference != nil && (got.Difference.Rule.ID == "" || got.Difference.Message == "") {
			t.Errorf("%+v, %v", got.Difference, err)
		}
	})
}
