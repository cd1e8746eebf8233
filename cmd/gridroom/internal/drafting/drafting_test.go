package drafting

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridroom/engine/own/compile/compiletest"
	"gridroom/engine/own/spec"
)

const (
	penguin = "../../../../docs/games/penguin"
	orchard = "../../../../engine/own/testdata/orchard"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// copyOf copies a game, without some of its files.
func copyOf(t *testing.T, game string, without ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), filepath.Base(game))
	must(0, os.CopyFS(dir, os.DirFS(game)))(t)
	for _, name := range without {
		must(0, os.RemoveAll(filepath.Join(dir, name)))(t)
	}
	return dir
}

// edit replaces the first of a text in a file, which it makes if need be.
func edit(t *testing.T, dir, name, old, replacement string) {
	t.Helper()
	text, _ := os.ReadFile(filepath.Join(dir, name))
	if !bytes.Contains(text, []byte(old)) {
		t.Fatalf("%s has no %q", name, old)
	}
	must(0, os.WriteFile(filepath.Join(dir, name), bytes.Replace(text, []byte(old), []byte(replacement), 1), 0o644))(t)
}

func undecided(string) (secret, decided bool) { return false, false }

func each[T any](list []T, text func(T) string) (texts []string) {
	for _, item := range list {
		texts = append(texts, text(item))
	}
	slices.Sort(texts)
	return texts
}

// essentials is what a draft should share with the description that the game's author wrote.
func essentials(g *spec.Game) map[string][]string {
	return map[string][]string{
		"board": {keysOf(g.Board), g.SetupEnds},
		"commands": each(g.Commands, func(c spec.Command) string {
			switch {
			case slices.Contains(spec.Directions, c.Name):
				return c.Text + " goes " + c.Name
			case c.Kind == spec.Setup:
				return c.Text + " in set-up"
			}
			return wholeNumber.ReplaceAllString(c.Text, "n")
		}),
		"counts": each(g.Counts, func(c spec.Count) string { return c.Name + c.Pattern }),
		"cells":  each(g.Cells, func(c spec.Cell) string { return c.Text + map[bool]string{true: " is the player"}[c.Player] }),
		"levels": each(g.Levels, func(level spec.Input) string { return level.Text }),
		"ends":   each(slices.Concat(g.Won, g.Lost), func(text string) string { return strings.TrimSuffix(text, ".") }),
	}
}

func TestADraftIsWhatTheAuthorWrote(t *testing.T) {
	for name, c := range map[string]struct {
		game    string
		without []string
	}{
		"penguin":              {game: penguin},
		"orchard":              {game: orchard},
		"from game.wasm alone": {game: orchard, without: []string{"orchard.c"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := copyOf(t, compiletest.Game(t, c.game), append(c.without, "game.toml", "levels")...)
			must(0, Init(t.Context(), dir, io.Discard, undecided))(t)
			got, want := essentials(must(spec.Load(dir))(t)), essentials(must(spec.Load(c.game))(t))
			// An example may have a level of its own.
			got["levels"] = slices.DeleteFunc(got["levels"], func(level string) bool { return !slices.Contains(want["levels"], level) })
			for part := range want {
				if !slices.Equal(got[part], want[part]) {
					t.Errorf("%s: drafted %q, want %q", part, got[part], want[part])
				}
			}
			must(0, Build(t.Context(), dir, io.Discard))(t)
		})
	}
}

func TestInitFindsWhatOneShortExampleLacks(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, compiletest.Game(t, penguin), "game.toml", "examples")
	must(0, os.Mkdir(filepath.Join(dir, "examples"), 0o755))(t)
	edit(t, dir, "examples/short.in", "", "r 0 5\r\nf 2 4\r\nq\r\n6 5\r\nw\r\nd")
	var said strings.Builder
	must(0, Init(t.Context(), dir, &said, func(string) (bool, bool) { return true, true }))(t)
	g := must(spec.Load(dir))(t)
	commands := each(g.Commands, func(c spec.Command) string { return c.Name + ": " + c.Text })
	for _, want := range []string{"water: w {row} {col}", "rocks: R {row} {col} {row} {col}", "left: a", "toggle block: x {row} {col}"} {
		if !slices.Contains(commands, want) {
			t.Errorf("%q is not among %q", want, commands)
		}
	}
	if len(g.Cells) != 9 || len(g.Levels) != 3 || !g.SecretSetup || strings.Contains(said.String(), "Decide") {
		t.Errorf("drafted %+v, and said %s", g, &said)
	}
}

