// Package plaintext turns the bytes of a file, or of a program's output, into text.
package plaintext

import (
	"bufio"
	"io"
	"strings"
	"unicode"

	"golang.org/x/net/html/charset"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, UTF-16 or Windows-1252 as a browser does, and drops the
// byte-order mark. Text that is UTF-8 already is otherwise unchanged.
func Decode(raw string) string {
	// The library judges by a sample of 1,024 bytes that ends in a whole line,
	// and leading ASCII would tell it nothing.
	sample := strings.TrimLeftFunc(raw, func(r rune) bool { return r <= unicode.MaxASCII }) + "\n"
	saved, _, _ := charset.DetermineEncoding([]byte(sample), "")
	text, _ := saved.NewDecoder().String(raw) // It replaces what it cannot read, and does not fail.
	return strings.TrimLeft(text, "\uFEFF")
}

// lineEnds begins with what Windows makes of "\r\n" when it is written as text once more.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Document is Decode for a file that a person saved: lines end in "\n", and NUL,
// which no editor shows, is left out.
func Document(raw string) string {
	return lineEnds.Replace(strings.ReplaceAll(Decode(raw), "\x00", ""))
}

// NewReader is for input that may be typed. It follows a byte-order mark, as
// PowerShell pipes one, and passes anything else on as soon as it comes.
func NewReader(in io.Reader) io.Reader { return &typedReader{in: bufio.NewReader(in)} }

type typedReader struct {
	in   *bufio.Reader
	text io.Reader
}

func (r *typedReader) Read(p []byte) (int, error) {
	if r.text == nil {
		first, err := r.in.Peek(1)
		if err != nil {
			return 0, err
		}
		r.text = r.in
		// The library waits for three bytes, and a typed move is only two.
		if first[0] > unicode.MaxASCII {
			r.text = transform.NewReader(r.in, utf.BOMOverride(transform.Nop))
		}
	}
	return r.text.Read(p)
}
