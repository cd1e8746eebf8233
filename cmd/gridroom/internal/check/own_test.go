package check_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/engine/own/compile/compiletest"
	"gridroom/room/testkit"
)

const orchard = "../../../../engine/own/testdata/orchard"

// orchardWith compiles Orchard with one text in place of another.
func orchardWith(t testing.TB, name, old, replacement string) string {
	testkit.Slow(t)
	source, err := os.ReadFile(filepath.Join(orchard, "orchard.c"))
	testkit.Must(t, err)
	path := file(t, name+".c", strings.Replace(string(source), old, replacement, 1), 0o644)
	testkit.Run(t, filepath.Dir(path), nil, testkit.FindProgram(t, "CC", "cc"), "-o", name, path)
	return strings.TrimSuffix(path, ".c")
}

func TestAReferenceInAnyLanguageNeedsNoBuildAndMayBeOutvoted(t *testing.T) {
	t.Parallel()
	right, wrong := orchardWith(t, "right", "", ""), orchardWith(t, "wrong", "bird = HEN;", "bird = GOOSE;")
	page := filepath.Join(t.TempDir(), "class.html")
	o := gridroom(t, "check", "orchard", "--games-dir", filepath.Dir(orchard), "--reference", wrong, "--stage=1", "--games=1",
		"--html", page, "--each", "--", right, orchardWith(t, "chatty", "Enter command", "Go on"), wrong)
	html, _ := os.ReadFile(page)
	for _, text := range []string{strings.Join(strings.Fields(o.stdout), " "), string(html)} {
		if !strings.Contains(text, "The reference may be wrong: 2 of 3 programs agree with each other against it on hen.") {
			t.Errorf("%.2000s%s", text, o.stderr)
		}
	}
	if o.status != 1 || !strings.Contains(string(html), `<td class="differs">🐔`) {
		t.Errorf("status %d, and the page marks no hen", o.status)
	}
}

func TestAServerPlaysTheReferenceForChecksAndComparisons(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t, "--games-dir", filepath.Dir(compiletest.Game(t, orchard)), "--public-url", "http://school.example/cs1/games/")
	home, free := server.URL+"/cs1/games/", []string{orchardWith(t, "free", "game->coins -= HEN_COST;", "")}
	flags := []string{"Orchard", "--server", home, "--stage=1"}

	o := check(t, append(flags, "--weights", file(t, "weights.txt", "quit 5", 0o644)), free)
	if o.summary() != "hen" || o.mark() != 6 || o.OutOf != 7 || !strings.Contains(o.Findings[0].Expected, "Coins: $40") {
		t.Fatalf("%s: %v of %v\n%s", o.summary(), o.mark(), o.OutOf, o.details())
	}
	if o := check(t, append(flags, "--skip=hen"), free); o.status != 0 || o.statusOf("hen") != "skipped" {
		t.Error(o.stdout)
	}
	level := file(t, "level.in", "\uFEFF1\r\n25\r\n1\r\n0\r\nrre\r\n3 3", 0o644)
	text := gridroom(t, append(append([]string{"check"}, flags...), "--level", level, "--", free[0])...).stdout
	if !strings.Contains(text, `printf '1\n25\n1\n0\nrre\n3 3\nt `) || !strings.Contains(text, "Coins: $5\n") {
		t.Error(text)
	}

	// The level is left out of the paste, and is recognised.
	printed, commands := output(t, free, o.Findings[0].Input), strings.SplitN(o.Findings[0].Input, "\n", 7)[6]
	request, _ := json.Marshal(map[string]string{"game": "orchard", "input": commands, "output": printed})
	response, err := http.Post(home+"api/compare", "application/json", strings.NewReader(string(request)))
	testkit.Must(t, err)
	defer response.Body.Close()
	var compared struct {
		Steps      []struct{ Expected struct{ Cells [][]string } }
		Difference struct{ Rule struct{ ID string } }
		Level      string
	}
	testkit.Must(t, json.NewDecoder(response.Body).Decode(&compared))
	steps := compared.Steps
	if len(steps) != 2 || len(steps[1].Expected.Cells) != 5 || compared.Difference.Rule.ID != "hen" || compared.Level == "" {
		t.Errorf("%+v", compared)
	}

	for complaint, args := range map[string][]string{
		`no game "orchid"; it checks orchard`: {"orchid", "--server", home},
		"address of its home page":            {"orchard", "--server", home + "r/ABCDEF"},
		"cannot reach the server":             {"orchard", "--server", "http://" + testkit.FreeAddress(t)},
		"such as https://":                    {"orchard", "--server", "school.example"},
		"stages 1 to 3":                       {"orchard", "--server", home, "--stage=4"},
		"the level does not reach play":       {"orchard", "--server", home, "--level", file(t, "short.in", "3\n", 0o644)},
		"add --server URL or --games-dir DIR": {"orchard"},
	} {
		o := gridroom(t, append(append([]string{"check"}, args...), "--", free[0])...)
		if o.status != 2 || !strings.Contains(o.stderr, complaint) {
			t.Errorf("%q: status %d, %s", args, o.status, o.stderr)
		}
	}
}
