package check_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridroom/room/testkit"
)

func TestFlagsChooseWhatCounts(t *testing.T) {
	for _, c := range []struct{ flags, switches, want string }{
		{"--stage=1", "only-stage-1", ""},
		{"--stage=2", "log-unclipped remove-turtle bugs-merge", "log-clip remove-needs-log"},
		{"--skip=bug-on-bug --skip=log-clip", "bug-on-bug log-unclipped remove-turtle", "remove-needs-log"},
		{"--exact", "trimmed", "spacing:format"},
		{"--exact --skip=spacing", "trimmed", ""},
	} {
		t.Run(c.flags, func(t *testing.T) {
			t.Parallel()
			o := check(t, strings.Fields("frogger --games=5 "+c.flags), planted(t, "frogger", c.switches))
			if o.summary() != c.want || o.status != min(len(c.want), 1) {
				t.Errorf("found %q with status %d, want %q", o.summary(), o.status, c.want)
			}
		})
	}
}

func TestTheTextAndThePageShowBothBoards(t *testing.T) {
	t.Parallel()
	page := filepath.Join(t.TempDir(), "report.html")
	faulty := planted(t, "frogger", "remove-keeps-bugs bug-on-bug <script>")
	o := gridroom(t, append([]string{"check", "frogger", "--games=5", "--html", page, "--"}, faulty...)...)
	for _, want := range []string{
		"=== Stage 3 ===", "Wrong [remove-bugs]", "The assignment leaves this open", "ok  Stage 1", "Found 2 mistakes.",
		" 3  ~  ~  ~  ~  ~  ~ [~] ~  ~     3  ~  ~  ~  ~  ~  ~ [B] ~  ~\n", `printf '0\nl 3 2 6\nb 3 6\nr 3 4\n' | `,
	} {
		if !strings.Contains(o.stdout, want) || strings.Contains(o.stdout, "\x1b") {
			t.Fatalf("want %q, and no colour, in:\n%s", want, o.stdout)
		}
	}
	html := testkit.ReadFile(t, page)
	if regexp.MustCompile(`<script|<link|<img|https?:|url\(`).MatchString(html) {
		t.Error("the page runs or fetches something")
	}
	uses := regexp.MustCompile(`href="#([^"]+)"`).FindAllStringSubmatch(html, -1)
	if len(uses) < 4*81 || slices.ContainsFunc(uses, func(use []string) bool { return !strings.Contains(html, `<symbol id="`+use[1]+`"`) }) {
		t.Errorf("the page's %d sprites do not make four boards", len(uses))
	}
}

func TestGradescopeGivesAPointForEachRuleThatHolds(t *testing.T) {
	t.Parallel()
	for switches, want := range map[string]string{"": "", "no-hp-limit": "Stage 3: kit-limit", "absent": "The program runs"} {
		program := planted(t, "survival", switches)
		if switches == "absent" {
			program = []string{"./absent"}
		}
		var results struct {
			Tests []struct {
				Name, Output string
				Score        int
				Max          int `json:"max_score"`
			}
		}
		testkit.Must(t, json.Unmarshal([]byte(gridroom(t, append([]string{"check", "survival", "--format=gradescope", "--"}, program...)...).stdout), &results))
		var lost []string
		for _, test := range results.Tests {
			if test.Score != test.Max || test.Output == "" {
				lost = append(lost, test.Name)
			}
		}
		if len(results.Tests) == 0 || strings.Join(lost, ", ") != want {
			t.Errorf("with %q, of %d tests it fails %q, want %q", switches, len(results.Tests), lost, want)
		}
	}
}

func TestATutorSeesHowManyMadeEachMistake(t *testing.T) {
	t.Parallel()
	// Each "file" is a switch of the one program.
	o := gridroom(t, "check", "survival", "--each", "--format=json", "--with", planted(t, "survival", "")[0], "--", "weak-mines", "wraps", "no-harm", "exits-1")
	var class struct {
		Programs []struct{ Findings []finding }
		Mistakes []struct {
			Rule           string
			Count, Missing int
		}
	}
	testkit.Must(t, json.Unmarshal([]byte(o.stdout), &class))
	if got, _ := json.Marshal(class.Mistakes); o.status != 1 || len(class.Programs) != 4 ||
		string(got) != `[{"Rule":"mine-harm","Count":2,"Missing":1},{"Rule":"edge-blocks","Count":1,"Missing":0}]` {
		t.Errorf("status %d, %d programs, mistakes %s", o.status, len(class.Programs), got)
	}
}
