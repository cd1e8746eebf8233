package lesson

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"gridroom/room/internal/markdown"
	"gridroom/room/internal/results"
)

// This file reads an ordinary question: a task list, whose one ticked item is the right choice.

// The bounds on a question's choices.
const (
	minChoices = 2
	maxChoices = 8
)

var kindCheckBox = east.KindTaskCheckBox

// choices are those of the step being read.
type choices struct {
	// line is the first one's, and end the last line of the latest.
	line, end int
	all       []choice
}

type choice struct {
	line   int
	right  bool
	html   string
	reason private
}

// checkBoxOf returns the box that an item of a list begins with, or nil.
func checkBoxOf(item ast.Node) *east.TaskCheckBox {
	if !item.HasChildren() {
		return nil
	}
	box, _ := item.FirstChild().FirstChild().(*east.TaskCheckBox)
	return box
}

// list takes the choices out of a list. Any items above the first of them stay as text.
func (r *reader) list(list *ast.List) {
	choosing := false
	for _, item := range markdown.Children(list) {
		switch box := checkBoxOf(item); {
		case r.stopped():
			return
		case box != nil:
			choosing = true
			r.takeChoice(item, box)
		case choosing && len(markdown.Find(item, kindActivity)) == 0:
			r.fail(r.lineOf(item), `this item is among a question's choices: begin it with "- [ ]", or with "- [x]" if it is the right one`)
		default:
			r.readChildren(item)
		}
	}
}

func (r *reader) takeChoice(item ast.Node, box *east.TaskCheckBox) {
	span := r.doc.Span(item)
	defer r.doc.Remove(item)
	if r.choices.line == 0 {
		r.claimActivity(span.First, "a question")
		r.choices.line = span.First
	} else if !r.followsChoice(span.First) {
		r.fail(span.First, `this choice is cut off from the one above: indent a choice's code and its reason by two spaces, `+
			`and begin another question with "##"`)
	}
	r.choices.end = span.Last

	words := box.Parent()
	r.checkChoice(r.doc.Span(words))
	words.RemoveChild(words, box)
	var label []ast.Node
	var reasons []private
	for _, block := range markdown.Children(item) {
		fence, isFence := block.(*ast.FencedCodeBlock)
		switch {
		case block.Parent() == nil: // It went with the reason before it.
		case block.Kind() == ast.KindBlockquote:
			reasons = append(reasons, r.takeQuote(block))
		case block == words:
			label = append(label, markdown.Children(words)...)
		case len(reasons) > 0 || !isFence && block.Kind() != ast.KindCodeBlock:
			r.fail(r.lineOf(block), `this would be shown as part of a choice: begin it with ">" if it is the reason, `+
				`or else move it above the choices`)
		case isFence && r.gameOf(fence) != nil:
			r.fail(r.lineOf(block), "a choice cannot hold the step's board: move it above the choices, or show it with ```text")
		default:
			r.read(block)
			label = append(label, block)
		}
	}
	r.checkBlock(item)
	r.choices.all = append(r.choices.all, choice{span.First, box.IsChecked, r.drawer.HTML(label...), joined(reasons)})
}

// followsChoice reports whether only blank lines and comments lie between the latest choice and a line.
func (r *reader) followsChoice(line int) bool {
	for between := r.choices.end + 1; between < line; between++ {
		if r.doc.Shown(between) != "" || quoteMark.MatchString(r.doc.Written(between)) {
			return false
		}
	}
	return true
}

// finishChoices makes the step's question. Its choices keep their order, since one may speak of another.
func (r *reader) finishChoices() {
	all := r.choices.all
	if len(all) < minChoices || len(all) > maxChoices {
		const miscounted = "a task list is a question, which has from %d to %d choices, and this one has %d"
		r.fail(r.choices.line, miscounted, minChoices, maxChoices, len(all))
		return
	}
	asked := &results.Question{
		Kind: results.Choice, Text: r.questionText(),
		Labels: map[string]string{}, LabelsHTML: map[string]string{},
		Mistakes: map[string]results.Ruling{}, ReasonsHTML: map[string]string{},
	}
	for i, each := range all {
		id, label := string(rune('a'+i)), markdown.Plain(strings.ReplaceAll(each.html, "<pre", "\n<pre"))
		asked.Choices = append(asked.Choices, id)
		asked.Labels[id], asked.LabelsHTML[id] = label, each.html
		reason := results.Ruling{Explanation: markdown.Plain(each.reason.html)}
		if reason.Explanation != "" {
			asked.ReasonsHTML[id] = each.reason.html
		}
		switch twin := slices.IndexFunc(all[:i], func(other choice) bool { return other.html == each.html }); {
		case label == "":
			r.fail(each.line, "this choice is empty: give it some words, or code in a fence that is indented by two spaces")
		case twin >= 0:
			r.fail(each.line, "this choice is the same as that on line %d", all[twin].line)
		case each.right && isBold(each) && !isBold(all[(i+1)%len(all)]):
			r.fail(each.line, "%s", otherQuiz)
		case each.right && asked.Answer != "":
			r.fail(each.line, `only one choice can be right, and an earlier one has the "[x]"`)
		}
		if each.right {
			asked.Answer, asked.Ruling = id, reason
		} else if reason.Explanation != "" {
			asked.Mistakes[id] = reason
		}
	}
	if asked.Answer == "" {
		r.fail(r.choices.line, `a task list is a question: mark its right choice with "[x]", or make it a plain list`)
	}
	r.step.Activity, r.step.Question = Choice, asked
}

func isBold(c choice) bool {
	return strings.HasPrefix(c.html, "<strong>") && strings.HasSuffix(c.html, "</strong>")
}

// questionText is the question in one line, as a spreadsheet wants it: of the heading and the
// paragraphs above the choices, the last that asks something, or else simply the last.
func (r *reader) questionText() string {
	text := r.step.Heading
	for _, block := range r.text {
		if block.Kind() != ast.KindParagraph || r.lineOf(block) > r.choices.line {
			continue
		}
		if words := oneLineOf(markdown.Plain(r.drawer.HTML(block))); asks(words) || !asks(text) {
			text = words
		}
	}
	return text
}

func asks(words string) bool { return strings.ContainsAny(words, "?？؟") }
