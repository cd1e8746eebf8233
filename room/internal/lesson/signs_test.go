package lesson_test

import (
	"strings"
	"testing"

	"gridroom/room/internal/markdown"
)

func TestHonestTextIsShownWhole(t *testing.T) {
	for text, want := range map[string]string{
		`printf("100%%") is right.`:                      `printf("100%%") is right.`,
		`Try printf("%d%%", a) and printf("%.1f%%", b).`: `Try printf("%d%%", a) and printf("%.1f%%", b).`,
		"In C, %% prints one.\n\nSo does ${f%%.*} not.":  "In C, %% prints one. So does ${f%%.*} not.",
		"- [ ] 100%%\n- [x] 100%":                        "",
		"The length ||v|| is 1.":                         "The length ||v|| is 1.",
		"int a[] = { ~0, ~1 };":                          "int a[] = { ~0, ~1 };",
		"f(x)\n=a + b":                                   "f(x) =a + b",
		"answer = a\nkey = c":                            "answer = a key = c",
		"(x) is the column.\n\n(*) This is harder.":      "(x) is the column. (*) This is harder.",
		"* a) one\n* b) two":                             "a) one b) two",
		"- Arrays ✅\n- Loops ✅":                          "Arrays ✅ Loops ✅",
		":::note\nCount from 0.\n:::":                    ":::note Count from 0. :::",
		"\n    $ ./frogger\n    > w":                     "$ ./frogger > w",
		"\n    if (row\n    > 8)":                        "if (row > 8)",
		"'''md\n- [ ] a\n- [x] b\n'''":                   "- [ ] a - [x] b",
		"Here:\n\nThere:":                                "Here: There:",
		"\n    while (*s)":                               "while (*s)",
		"**a) Read**\n- it\n\n**2. Run**":                "a) Read it 2. Run",
		"1. *p = 3\n2. char *\n3. int":                   "*p = 3 char * int",
		"How many?\nAnswer: 3":                           "How many? Answer: 3",
		"- (x) is across\n- (y) is down":                 "(x) is across (y) is down",
		"- [ ] **a**\n- [x] **b**":                       "",

		"### Solution A\nAnswer A if so.\npredict: w":     "Solution A Answer A if so.",
		"Use w for one move.\nchallenge: 3 edits":         "Use w for one move.",
		"Answer on your phone.\npredict: w":               "Answer on your phone.",
		"**Predict:** what will happen?\npredict: w":      "Predict: what will happen?",
		"Challenge: can you use less?\nchallenge: 1 edit": "Challenge: can you use less?",
		"Limit: 12 moves\nchallenge: 12 moves":            "Limit: 12 moves",
		"Make one move at a time.\nchallenge:":            "Make one move at a time.",
		"Try to use 2 edits.\nchallenge: 3 edits":         "Try to use 2 edits.",
		"Take 30 seconds to talk.\nsteer:":                "Take 30 seconds to talk.",
	} {
		read, mistakes := games.Parse(md(step + text))
		if got := strings.Join(strings.Fields(markdown.Plain(read.Steps[0].HTML)), " "); got != want || len(mistakes) > 0 {
			t.Errorf("%q is shown as %q, with %v", text, got, mistakes)
		}
	}
}

func TestOtherSpellingsAreMistakesToo(t *testing.T) {
	const choices, lettered = "- [ ] one\n- [x] two", "a) one\nb) two\n"
	for want, texts := range map[string][]string{
		"the class would be shown": {
			"<!– Safe –>", "&lt;!-- Safe --&gt;", "Look.\n[//]: # (Safe)", "[comment]: It is safe", "{# Safe #}", "{{< details >}}Safe",
			"{% if solution %}Safe", "It is >!safe!<", "!!! solution\n    Safe", "'''{dropdown} Why\nSafe\n'''", "'''c solution\nx\n'''",
			"::: {.content-hidden}\nSafe", ":::tip Answer\nSafe", "**Teacher's note:** safe", "**> Safe**",
			"predict: w\n### Answer\nSafe", "Is it? (Answer: yes)\npredict: w", choices + "\n\nExplanation: it is two",
		},
		"would show the class the answer": {
			lettered + "*c)three", lettered + "* c) three", lettered + "c) three*", lettered + "**c) three**", "1. a\n2. b\n\nAnswer: 2",
			lettered + "Answer: B, since", lettered + "The correct answer is B.", lettered + "### ANSWER: B", "'''\n" + lettered + "ANSWER: B\n'''",
			"'''quiz\n" + choices + "\n'''", "• [ ] one\n• [x] two", "a) [ ] one\nb) [x] two", "- ( ) one\n- (X) two", "-[ ]one\n-[x]two",
			"Which? {\n~5\n=4\n}", "It is safe. {TRUE}", choices + " <- correct", choices + "\nExplanation: it is", "- [ ] one\n- [x] **two**",
		},
		"is not closed": {"Row 8%% safe %%", "Look %% it is\n\nsafe %%"},
		"begin it with": {
			"(predict: w)", "<b>predict:</b> w", "==predict: w==", `predict\: w`, "Prediction: w", "Challenge 1: 3 edits", "challenge (3 edits)",
			"stear:", "**Steer**", "> Ask.\nPredict: what will happen?",
		},
		"is not a command": {"Predict: what will happen?"},
		"needs no fence":   {"'''predict\nw\n'''"},
		"states a limit": {
			"You have at most 12 moves.\nchallenge: 0 edits", "Win without any edits.\nchallenge: 12 moves", "challenge: 3 edits\n- 2 edits",
			"## Win in 12 moves\nchallenge:", "steer:\n5 secs",
		},
		"looks like a board": {
			". P . .\n. **X** . .\n. . E .", "… P .\n. X …\n… E .", "'''\n. P . <- start\n. X . <- mine\n. E .\n'''", "'''\nmaze garden\n'''",
		},
	} {
		for _, text := range texts {
			if _, mistakes := games.Parse(md(step + text)); len(mistakes) == 0 || !strings.Contains(mistakes[0].Message, want) {
				t.Errorf("%q gave %v, want %q", text, mistakes, want)
			}
		}
	}
}

func TestWhatStandsAboveTheFirstStep(t *testing.T) {
	for text, want := range map[string]string{
		"+++\n[extra]\nsolution = \"SECRET\"\n+++\n" + step:                  "Lesson",
		"---\n{\"title\": \"Logs\", \"solution\": \"SECRET\"}\n---\n" + step: "Logs",
		"#Logs\n" + step + "'''python\n# Count.\n'''":                        "Logs",
	} {
		if read := parsed(t, md(text)); read.Title != want || strings.Contains(forClass(read), "SECRET") {
			t.Errorf("%q gives the class %s", text, forClass(read))
		}
	}
	if _, mistakes := games.Parse(md("title: Logs\nsolution: safe\n\n" + step)); len(mistakes) != 1 || mistakes[0].Line != 2 {
		t.Errorf("front matter with no dashes gave %v", mistakes)
	}
}
