package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// commentMarks are HTML's and Obsidian's.
var commentMarks = []struct{ opener, closer string }{{"<!--", "-->"}, {"%%", "%%"}}

// Comment is where a comment begins, and what would end it.
type Comment struct {
	Line   int
	Closer string
}

// comment lies between two offsets of the source. One that is not closed runs to the end of whatever holds it.
type comment struct {
	start, stop int
	closer      string
	closed      bool
}

// commentAt reads as much of a comment as there is on a line that begins with one. The line begins at offset start.
func commentAt(line []byte, start int) (found comment, is bool) {
	for _, marks := range commentMarks {
		if bytes.HasPrefix(line, []byte(marks.opener)) {
			const skipped = 2 // The dashes of HTML's opener may be its closer's too, as in "<!-->".
			found = comment{start: start, closer: marks.closer}
			found.extend(line[skipped:], start+skipped)
			return found, true
		}
	}
	return found, false
}

// extend takes in one more line, as far as the closer, and returns how many bytes that was.
func (c *comment) extend(line []byte, start int) (taken int) {
	taken = len(line)
	if end := bytes.Index(line, []byte(c.closer)); end >= 0 {
		taken = end + len(c.closer)
		c.closed = true
	}
	c.stop = start + taken
	return taken
}

var (
	kindComment      = ast.NewNodeKind("Comment")
	kindCommentBlock = ast.NewNodeKind("CommentBlock")
)

type commentInline struct {
	ast.BaseInline
	comment
}

func (*commentInline) Kind() ast.NodeKind { return kindComment }

func (n *commentInline) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// commentParser finds a comment among a paragraph's words.
type commentParser struct{}

func (commentParser) Trigger() []byte { return []byte("<%") }

func (commentParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	found, is := commentAt(line, segment.Start)
	if !is {
		return nil
	}
	taken := found.stop - found.start
	for !found.closed {
		reader.AdvanceLine()
		if line, segment = reader.PeekLine(); line == nil {
			return &commentInline{comment: found}
		}
		taken = found.extend(line, segment.Start-segment.Padding)
	}
	reader.Advance(taken)
	return &commentInline{comment: found}
}

type commentBlock struct {
	ast.BaseBlock
	comment
}

func (*commentBlock) Kind() ast.NodeKind { return kindCommentBlock }

func (n *commentBlock) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// commentBlockParser finds a comment that begins a line. That one may hold blank lines, and so whole steps.
type commentBlockParser struct{}

func (commentBlockParser) Trigger() []byte { return commentParser{}.Trigger() }

func (commentBlockParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	indent := max(context.BlockOffset(), 0)
	found, is := commentAt(line[indent:], segment.Start-segment.Padding+indent)
	if !is || !util.IsBlank(line[indent+found.stop-found.start:]) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &commentBlock{comment: found}, parser.NoChildren
}

// Continue leaves whatever follows the closer on its line to begin the next block.
func (commentBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := node.(*commentBlock)
	if block.closed {
		return parser.Close
	}
	line, segment := reader.PeekLine()
	taken := block.extend(line, segment.Start-segment.Padding)
	if block.closed {
		reader.Advance(taken)
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (commentBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

func (commentBlockParser) CanInterruptParagraph() bool { return true }

func (commentBlockParser) CanAcceptIndentedLine() bool { return false }
