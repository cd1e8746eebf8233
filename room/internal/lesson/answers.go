package lesson

import (
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"

	"gridroom/room/internal/markdown"
)

// This file looks through a step's text for an answer, as other quiz tools and answer sheets give it. Most of their
// marks are also ordinary prose, maths or code, so they count only where the step has something to answer.

const (
	otherQuiz = `this would show the class the answer: write each choice as "- [ ] wrong" or "- [x] right", with no other mark`

	letter = `\(?[a-hA-H1-8]\\?[.)]`
	item   = `^\s*(?:[-*+•–]|` + letter + `)\s+`
	// lead may stand before a box: a bullet of any kind, a letter, emphasis, or the edge of a table.
	lead = `^(?:[\s\pP|+]|\w[.)])*?`
	// answerName is what an answer is labelled with, and dressing may stand round that label.
	answerName = `(?i:(?:the )?(?:(?:correct|right) )?(?:ans|answers?|solution)(?: key)?|correct(?: option| choice)?)`
	dressing   = `[*_\x60#\s]*`
)

// A mark picks a choice out, if another line of its kind has none.
type mark struct{ kind, marked *regexp.Regexp }

var (
	lettered = regexp.MustCompile(`^[\s*_-]*\(?[a-hA-H]\\?[.)][*_]*\s`)
	marks    = []mark{
		{lettered, regexp.MustCompile(`^\s*(?:\*\*\(?[a-hA-H][.)]\s[^*]+\*\*|\(?[a-hA-H][.)]\s+(?:\*\*[^*]+\*|[^*]*[^*\s])\*)$`)},
		{regexp.MustCompile(`^\s*` + letter + `\s`), regexp.MustCompile(`^\s*\\?[*=]\s?` + letter + `|` + answerName + `[*_\s]*:[*_\s]*\d$`)},
		{regexp.MustCompile(`^\s*~\S`), regexp.MustCompile(`^\s*=[\pL\pN][^=]*$`)},
		{regexp.MustCompile(lead + `(?:[\[(] ?\\?[\])]|[☐○])`), regexp.MustCompile(lead + `(?:[\[(] ?\\?[xXv*✓✔] ?\\?[\])]|[☒☑◉])`)},
		{regexp.MustCompile(item), regexp.MustCompile(item + `(?:\\?\[ ?[xX*] ?\\?\]\s|[☒☑]|.*` + praised + `)`)},
	}
	// keyed gives an answer away wherever it stands.
	keyed = regexp.MustCompile(bullets + dressing + `(?:` + answerName + `)[*_\s]*[:：][*_\s(]*[a-hA-H](?:[.)*_\x60]|$)` +
		`|\bANSWER[*_]*\s*[:：=][*_\s]*[A-H]\b|` + bullets + `\\?\*[a-hA-H]\\?[.)]\s[^*]*$` +
		`|\{\s*(?:=[^{}]*\s~|~[^{}]*\s=)\S[^{}]*\}|[?.]\s*\{(?:T|F|TRUE|FALSE|=[^{}]+|#\d[^{}]*)\}$`)
	// told gives away the answer to something that was asked.
	told = regexp.MustCompile(`(?:` + bullets + `|[(\[])` + dressing + `(?:` + answerName + `|(?i:explanation|feedback))[*_\s]*[:：]` +
		`|` + bullets + dressing + answerName + `[*_]*(?:$|\s+[-–—=]\s| is[*_\s(]+[A-H]\b)` +
		`|` + bullets + dressing + `(?i:answer)[*_\s]+[A-H][.*_]*$` +
		`|` + bullets + dressing + `(?i:key)[*_\s]*[:=][*_\s(]*[a-hA-H][.)*_]*$`)
)

// praised is what a writer adds to the right choice.
const praised = `(?i:[(\[](?:correct|right)(?: answer)?[)\]]|(?:<-+|←)\s*(?:correct|right|answer)|[✅✔✓]\x{FE0F}?$)`

// textLine is a line that the class would be shown.
type textLine struct {
	number int
	text   string
}

// quizLines are the step's lines that could hold a quiz, which are all but those of a fence that says what it is.
func (r *reader) quizLines() (lines []textLine) {
	for _, block := range r.text {
		r.eachLine(block, func(line int, _ bool, _ string) { lines = append(lines, textLine{line, r.doc.Shown(line)}) })
		for _, found := range markdown.Find(block, ast.KindFencedCodeBlock) {
			f := r.fenceOf(found.(*ast.FencedCodeBlock))
			for i := 0; i < len(f.body) && !markdown.IsPlain(f.name) && !markdown.IsLanguage(f.name); i++ {
				lines = append(lines, textLine{f.line + 1 + i, r.doc.Shown(f.line + 1 + i)})
			}
		}
	}
	return lines
}

// checkAnswers needs to know what the step was read as.
func (r *reader) checkAnswers() {
	lines := r.quizLines()
	telling := slices.DeleteFunc(slices.Clone(marks), func(m mark) bool {
		return !slices.ContainsFunc(lines, func(l textLine) bool { return m.kind.MatchString(l.text) && !m.marked.MatchString(l.text) })
	})
	hasLetters := slices.ContainsFunc(lines, func(l textLine) bool { return lettered.MatchString(l.text) })
	for _, line := range lines {
		// What stands above the first step may be front matter that has lost its dashes.
		asked := r.step.IsQuestion() || line.number < r.step.Line
		isMarked := slices.ContainsFunc(telling, func(m mark) bool { return m.marked.MatchString(line.text) })
		switch {
		case r.stopped():
			return
		case keyed.MatchString(line.text), isMarked, hasLetters && told.MatchString(line.text):
			r.fail(line.number, "%s", otherQuiz)
		case asked && told.MatchString(line.text):
			r.fail(line.number, "%s", shownToAll)
		}
	}
}
