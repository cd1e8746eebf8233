package judge

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxCommands is how many a pasted input may have.
const MaxCommands = 500

// Parse reads a standard input as the console would, beside the output that it led to.
func (j *Judge) Parse(input, output string) (Case, error) {
	c, err := j.console.Parse(&Scanner{text: input}, output)
	if err == nil && len(c.Commands) > MaxCommands {
		err = fmt.Errorf("the input has %d commands, and at most %d can be compared", len(c.Commands), MaxCommands)
	}
	return c, err
}

// Scanner reads keys and numbers as C's scanf does.
type Scanner struct {
	text string
	at   int
}

func (s *Scanner) rest() string {
	s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], " \t\r\n"))
	return s.text[s.at:]
}

// AtNumber reports whether a number comes next.
func (s *Scanner) AtNumber() bool { return strings.IndexAny(s.rest(), "+-0123456789") == 0 }

// Key reads one character that is not blank, if there is one.
func (s *Scanner) Key() (string, bool) {
	for _, r := range s.rest() {
		s.at += len(string(r))
		return string(r), true
	}
	return "", false
}

// Keys reads all the rest.
func (s *Scanner) Keys() (keys []string) {
	for key, ok := s.Key(); ok; key, ok = s.Key() {
		keys = append(keys, key)
	}
	return keys
}

// Rest reads all the rest as it is.
func (s *Scanner) Rest() string {
	rest := s.text[s.at:]
	s.at = len(s.text)
	return rest
}

// Integer reads a number. Its error says that what was wanted is not there.
func (s *Scanner) Integer(what string) (int, error) {
	rest := s.rest()
	if rest == "" {
		return 0, fmt.Errorf("the input ends where %s should be", what)
	}
	digits := strings.TrimPrefix(strings.TrimPrefix(rest, "-"), "+")
	length := len(rest) - len(strings.TrimLeft(digits, "0123456789"))
	n, err := strconv.ParseInt(rest[:length], 10, 32)
	if err != nil {
		return 0, fmt.Errorf("line %d of the input should have %s", 1+strings.Count(s.text[:s.at], "\n"), what)
	}
	s.at += length
	return int(n), nil
}
