// Package console reads tokens as C's scanf does, and prints.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
)

// blanks are what C's isspace accepts.
const blanks = " \t\n\v\f\r"

// Terminal is a game's input and output. A failure to read or write looks like
// the end of input to the game, and Run reports it.
type Terminal struct {
	in   *bufio.Reader
	out  *bufio.Writer
	line int
	err  error
}

// Run plays a game and flushes what it printed.
func Run(c engine.Console, play func(*Terminal) error) error {
	t := &Terminal{out: bufio.NewWriter(c.Out), line: 1}
	t.in = bufio.NewReader(promptingReader{c.In, t.out})
	err := play(t)
	if flushErr := t.out.Flush(); flushErr != nil {
		return fmt.Errorf("cannot write the output: %w", flushErr)
	}
	if t.err != nil && !errors.Is(t.err, io.EOF) {
		return fmt.Errorf("cannot read the input: %w", t.err)
	}
	return err
}

// promptingReader shows the prompt before it waits for an answer.
type promptingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r promptingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}

// Print writes text.
func (t *Terminal) Print(texts ...string) {
	for _, text := range texts {
		// The writer keeps its first error for Run.
		_, _ = t.out.WriteString(text)
	}
}

// Printf writes formatted text.
func (t *Terminal) Printf(format string, args ...any) { t.Print(fmt.Sprintf(format, args...)) }

func (t *Terminal) peek() (byte, bool) {
	if t.err != nil {
		return 0, false
	}
	var next []byte
	if next, t.err = t.in.Peek(1); t.err != nil {
		return 0, false
	}
	return next[0], true
}

// take consumes the next byte if it is one of set.
func (t *Terminal) take(set string) (byte, bool) {
	next, ok := t.peek()
	if !ok || strings.IndexByte(set, next) < 0 {
		return 0, false
	}
	_, _ = t.in.Discard(1)
	return next, true
}

// Ended skips blanks, and reports whether nothing else is left.
func (t *Terminal) Ended() bool {
	for blank, ok := t.take(blanks); ok; blank, ok = t.take(blanks) {
		if blank == '\n' {
			t.line++
		}
	}
	return t.err != nil
}

// Key reads one non-blank byte. It reports false at the end of input.
func (t *Terminal) Key() (byte, bool) {
	if t.Ended() {
		return 0, false
	}
	key, _ := t.in.ReadByte()
	return key, true
}

// Integer reads a whole number; what names it in an error.
func (t *Terminal) Integer(what string) (int, error) {
	const digits = "0123456789"
	if t.Ended() {
		return 0, fmt.Errorf("the input ends where %s should be", what)
	}
	sign, _ := t.take("+-")
	digit, ok := t.take(digits)
	if !ok {
		return 0, fmt.Errorf("line %d of the input: expected a whole number for %s", t.line, what)
	}
	number := 0
	for ; ok; digit, ok = t.take(digits) {
		number = command.AppendDigit(number, digit)
	}
	if sign == '-' {
		number = -number
	}
	return number, nil
}
