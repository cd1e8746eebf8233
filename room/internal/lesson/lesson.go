// Package lesson is what a teacher prepares and a class goes through. It reads
// Markdown into steps, and holds the rules of moving through them and of their
// challenges. It knows no room, clock or particular game.
//
// A room stores the steps with their questions and not the text, so a later release's
// parser or game cannot change a lesson under way.
package lesson

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/markdown"
	"gridroom/room/internal/results"
)

// Limits on a lesson.
const (
	MaxBytes = 128 << 10
	MaxSteps = 100
)

// Lesson is immutable once it has been parsed.
type Lesson struct {
	Title string `json:"title"`
	// OwnPace makes it homework: each student goes through it in a room of their own.
	OwnPace bool    `json:"own_pace,omitempty"`
	Steps   []Step  `json:"steps"`
	Boards  []Board `json:"boards"`
}

// Board is a start position, which several steps may share.
type Board struct {
	Game  string `json:"game"`
	Level string `json:"level"`
	// Secrets is set if the game hides part of it.
	Secrets bool `json:"secrets,omitempty"`
}

// The activities of a step.
const (
	Predict   = "predict"
	Where     = "where"
	Steer     = "steer"
	Challenge = "challenge"
	// Choice is an ordinary question. It is written as a task list, and the others as a line that begins with their name.
	Choice = results.Choice
)

// Step is one screen of a lesson.
type Step struct {
	Heading string `json:"heading,omitempty"`
	// Text is Markdown for everyone, and Note is for hosts alone.
	Text string `json:"text,omitempty"`
	Note string `json:"note,omitempty"`
	// These are the same three as pages draw them.
	HeadingHTML string `json:"heading_html,omitempty"`
	HTML        string `json:"html,omitempty"`
	NoteHTML    string `json:"note_html,omitempty"`
	// Board indexes Lesson.Boards.
	Board    int    `json:"board"`
	Activity string `json:"activity,omitempty"`
	// Command is what a question is about.
	Command string `json:"command,omitempty"`
	// Question is made as the lesson is read. A lesson stored in format 2 has none, so
	// its questions are made as they are asked.
	Question *results.Question `json:"question,omitempty"`
	// Seconds makes the class steer round after round, with that long to vote.
	Seconds int    `json:"seconds,omitempty"`
	Limits  Limits `json:"limits,omitzero"`
	// Line is where the step begins in the text that it was read from.
	Line int `json:"-"`
}

// Limits bound one attempt at a challenge. Nil is no limit.
type Limits struct {
	Edits *int `json:"edits,omitempty"`
	Moves *int `json:"moves,omitempty"`
}

// IsQuestion reports whether the step asks something that has a right answer.
func (s Step) IsQuestion() bool {
	return s.Activity == Predict || s.Activity == Where || s.Activity == Choice
}

// Step returns a step by its number, from 1.
func (l *Lesson) Step(number int) Step { return l.Steps[number-1] }

// HidesAfter reports whether any step after this one has a board with secrets.
func (l *Lesson) HidesAfter(number int) bool {
	return slices.ContainsFunc(l.Steps[number:], func(step Step) bool { return l.Boards[step.Board].Secrets })
}

// Check reports a stored lesson that does not hold together.
func (l *Lesson) Check() error {
	astray := func(step Step) bool { return step.Board < 0 || step.Board >= len(l.Boards) }
	if len(l.Steps) == 0 || slices.ContainsFunc(l.Steps, astray) {
		return fmt.Errorf("the lesson's %d steps do not fit its %d boards", len(l.Steps), len(l.Boards))
	}
	return nil
}

// Draw gives HTML to the steps that were stored without it, as in formats 1 and 2. All of
// their text was shown then, so none is left out now, not even a comment.
func (l *Lesson) Draw() {
	draw := func(text string) string {
		doc := markdown.ParseWhole(text)
		return doc.Drawer(nil).HTML(doc.Root)
	}
	for i := range l.Steps {
		step := &l.Steps[i]
		if step.HeadingHTML != "" || step.HTML != "" || step.NoteHTML != "" {
			continue
		}
		step.HTML, step.NoteHTML = draw(step.Text), draw(step.Note)
		step.HeadingHTML = strings.TrimSuffix(strings.TrimPrefix(draw("## "+step.Heading), "<h2>"), "</h2>")
	}
}

// Games is what reading a lesson needs to know about the games.
type Games struct {
	All []engine.Game
	// MaxSide bounds a board, and MaxSeconds a round of steering.
	MaxSide, MaxSeconds int
	// Ask makes a question of some kind about a command, or says why it cannot. It follows the piece with an id, if one is given.
	Ask func(position engine.State, kind, command, piece string) (*results.Question, error)
	// Highlight colours code, unless it is nil.
	Highlight markdown.Highlighter
}

// Mistake is one thing wrong with a lesson's text.
type Mistake struct {
	// Line counts from 1, as does Column if there is one.
	Line    int    `json:"line"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

func (m Mistake) Error() string {
	if m.Column > 0 {
		return fmt.Sprintf("line %d, column %d: %s", m.Line, m.Column, m.Message)
	}
	return fmt.Sprintf("line %d: %s", m.Line, m.Message)
}
