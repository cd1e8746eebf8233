package lesson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/engine"
	"gridroom/room/internal/markdown"
	"gridroom/room/internal/results"
)

// This file looks through a step's text for an activity, or a part of one, that was not read as such.

const beginActivity = `this line would be shown as text: begin it with "%s:" if it is the step's activity`

var (
	// decoration may stand before an activity's name, and keeps it from being read.
	decoration = regexp.MustCompile(`^(?:[\s#|\\]|[-*+] |\d+\\?[.)]|\[[ xX]\])*`)
	// mention is an activity's name and a colon, anywhere in a line. It may be numbered, as in "Challenge 2:".
	mention = regexp.MustCompile(`(?i)\b(` + strings.Join(activities, "|") + `)(?:ion)?(?: \d+)?\s*[:：]([^|]{1,80})`)
	// ornament is what a writer puts round words, and means nothing to an activity.
	ornament = regexp.MustCompile(`</?[a-z]+>|[*_\x60~=\\()\[\]]`)
)

// checkActivities comes last for a step, since it needs to know what the step was read as.
func (r *reader) checkActivities() {
	for _, block := range r.text {
		r.eachLine(block, func(line int, isCode bool, _ string) { r.checkLine(line, r.doc.Shown(line), isCode) })
		for _, found := range markdown.Find(block, ast.KindFencedCodeBlock) {
			if f := r.fenceOf(found.(*ast.FencedCodeBlock)); len(f.body) == 1 && f.name == "" {
				r.checkLine(f.line+1, f.body[0], true)
			}
		}
	}
	r.checkLimits(r.step.Line, r.step.Heading)
	name, argument := labelled(r.step.Heading)
	if !r.hasActivity() && argument != "" && r.games.isSound(name, argument) {
		r.fail(r.step.Line, `a heading is not an activity: write "%s: %s" on a line of its own below it`, name, argument)
	}
}

func (r *reader) hasActivity() bool { return r.activity != nil || r.step.Activity != "" }

func (r *reader) checkLine(line int, text string, isCode bool) {
	if r.checkUnmarked(line, text); isCode {
		return
	}
	if r.checkLimits(line, text); r.hasActivity() {
		return
	}
	if name, argument := labelled(text); slices.Contains(activities, name) && r.board >= 0 {
		if err := r.games.setActivity(&Step{}, name, argument, r.position); err != nil {
			r.fail(line, "%v", err)
		}
	}
	text = strings.TrimSpace(ornament.ReplaceAllString(text[len(decoration.FindString(text)):], " "))
	name, argument := labelled(text)
	first, rest, _ := strings.Cut(strings.ToLower(text), " ")
	for _, activity := range activities {
		isSlip := argument == "" && resembles(name, activity) && oneSlipApart(name, activity)
		// The word "challenge" alone is more often a heading.
		lacksColon := first == activity && (rest != "" || activity == Steer) && r.games.isSound(activity, strings.TrimSpace(rest))
		if name == activity || isSlip || lacksColon {
			r.fail(line, beginActivity, activity)
		}
	}
	for _, found := range mention.FindAllStringSubmatch(text, 3) {
		if name, argument := labelled(found[1] + ":" + strings.TrimRight(found[2], ". ")); argument != "" && r.games.isSound(name, argument) {
			r.fail(line, beginActivity, name)
		}
	}
}

// checkUnmarked finds a line that would be a sound activity with its name corrected, or with a colon after that.
func (r *reader) checkUnmarked(line int, text string) {
	text = strings.TrimSpace(text[len(decoration.FindString(text)):])
	name, argument := labelled(text)
	if name == "" {
		name, argument, _ = strings.Cut(text, " ")
		name, argument = labelled(name + ":" + strings.TrimLeft(argument, "-–—= "))
	}
	for _, activity := range activities {
		if argument != "" && resembles(name, activity) && r.games.isSound(activity, argument) {
			r.fail(line, beginActivity, activity)
		}
	}
}

// isSound reports whether an activity could be read for some game. Which is not asked, since the step's board may be yet to come.
func (g Games) isSound(name, argument string) bool {
	argument = follows.ReplaceAllString(argument, "$1")
	// Any line may come here, and building a question is too slow for that.
	g.Ask = func(engine.State, string, string, string) (*results.Question, error) { return nil, nil }
	return slices.Contains(activities, name) && slices.ContainsFunc(g.All, func(game engine.Game) bool {
		position := engine.State{Game: game.Info().Name, Status: engine.Playing}
		return g.setActivity(&Step{}, name, argument, position) == nil
	})
}

// differing is what is left of two words without the beginning and the end that they share.
func differing(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// oneSlipApart reports whether a letter was added, dropped or changed, or two were swapped.
func oneSlipApart(typed, word string) bool {
	a, b := differing(typed, strings.ToLower(word))
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}

// resembles allows for two wrong letters in a row after the first.
func resembles(typed, word string) bool {
	a, b := differing(typed, word)
	return typed != "" && typed[0] == word[0] && len(a) <= 2 && len(b) <= 2
}