func TestInitShowsAProgramThatItCannotDraft(t *testing.T) {
	t.Parallel()
	built := compiletest.Game(t, orchard)
	for input, want := range map[string]string{"5\n": "no board was found", "": "Starting apples:"} {
		dir := copyOf(t, built, "game.toml", "levels", "examples", "orchard.c")
		must(0, os.Mkdir(filepath.Join(dir, "examples"), 0o755))(t)
		edit(t, dir, "examples/short.in", "", input)
		if err := Init(t.Context(), dir, io.Discard, undecided); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", input, err, want)
		}
	}
}

func TestBuildNamesWhatDidNotFit(t *testing.T) {
	t.Parallel()
	// With no sources, each case takes the module as it is, and compiles nothing.
	built := compiletest.Game(t, penguin)
	edit(t, built, "game.toml", `sources = ["penguin.c"]`, "")
	for _, c := range []struct {
		file, old, replacement string
		fails                  bool
		want                   []string
	}{
		{"game.toml", "", "", false, []string{"breakfast.in: ready to play, fish 3", "|🐧 |", "river-lose.in: lost after 6 boards"}},
		{"game.toml", "columns = 8", "columns = 9", true, []string{`breakfast.in:12: after "6 5"`, "P E N G", "8, columns = 8"}},
		{"game.toml", "rows = 8", "rows = 7", true, []string{"which is not the board of", "It looks like rows = 8"}},
		{"game.toml", `separator = "|"`, "", true, []string{`cell = 3, separator = "|"`}},
		{"game.toml", "Lives: {}", "Lifes: {}", true, []string{`no level or example prints "Lifes: {}"`}},
		{"game.toml", "You win!", "You won!", true, []string{`game.toml:5: no level or example prints "You won!"`}},
		{"game.toml", "You win!", "Gulp!", false, []string{"a room would be won"}},
		{"game.toml", `"('>"`, `"(^>"`, true, []string{`the player, "(^>", is on no board`}},
		{"game.toml", `"###"`, `"XXX"`, false, []string{`lacks "###"`}},
		{"game.toml", "k {w|a|s|d}", "k", false, []string{`prints nothing for "k"`, `plays "k s", "k a", which no command spells`}},
		{"levels/river.in", "q\n0 5\n", "q\n", true, []string{`river.in:21: after "q"`, "Where does the penguin start?"}},
		{"levels/river.in", "q\n0 5\n", "q\n0 5\na\nd\ns\na\nA\nA\n", true, []string{"the program exited", "Game over"}},
	} {
		t.Run(c.old+c.replacement, func(t *testing.T) {
			t.Parallel()
			dir := copyOf(t, built)
			edit(t, dir, c.file, c.old, c.replacement)
			var said strings.Builder
			err := Build(t.Context(), dir, &said)
			if err != nil {
				said.WriteString(err.Error())
			}
			missing := func(want string) bool { return !strings.Contains(said.String(), want) }
			if (err != nil) != c.fails || slices.ContainsFunc(c.want, missing) {
				t.Errorf("want failure to be %v, and %q in:\n%s", c.fails, c.want, &said)
			}
		})
	}
}

func TestAFailedBuildKeepsTheGoodModule(t *testing.T) {
	t.Parallel()
	built := compiletest.Game(t, orchard)
	good := must(os.ReadFile(filepath.Join(built, "game.wasm")))(t)
	for want, change := range map[string][2]string{
		"orchard.c:":                        {"#define ROWS 5", "#define ROWS five"},
		`after "u 1 2" the program crashed`: {"upgrade(game, row, col);", "__builtin_trap();"},
		`"3 0" the program has not printed`: {`" ->"`, `" -->"`},
	} {
		dir := copyOf(t, built)
		edit(t, dir, "orchard.c", change[0], change[1])
		if err := Build(t.Context(), dir, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if !bytes.Equal(must(os.ReadFile(filepath.Join(dir, "game.wasm")))(t), good) {
			t.Errorf("game.wasm was changed by a build that failed with %s", want)
		}
	}
}
