package lesson_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/room/highlight"
	"gridroom/room/internal/lesson"
)

// step begins a lesson, so that what follows it is on line 4.
const step = "## One\n'''frogger first-hops\n'''\n"

const minefield = ". P . .\n. X . .\n. . X .\n. . E .\n"

func indent(by, text string) string {
	return by + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+by) + "\n"
}

// forClass is all of a lesson that students are sent before any reveal.
func forClass(read *lesson.Lesson) string {
	shown := []any{read.Title}
	for _, s := range read.Steps {
		shown = append(shown, s.Heading, s.HeadingHTML, s.Text, s.HTML)
		if s.Question != nil {
			shown = append(shown, s.Question.Text, s.Question.Labels, s.Question.LabelsHTML)
		}
	}
	return fmt.Sprint(shown...)
}

func TestWhatIsPrivateIsKeptFromTheClass(t *testing.T) {
	for name, text := range map[string]string{
		"a comment":                     step + "<!-- SECRET -->\nshown",
		"a comment among words":         step + "shown <!-- SECRET\nSECRET --> too",
		"words after a comment":         step + "<!-- SECRET --> shown",
		"words after a long comment":    step + "<!--\nSECRET\n\nSECRET --> shown",
		"a step in a comment":           step + "shown\n<!--\n## SECRET\npredict: a\n\n'''maze\n'''\n-->",
		"a comment in a heading":        "## shown <!-- SECRET -->\n'''frogger\n'''",
		"a comment in a list":           step + "- shown\n  <!-- SECRET\n\n  SECRET -->\n- <!-- SECRET -->",
		"a comment in a table":          step + "| shown |\n| - |\n| <!-- SECRET --> |",
		"a comment in a tag":            step + "<div>\n<!-- SECRET -->\nshown</div>",
		"a comment in a choice":         step + "- [ ] shown\n<!-- - [ ] SECRET -->\n- [x] b <!-- SECRET -->",
		"Obsidian's comments":           step + "shown %%SECRET%%\n\n%%\nSECRET\n\n## SECRET\n%%",
		"a link that is a comment":      step + "[//]: # (SECRET)\nshown",
		"after a bare mark":             step + "> Note:\n>\nSECRET\n\nshown",
		"after a note's heading":        step + "> ### Answer\nSECRET\n\nshown",
		"after a note like an activity": step + "> Where: there\nSECRET\n\nshown",
		"a list under a note":           step + "> Ask:\n- SECRET\n- SECRET\n\nshown",
		"a note in a list":              step + "- shown\n  > SECRET\n- > SECRET",
		"after a note that ends a list": step + "- shown\n  > Note:\n  >\nSECRET",
		"after a reason's bare mark":    step + "- [ ] shown\n- [x] b\n  > Why:\n  >\nSECRET",
		"after a rule in a note":        step + "> Note\n---\nSECRET\n\nshown",
		"a callout":                     step + "> [!tip]- Answer\n> SECRET\n\nshown",
		"a task list in a note":         step + "> - [x] SECRET\n> - [ ] SECRET\n\nshown",
		"a reason":                      step + "- [ ] shown\n  > SECRET\n  >\n  SECRET\n- [x] b\n  > SECRET\nSECRET",
		"YAML":                          "---\ntitle: shown\nsolution: SECRET\n---\n" + step,
		"YAML as pandoc ends it":        "\ufeff\r\n---\r\ntitle: \"shown\"\r\nkey: [SECRET]\r\n...\r\n" + step,
		"TOML":                          "+++\ntitle = \"shown\"\nsolution = \"SECRET\"\n+++\n" + step,
	} {
		t.Run(name, func(t *testing.T) {
			read := parsed(t, md(text))
			if got := forClass(read); strings.Contains(got, "SECRET") || !strings.Contains(got, "shown") || len(read.Steps) != 1 {
				t.Errorf("the class gets %d steps: %s", len(read.Steps), got)
			}
		})
	}
}

