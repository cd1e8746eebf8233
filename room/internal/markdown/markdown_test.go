package markdown_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gridroom/room/highlight"
	"gridroom/room/internal/markdown"
)

func drawn(text string, highlighter markdown.Highlighter) string {
	doc := markdown.Parse(text)
	return doc.Drawer(highlighter).HTML(doc.Root)
}

// The examples are those of the CommonMark specification, which goldmark's module has a copy of.
func TestTheSpecificationsExamples(t *testing.T) {
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "_test", "spec.json"))
	if err != nil {
		t.Fatal(err)
	}
	var examples []struct {
		Example                 int
		Section, Markdown, HTML string
	}
	if err := json.Unmarshal(data, &examples); err != nil {
		t.Fatal(err)
	}
	// Links, images and tags stay text on purpose, so the examples that draw one are left out.
	link, tag := regexp.MustCompile(`<(?:a|img) `), regexp.MustCompile(`<[A-Za-z/!?]`)
	looks := strings.NewReplacer(` translate="no"`, "", " />", ">")
	language := regexp.MustCompile(` class="language-[^"]*"`)
	compared := 0
	for _, example := range examples {
		want := strings.TrimSpace(looks.Replace(language.ReplaceAllString(example.HTML, "")))
		if link.MatchString(want) || len(tag.FindAllString(example.Markdown, -1)) > strings.Count(want, "&lt;") {
			continue
		}
		compared++
		if got := looks.Replace(drawn(strings.TrimSuffix(example.Markdown, "\n"), nil)); got != want {
			t.Errorf("example %d, of %s: %q is drawn as\n%s\nwant\n%s", example.Example, example.Section, example.Markdown, got, want)
		}
	}
	t.Logf("compared %d of %d", compared, len(examples))
	if compared < 400 {
		t.Errorf("only %d examples were compared", compared)
	}
}

func TestCodeIsColouredWithinLimits(t *testing.T) {
	const want = `<pre translate="no"><code><span class="hl-keyword">if</span> (c &lt; <span class="hl-number">9</span>) ` +
		`<span class="hl-comment">// &lt;b&gt;` + "\n</span></code></pre>"
	for _, name := range []string{"c", "C=", "{.c}", "c:main.c", "cpp {1,3}"} {
		if got := drawn("```"+name+"\nif (c < 9) // <b>\n```", highlight.Code); got != want {
			t.Errorf("%s is drawn as %s", name, got)
		}
	}
	for _, text := range []string{"```\nif\n```", "```text\nif\n```", "```c\n" + strings.Repeat("if ", 2000) + "\n```"} {
		if got := drawn(text, highlight.Code); strings.Contains(got, "<span") || !strings.Contains(got, "if") {
			t.Errorf("%.20q is drawn as %.80s", text, got)
		}
	}
}
