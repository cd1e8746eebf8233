package check_test

import (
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
			o := check(t, quickly("frogger", strings.Fields(c.flags)...), planted(t, "frogger", c.switches))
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
	o := gridroom(t, append([]string{"check", "frogger", "--games=1", "--html", page, "--"}, faulty...)...)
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
	isUndefined := func(use []string) bool { return !strings.Contains(html, ` id="`+use[1]+`"`) }
	if strings.Count(html, `<svg class="board"`) != 4 || len(uses) < 4*9 || slices.ContainsFunc(uses, isUndefined) {
		t.Errorf("the page's %d drawings do not make four boards", len(uses))
	}
}
