package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// commentMarks are HTML's and Obsidian's.
var commentMarks = []struct{ opener, closer string }{{"<!--", "-->"}, {percents, percents}}

// percents are also how C writes one percent sign, and how a shell strips a suffix.
const percents = "%%"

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
type commentParser struct {
	// lastCloser is where the last line that ends in percents does so, as a comment of several paragraphs would.
	lastCloser int
}

var percentsAtEnd = regexp.MustCompile(`(?m)%%[ \t]*$`)

func newCommentParser(source string) (p commentParser) {
	for _, found := range percentsAtEnd.FindAllStringIndex(source, -1) {
		p.lastCloser = found[0]
	}
	return p
}

func (commentParser) Trigger() []byte { return []byte("<%") }

func (p commentParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	found, is := commentAt(line, segment.Start)
	if !is {
		return nil
	}
	firstLine, first := reader.Position()
	for taken := found.stop - found.start; line != nil; {
		if found.closed {
			reader.Advance(taken)
			break
		}
		reader.AdvanceLine()
		if line, segment = reader.PeekLine(); line != nil {
			taken = found.extend(line, segment.Start-segment.Padding)
		}
	}
	if found.closer != percents {
		return &commentInline{comment: found}
	}
	opensAsCode := endsCode(reader.Source()[:found.start])
	switch {
	case found.closed && opensAsCode && !endsCode(reader.Source()[:found.stop-len(percents)]):
		found.closed = false // It could be either, so the writer is asked.
	case opensAsCode, !found.closed && p.lastCloser < found.stop:
		// With no closer, Obsidian would hide all the rest of the file, so that was never a comment either.
		reader.SetPosition(firstLine, first)
		reader.Advance(len(percents))
		return ast.NewTextSegment(text.NewSegment(found.start, found.start+len(percents)))
	}
	return &commentInline{comment: found}
}

var beforeCode = regexp.MustCompile(`(?:\d|[^%]%[\d.]*[a-z]{1,3}|[(\s]["']|\$\{\w+)\z`)

// endsCode reports whether percents after a text would be code: after a number, a conversion such as "%d", an opening quote or "${name".
func endsCode(before []byte) bool {
	const longest = 40
	return beforeCode.Match(before[max(0, len(before)-longest):])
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
