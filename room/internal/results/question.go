// Package results is the stored record of what a class was asked and what each
// student answered. A question is kept with its answer, and a choice with its
// verdict, so reading results never runs a game and no later release can change a mark.
//
// All of its types are immutable once they are part of a room's state.
package results

import "gridroom/room/internal/question"

// The kinds of question. A vote on a move is put like the others, but has no answer.
const (
	Move    = "move"
	Predict = "predict"
	Where   = "where"
	// Choice is a lesson's ordinary question, whose choices its teacher wrote. It has no command and no board.
	Choice = "choice"
)

// Question is all that is needed to ask something, mark it and explain it.
type Question struct {
	Kind string `json:"kind,omitempty"`
	Text string `json:"question,omitempty"`
	// Command is what the question is about. It is played when the answer is shown.
	Command string   `json:"command,omitempty"`
	Choices []string `json:"choices,omitempty"`
	// Labels say the choices in words. Pictures are set if the choices are boards, and Mark if they are cells.
	Labels   map[string]string           `json:"labels,omitempty"`
	Pictures map[string]question.Picture `json:"pictures,omitempty"`
	Mark     *question.Mark              `json:"mark,omitempty"`
	// LabelsHTML are a Choice's labels as pages draw them.
	LabelsHTML map[string]string `json:"labels_html,omitempty"`
	// Scene is the public part of the board of Game that was asked about, for the report.
	Game  string            `json:"game,omitempty"`
	Scene *question.Picture `json:"board,omitempty"`

	// The rest is the answer, which nobody is shown while the question is open.
	Answer string `json:"answer,omitempty"`
	Ruling
	// Mistakes are the rules that the wrong pictures break, by choice. A Choice has its teacher's
	// reasons as the explanations here and in Ruling, and all of them, as pages draw them, in ReasonsHTML.
	Mistakes    map[string]Ruling `json:"mistakes,omitempty"`
	ReasonsHTML map[string]string `json:"reasons_html,omitempty"`
}

// Ruling is a game's rule: its id, and the rule in a sentence.
type Ruling struct {
	Rule        string `json:"rule,omitempty"`
	Explanation string `json:"explanation,omitempty"`
}

// Label is a choice in words.
func (q *Question) Label(choice string) string { return question.Label(q.Labels, choice) }
