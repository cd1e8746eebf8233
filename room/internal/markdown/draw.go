package markdown

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"iter"
	"regexp"
	"strings"
	"time"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	stock "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// Highlighter splits code into runs that make up the whole of it. Each has a class for the page's styles, or none.
type Highlighter = func(language, code string) iter.Seq2[string, string]

// A highlighter's time can grow with the square of a block's size. Code past these limits is drawn without colours.
const (
	maxHighlightedBlock = 4 << 10
	maxHighlighted      = 64 << 10
	maxHighlighting     = 500 * time.Millisecond
)

// maxAddress is the longest address of a link that anyone would read.
const maxAddress = 200

// Drawer draws the parts of one document, within limits that hold for all of them together.
//
// Pages insert its HTML as it is. So all text is escaped, and no attribute's value comes from the
// text but for the number that a list starts at.
type Drawer struct {
	source    []byte
	renderer  renderer.Renderer
	highlight Highlighter
	// These are what is left for highlighting, and for the addresses of links, which a short reference can repeat.
	codeLeft, addressesLeft int
	timeLeft                time.Duration
}

// Drawer makes one. The highlighter may be nil.
func (d *Document) Drawer(highlight Highlighter) *Drawer {
	w := &Drawer{source: d.Source, highlight: highlight, codeLeft: maxHighlighted, addressesLeft: len(d.Source), timeLeft: maxHighlighting}
	// The pages' content security policy forbids a style attribute.
	tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	w.renderer = renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(w, 0), util.Prioritized(tables, 1),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 1), util.Prioritized(stock.NewRenderer(), 2),
	))
	return w
}

// HTML draws some nodes, one after another.
func (w *Drawer) HTML(nodes ...ast.Node) string {
	var out bytes.Buffer
	for _, node := range nodes {
		_ = w.renderer.Render(&out, w.source, node) // A buffer takes all that is written.
	}
	return strings.TrimSpace(out.String())
}

var tags = regexp.MustCompile(`<[^>]*>`)

// Plain is the text that a Drawer's HTML shows.
func Plain(drawn string) string {
	return strings.TrimSpace(html.UnescapeString(tags.ReplaceAllString(drawn, "")))
}

// Children lists a node's, as for drawing a heading's words without the heading.
func Children(parent ast.Node) (children []ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		children = append(children, child)
	}
	return children
}

// RegisterFuncs replaces goldmark's way of drawing whatever would link, load or carry an attribute.
func (w *Drawer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindHeading, around(
		func(node *ast.Heading) string { return fmt.Sprintf("<h%d>", node.Level) },
		func(node *ast.Heading) string { return fmt.Sprintf("</h%d>\n", node.Level) },
	))
	// A wide table scrolls, which a keyboard can do only if it can reach it.
	registry.Register(east.KindTable, around(
		func(*east.Table) string { return "<table tabindex=\"0\">\n" },
		func(*east.Table) string { return "</table>\n" },
	))
	registry.Register(ast.KindLink, around(
		func(*ast.Link) string { return "[" },
		func(node *ast.Link) string { return w.address(node.Destination) },
	))
	registry.Register(ast.KindImage, around(
		func(*ast.Image) string { return "![" },
		func(node *ast.Image) string { return w.address(node.Destination) },
	))
	registry.Register(ast.KindAutoLink, whole(func(node ast.Node) string { return escape(node.(*ast.AutoLink).Label(w.source)) }))
	registry.Register(east.KindTaskCheckBox, whole(func(node ast.Node) string { return boxes[node.(*east.TaskCheckBox).IsChecked] }))
	registry.Register(ast.KindCodeSpan, whole(w.codeSpan))
	registry.Register(ast.KindCodeBlock, whole(w.codeBlock))
	registry.Register(ast.KindFencedCodeBlock, whole(w.codeBlock))
}

var boxes = map[bool]string{false: "☐ ", true: "☑ "}

func escape(text []byte) string { return string(util.EscapeHTML(text)) }

// around is for a node whose children are drawn between its two ends.
func around[N ast.Node](before, after func(N) string) renderer.NodeRendererFunc {
	return func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		end := after
		if entering {
			end = before
		}
		_, err := out.WriteString(end(node.(N)))
		return ast.WalkContinue, err
	}
}

// whole is for a node that is drawn at once, with all that is in it.
func whole(draw func(ast.Node) string) renderer.NodeRendererFunc {
	return func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (status ast.WalkStatus, err error) {
		if entering {
			_, err = out.WriteString(draw(node))
		}
		return ast.WalkSkipChildren, err
	}
}

// address ends a link or an image, which stays the text that it is. A word processor writes a whole picture as its address.
func (w *Drawer) address(address []byte) string {
	if len(address) > min(maxAddress, w.addressesLeft) {
		return "](…)"
	}
	w.addressesLeft -= len(address)
	return "](" + escape(util.UnescapePunctuations(address)) + ")"
}

func (w *Drawer) codeSpan(node ast.Node) string {
	var code []byte
	for _, part := range Children(node) {
		code = append(code, part.(*ast.Text).Value(w.source)...)
	}
	return `<code translate="no">` + strings.ReplaceAll(escape(code), "\n", " ") + "</code>"
}

func (w *Drawer) codeBlock(node ast.Node) string {
	code := node.Lines().Value(w.source)
	language, _ := FenceName(node, w.source)
	return `<pre translate="no"><code>` + cmp.Or(w.coloured(language, string(code)), escape(code)) + "</code></pre>\n"
}

// coloured returns nothing for code that is not to be highlighted.
func (w *Drawer) coloured(language, code string) string {
	if w.highlight == nil || !IsLanguage(language) || len(code) > min(maxHighlightedBlock, w.codeLeft) || w.timeLeft <= 0 {
		return ""
	}
	// A language's patterns are compiled on its first use, which on a busy machine must not cost this lesson its colours.
	for range w.highlight(language, "") {
		break
	}
	began := time.Now()
	defer func() { w.timeLeft -= time.Since(began) }()
	w.codeLeft -= len(code)
	var drawn, read strings.Builder
	for class, run := range w.highlight(language, code) {
		if time.Since(began) > w.timeLeft {
			break
		}
		read.WriteString(run)
		if class == "" {
			drawn.WriteString(escape([]byte(run)))
		} else {
			fmt.Fprintf(&drawn, `<span class="%s">%s</span>`, class, escape([]byte(run)))
		}
	}
	if read.String() != code {
		return ""
	}
	return drawn.String()
}
