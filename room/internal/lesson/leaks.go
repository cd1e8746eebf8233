package lesson

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/room/internal/markdown"
)

// This file looks through what is left for the class, for anything that its writer may have thought was private.

const (
	shownToAll = `the class would be shown this: put it in a note, whose lines begin with ">", or in a comment, between <!-- and -->`
	escaped    = `the backslashes make this plain text, which the class would be shown: remove them (Google Docs adds them)`
	indented   = `indented this far, this would be shown to the class as text or code: indent it less, or put code in a fence`

	// bullets may stand before a line's words.
	bullets = `^\s*(?:(?:[-*+]|\d+[.)])\s+)*`
	// foldedName is what other tools call a part that they fold away or leave out.
	foldedName = `\b(?i:comment|details|spoiler|solutions?|answers?|notes|hidden|collapse|dropdown|toggle)\b`
)

// A sign is a way of writing that another tool gives a meaning, and Markdown does not.
type sign struct {
	pattern *regexp.Regexp
	message string
}

func signOf(pattern, message string) sign { return sign{regexp.MustCompile(pattern), message} }

var (
	// proseSigns are looked for in each line of text, outside its code spans.
	proseSigns = []sign{
		signOf(bullets+`(?:\\>|&gt;)(?:[^=]|$)|^\s*\\(?:\x60\\\x60|~\\~\\~|#\\?# )|\\<\\?!\\?-`, escaped),
		signOf(bullets+`>(?:[^=>]|$)|^\s{4,}##+ \S`, indented),
		// Parts that a web page, a wiki or a slide deck folds away or leaves out.
		signOf(`(?i)<(?:details|summary|template|aside|spoiler)\b|<[a-z][^<>]*\s(?:hidden\b|style=[^<>]*(?:none|hidden))`, shownToAll),
		signOf(`(?:\bclass=["']?[\w -]*|\bdata-|\bvisibility=["']?|\{[^{}]*\.)`+foldedName+`(?:[^ ]|$| [^=])`, shownToAll),
		signOf(`(?:\{[{%:]|^\s*(?:!!!|\+\+\+))[^{}]*`+foldedName+`|\[spoiler\b|\{=html\}|^\s*\?\?\?(?:$|\+? *\pL)`, shownToAll),
		// Two bars round one of the letters that maths gives a vector are its length.
		signOf(`(?:^|\s)\|\|(?:[^|\s][^|]+|[^|\suvxyz])\|\|(?:\s|[.,!]|$)|>![^<>]*!<`, shownToAll),
		signOf(`(?i)^notes?:$|^\s*(?:＞|[*_]+>\s)`, shownToAll),
		signOf(bullets+`(?i)[*_]*(?:(?:speaker|presenter|teacher|instructor|private)\S* notes?|note to self)[*_]*:`, shownToAll),
		// Other tools' comments, and one of Markdown's that a word processor or a slip has spoilt.
		signOf(`\{\{?/\*|\{>>|\{\{!|\{#\s.*#\}|<%#|(?:<|&lt;) ?!(?:[-–— ]|\[CDATA)|^\s*\[(?://|(?i:comment))\]:`, shownToAll),
	}
	// codeSigns are looked for in each line of indented code, less the indentation that makes it code.
	codeSigns = []sign{signOf(`^(?:>(?:[^=>]|$)|<!--|%%|\x60\x60\x60|[-*+] \[[xX]\] |ANSWER:)`, indented)}
	// choiceSigns are looked for in a choice's first line. A word processor strikes a ticked item out, and a to-do list dates it.
	choiceSigns = []sign{
		signOf(`^[^\[]*\[(?:[xX]\](?:\s+~~|.*[✅✔✓]|.*`+praised+`)| \].*[❌✗✘])`, otherQuiz),
		signOf(`\[[ xX]\]\s+\x60{3}[^\x60]*$`, "begin this choice's fence on the line below, indented by two spaces"),
	}

	// program is a line that only code has, after which ">" is an operator or a prompt.
	program   = regexp.MustCompile(`^(?:\$ |\./)|[;{}\\]$|\([^)]*$|\w\(| = `)
	container = regexp.MustCompile(bullets + `:{3,}[\s{.#]*(\pL.*)`)
	openToAll = regexp.MustCompile(`^(?i:callout-)?(?i:note|info|success|tip|important|caution|warning|danger|columns?|incremental)\b`)
	folded    = regexp.MustCompile(foldedName)
	// brokenFence has the wrong marks, or too few, before a name.
	brokenFence = regexp.MustCompile(bullets + `(?:\x60{2,}|['´‘’]{3,}|~{2,})\s*([^\s\x60~]+)`)
	setting     = regexp.MustCompile(`^[\w-]+:(?:\s|$)`)
)

