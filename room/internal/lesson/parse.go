package lesson

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/engine"
	"gridroom/room/internal/markdown"
)

// maxMistakes is more than anyone reads before they start to mend them.
const maxMistakes = 50

// notPlainText matches the start of a zip file, as .docx and .odt are, or of RTF, PDF, an old Word file or a web page.
var notPlainText = regexp.MustCompile(`^(?:PK\x03\x04|\{\\rtf|%PDF-|.{0,2}\x11.{0,3}\x1a|(?i:\s*<!doctype html|\s*<html[ >]))`)

// IsPlainText reports whether a file could be a lesson, and is not a word processor's or the like.
func IsPlainText(text string) bool { return !notPlainText.MatchString(text) }

// unreadable says why a text is not worth reading as a lesson at all, or returns nil.
func unreadable(text string) *Mistake {
	switch {
	case !IsPlainText(text):
		return &Mistake{Line: 1, Message: "this file is not plain text: save or export it as Markdown (.md) or as text (.txt)"}
	case len(text) > MaxBytes:
		message := fmt.Sprintf("a lesson may be %d KiB at most, and this one passes that here: split it in two", MaxBytes>>10)
		return &Mistake{Line: 1 + strings.Count(text[:MaxBytes], "\n"), Message: message}
	}
	return nil
}

// Parse reads a lesson. With mistakes, which are in the text's order, the lesson
// is only fit to preview: a step whose board could not be read has Board -1.
//
// It fails closed. Whatever may be private is taken out of the class's text or is a
// mistake, and whatever looks like an activity is one or is a mistake.
func (g Games) Parse(text string) (*Lesson, []Mistake) {
	r := reader{games: g, lesson: &Lesson{}, board: -1}
	if r.failed(unreadable(text)) {
		return r.lesson, r.mistakes
	}
	source, title, err := markdown.CutFrontMatter(markdown.Clean(text))
	if err != nil {
		r.fail(1, "%v", err)
	}
	r.doc = markdown.Parse(source, activityParser{games: g}, tightHeadingParser{})
	r.drawer = r.doc.Drawer(g.Highlight)
	r.readSteps()
	if open := r.doc.Unclosed; open != nil {
		r.fail(open.Line, "this comment is not closed: end it with %s, and if it has several lines begin it on one of its own; "+
			"if it is code, put it in backticks", open.Closer)
	}
	if len(r.lesson.Steps) == 0 && len(r.mistakes) == 0 {
		r.fail(1, `the lesson has no steps: begin each with a heading, such as "## First step"`)
	}
	r.lesson.Title = cmp.Or(r.lesson.Title, oneLineOf(markdown.Clean(title)), "Lesson")

	// The first thing found wrong with a line is its cause, and the rest follow from that.
	slices.SortStableFunc(r.mistakes, func(a, b Mistake) int { return a.Line - b.Line })
	r.mistakes = slices.CompactFunc(r.mistakes, func(a, b Mistake) bool { return a.Line == b.Line })
	return r.lesson, r.mistakes[:min(len(r.mistakes), maxMistakes)]
}

// reader goes through a document once, and takes out of its tree whatever is not for the class to read.
type reader struct {
	games    Games
	doc      *markdown.Document
	drawer   *markdown.Drawer
	lesson   *Lesson
	mistakes []Mistake
	// lost is set once the rest of the text cannot be told apart, or is past a limit.
	lost bool

	// board is the latest one's index and position its position, unless it is -1.
	board    int
	position engine.State
	anyFence bool

	parts
}

// parts are what has been found of the step being read. What comes before the first heading belongs to step 1.
type parts struct {
	step Step
	// text are the blocks at the top of the tree that are left for the class.
	text      []ast.Node
	notes     []private
	boardLine int
	// activity and choices are judged at the step's end, when its board is known.
	activity *activityNode
	choices  choices
}

