// Package markdown reads a text once, as CommonMark with GitHub's tables, task lists and
// strikethrough, and draws its parts as HTML that runs nothing and loads nothing.
//
// It differs from a preview in two ways. A tag is text, so that none can swallow what follows
// it. And a comment is found wherever it stands, so that it can be left out.
package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Document is a text and its tree, from which the comments have been taken. Lines count from 1.
type Document struct {
	Root   ast.Node
	Source []byte
	// Unclosed is the first comment that never ends, if there is one.
	Unclosed *Comment

	// starts has the offset of each line.
	starts []int
	// shown is Source with gone in place of whatever has been taken out, and prose also in place of each code span.
	shown, prose []byte
	spans        map[ast.Node]Span
}

// Span is a run of lines, with both ends.
type Span struct{ First, Last int }

// gone stands for a byte that has been taken out. Clean leaves none in a text.
const gone = 0

// Parse reads a text that has been through Clean. The extra parsers are tried before all others.
func Parse(source string, extra ...parser.BlockParser) *Document {
	options := []parser.Option{
		parser.WithBlockParsers(util.Prioritized(commentBlockParser{}, 10)),
		parser.WithInlineParsers(util.Prioritized(newCommentParser(source), 10)),
		parser.WithInlineParsers(util.Prioritized(extension.NewTaskCheckBoxParser(), 0)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	}
	for rank, each := range extra {
		options = append(options, parser.WithBlockParsers(util.Prioritized(each, rank)))
	}
	return parse(source, options...)
}

// ParseWhole is Parse for a text of which nothing may be left out: comments and the definitions of links are text in it.
func ParseWhole(source string) *Document { return parse(source) }

func parse(source string, more ...parser.Option) *Document {
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(each util.PrioritizedValue) bool {
		return each.Value == parser.NewRawHTMLParser()
	})
	reader := parser.NewParser(append(more,
		parser.WithBlockParsers(
			util.Prioritized(withoutAttributes{parser.NewSetextHeadingParser()}, 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(boundedDepth{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(withoutAttributes{parser.NewATXHeadingParser()}, 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(boundedDepth{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(inlines...),
		parser.WithInlineParsers(util.Prioritized(&boundedMarks{}, 5), util.Prioritized(extension.NewStrikethroughParser(), 500)),
		parser.WithParagraphTransformers(util.Prioritized(&boundedTables{}, 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)...)

	d := &Document{Source: []byte(source + "\n"), starts: []int{0}, spans: map[ast.Node]Span{}}
	for i, char := range d.Source {
		if char == '\n' {
			d.starts = append(d.starts, i+1)
		}
	}
	d.shown, d.prose = bytes.Clone(d.Source), bytes.Clone(d.Source)
	d.Root = reader.Parse(text.NewReader(d.Source))
	d.measure(d.Root, Span{1, len(d.starts) - 1})
	d.sift()
	return d
}

// withoutAttributes drops the "{#id}" or "{.class}" that pandoc and word processors end a heading with.
type withoutAttributes struct{ parser.BlockParser }

var attributes = regexp.MustCompile(`\s\{(?:[#.][^{}]*|-)\}\s*$`)

func (p withoutAttributes) Close(heading ast.Node, reader text.Reader, context parser.Context) {
	p.BlockParser.Close(heading, reader, context)
	if lines := heading.Lines(); lines.Len() > 0 {
		last := lines.At(lines.Len() - 1)
		last.Stop -= len(attributes.Find(last.Value(reader.Source())))
		lines.Set(lines.Len()-1, last.TrimRightSpace(reader.Source()))
	}
}

// measure gives each block the lines from its own first up to the next block, less any blank ones at the end.
func (d *Document) measure(block ast.Node, span Span) {
	for span.Last > span.First && strings.TrimSpace(d.Written(span.Last)) == "" {
		span.Last--
	}
	d.spans[block] = span
	last := span.Last
	for child := block.LastChild(); child != nil && child.Type() == ast.TypeBlock; child = child.PreviousSibling() {
		start := child.Pos()
		if child.Kind() == ast.KindHeading && child.Lines().Len() > 0 {
			start = child.Lines().At(0).Start // An underlined heading's own position is its underline's.
		}
		first := max(span.First, d.lineAt(start))
		d.measure(child, Span{first, max(first, last)})
		last = first - 1
	}
}

func (d *Document) lineAt(offset int) int { return sort.SearchInts(d.starts, offset+1) }

// sift takes out what no preview shows, and masks the code spans in d.prose.
func (d *Document) sift() {
	for _, node := range Find(d.Root, ast.KindCodeSpan, ast.KindLinkReferenceDefinition, kindComment, kindCommentBlock) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				segment := part.(*ast.Text).Segment
				erase(d.prose[segment.Start:segment.Stop])
			}
		case *commentInline:
			d.noteComment(node.comment)
		case *commentBlock:
			d.noteComment(node.comment)
			d.Remove(node)
		default:
			d.Remove(node)
		}
		if node.Kind() == kindComment {
			d.detach(node)
		}
	}
}

func (d *Document) noteComment(found comment) {
	erase(d.shown[found.start:found.stop])
	erase(d.prose[found.start:found.stop])
	if !found.closed && d.Unclosed == nil {
		d.Unclosed = &Comment{Line: d.lineAt(found.start), Closer: found.closer}
	}
}

func erase(part []byte) {
	for i, char := range part {
		if char != '\n' {
			part[i] = gone
		}
	}
}

// Find lists the nodes of some kinds at or under a node, in the text's order. It does not look inside of those that it finds.
func Find(under ast.Node, kinds ...ast.NodeKind) (found []ast.Node) {
	_ = ast.Walk(under, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && slices.Contains(kinds, node.Kind()) {
			found = append(found, node)
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	return found
}

// Span is where a block stands.
func (d *Document) Span(block ast.Node) Span { return d.spans[block] }

// Written is a line as it was parsed.
func (d *Document) Written(line int) string {
	return string(d.Source[d.starts[line-1] : d.starts[line]-1])
}

// Shown is what remains of a line, which is nothing if its block has been removed.
func (d *Document) Shown(line int) string { return d.remains(d.shown, line) }

// Prose is Shown with the code spans emptied.
func (d *Document) Prose(line int) string { return d.remains(d.prose, line) }

func (d *Document) remains(of []byte, line int) string {
	return strings.TrimRight(string(bytes.ReplaceAll(of[d.starts[line-1]:d.starts[line]-1], []byte{gone}, nil)), " \t")
}

// Markdown is what remains of some blocks, as Markdown.
func (d *Document) Markdown(blocks ...ast.Node) string {
	var parts []string
	for _, block := range blocks {
		var lines []string
		for line := d.spans[block].First; line <= d.spans[block].Last; line++ {
			if shown := d.Shown(line); shown != "" || strings.TrimSpace(d.Written(line)) == "" {
				lines = append(lines, shown)
			}
		}
		parts = append(parts, strings.Trim(strings.Join(lines, "\n"), "\n"))
	}
	return strings.Join(parts, "\n\n")
}

// Remove takes a block out of the tree and its lines out of what is shown. The block itself can still be drawn.
func (d *Document) Remove(block ast.Node) {
	from, to := d.starts[d.spans[block].First-1], d.starts[d.spans[block].Last]
	erase(d.shown[from:to])
	erase(d.prose[from:to])
	d.detach(block)
}

// detach also takes out whatever the node leaves empty, such as its item of a list. A heading stays, since it begins a step.
func (d *Document) detach(node ast.Node) {
	parent := node.Parent()
	if parent == nil {
		return
	}
	parent.RemoveChild(parent, node)
	containers := []ast.NodeKind{ast.KindParagraph, ast.KindTextBlock, ast.KindListItem, ast.KindList}
	if !parent.HasChildren() && slices.Contains(containers, parent.Kind()) {
		d.Remove(parent)
	}
}
