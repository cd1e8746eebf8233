package lesson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/room/internal/markdown"
)

// private is a quote that has been taken out of the class's text: a note, or the reason for a choice.
type private struct{ markdown, html string }

func joined(quotes []private) private {
	var written, drawn []string
	for _, quote := range quotes {
		written, drawn = append(written, quote.markdown), append(drawn, quote.html)
	}
	return private{strings.TrimSpace(strings.Join(written, "\n\n")), strings.TrimSpace(strings.Join(drawn, "\n"))}
}

// quoteMark is what a quote's lines begin with, also inside a list. Its depth means nothing.
var quoteMark = regexp.MustCompile(`^\s*(?:(?:[-*+]|\d+[.)])\s+)*>(?: ?>)* ?`)

// takeQuote removes a quote, and whatever runs on from it without a blank line. Markdown ends a quote
// sooner than that after a bare ">" or at a list, but whoever wrote those lines meant them for the note.
func (r *reader) takeQuote(quote ast.Node) private {
	blocks := []ast.Node{quote}
	for next := after(quote); next != nil && r.runsOn(next, blocks[len(blocks)-1]); next = after(next) {
		blocks = append(blocks, next)
	}
	for blocks[len(blocks)-1].Kind() == ast.KindThematicBreak {
		blocks = blocks[:len(blocks)-1]
	}
	var lines []string
	for line := r.lineOf(quote); line <= r.doc.Span(blocks[len(blocks)-1]).Last; line++ {
		shown := r.doc.Shown(line)
		mark := quoteMark.FindString(shown)
		if mark == "" {
			r.checkUnmarked(line, shown)
			if name, _ := labelled(shown); slices.Contains(activities, name) {
				r.fail(line, `this cannot be read as an activity: mend it, or begin it with ">" if it is part of the note`)
			}
		}
		lines = append(lines, shown[len(mark):])
	}
	for _, block := range blocks {
		r.doc.Remove(block)
	}
	drawn := r.drawer.HTML(append(markdown.Children(quote), blocks[1:]...)...)
	return private{strings.TrimSpace(strings.Join(lines, "\n")), drawn}
}

// after is the block that comes next in the text, even if that is outside this one's list.
func after(block ast.Node) ast.Node {
	for block != nil && block.NextSibling() == nil {
		block = block.Parent()
	}
	if block == nil {
		return nil
	}
	return block.NextSibling()
}

// runsOn reports whether a block belongs to the quote that another is the end of.
func (r *reader) runsOn(block, end ast.Node) bool {
	line := r.lineOf(block)
	for between := r.doc.Span(end).Last + 1; between < line; between++ {
		if strings.TrimSpace(r.doc.Written(between)) == "" {
			return false
		}
	}
	switch block := block.(type) {
	case *ast.Heading:
		if r.doc.Span(block).Last > line {
			r.fail(line, `the line below makes this a heading, straight after a note: begin it with ">", or put a blank line above it`)
		}
		return false
	case *ast.FencedCodeBlock, *ast.ListItem:
		return false
	}
	found := markdown.Find(block, kindActivity, kindCheckBox)
	if len(found) > 0 && block.Kind() == ast.KindList && len(markdown.Find(block.FirstChild(), kindActivity, kindCheckBox)) == 0 {
		r.fail(line, "this list has the step's activity, so it is no part of the note above: put a blank line between them")
	}
	return len(found) == 0
}
