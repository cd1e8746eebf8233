// Package highlight colours the code in lessons.
//
// A room is handed it in its Config and does not import it, because its patterns time themselves
// with a goroutine that the whole process shares, which cannot run under a test's fake clock.
package highlight

import (
	"iter"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Code splits code into runs, each with the class that the page colours it by. It gives none for a language that it does not know.
func Code(language, code string) iter.Seq2[string, string] {
	return func(yield func(class, run string) bool) {
		lexer := lexers.Get(language)
		if lexer == nil {
			return
		}
		next, err := lexer.Tokenise(nil, code)
		if err != nil {
			return
		}
		for token := range next.Stdlib() {
			if !yield(classOf(token.Type), token.Value) {
				return
			}
		}
	}
}

// classOf keeps to a few colours, which can be told apart on a projector.
func classOf(kind chroma.TokenType) string {
	switch {
	case kind.InCategory(chroma.Keyword), kind == chroma.OperatorWord, kind == chroma.CommentPreproc:
		return "hl-keyword"
	case kind.InSubCategory(chroma.LiteralString), kind == chroma.CommentPreprocFile, kind == chroma.GenericInserted:
		return "hl-string"
	case kind.InCategory(chroma.Literal), kind == chroma.GenericDeleted:
		return "hl-number"
	case kind.InCategory(chroma.Comment):
		return "hl-comment"
	case kind == chroma.NameFunction, kind == chroma.NameClass, kind == chroma.NameBuiltin:
		return "hl-name"
	}
	return ""
}
