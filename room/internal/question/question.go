// Package question builds what a class is asked about a command: a choice of
// sentences, a choice of pictured boards, or the cell where a piece ends up.
//
// A question is a pure function of the position and what was asked, choice ids
// and their order included, so an answer can be judged again at any time. Only
// its Key may depend on what the game hides.
package question

import "gridroom/engine"

// Question is a set of choices of which exactly one is right.
type Question struct {
	Text    string
	Choices []string
	// Labels say each choice in words. A cell needs none.
	Labels map[string]string
	// Pictures are set if the choices are boards, and Mark if they are cells.
	Pictures map[string]Picture
	Mark     *Mark
	Key
}

// Key is the part of a question that waits for the reveal.
type Key struct {
	Answer string
	// Rule is the id of the rule that decides the answer.
	Rule string
	// Broken has the id of the rule that each wrong picture breaks.
	Broken map[string]string
}

// Sentences is the game's own prediction.
func Sentences(game engine.Game, position engine.State, command engine.Command) (Question, error) {
	prediction, err := engine.Predict(game, position, command)
	q := Question{Text: prediction.Question, Labels: map[string]string{}, Key: Key{Answer: prediction.Answer, Rule: prediction.Rule}}
	for _, choice := range prediction.Choices {
		q.Choices, q.Labels[choice.ID] = append(q.Choices, choice.ID), choice.Label
	}
	return q, err
}
