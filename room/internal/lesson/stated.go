package lesson

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file looks through a step's text for a limit that the class is told of, and that its activity would not have.

// maxStated is more amounts than a line of a lesson has.
const maxStated = 6

var (
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten")
	units       = map[string]string{"edit": "edit", "move": "move", "hop": "move", "second": "second", "sec": "second"}
	unit        = `(edit|move|hop|second|sec)`
	// stated is an amount, as in "12 moves" or "Moves: 12".
	stated = regexp.MustCompile(`\b(\d+|no|without(?: any)?|` + strings.Join(numberWords, "|") + `)\s*` + unit + `s?\b` +
		`|\b` + unit + `s\s*[:=|]\s*(\d+)`)
	// These make a limit of the amount that they adjoin. Without them, "one move at a time" and "it took 12 moves" are only remarks.
	limitBefore = regexp.MustCompile(`\b(?:at most|up to|(?:no|not \w+) more than|fewer than|max|maximum|limit|allowed|within|only|` +
		`you (?:have|get|may \w+)|use|using)(?: of| is|:)? $`)
	limitAfter = regexp.MustCompile(`^ (?:or fewer|or less|at most|max|only|(?:is |are )?allowed)`)
	// goal is too weak to count beside a limit that the activity does have.
	goal = regexp.MustCompile(`\b(?:in|with|under) $`)
	// filler is all that a line may have besides, if it says nothing but a limit.
	filler = regexp.MustCompile(`\b(?:and|at most|up to|max|maximum|limits?|allowed|each|per \w+)\b|[\pP\pS\pN\s]`)
)

// limitsByUnit are those that the step's activity can have. One that it lacks is nil.
func (s Step) limitsByUnit() map[string]*int {
	switch {
	case s.Activity == Challenge:
		return map[string]*int{"edit": s.Limits.Edits, "move": s.Limits.Moves}
	case s.Activity == Steer && s.Seconds == 0:
		return map[string]*int{"second": nil}
	case s.Activity == Steer:
		return map[string]*int{"second": &s.Seconds}
	}
	return nil
}

func (r *reader) checkLimits(line int, text string) {
	limits := r.step.limitsByUnit()
	if limits == nil {
		return
	}
	text = oneLineOf(strings.NewReplacer("*", " ", "_", " ", "`", " ").Replace(strings.ToLower(text)))
	isBare := filler.ReplaceAllString(stated.ReplaceAllString(text, ""), "") == ""
	for _, at := range stated.FindAllStringIndex(text, maxStated) {
		before, found := text[:at[0]], stated.FindStringSubmatch(text[at[0]:at[1]])
		amount := found[1] + found[4]
		count, err := strconv.Atoi(amount)
		if err != nil {
			count = max(0, slices.Index(numberWords, amount))
		}
		forbids := count == 0 && found[2] == "edit"
		isLimit := isBare || forbids || limitBefore.MatchString(before) || limitAfter.MatchString(text[at[1]:]) ||
			r.activity.argument == "" && goal.MatchString(before)
		limit, applies := limits[units[found[2]+found[3]]]
		// A sentence may well give a smaller number to aim for.
		if applies && (limit == nil && isLimit || limit != nil && isBare && *limit != count) {
			r.fail(line, `this states a limit that the activity on line %d would not have: write it there, after "%s:"`,
				r.lineOf(r.activity), r.step.Activity)
		}
	}
}
