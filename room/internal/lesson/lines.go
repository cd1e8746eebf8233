package lesson

import (
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file has the two kinds of line that a lesson adds to Markdown.

// oneLine is the part of a block parser that is the same for every block of one line.
type oneLine struct{}

func (oneLine) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (oneLine) Close(ast.Node, text.Reader, parser.Context) {}

func (oneLine) CanInterruptParagraph() bool { return true }

// activityParser makes an activity's line a block of its own, even straight after
// a paragraph or a note, of which it would otherwise be part. Inside a note it is not one.
type activityParser struct {
	oneLine
	games Games
}

// sentence tells "Predict: what will happen?" from an activity with a slip in it.
var sentence = regexp.MustCompile(`(?:\pL\S*\s+){2}\pL|\pL{3}.*\?`)

var kindActivity = ast.NewNodeKind("Activity")

type activityNode struct {
	ast.BaseBlock
	name, argument string
}

func (*activityNode) Kind() ast.NodeKind { return kindActivity }

func (n *activityNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (activityParser) Trigger() []byte { return nil }

func (activityParser) CanAcceptIndentedLine() bool { return true }

func (p activityParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	name, argument := labelled(string(line))
	if !slices.Contains(activities, name) || sentence.MatchString(argument) && !p.games.isSound(name, argument) {
		return nil, parser.NoChildren
	}
	for ; parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindBlockquote {
			return nil, parser.NoChildren
		}
	}
	reader.AdvanceToEOL()
	return &activityNode{name: name, argument: argument}, parser.NoChildren
}

// tightHeadingParser reads a heading that lacks its space, since as text it would merge two steps.
// Only the first line can be such a title, because a later one may be C's #include or a tag.
type tightHeadingParser struct{ oneLine }

var (
	tightHeading = regexp.MustCompile(`^ *(##?)[^#\s]`)
	// titleOrFence finds whichever comes first, since in a fence a title would be a comment or a row.
	titleOrFence = regexp.MustCompile("\n(?:# |```|~~~)")
)

func (tightHeadingParser) Trigger() []byte { return []byte("#") }

func (tightHeadingParser) CanAcceptIndentedLine() bool { return false }

func (tightHeadingParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	found := tightHeading.FindSubmatchIndex(line)
	if found == nil || parent.Kind() != ast.KindDocument {
		return nil, parser.NoChildren
	}
	heading := ast.NewHeading(found[3] - found[2])
	if heading.Level == 1 && (parent.HasChildren() || string(titleOrFence.Find(reader.Source())) == "\n# ") {
		return nil, parser.NoChildren
	}
	words := segment.WithStart(segment.Start + found[3])
	heading.Lines().Append(words.TrimRightSpace(reader.Source()))
	reader.AdvanceToEOL()
	return heading, parser.NoChildren
}
