package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

var (
	// plainNames ask for a fence to be shown just as it is.
	plainNames = strings.Fields(`text txt plain plaintext console output markdown md`)
	// languages are those that are highlighted. A highlighter may know hundreds, but each one
	// is more patterns for a hostile text to be slow in.
	languages = strings.Fields(`c h cpp c++ cs csharp c# java kotlin scala go golang rust swift dart zig python python3 py py3
		js javascript ts typescript ruby lua perl php r julia matlab haskell ocaml racket scheme lisp prolog asm nasm
		sh shell bash make makefile diff json yaml toml sql css pseudocode`)
)

// IsPlain reports whether a fence's name is one for plain text.
func IsPlain(name string) bool { return slices.Contains(plainNames, name) }

// IsLanguage reports whether a fence's name is a programming language's.
func IsLanguage(name string) bool { return slices.Contains(languages, name) }

// decorated finds the name in what other tools write after a fence's mark: "c=", "{.c .numberLines}", "c:main.c" or "c{1,3}".
var decorated = regexp.MustCompile(`^[{. ]*(?:language-)?([^\s={}:,!]*)\S*(?:.*\})?(.*)`)

// FenceName returns the name of a block of code, which is empty if it has none, and the words after it. All are in lower case.
func FenceName(block ast.Node, source []byte) (name string, rest []string) {
	fence, fenced := block.(*ast.FencedCodeBlock)
	if !fenced || fence.Info == nil {
		return "", nil
	}
	found := decorated.FindStringSubmatch(strings.ToLower(string(fence.Info.Value(source))))
	return found[1], strings.Fields(found[2])
}
