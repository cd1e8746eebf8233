package drafting

import (
	"regexp"
	"slices"
	"strings"

	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// labelled finds a number after words and a colon, or after one word with a capital.
var labelled = regexp.MustCompile(`(?:([A-Za-z]+(?: [A-Za-z]+){0,2})( ?[:=] *\$?)|\b([A-Z][a-z]+)( \$?))-?\d+`)

// guessCounts lists the labelled numbers that come with most boards of play.
func (d *draft) guessCounts() {
	var counts tally[spec.Count]
	boards := 0
	for _, e := range d.examples {
		for _, s := range e.steps[max(e.level, 0):] {
			if !s.drew() {
				continue
			}
			boards++
			for _, found := range labelled.FindAllStringSubmatch(strings.Join(s.Lines, "\n"), -1) {
				words, gap := found[1]+found[3], strings.Join(strings.Fields(found[2]+found[4]+"{}"), " ")
				if strings.HasPrefix(found[2]+found[4], " ") {
					gap = " " + gap
				}
				name := strings.ReplaceAll(strings.ToLower(words), " ", "_")
				if name == "turns" {
					name = "moves"
				}
				counts.add(spec.Count{Name: name, Pattern: words + gap})
			}
		}
	}
	for _, count := range counts.order {
		named := slices.ContainsFunc(d.Counts, func(other spec.Count) bool { return other.Name == count.Name })
		if 3*counts.votes[count] >= 2*boards && !named && len(d.Counts) < spec.MaxCounts && len(count.Name) <= 32 {
			d.Counts = append(d.Counts, count)
		}
	}
}

var (
	winning = regexp.MustCompile(`(?i)\b(you(?: have|'ve)? (?:win|won)|game won|wins|solved|congratulations|victory|you escaped)\b`)
	losing  = regexp.MustCompile(`(?i)\b(game over|game lost|you(?: have|'ve)? (?:lose|lost|died)\s*(?:[.!]|the game|$))`)
	// varying is where a message's own words stop.
	varying = regexp.MustCompile(conversion.String() + `|-?\d+|\n`)
	clause  = regexp.MustCompile(`[^.!?]+[.!?]*`)
)

// guessEndings looks for the texts of a win and a loss in the source, and in the last words of the examples.
// A text that the program also printed in mid-game ends nothing.
func (d *draft) guessEndings() {
	var midGame strings.Builder
	for _, e := range d.examples {
		// Some programs read one more line after the end.
		for _, s := range e.steps[:max(len(e.steps)-2, 0)] {
			midGame.WriteString(strings.Join(s.Messages, "\n") + "\n")
		}
	}
	add := func(list *[]string, text string) {
		text = strings.Trim(text, " =-*#|,:")
		known := slices.ContainsFunc(slices.Concat(d.Won, d.Lost), func(other string) bool { return strings.Contains(text, other) })
		if len(text) > 3 && len(text) < 100 && !known && !strings.Contains(midGame.String(), text) {
			*list = append(*list, text)
		}
	}
	var texts []string
	for _, l := range d.code.literals {
		texts = append(texts, l.text)
	}
	for _, e := range d.examples {
		texts = append(texts, e.last().Messages...)
	}
	for _, piece := range varying.Split(strings.Join(texts, "\n"), -1) {
		for _, text := range clause.FindAllString(piece, -1) {
			if winning.MatchString(text) {
				add(&d.Won, text)
			} else if losing.MatchString(text) {
				add(&d.Lost, text)
			}
		}
	}
	// An ending in other words is known by its example's name, or else left to the author.
	for _, e := range d.examples {
		list := &d.endings
		if name := strings.ToLower(e.name); strings.Contains(name, "win") || strings.Contains(name, "won") {
			list = &d.Won
		} else if strings.Contains(name, "lose") || strings.Contains(name, "lost") || strings.Contains(name, "loss") {
			list = &d.Lost
		}
		said := strings.Join(e.last().Messages, "\n")
		explained := slices.ContainsFunc(*list, func(text string) bool { return strings.Contains(said, text) })
		if e.end == sandbox.Exited && !explained {
			add(list, lastWords(e.last().Messages, slices.Concat(d.Won, d.Lost)))
		}
	}
	d.endings = slices.DeleteFunc(d.endings, func(text string) bool { return slices.Contains(slices.Concat(d.Won, d.Lost), text) })
	// A program that prints "Game over" in two places, and no win, may well print it for both. Calling a win a loss is the worse mistake.
	if len(d.Won) == 0 && len(d.Lost) == 1 && strings.Count(d.code.text, d.Lost[0]) > 1 && len(d.endings) > 0 {
		d.endings, d.Lost = append(d.endings, d.Lost...), nil
	}
}

// lastWords returns the last sentence that has no figure, and none of the known endings, or "".
func lastWords(messages, known []string) string {
	for _, message := range slices.Backward(messages) {
		isKnown := slices.ContainsFunc(known, func(text string) bool { return strings.Contains(message, text) })
		if !isKnown && !wholeNumber.MatchString(message) && strings.ContainsAny(message, ".!") {
			return message
		}
	}
	return ""
}

var secretive = regexp.MustCompile(`(?i)(\b|_)(mines?|minesweeper|minefield|battleships?|secret)(\b|_)`)

// looksSecret reports whether the game seems to hide what its set-up places.
func (d *draft) looksSecret() bool {
	return secretive.MatchString(d.Name + " " + d.code.text + " " + d.examples[0].steps[0].output)
}