func TestWhatMayBePrivateOrAnActivityIsAMistake(t *testing.T) {
	const shown, quiz, board, activity = "the class would be shown", "would show the class the answer", "looks like a board", "begin it with"
	for _, test := range []struct {
		text string
		line int
		want string
	}{
		{"<details><summary>Why</summary>\nSafe\n</details>", 4, shown},
		{`It is <span style="display: none">safe</span>`, 4, shown},
		{`<aside class="notes">Safe</aside>`, 4, shown},
		{"'''python\n### BEGIN SOLUTION\nreturn 1\n'''", 4, shown},
		{":::spoiler\nSafe\n:::", 4, shown},
		{"::: {.callout-tip collapse=true}\nSafe\n:::", 4, shown},
		{"{% comment %}Safe{% endcomment %}", 4, shown},
		{"It is ||safe||.", 4, shown},
		{"Look.\n???\nSafe", 5, shown},
		{"'''spoiler\nSafe\n'''", 4, shown},
		{"'''{=html}\n<!-- Safe -->\n'''", 4, shown},
		{"Look '<!-- safe -->'{=html}", 4, shown},
		{"> Ask:\n1. Safe\n2. predict: w", 5, "no part of the note"},
		{"predict: w\n\n**Answer:** it is safe", 6, shown},
		{"Look <!-- safe\n\nreally -->", 4, "not closed"},
		{"<!-- safe\n## Two", 4, "not closed"},
		{"\n---\nsolution: safe\n---", 6, "front matter belongs"},
		{`\> Tell them it is safe\!`, 4, "backslashes"},
		{"\\'\\'\\'survival  \n" + minefield + "\\'\\'\\'", 4, "backslashes"},
		{"Look.\n      > Safe", 5, "indented this far"},
		{"\n\t> Safe", 5, "indented this far"},
		{"\n     ## Two", 5, "indented this far"},
		{"\n    '''maze garden\n    '''", 5, "indented this far"},
		{"- a\n  ## Two", 5, "inside a list"},
		{"> Note\n>\nSafe\n---", 6, "straight after a note"},

		{"\n" + indent("    ", minefield), 5, board},
		{minefield, 4, board},
		{strings.ToLower(strings.ReplaceAll(minefield, "\n", "\n\n")), 4, board},
		{"Look:\n# P . .\n+ X . .\n. . ? . E", 5, "title"},
		{"| . | P | . |\n|---|---|---|\n| . | X | . |\n| . | . | E |", 4, board},
		{"'''python3\n" + minefield + "'''", 4, board},
		{"'''map\n" + minefield + "'''", 4, board},
		{"'''rogger\nanything\n'''", 4, "no game called"},
		{"'''frog first-hops\n'''", 4, "no game called"},
		{"’’’maze garden\n’’’", 4, "begin a board with"},
		{"## Two\n~~~frogger\no~o~o~o~o\n~~~~~~~~~\n~~~~~~~~~\n~~~", 7, "row of tildes closes"},

		{"> Ask why.\npredcit: a", 5, activity},
		{"### Predict: w", 4, activity},
		{"### Predict: what happens", 4, activity},
		{"Now predict: w.", 4, activity},
		{"1. predict w", 4, activity},
		{"'''\npredict: w\n'''", 5, activity},
		{"## Predict: w", 4, "a heading is not an activity"},
		{"**Challenge:**\n- 0 edits\n- 12 moves", 5, "states a limit"},
		{"Cross in 12 moves.\nchallenge:", 4, "states a limit"},
		{"challenge: 0 edits,\n12 moves", 5, "states a limit"},
		{"steer:\n5 seconds", 5, "states a limit"},

		{"a) one\nb) two\n*c) three", 6, quiz},
		{"A. one\nB. two\nANSWER: B", 6, quiz},
		{"a) one\nb) two\n\n**Correct answer:** b", 7, quiz},
		{"[ ] one\n[*] two", 5, quiz},
		{"( ) one\n(x) two", 5, quiz},
		{"[ ] one\n[x] two", 5, quiz},
		{"Which? {=one ~two}", 4, quiz},
		{"- ☐ one\n- ☒ two", 5, quiz},
		{"a) one\nb) two ✓", 5, quiz},
		{"- one\n- two (correct)", 5, quiz},
		{"- [ ] one\n- [x] ~~two~~", 5, quiz},
		{"- [ ] one\n- [x] two\nAnswer: B", 6, quiz},
		{"- [ ] one\n- [ ] two", 4, "mark its right choice"},
		{"- [x] one\n- [X] two", 5, "only one choice"},
		{"- [x] one", 4, "from 2 to 8"},
		{"- [x] one\n" + strings.Repeat("- [ ] more\n", 8), 4, "from 2 to 8"},
		{"- [x] one\n- [ ] one", 5, "the same as"},
		{"- [x] one\n- [ ]\n- [ ] three", 5, "is empty"},
		{"- [x] one\n- [] two\n- [ ] three", 5, "among a question"},
		{"- [x] one\n> Why\n- [ ] two", 6, "cut off"},
		{"- [x] one\n  - because\n- [ ] two", 5, "part of a choice"},
		{"- [x] '''c\n  x++;\n  '''\n- [ ] two", 4, "on the line below"},
		{"- [x] one\n- [ ] two\npredict: w", 6, "already has an activity, on line 4"},
		{"predict: w\n- [x] one\n- [ ] two", 5, "already has an activity, on line 4"},
	} {
		_, mistakes := games.Parse(md(step + test.text))
		if len(mistakes) == 0 || mistakes[0].Line != test.line || !strings.Contains(mistakes[0].Message, test.want) {
			t.Errorf("%q gave %v, want %q on line %d", test.text, mistakes, test.want, test.line)
		}
	}
}