func (r *reader) fail(line int, format string, args ...any) {
	r.mistakes = append(r.mistakes, Mistake{Line: line, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) failed(mistake *Mistake) bool {
	if mistake != nil {
		r.mistakes = append(r.mistakes, *mistake)
	}
	return mistake != nil
}

func (r *reader) stopped() bool { return r.lost || len(r.mistakes) >= maxMistakes }

func (r *reader) lineOf(block ast.Node) int { return r.doc.Span(block).First }

func (r *reader) readSteps() {
	for _, block := range markdown.Children(r.doc.Root) {
		if heading, is := block.(*ast.Heading); is && heading.Level <= 2 && !r.stopped() {
			r.heading(heading)
		} else if r.read(block); block.Parent() != nil && !r.stopped() {
			r.text = append(r.text, block)
		}
	}
	if r.step.Line != 0 {
		r.finishStep()
	} else {
		r.checkText()
	}
}

// read takes the notes, the board and the activity out of a block, however deep in a list they are.
func (r *reader) read(block ast.Node) {
	if block.Parent() == nil || r.stopped() {
		return // It went with the note before it.
	}
	switch block := block.(type) {
	case *ast.Blockquote:
		r.notes = append(r.notes, r.takeQuote(block))
	case *ast.FencedCodeBlock:
		r.fence(block)
	case *activityNode:
		r.takeActivity(block)
	case *ast.Heading:
		if block.Level <= 2 {
			r.fail(r.lineOf(block), "this heading is inside a list, where it begins no step: move it to the start of its line")
		}
	case *ast.List:
		r.list(block)
	}
}

func (r *reader) readChildren(parent ast.Node) {
	for _, child := range markdown.Children(parent) {
		r.read(child)
	}
}

func (r *reader) takeActivity(found *activityNode) {
	if r.claimActivity(r.lineOf(found), fmt.Sprintf(`"%s:"`, found.name)) {
		r.activity = found
	}
	r.doc.Remove(found)
}

// claimActivity reports whether the step may have an activity on a line.
func (r *reader) claimActivity(line int, what string) bool {
	earlier := r.choices.line
	if r.activity != nil {
		earlier = r.lineOf(r.activity)
	}
	switch {
	case r.step.Line == 0:
		r.fail(line, `%s belongs in a step: put a "##" heading above it`, what)
	case earlier != 0:
		r.fail(line, `this step already has an activity, on line %d: begin another step with "##"`, earlier)
	}
	return r.step.Line != 0 && earlier == 0
}

func (r *reader) heading(heading *ast.Heading) {
	line := r.lineOf(heading)
	drawn := oneLineOf(r.drawer.HTML(markdown.Children(heading)...))
	words := markdown.Plain(drawn)
	r.checkHeading(heading)
	switch {
	case heading.Level == 1 && (r.lesson.Title != "" || r.step.Line != 0):
		r.fail(line, `a lesson has one "#" title, above its steps: begin a step with "##"`)
		r.text = append(r.text, heading) // It may be a row of a board, which checkText will say.
	case heading.Level == 1:
		r.lesson.Title = words
	case len(r.lesson.Steps) == MaxSteps-1:
		r.fail(line, "a lesson may have %d steps at most, and this is one more: split it in two", MaxSteps)
		r.lost = true
	default:
		if r.step.Line != 0 {
			r.finishStep()
		}
		r.step, r.boardLine = Step{Heading: words, HeadingHTML: drawn, Line: line}, 0
	}
}

func oneLineOf(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r *reader) finishStep() {
	r.checkText()
	// A slide deck has a rule between its slides, which here would only underline each step.
	isRule := func(i int) bool { return len(r.text) > 0 && r.text[i].Kind() == ast.KindThematicBreak }
	for isRule(0) {
		r.text = r.text[1:]
	}
	for isRule(len(r.text) - 1) {
		r.text = r.text[:len(r.text)-1]
	}
	step := &r.step
	step.Board = r.board
	step.Text, step.HTML = r.doc.Markdown(r.text...), r.drawer.HTML(r.text...)
	note := joined(r.notes)
	step.Note, step.NoteHTML = note.markdown, note.html

	if !r.anyFence && len(r.lesson.Steps) == 0 {
		r.fail(step.Line, "the first step needs a board, in a fence that names its game, such as ```%s", r.games.All[0].Info().Name)
	}
	switch {
	case r.choices.line != 0:
		r.finishChoices()
	case r.activity != nil && r.board >= 0:
		if err := r.games.setActivity(step, r.activity.name, r.activity.argument, r.position); err != nil {
			r.fail(r.lineOf(r.activity), "%v", err)
		}
	}
	r.checkAnswers()
	r.checkActivities()
	r.lesson.Steps = append(r.lesson.Steps, *step)
	r.parts = parts{}
}
