package plaintext

import (
	"regexp"
	"strings"
)

// escapes matches what colours, clears or titles a terminal: a control sequence, an
// operating system command, which we end at its line, or any shorter escape.
var escapes = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*\a?|[ -/]*[0-~])?`)

// StripEscapes removes terminal escape sequences, and any escape character that begins none.
func StripEscapes(text string) string {
	return ReplaceEscapes(text, func(string) string { return "" })
}

// ReplaceEscapes puts what replace returns in the place of each sequence that StripEscapes would remove.
func ReplaceEscapes(text string, replace func(sequence string) string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, replace)
}