func TestAnActivityMayBeDressedUp(t *testing.T) {
	for _, text := range []string{
		"1. **Read:** find the frog.\n2. **Predict:** w", "'predict: w'", "• Predict: w",
		"- a\n  - _predict_: 'w'", "predict: w\n---", "> Why?\npredict: w",
	} {
		read := parsed(t, md(step+text))
		if got := read.Steps[0]; len(read.Steps) != 1 || got.Command != "w" || strings.Contains(strings.ToLower(got.Text+got.HTML), "predict") {
			t.Errorf("%q gave %+v", text, read.Steps)
		}
	}
}

func TestAStepIsDrawnAsAPreviewDrawsIt(t *testing.T) {
	code := func(text string) string { return `<pre translate="no"><code>` + text + "</code></pre>" }
	for text, want := range map[string]string{
		"1. a\n\n1. b and\n   c\n   - d": "<ol><li><p>a</p></li><li><p>b andc</p><ul><li>d</li></ul></li></ol>",
		`_row_ 5\. &lt; **6** ~~7~~`:     "<p><em>row</em> 5. &lt; <strong>6</strong> <del>7</del></p>",
		"| a | b |\n|---|--:|\n| 1 | 2 |": `<table tabindex="0"><thead><tr><th>a</th><th align="right">b</th></tr></thead>` +
			`<tbody><tr><td>1</td><td align="right">2</td></tr></tbody></table>`,
		"\n    if (r\n        >= 9)":    code("if (r    &gt;= 9)"),
		"\n    >>> x\n    >= 1":         code("&gt;&gt;&gt; x&gt;= 1"),
		"'''c=\nx++;\np++;\ne++;\n'''":  code("x++;p++;e++;"),
		"'''{.c .numberLines}\nx\n'''":  code("x"),
		"'''make\nall:\n'''":            code("all:"),
		"'''elixir\n<!-- %% -->\n'''":   code("&lt;!-- %% --&gt;"),
		"'''text\n" + minefield + "'''": code(strings.ReplaceAll(minefield, "\n", "")),
		"'<!--' and '%%' and '<details>'": `<p><code translate="no">&lt;!--</code> and <code translate="no">%%</code> and ` +
			`<code translate="no">&lt;details&gt;</code></p>`,
		"a || b || c\n\n---\n\nd\n\n---": "<p>a || b || c</p><hr><p>d</p>",
		"### Small {#id onclick=x}":      "<h3>Small</h3>",

		"'''c\n\"#P.\",\n\".X.\",\n\"..E\"\n'''":           code("&quot;#P.&quot;,&quot;.X.&quot;,&quot;..E&quot;"),
		"[a](http://b/c) ![d](http://e/f.png) <http://g>":  "<p>[a](http://b/c) ![d](http://e/f.png) http://g</p>",
		"<img src=x onerror=alert(1)> [a](javascript:<b>)": "<p>&lt;img src=x onerror=alert(1)&gt; [a](javascript:&lt;b&gt;)</p>",
	} {
		if got := parsed(t, md(step+text)).Steps[0].HTML; strings.ReplaceAll(got, "\n", "") != want {
			t.Errorf("%q is drawn as\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestHeadingsAndBoardsAsOtherToolsWriteThem(t *testing.T) {
	read := parsed(t, md("**Week 3**\n======\n\n## **Warm-up** 'r' {#warm-up}\n"+
		"1. Look:\n   '''{.maze}\n   #P SE\n   '''\n\nNow guess\n---\npredict: d"))
	first := read.Steps[0]
	got := []string{read.Title, first.Heading, first.HeadingHTML, first.Text, read.Steps[1].Heading, read.Boards[0].Game}
	want := `Week 3|Warm-up r|<strong>Warm-up</strong> <code translate="no">r</code>|1. Look:|Now guess|maze`
	if strings.Join(got, "|") != want || read.Steps[1].Line != 10 {
		t.Errorf("read %q, with step 2 on line %d", got, read.Steps[1].Line)
	}
}

func TestAFileThatIsNotPlainTextSaysSo(t *testing.T) {
	for _, start := range []string{"PK\x03\x04\x14", `{\rtf1\ansi`, "%PDF-1.7", "ÐÏ\x11à¡±\x1aá", "<!DOCTYPE html>"} {
		_, mistakes := games.Parse(start + strings.Repeat("x", lesson.MaxBytes))
		if len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, "not plain text") {
			t.Errorf("%q gave %v", start, mistakes)
		}
	}
}

func TestATaskListIsAQuestion(t *testing.T) {
	got := parsed(t, md(step+`Which test stays on the board?

It has 11 columns.

- [ ] 'c <= 11'
  > One too *far*.
- [x] Both of:
  '''c
  c >= 0
  c < 11
  '''
  > Yes.
- [ ] None

> Take a minute.`)).Steps[0]
	want := `{"kind":"choice","question":"Which test stays on the board?","choices":["a","b","c"],` +
		`"labels":{"a":"c <= 11","b":"Both of:\nc >= 0\nc < 11","c":"None"},` +
		`"labels_html":{"a":"<code translate=\"no\">c &lt;= 11</code>",` +
		`"b":"Both of:<pre translate=\"no\"><code>c &gt;= 0\nc &lt; 11\n</code></pre>","c":"None"},` +
		`"answer":"b","explanation":"Yes.","mistakes":{"a":{"explanation":"One too far."}},` +
		`"reasons_html":{"a":"<p>One too <em>far</em>.</p>","b":"<p>Yes.</p>"}}`
	var asked strings.Builder
	encoder := json.NewEncoder(&asked)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(got.Question); err != nil || strings.TrimSpace(asked.String()) != want {
		t.Errorf("the question is\n%s\nwant\n%s", &asked, want)
	}
	if got.Activity != lesson.Choice || got.Text != "Which test stays on the board?\n\nIt has 11 columns." || got.Note != "Take a minute." {
		t.Errorf("read %+v", got)
	}
}

// program is a game whose levels are its edits, as a lecturer's own program's are its set-up commands.
type program struct{ engine.Game }

func (g program) Info() engine.Info {
	info := g.Game.Info()
	info.Name, info.Program = "Crates", &engine.ProgramInfo{SecretSetup: true}
	return info
}

func TestAProgramsSecretLevelNeedsItsFenceToo(t *testing.T) {
	own := games
	own.All = []engine.Game{frogger.Game(), program{maze.Game()}}
	const level = "put 1 1 #\nput 1 2 #\nput 1 3 M\n"
	for text, want := range map[string]string{
		"'''\n" + level + "'''":     "line 4: this looks like a board: begin it with ```Crates",
		"Look.\n" + level:           "line 5: this looks like a board",
		"'''crate\nput 1 1 #\n'''":  `line 4: there is no game called "crate"`,
		"'''text\n" + level + "'''": "[]",
	} {
		if _, mistakes := own.Parse(md(step + text)); !strings.Contains(fmt.Sprint(mistakes), want) {
			t.Errorf("%q gave %v, want %q", text, mistakes, want)
		}
	}
}

// BenchmarkHostile reads lessons of the greatest size that are made to be slow, and reports how much HTML they come to.
func BenchmarkHostile(b *testing.B) {
	coloured := games
	coloured.Highlight = highlight.Code
	fenced := func(language, code string) string { return "```" + language + "\n" + code + "\n```\n" }
	full := func(piece string) string { return strings.Repeat(piece, (lesson.MaxBytes-1000)/len(piece)) }
	for name, text := range map[string]string{
		"plain":        full("Some words, and *more* of them.\n\n"),
		"C":            full(fenced("c", strings.Repeat("if (board[row][col] == LOG) { n++; }\n", 20))),
		"slow Java":    full(fenced("java", strings.Repeat("a ", 2000))),
		"short lines":  full("a\n"),
		"quotes":       full(">"),
		"lists":        full("- "),
		"items":        full("- a\n"),
		"choices":      full("- [ ] a\n"),
		"notes":        full("> a\n\n"),
		"brackets":     full("[a]("),
		"images":       full("![[]()"),
		"emphasis":     full("*a_ "),
		"nesting":      full("*a **a ")[:60000] + full(" a** a*")[:60000],
		"tildes":       full("~a "),
		"backticks":    full("`a``a```a"),
		"tags":         full("<a"),
		"comments":     full("a<!--b-->"),
		"references":   "[a]: " + strings.Repeat("x", 200) + "\n\n" + full("[a] "),
		"definitions":  full("[a]: b\n"),
		"table":        full("|a")[:20000] + "\n" + full("|-")[:20000] + "\n" + full("a\n")[:80000],
		"pipes":        "a|b\n-|-\n" + full("`\\|`|b\n"),
		"paragraphs":   full(strings.Repeat("*a_ [a](", 160) + "\n\n"),
		"quoted lists": full("> - ")[:60000] + "a\n" + full("b\n")[:60000],
		"deep lists":   full("1. ")[:60000] + "a\n" + full("\n")[:60000],
		"attributes":   "### a " + full("{a=["),
		"headings":     full("### a {"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read, _ := coloured.Parse(md(step) + text)
				b.ReportMetric(float64(len(forClass(read)))/1024, "KiB")
			}
		})
	}
}

func TestAnOlderLessonIsDrawnWithAllThatItShowed(t *testing.T) {
	older := lesson.Lesson{Steps: []lesson.Step{{
		Heading: md("Is 'r' <safe>?"), Text: md("<!-- shown\n\n[a]: b\n\n'''\nc < 9\n'''"), Note: "- **Ask**",
	}}}
	older.Draw()
	got := older.Steps[0]
	want := `Is <code translate="no">r</code> &lt;safe&gt;?|<p>&lt;!-- shown</p><p>[a]: b</p>` +
		`<pre translate="no"><code>c &lt; 9</code></pre>|<ul><li><strong>Ask</strong></li></ul>`
	if drawn := strings.ReplaceAll(got.HeadingHTML+"|"+got.HTML+"|"+got.NoteHTML, "\n", ""); drawn != want {
		t.Errorf("it is drawn as %s", drawn)
	}
}
