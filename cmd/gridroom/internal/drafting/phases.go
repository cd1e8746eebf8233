package drafting

import (
	"slices"
	"strings"

	"gridroom/engine/own/sandbox"
)

// example is a transcript that has been divided into its phases.
type example struct {
	*transcript
	// setupEnds is the number of the line that ends the set-up commands, or 0.
	setupEnds int
	// level is how many lines come before play. It is -1 if play never begins.
	level int
}

func (e example) setup() []step { return e.steps[min(1, e.setupEnds):e.setupEnds] }

func (e example) play() []step {
	if e.level < 0 {
		return nil
	}
	return e.steps[e.level+1:]
}

// divide finds the line that ends set-up commands, if there is one, and where play begins in each example.
// The prompts are those that the program shows between commands of play.
func divide(transcripts []*transcript, levels []string) (examples []example, setupEnds string, prompts []string) {
	var endings tally[string]
	for _, t := range transcripts {
		if line := endOfSetup(t); line != "" {
			endings.add(line)
		}
	}
	setupEnds, prompts = endings.winner(), promptsOfPlay(transcripts)
	for _, t := range transcripts {
		e := example{transcript: t, level: -1}
		if setupEnds != "" {
			e.setupEnds = max(slices.IndexFunc(t.steps, func(s step) bool { return s.typed == setupEnds }), 0)
		}
		for i := e.setupEnds; i < len(t.steps) && e.level < 0 && (setupEnds == "" || e.setupEnds > 0); i++ {
			if t.steps[i].drew() && slices.Contains(prompts, t.steps[i].prompt()) {
				e.level = i
			}
		}
		// The author's own levels know best.
		for _, level := range levels {
			if lines := strings.Count(level, "\n"); lines < len(t.steps) && t.upTo(lines) == level {
				e.level = lines
			}
		}
		examples = append(examples, e)
	}
	return examples, setupEnds, prompts
}

// manner is how a program answered a line, apart from the details.
type manner struct {
	drew   bool
	prompt string
}

func (s *step) manner() manner { return manner{s.drew(), s.prompt()} }

// endOfSetup looks for the first word that stands alone after commands with numbers. It ends
// set-up if the program answers it in a new manner, and does not go back to answering those commands as it did.
func endOfSetup(t *transcript) string {
	type command struct {
		form string
		manner
	}
	var before []command
	for i, s := range t.steps {
		words := strings.Fields(s.typed)
		switch {
		case len(words) == 0 || isNumber(words[0]):
		case slices.ContainsFunc(words, isNumber):
			before = append(before, command{formOf(words), s.manner()})
		case len(words) == 1:
			exited := i == len(t.steps)-1 && t.end != sandbox.Waiting
			returns := slices.ContainsFunc(t.steps[i+1:], func(later step) bool {
				return slices.Contains(before, command{formOf(strings.Fields(later.typed)), later.manner()})
			})
			if len(before) == 0 || exited || returns || s.manner() == before[len(before)-1].manner {
				return ""
			}
			return s.typed
		}
	}
	return ""
}

// promptsOfPlay returns the prompts that come again and again under boards until an example ends.
func promptsOfPlay(transcripts []*transcript) (prompts []string) {
	var lasts tally[string]
	for _, t := range transcripts {
		var under tally[string]
		var recent []string
		for i, s := range t.steps {
			if s.drew() && (i < len(t.steps)-1 || t.end == sandbox.Waiting) {
				under.add(s.prompt())
				recent = append(recent, s.prompt())
			}
		}
		// Two players may take turns, with a prompt each.
		for _, prompt := range recent[max(len(recent)-2, 0):] {
			if last := recent[len(recent)-1]; under.votes[prompt] > 1 && under.votes[last] > 1 {
				prompts = append(prompts, prompt)
			}
		}
		if len(recent) > 0 {
			lasts.add(recent[len(recent)-1])
		}
	}
	if len(prompts) == 0 {
		return []string{lasts.winner()}
	}
	return prompts
}
