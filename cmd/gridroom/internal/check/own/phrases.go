package own

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// phrasebook has the phrases that the reference says in a book's games, each by its letters.
type phrasebook struct {
	phrases map[string]*phrase
	// greeting has the letters of all that it prints for the plainest opening, such as banners and prompts.
	greeting string
	// parting has those that it prints when its input ends.
	parting map[string]bool
	// turns counts the commands of play.
	turns int
}

// phrase is what is known of one.
type phrase struct {
	// rules are those whose commands it answers, and turns counts the commands of play among those.
	rules []string
	turns int
	// trails is set if it comes after a turn's last board.
	trails bool
	// figures has each different list of numbers that it came with.
	figures map[string]bool
}

func newPhrasebook(games []*replay) *phrasebook {
	p := &phrasebook{phrases: map[string]*phrase{}, parting: map[string]bool{}}
	for _, r := range games {
		if r == games[0] {
			for n := range len(r.Turns[0].Boards) + 1 {
				p.greeting += transcript.Letters(reference.Gap(r.Whole, n))
			}
		}
		if r.Parting != nil {
			for _, text := range reference.Phrases(transcript.Clean(*r.Parting)) {
				p.parting[transcript.Letters(text)] = true
			}
		}
		for i, turn := range r.Turns {
			p.learn(turn, r.events[i].Rule.ID)
		}
	}
	return p
}

// learn takes in a turn, which is the opening's if it has no rule.
func (p *phrasebook) learn(turn reference.Turn, rule string) {
	counted, inPlay := map[*phrase]bool{}, rule != "" && turn.Status == engine.Playing
	if inPlay {
		p.turns++
	}
	for n, remarks := range turn.Remarks {
		for _, text := range reference.Phrases(strings.Join(remarks.Messages, "\n")) {
			words := transcript.Letters(text)
			if p.phrases[words] == nil {
				p.phrases[words] = &phrase{figures: map[string]bool{}}
			}
			known := p.phrases[words]
			known.trails = known.trails || n > 0 && n == len(turn.Boards)
			known.figures[fmt.Sprint(reference.Numbers(text))] = true
			if !slices.Contains(known.rules, rule) {
				known.rules = append(known.rules, rule)
			}
			if inPlay && !counted[known] {
				known.turns, counted[known] = known.turns+1, true
			}
		}
	}
}

// isRoutine reports whether a phrase tells nothing of what happened: it is said whatever is typed.
func (p *phrasebook) isRoutine(words string, opening bool) bool {
	if opening || words == "" {
		return len(p.phrases) == 0 || strings.Contains(p.greeting, words)
	}
	known := p.phrases[words]
	return known != nil && 10*known.turns > 9*p.turns
}

// varies reports whether a phrase's numbers tell something, and are not just part of its wording.
func (p *phrasebook) varies(words string) bool {
	return p.phrases[words] != nil && len(p.phrases[words].figures) > 1
}