// flag reports whether a line has one of some signs, and makes that a mistake.
func (r *reader) flag(line int, text string, signs []sign) bool {
	for _, each := range signs {
		if each.pattern.MatchString(text) {
			r.fail(line, "%s", each.message)
			return true
		}
	}
	return false
}

// checkText looks through the step's text. Its fences have been checked as they were read.
func (r *reader) checkText() {
	if len(r.text) == 0 {
		return
	}
	// A board outside a fence falls apart into headings, lists and paragraphs, so it is looked for across them all.
	first := r.lineOf(r.text[0])
	lines := make([]string, r.doc.Span(r.text[len(r.text)-1]).Last-first+1)
	for i := range lines {
		lines[i] = r.doc.Shown(first + i)
	}
	for _, block := range r.text {
		r.checkBlock(block)
		for _, fence := range markdown.Find(block, ast.KindFencedCodeBlock) {
			for line := r.lineOf(fence); line <= r.doc.Span(fence).Last; line++ {
				lines[line-first] = "fenced"
			}
		}
	}
	if game, at := r.games.findBoard(lines, false); game != "" {
		r.fail(first+at, "this looks like a board: put ```%s above it and ``` below it, or ```text to show it as it is", game)
		r.anyFence = true
	}
}

// eachLine visits what remains of a block's lines, outside its fences. For indented code it
// also gives the line as the code has it.
func (r *reader) eachLine(block ast.Node, visit func(line int, isCode bool, code string)) {
	line := r.lineOf(block)
	prose := func(upTo int) {
		for ; line <= upTo && !r.stopped(); line++ {
			if r.doc.Shown(line) != "" {
				visit(line, false, "")
			}
		}
	}
	for _, code := range markdown.Find(block, ast.KindFencedCodeBlock, ast.KindCodeBlock) {
		span := r.doc.Span(code)
		prose(span.First - 1)
		for i := 0; code.Kind() == ast.KindCodeBlock && i < code.Lines().Len() && !r.stopped(); i++ {
			segment := code.Lines().At(i)
			visit(span.First+i, true, strings.TrimRight(string(segment.Value(r.doc.Source)), " \t\n"))
		}
		line = span.Last + 1
	}
	prose(r.doc.Span(block).Last)
}

func (r *reader) checkBlock(block ast.Node) {
	margin := -1 // It is the indentation of the first line of a run of indented code.
	isProgram := false
	r.eachLine(block, func(line int, isCode bool, code string) {
		if !isCode {
			margin, isProgram = -1, false
			r.checkProse(line)
			return
		}
		words := strings.TrimLeft(code, " \t")
		if margin < 0 && strings.HasPrefix(words, "## ") {
			r.fail(line, "%s", indented)
		}
		if margin < 0 {
			margin = len(code) - len(words)
		}
		if len(code)-len(words) <= margin && (!isProgram || !strings.HasPrefix(words, ">")) {
			r.flag(line, words, codeSigns)
		}
		isProgram = isProgram || program.MatchString(words)
	})
}

func (r *reader) checkProse(line int) {
	prose := r.doc.Prose(line)
	if r.flag(line, prose, proseSigns) {
		r.anyFence = r.anyFence || strings.Contains(prose, "\\`")
		return
	}
	if name := container.FindStringSubmatch(prose); name != nil && (!openToAll.MatchString(name[1]) || folded.MatchString(name[1])) {
		r.fail(line, "%s", shownToAll)
	}
	if name := brokenFence.FindStringSubmatch(r.doc.Shown(line)); name != nil && r.games.find(name[1]) != nil {
		r.fail(line, "this would be shown as text: begin a board with ```%s on a line of its own, indented by three spaces at most", name[1])
		r.anyFence = true
	}
}

// checkChoice looks through the words of a choice, whose later lines may have been meant for its reason.
func (r *reader) checkChoice(words markdown.Span) {
	r.flag(words.First, r.doc.Shown(words.First), choiceSigns)
	for line := words.First + 1; line <= words.Last; line++ {
		if shown := r.doc.Shown(line); keyed.MatchString(shown) || told.MatchString(shown) {
			r.fail(line, "%s", otherQuiz)
		}
	}
}

// checkHeading also finds the settings of one slide, whose closing dashes make them a heading.
func (r *reader) checkHeading(heading *ast.Heading) {
	span := r.doc.Span(heading)
	if span.First > 1 && span.Last > span.First && strings.TrimSpace(r.doc.Written(span.First-1)) == "---" &&
		setting.MatchString(r.doc.Written(span.First)) {
		r.fail(span.First, "this would be shown as a heading: front matter belongs at the very top of the file")
	}
	r.checkBlock(heading)
}
