package lesson_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/results"
)

var games = lesson.Games{
	All: []engine.Game{frogger.Game(), maze.Game(), survival.Game()}, MaxSide: 200, MaxSeconds: 600,
	Ask: func(engine.State, string, string, string) (*results.Question, error) { return nil, nil },
}

// md lets a raw string hold fences.
func md(text string) string { return strings.ReplaceAll(text, "'", "`") }

var sample = md(`# Week 3

## One log or two?
Look closely at row 5.
> The gap matters.

'''frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ L L L L ~ L L ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
x x x x F x x x x
'''
predict: r 5 3

## Build a bridge
> Five minutes.
challenge: 3 edits, 12 moves

## The maze
'''maze
######
#P  S#
## #E#
'''
steer:
`)

func parsed(t *testing.T, text string) *lesson.Lesson {
	t.Helper()
	read, mistakes := games.Parse(text)
	if len(mistakes) > 0 {
		t.Fatalf("mistakes: %v", mistakes)
	}
	return read
}

func stored(t *testing.T, text string) string {
	t.Helper()
	data, err := json.Marshal(parsed(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestALessonIsReadIntoSteps(t *testing.T) {
	read := parsed(t, sample)
	for i := range read.Steps {
		read.Steps[i].HeadingHTML, read.Steps[i].HTML, read.Steps[i].NoteHTML = "", "", "" // Other tests look at these.
	}
	want := []lesson.Step{
		{Line: 3, Heading: "One log or two?", Text: "Look closely at row 5.", Note: "The gap matters.", Activity: "predict", Command: "r 5 3"},
		{Line: 20, Heading: "Build a bridge", Note: "Five minutes.", Activity: "challenge", Limits: lesson.Limits{Edits: new(3), Moves: new(12)}},
		{Line: 24, Heading: "The maze", Board: 1, Activity: "steer"},
	}
	if read.Title != "Week 3" || !reflect.DeepEqual(read.Steps, want) {
		t.Errorf("read %+v", read)
	}
	if len(read.Boards) != 2 || read.Boards[0].Game != "frogger" || !strings.Contains(read.Boards[1].Level, "## #E#") {
		t.Errorf("boards: %+v", read.Boards)
	}
}

func TestCaseAndSpacingMakeNoDifference(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	river := sample[strings.Index(sample, "o ~"):strings.Index(sample, "```\npredict")]
	indented := func(by string) string { return by + swap("\n", "\n"+by) }
	for name, text := range map[string]string{
		"CRLF and a BOM":     "\ufeff" + swap("\n", "\r\n"),
		"CR":                 swap("\n", "\r"),
		"no last line end":   strings.TrimSpace(sample),
		"no blank lines":     swap("\n\n", "\n"),
		"more blank lines":   "\n\n" + swap("\n\n", "\n\n \n\n"),
		"trailing spaces":    swap("#\n", "#\n", "\n", " \t\n"),
		"indented by spaces": indented("      "),
		"indented by a tab":  indented("\t"),
		"parts indented":     swap("> ", "   > ", "## B", "   ## B", "predict", "\tpredict", "```", "   ```"),
		"no-break spaces":    swap(" ", "\u00a0"),
		"upper case":         swap("predict: r", "PREDICT: R", "frogger", "Frogger", "challenge: 3 edits", "Challenge: 3 EDITS", "steer", "STEER"),
		"tight":              swap("# W", "#W", "## O", "##O", "## B", "##B", "> ", ">", "t: r", "t:r", "3 edits, 12 moves", "3edits,12moves"),
		"loose":              swap("## B", "##   B", "predict: r 5 3", "predict  :   r  5  3", "```frogger", "```  frogger "),
		"limits reversed":    swap("3 edits, 12 moves", "12 moves and 3 edits."),
		"styled":             swap("predict: r 5 3", md("- **Predict:** 'r 5 3'"), "> Five", "- > Five"),
		"terminal colours":   swap("## B", "\x1b[1;34m## B", "> ", "\x1b[2m> ", "predict", "\x1b[32mpredict", "\n", "\x1b(B\x1b[m\n"),
		"tildes":             swap("```", "~~~"),
		"a spreadsheet's":    swap(river, strings.ReplaceAll(river, " ", ",")),
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := stored(t, text), stored(t, sample); got != want {
				t.Errorf("read\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestTextStaysText(t *testing.T) {
	text := md("<div>\n<script>alert(1)</script>\n#include <stdio.h>\nSteps:\n\n### Smaller\n\n'''\n## no step\n> no note\npredict: w\n'''")
	read := parsed(t, md("## One\n'''frogger\n'''\n")+text+"\n## Two\n")
	if first := read.Steps[0]; len(read.Steps) != 2 || first.Text != text || first.Note != "" || first.Activity != "" {
		t.Errorf("read %+v", read.Steps)
	}
}

func TestWhatFollowsAQuoteStaysPrivateUntilABlankLine(t *testing.T) {
	step := parsed(t, md("## One\n'''maze garden\n'''\n> a\nb\n>> c\n\nd\n> predict: w")).Steps[0]
	if step.Text != "d" || step.Note != "a\nb\nc\n\npredict: w" || step.Activity != "" {
		t.Errorf("read %+v", step)
	}
}

func TestMistakesNameTheirLines(t *testing.T) {
	for _, test := range []struct{ from, to, want string }{
		{"r 5 3", "q 5", "line 18: "},
		{"r 5 3", "", "line 18: expected a command"},
		{"predict:", "predcit:", `line 18: this line would be shown as text: begin it with "predict:"`},
		{"predict:", "predict", `line 18: this line would be shown as text`},
		{"~ L L L L", "~ L Q L L", "line 13, column 5: expected one of"},
		{"```frogger", "```froger", `line 7: there is no game called "froger"`},
		{"```frogger", "```", "line 7: this looks like a board"},
		{"```frogger", "```frogger swarm", "line 7: expected either"},
		{"```frogger", "```frogger swamp", `line 7: frogger has no built-in level "swamp"`},
		{"```\npredict", "predict", "line 7: this fence is not closed"},
		{"```\nsteer", "steer", "line 25: this fence is not closed"},
		{"3 edits", "3 lives", "line 22: expected limits"},
		{"3 edits", "-3 edits", "line 22: expected limits"},
		{"3 edits", "3 moves", "line 22: expected limits"},
		{"12 moves", "0 moves", "line 22: nobody can win"},
		{"steer:", "steer: w", "line 30: expected nothing after"},
		{"steer:", "steer:\nwhere: d", "line 31: this step already has an activity, on line 30"},
		{"steer:", "```maze\n```", "line 30: this step already has a board, on line 25"},
		{"## Build", "# Build", `line 20: a lesson has one "#" title`},
		{"# Week 3", "steer:", `line 1: "steer:" belongs in a step`},
		{"# Week 3", "## Welcome", "line 1: the first step needs a board"},
		{"## #E#\n", "## #E#\nlost: yes\n", "line 31: the game on this step's board is already over"},
		{sample, "", "line 1: the lesson has no steps"},
	} {
		_, mistakes := games.Parse(strings.Replace(sample, test.from, test.to, 1))
		if len(mistakes) == 0 || !strings.HasPrefix(mistakes[0].Error(), test.want) {
			t.Errorf("with %q: %v, want %q", test.to, mistakes, test.want)
		}
	}
	_, mistakes := games.Parse(strings.NewReplacer("r 5 3", "q", "3 edits", "soon", "#P", "#?").Replace(sample))
	if len(mistakes) != 3 || mistakes[0].Line != 18 || mistakes[1].Line != 22 || mistakes[2].Line != 27 {
		t.Errorf("three mistakes gave %v", mistakes)
	}
}

func TestLimits(t *testing.T) {
	full := sample + strings.Repeat("## More\n", lesson.MaxSteps-3)
	full += strings.Repeat("x", lesson.MaxBytes-len(full))
	if steps := parsed(t, full).Steps; len(steps) != lesson.MaxSteps {
		t.Errorf("read %d steps", len(steps))
	}
	for text, want := range map[string]string{
		full + "x": "line 128: a lesson may be 128 KiB at most",
		sample + strings.Repeat("## More\n", 200): "line 128: a lesson may have 100 steps at most",
	} {
		if _, mistakes := games.Parse(text); len(mistakes) != 1 || !strings.HasPrefix(mistakes[0].Error(), want) {
			t.Errorf("got %v, want %q", mistakes, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("##\n```\n> \n~~~")
	f.Add(md(step + "a <!-- b --> %%c%% <i>[d](e)\n- [x] 'f'\n  > g\n- [ ]\n  '''c\n  h\n  '''\n\n|i|\n|-:|\n\n3. j\n\tk\n---"))
	// These are all the tags and attributes that a page may be given.
	drawn := regexp.MustCompile(`</?(?:p|h[1-6]|em|strong|del|ul|ol|li|br|hr|blockquote|table|thead|tbody|tr|th|td|pre|code)` +
		`(?: translate="no"| tabindex="0"| start="\d+"| align="[a-z]+")?>`)
	f.Fuzz(func(t *testing.T, text string) {
		read, mistakes := games.Parse(text)
		for _, step := range read.Steps {
			html := step.HeadingHTML + step.HTML + step.NoteHTML
			if step.Question != nil {
				html += fmt.Sprint(step.Question.LabelsHTML, step.Question.ReasonsHTML)
			}
			if strings.ContainsAny(drawn.ReplaceAllString(html, ""), "<>") {
				t.Errorf("a page would be given %s", html)
			}
		}
		if err := read.Check(); len(mistakes) == 0 && err != nil {
			t.Error(err)
		}
		for _, mistake := range mistakes {
			if mistake.Line < 1 {
				t.Errorf("%v names no line", mistake)
			}
		}
	})
}

// editsOnly is a game that is played with no moves.
type editsOnly struct{ engine.Game }

func (g editsOnly) Info() engine.Info {
	info := g.Game.Info()
	info.Moves = nil
	return info
}

func TestSteeringAGameWithNoMovesIsAMistake(t *testing.T) {
	text := md("## Go\n'''maze\n'''\nsteer:\n")
	parsed(t, text)

	still := games
	still.All = []engine.Game{editsOnly{maze.Game()}}
	_, mistakes := still.Parse(text)
	if len(mistakes) != 1 || mistakes[0].Line != 4 || !strings.Contains(mistakes[0].Message, "no moves") {
		t.Errorf("got %v, want one mistake on line 4 about the moves", mistakes)
	}
}
