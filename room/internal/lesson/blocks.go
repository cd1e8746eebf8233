package lesson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"gridroom/engine/plaintext"
)

// Only the Markdown that gives a lesson its shape is parsed. Without HTML blocks
// and underlined headings, no tag or rule can swallow a step or begin one.
var (
	fences    = markdown(parser.NewFencedCodeBlockParser())
	structure = markdown(parser.NewFencedCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewBlockquoteParser(), activityParser{})
)

func markdown(parsers ...parser.BlockParser) parser.Parser {
	var ranked []util.PrioritizedValue
	for rank, each := range append(parsers, parser.NewParagraphParser()) {
		ranked = append(ranked, util.Prioritized(each, rank))
	}
	return parser.NewParser(parser.WithBlockParsers(ranked...))
}

// block is a top-level piece of Markdown, with the blank lines after it.
type block struct {
	node ast.Node
	// line is the number of the first of its lines, from 1.
	line int
	// written are its lines as the teacher has them, and source is what node points into.
	written []string
	source  []byte
}

func (b block) text() string { return strings.TrimRight(strings.Join(b.written, "\n"), "\n") }

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
	// A quote stays private inside a list, and its depth means nothing.
	quoteMark  = regexp.MustCompile(`^(?:(?:[-*+]|\d+[.)])\s+)*>[>\s]*`)
	tightStep  = regexp.MustCompile(`^##[^#\s]`)
	tightTitle = regexp.MustCompile(`^#[^#\s]`)
)

func isBlank(char rune) bool { return unicode.IsSpace(char) || char == '\u200b' || char == '\ufeff' }

// blocksOf splits a text into blocks. Markdown is strict about spaces, where one
// too many would show a note to the class. So the fences are found first, and the
// lines outside them are tidied before they are parsed.
func blocksOf(raw string) []block {
	plain := plaintext.StripEscapes(strings.TrimPrefix(raw, "\ufeff"))
	written := strings.Split(strings.Map(printable, lineEnds.Replace(plain)), "\n")
	unindent(written)
	tidied := slices.Clone(written)
	for i, line := range written {
		if trimmed := strings.TrimFunc(line, isBlank); strings.HasPrefix(trimmed, "```") {
			tidied[i] = strings.Map(plainSpace, trimmed)
		}
	}
	first := true
	for _, found := range parse(fences, tidied, written) {
		end, last := found.line-1+len(found.written), found.line-1
		if found.node.Kind() == ast.KindFencedCodeBlock {
			last += found.node.Lines().Len() + 1
		}
		for i := last; i < end; i++ {
			written[i] = strings.Map(plainSpace, strings.TrimRightFunc(written[i], isBlank))
			tidied[i] = tidy(written[i], first)
			first = first && tidied[i] == ""
		}
	}
	return parse(structure, tidied, written)
}

func printable(char rune) rune {
	if unicode.IsControl(char) && char != '\n' && char != '\t' {
		return -1
	}
	return char
}

func plainSpace(char rune) rune {
	if isBlank(char) && char != '\t' {
		return ' '
	}
	return char
}

// unindent drops the blanks that every line starts with.
func unindent(lines []string) {
	shared, found := "", false
	for _, line := range lines {
		rest := strings.TrimLeftFunc(line, isBlank)
		if rest != "" && !found {
			shared, found = line[:len(line)-len(rest)], true
		}
		for rest != "" && !strings.HasPrefix(line, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, strings.ToValidUTF8(shared, ""))
	}
}

// tidy spells a line as Markdown wants it. Only the first can be a title without
// its space, because a later one may be C's #include.
func tidy(line string, first bool) string {
	line = strings.TrimSpace(line)
	switch mark := quoteMark.FindString(line); {
	case mark != "":
		return "> " + line[len(mark):]
	case tightStep.MatchString(line):
		return "## " + line[2:]
	case first && tightTitle.MatchString(line):
		return "# " + line[1:]
	}
	return line
}

func parse(with parser.Parser, lines, written []string) []block {
	source := []byte(strings.Join(lines, "\n") + "\n")
	var blocks []block
	index, next := 0, len(lines[0])+1
	for node := with.Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		for next <= node.Pos() {
			index++
			next += len(lines[index]) + 1
		}
		if len(blocks) > 0 {
			before := &blocks[len(blocks)-1]
			before.written = written[before.line-1 : index]
		}
		blocks = append(blocks, block{node: node, line: index + 1, written: written[index:], source: source})
	}
	return blocks
}

// activityParser makes an activity line a block of its own, even straight after
// a paragraph or a quote, of which it would otherwise be part.
type activityParser struct{}

var kindActivity = ast.NewNodeKind("Activity")

type activityNode struct {
	ast.BaseBlock
	name, argument string
}

func (*activityNode) Kind() ast.NodeKind { return kindActivity }

func (n *activityNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (activityParser) Trigger() []byte { return nil }

func (activityParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	name, argument := labelled(string(line))
	if !slices.Contains(activities, name) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &activityNode{name: name, argument: argument}, parser.NoChildren
}

func (activityParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (activityParser) Close(ast.Node, text.Reader, parser.Context) {}

func (activityParser) CanInterruptParagraph() bool { return true }

func (activityParser) CanAcceptIndentedLine() bool { return true }
