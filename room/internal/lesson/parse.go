package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/engine"
)

// maxMistakes is more than anyone reads before they start to mend them.
const maxMistakes = 50

// Parse reads a lesson. With mistakes, which are in the text's order, the lesson
// is only fit to preview: a step whose board could not be read has Board -1.
func (g Games) Parse(text string) (*Lesson, []Mistake) {
	r := reader{games: g, lesson: &Lesson{}, board: -1}
	if len(text) > MaxBytes {
		r.fail(1+strings.Count(text[:MaxBytes], "\n"), "a lesson may be %d KiB at most, and this one passes that here: split it in two", MaxBytes>>10)
		return r.lesson, r.mistakes
	}
	for _, block := range blocksOf(text) {
		r.read(block)
		if len(r.mistakes) >= maxMistakes || r.overflowed {
			break
		}
	}
	if r.step.Line != 0 {
		r.finishStep()
	} else if len(r.mistakes) == 0 {
		r.fail(1, `the lesson has no steps: begin each with a heading, such as "## First step"`)
	}
	r.lesson.Title = cmp.Or(r.lesson.Title, "Lesson")
	slices.SortStableFunc(r.mistakes, func(a, b Mistake) int { return a.Line - b.Line })
	return r.lesson, r.mistakes[:min(len(r.mistakes), maxMistakes)]
}

// reader gathers one step at a time. What comes before the first heading belongs to step 1.
type reader struct {
	games      Games
	lesson     *Lesson
	mistakes   []Mistake
	overflowed bool

	// board is the latest one's index and position its position, unless it is -1.
	board    int
	position engine.State
	anyFence bool

	// The step being read. Its activity and its prose are judged at its end, when its board is known.
	step       Step
	text, note []string
	boardLine  int
	activity   *block
	prose      []block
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

func (r *reader) read(b block) {
	switch node := b.node.(type) {
	case *ast.Heading:
		r.heading(b, node)
	case *ast.FencedCodeBlock:
		r.fence(b)
	case *ast.Blockquote:
		var lines []string
		for _, line := range b.written {
			line = strings.TrimSpace(line)
			lines = append(lines, line[len(quoteMark.FindString(line)):])
		}
		r.note = append(r.note, strings.TrimSpace(strings.Join(lines, "\n")))
	case *activityNode:
		switch {
		case r.step.Line == 0:
			r.fail(b.line, `"%s:" belongs in a step: put a "##" heading above it`, node.name)
		case r.activity != nil:
			r.fail(b.line, `this step already has an activity, on line %d: begin another step with "##"`, r.activity.line)
		default:
			r.activity = &b
		}
	default:
		r.text, r.prose = append(r.text, b.text()), append(r.prose, b)
	}
}

func (r *reader) heading(b block, node *ast.Heading) {
	words := strings.Join(strings.Fields(string(node.Lines().Value(b.source))), " ")
	switch {
	case node.Level > 2:
		r.text = append(r.text, b.text())
	case node.Level == 1 && (r.lesson.Title != "" || r.step.Line != 0):
		r.fail(b.line, `a lesson has one "#" title, above its steps: begin a step with "##"`)
	case node.Level == 1:
		r.lesson.Title = words
	case len(r.lesson.Steps) == MaxSteps-1:
		r.fail(b.line, "a lesson may have %d steps at most, and this is one more: split it in two", MaxSteps)
		r.overflowed = true
	default:
		if r.step.Line != 0 {
			r.finishStep()
		}
		r.step, r.boardLine = Step{Heading: words, Line: b.line}, 0
	}
}

func (r *reader) fence(b block) {
	f, mistake := fenceOf(b)
	if r.failed(mistake) {
		r.board, r.anyFence = -1, true
		return
	}
	var game engine.Game
	if len(f.names) > 0 {
		game = r.games.find(f.names[0])
	}
	switch {
	case game == nil && r.failed(r.games.checkCode(f)):
		r.board, r.anyFence = -1, true
	case game == nil:
		r.text = append(r.text, "```\n"+f.body+"\n```")
	case r.boardLine != 0:
		r.fail(b.line, `this step already has a board, on line %d: begin another step with "##"`, r.boardLine)
	default:
		board, position, mistake := r.games.board(game, f)
		r.board, r.position, r.boardLine, r.anyFence = -1, position, b.line, true
		if !r.failed(mistake) {
			r.board, r.lesson.Boards = len(r.lesson.Boards), append(r.lesson.Boards, board)
		}
	}
}

func (r *reader) finishStep() {
	step := r.step
	step.Board, step.Text, step.Note = r.board, strings.Join(r.text, "\n\n"), strings.Join(r.note, "\n\n")
	if !r.anyFence && len(r.lesson.Steps) == 0 {
		r.fail(step.Line, "the first step needs a board, in a fence that names its game, such as ```%s", r.games.All[0].Info().Name)
	}
	if r.board >= 0 {
		r.findMisspelt()
	}
	if r.board >= 0 && r.activity != nil {
		node := r.activity.node.(*activityNode)
		if err := r.games.setActivity(&step, node.name, node.argument, r.position); err != nil {
			r.fail(r.activity.line, "%v", err)
		}
	}
	r.lesson.Steps = append(r.lesson.Steps, step)
	r.text, r.note, r.activity, r.prose = nil, nil, nil, nil
}

func (r *reader) findMisspelt() {
	for _, b := range r.prose {
		for i, line := range b.written {
			if len(r.mistakes) >= maxMistakes {
				return
			}
			if meant := r.games.misspelt(line, r.position); meant != "" {
				r.fail(b.line+i, `this line would be shown as text: begin it with "%s:" if it is the step's activity`, meant)
			}
		}
	}
}
