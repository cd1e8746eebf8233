package lesson

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/room/internal/markdown"
)

// private is a quote that has been taken out of the class's text: a note, or the reason for a choice.
type private struct{ markdown, html string }

func joined(quotes []private) (all private) {
	for _, quote := range quotes {
		all.markdown = strings.TrimSpace(all.markdown + "\n\n" + quote.markdown)
		all.html = strings.TrimSpace(all.html + "\n" + quote.html)
	}
	return all
}

// quoteMark is what a quote's lines begin with, also inside a list. Its depth means nothing.
var quoteMark = regexp.MustCompile(`^\s*(?:(?:[-*+]|\d+[.)])\s+)*>(?: ?>)* ?`)

// takeQuote removes a quote, and whatever runs on from it without a blank line. Markdown ends a quote
// sooner than that after a bare ">" or at a list, but whoever wrote those lines meant them for the note.
func (r *reader) takeQuote(quote ast.Node) private {
	blocks := []ast.Node{quote}
	for next := quote.NextSibling(); next != nil && r.runsOn(next, blocks[len(blocks)-1]); next = next.NextSibling() {
		blocks = append(blocks, next)
	}
	var lines []string
	for line := r.lineOf(quote); line <= r.doc.Span(blocks[len(blocks)-1]).Last; line++ {
		shown := r.doc.Shown(line)
		mark := quoteMark.FindString(shown)
		if mark == "" {
			r.checkUnmarked(line, shown)
		}
		lines = append(lines, shown[len(mark):])
	}
	for _, block := range blocks {
		r.doc.Remove(block)
	}
	drawn := r.drawer.HTML(append(markdown.Children(quote), blocks[1:]...)...)
	return private{strings.TrimSpace(strings.Join(lines, "\n")), drawn}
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
	case *ast.FencedCodeBlock, *ast.ThematicBreak:
		return false
	}
	return len(markdown.Find(block, kindActivity, kindCheckBox)) == 0
}
