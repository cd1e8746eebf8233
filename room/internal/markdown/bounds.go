package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Anyone may have a text read, and goldmark's time grows with the square of each of these counts.
// What is past them is left as plain text.
const (
	maxMarksInBlock = 500
	maxCells        = 5000
	maxDepth        = 24
)

// boundedDepth opens no list or quote inside too many others. A list and its item count as two.
type boundedDepth struct{ parser.BlockParser }

func (b boundedDepth) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		depth++
	}
	if depth > maxDepth && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return b.BlockParser.Open(parent, reader, context)
}

// boundedMarks goes before the parsers of emphasis and links, and keeps a block's later marks from them.
type boundedMarks struct {
	block ast.Node
	marks int
}

func (*boundedMarks) Trigger() []byte { return []byte("*_~[!") }

func (b *boundedMarks) Parse(block ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if block != b.block {
		*b = boundedMarks{block: block}
	}
	if b.marks++; b.marks <= maxMarksInBlock {
		return nil
	}
	_, segment := reader.PeekLine()
	reader.Advance(1)
	return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
}

// boundedTables counts the cells of a whole document. Short rows are filled out, so a small text could make millions.
type boundedTables struct{ cells int }

func (b *boundedTables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := paragraph.Lines()
	widest := 0
	for i := range lines.Len() {
		line := lines.At(i)
		widest = max(widest, bytes.Count(line.Value(reader.Source()), []byte("|")))
	}
	if cells := widest * lines.Len(); b.cells+cells <= maxCells {
		b.cells += cells
		extension.NewTableParagraphTransformer().Transform(paragraph, reader, context)
	}
}
