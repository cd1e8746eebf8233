package spec

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
)

const crates = `title = "Crates"
sources = ["crates.c"]
setup_ends = "q"
won = "Level solved"
lost = ["Game over", "Stuck"]
commands = [
  { name = "wall", text = "w {row} {col}", kind = "setup" },
  { name = "up", text = "w", stage = 2, rule = "Step up." },
  { name = "wait", text = "m {-1..9}" },
  { name = "lamp", text = "i {0.5|2|2.5}" },
  { name = "carry", text = "W {row} {col} {row} {col}", kind = "edit" },
]
[board]
rows = 4
columns = 12
cell = 3
separator = "|"
[counts]
lives = "Lives: {}"
coins = "${}"
[cells]
"^_^" = { name = "player", look = "🙂", player = true }
"===" = { name = "wall" }
"   " = { name = "floor" }
" . " = { name = "store" }
" ? " = { name = "mystery" }
`

// folder writes a game named crates, with files given as a name and then its text.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "crates")
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, pair[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pair[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestLoadReadsFilesAsPeopleSaveThem(t *testing.T) {
	g, err := Load(folder(t,
		"game.toml", "\xef\xbb\xbf"+strings.ReplaceAll(crates, "\n", "\r\n"),
		"levels/b.in", "w 1 1\r\nq \r\n0 0", "levels/a.in", "\xff\xfeq\x00\r\x00\n\x00", "levels/._a.in", "\x00\x05", "levels/notes.md", "",
	))
	if err != nil {
		t.Fatal(err)
	}
	if want := []Input{{"a", "q\n"}, {"b", "w 1 1\nq \n0 0\n"}}; !slices.Equal(g.Levels, want) {
		t.Errorf("the levels are %q, want %q", g.Levels, want)
	}
	var glyphs []byte
	for _, cell := range g.Cells {
		glyphs = append(glyphs, cell.Glyph)
	}
	if string(glyphs) != "P=_.m" || g.Counts[1].Name != "coins" || g.Commands[0].Stage != 1 || g.Commands[1].Kind != Move {
		t.Errorf("got glyphs %q in %+v", glyphs, g)
	}
	if layers := g.Layers("004\n . "); layers[0] != nil || layers[1].Name != "store" {
		t.Errorf("the layers are %v", layers)
	}
	if where := g.Where("commands", "2", "text"); !strings.HasSuffix(where, "game.toml:9") {
		t.Errorf("the third command is at %s", where)
	}

	sent, _ := json.Marshal(g)
	var received Game
	if err := json.Unmarshal(sent, &received); err != nil {
		t.Fatal(err)
	}
	g.Dir, g.top = "", value{}
	if !reflect.DeepEqual(g, &received) {
		t.Errorf("JSON made %+v of %+v", received, g)
	}
}

func TestEachMistakeNamesItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`title =`, `tilte =`, `1: "tilte" is not a key here; the keys are title,`},
		{`"Crates"`, `“Crates”`, `quotes must be straight`},
		{`"Crates"`, `7`, `1: title must be text in quotes`},
		{`["crates.c"]`, "[\"crates.c\",\n  3]", `3: each of sources must be text`},
		{`setup_ends = "q"`, ``, `7: a setup command goes in before`},
		{`"Level solved"`, `" "`, `4: won is empty`},
		{`"Level solved"`, `"Stuck"`, `5: "Stuck" is in both`},
		{`kind = "setup"`, `kind = "set-up"`, `7: kind must be`},
		{`stage = 2`, `stage = "2"`, `8: stage must be a whole number from 1 to 20, without quotes`},
		{`stage = 2`, `step = 2`, `8: "step" is not a key here`},
		{`text = "w",`, `text = "w {1..2}",`, `8: the move named up is one key`},
		{`text = "w",`, `text = "w\nw",`, `8: text must be one line`},
		{`name = "wait", `, ``, `9: name is missing`},
		{`"wait"`, `"wall"`, `9: the command on line 7 is named "wall" too`},
		{`"m {-1..9}"`, `"w"`, `9: the command on line 8 has the text "w" too`},
		{`{-1..9}`, `{9..1}`, `9: {9..1} runs backwards`},
		{`{-1..9}`, `{n}`, `9: {n} is not a placeholder`},
		{`{-1..9}`, `{row`, `9: a brace in`},
		{`{-1..9}`, `{row}{col}`, `9: two numbers`},
		{`{0.5|2|2.5}`, `{0.5..2.5}`, `10: {0.5..2.5} is not a range of whole numbers`},
		{`{0.5|2|2.5}`, `{2|2}`, `10: {2|2} has a choice that is empty or repeated`},
		{`{ name = "lamp", text = "i {0.5|2|2.5}" }`, `"i"`, `10: each of commands must be a table`},
		{`rows = 4`, `rows = 61`, `14: rows must be a whole number from 1 to 60`},
		{`rows = 4`, ``, `13: rows is missing`},
		{`rows = 4`, "rows = 4\nrows = 5", `15: `},
		{`cell = 3`, "cell = 3\nsecret_setup = true", `17: secret_setup belongs at the top`},
		{`lives =`, `Turns =`, `19: turns is the count that gridroom keeps`},
		{`Lives: {}`, `Lives: %d`, `19: lives needs the words beside the number`},
		{`"===" =`, `"==" =`, `23: the cell "==" is 2 wide, but [board] says that cell = 3`},
		{`"===" =`, `"/^\" =`, `23: `},
		{`"===" =`, `"\u001b[1m===" =`, `23: a cell's key is one line`},
		{`{ name = "wall" }`, `"wall"`, `23: the cell "===" must be a table`},
		{`" . " =`, `"===" =`, `25: `},
		{`player = true`, `player = "yes"`, `22: player must be true or false`},
		{`{ name = "mystery" }`, "{}\nsecret_setup = true", `27: secret_setup belongs at the top`},
	} {
		err := new(Game).describe("game.toml", strings.Replace(crates, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Count(err.Error(), "game.toml:") != 1 {
			t.Errorf("%s as %s gave %v, want only %s", c.old, c.new, err, c.want)
		}
	}
}

func TestTablesOfCommandsNameTheirLinesToo(t *testing.T) {
	const text = "board = { rows = 1, columns = 1 }\n[[commands]]\nname = 'a'\ntext = 'a'\n" +
		"[[commands]]\nname = 'b'\n[[commands]]\nname = 'c'\ntext = 3\n"
	const want = "g:5: text is missing, such as text = \"w\"\ng:9: text must be text in quotes"
	if err := new(Game).describe("g", text); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestMistakesInTheFolder(t *testing.T) {
	for want, files := range map[string][]string{
		"has no game.toml":         {"crates.c", ""},
		"has no level":             {"game.toml", crates},
		`a.in: no line is "q"`:     {"game.toml", crates, "levels/a.in", "w 1 1\n"},
		"seems to have added .txt": {"game.toml", crates, "levels/a.in.txt", "q\n"},
		"at most 5000 lines":       {"game.toml", crates, "levels/a.in", "q\n", "examples/a.in", strings.Repeat("w\n", MaxInputLines+1)},
		"larger than 64 KiB":       {"game.toml", strings.Repeat("#", 1<<20)},
	} {
		if _, err := Load(folder(t, files...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Load("My Game"); err == nil || !strings.Contains(err.Error(), "rename it") {
		t.Errorf("a name with a space gave %v", err)
	}
}

func TestMatch(t *testing.T) {
	g := described(t, crates)
	for line, want := range map[string]string{
		" w ":                      "up: w",
		"w\t03  11":                "wall: w 3 11",
		"m -1":                     "wait: m -1",
		"i 2.5":                    "lamp: i 2.5",
		"w 4 0":                    `in "w {row} {col}" the row is from 0 to 3, not 4`,
		"m 99999999999999999999":   `in "m {-1..9}" the number is from -1 to 9, not 99999999999999999999`,
		"M 1":                      `"M 1" is not a command here; try m {-1..9}`,
		"i 2.55":                   `"i 2.55" is not a command here; try i {0.5|2|2.5}`,
		"m 1\nm 1":                 `"m 1 m 1" is not a command here; try m {-1..9}`,
		strings.Repeat("w", 10000): "a command is at most 200 characters",
	} {
		typed, err := g.Match(line)
		if err == nil && typed.Command.Name+": "+typed.Text != want || err != nil && err.Error() != want {
			t.Errorf("%.20q gave %+v, %v; want %s", line, typed, err, want)
		}
	}
	if typed, err := g.Match("w 1 1", Move, Edit); err == nil {
		t.Errorf("a set-up command was taken in play as %+v", typed)
	}
}

func TestCellsCountFromZeroWhateverIsTyped(t *testing.T) {
	g := described(t, strings.Replace(crates, "[board]", "[board]\nfirst = 1", 1))
	typed, err := g.Match("W 1 2 4 12")
	if want := []engine.Cell{{Row: 0, Col: 1}, {Row: 3, Col: 11}}; err != nil || !slices.Equal(typed.Cells, want) {
		t.Errorf("got %v, %v; want %v", typed.Cells, err, want)
	}
}
