package judge

import (
	"fmt"
	"strconv"
	"strings"

	"gridroom/engine"
)

// What a pasted input may ask for.
const (
	maxCommands = 500
	maxSide     = 60
)

// Parse reads a standard input as the console would.
func (j *Judge) Parse(input string) (Case, error) {
	c, err := j.console.parse(&scanner{text: input})
	if err == nil && len(c.Commands) > maxCommands {
		err = fmt.Errorf("the input has %d commands, and at most %d can be compared", len(c.Commands), maxCommands)
	}
	return c, err
}

// scanner reads keys and numbers as C's scanf does.
type scanner struct {
	text string
	at   int
}

func (s *scanner) rest() string {
	s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], " \t\r\n"))
	return s.text[s.at:]
}

func (s *scanner) key() (string, bool) {
	for _, r := range s.rest() {
		s.at += len(string(r))
		return string(r), true
	}
	return "", false
}

func (s *scanner) keys() (keys []string) {
	for key, ok := s.key(); ok; key, ok = s.key() {
		keys = append(keys, key)
	}
	return keys
}

func (s *scanner) integer(what string) (int, error) {
	rest := s.rest()
	digits := strings.TrimPrefix(strings.TrimPrefix(rest, "-"), "+")
	length := len(rest) - len(strings.TrimLeft(digits, "0123456789"))
	n, err := strconv.ParseInt(rest[:length], 10, 32)
	if rest == "" {
		return 0, fmt.Errorf("the input ends where %s should be", what)
	} else if err != nil {
		return 0, fmt.Errorf("line %d of the input should have %s", 1+strings.Count(s.text[:s.at], "\n"), what)
	}
	s.at += length
	return int(n), nil
}

func (frogger) parse(s *scanner) (c Case, err error) {
	turtles, err := s.integer("the number of turtles")
	if err != nil {
		return c, err
	}
	for range min(turtles, maxCommands) {
		var cell engine.Cell
		for _, part := range []*int{&cell.Row, &cell.Col} {
			if *part, err = s.integer("a turtle's row and column"); err != nil {
				return c, err
			}
		}
		c.Turtles = append(c.Turtles, cell)
	}
	for key, ok := s.key(); ok; key, ok = s.key() {
		command := key
		for range map[string]int{"l": 3, "c": 1, "r": 2, "b": 2}[key] {
			n, err := s.integer("a number for the command " + key)
			if err != nil {
				return c, err
			}
			command += " " + strconv.Itoa(n)
		}
		c.Commands = append(c.Commands, command)
	}
	return c, nil
}

func (maze) parse(s *scanner) (Case, error) { return Case{Commands: s.keys()}, nil }

func (*survival) parse(s *scanner) (c Case, err error) {
	if c.Height, err = s.integer("the map's height"); err != nil {
		return c, err
	}
	if c.Width, err = s.integer("the map's width"); err != nil {
		return c, err
	}
	if max(c.Height, c.Width) > maxSide {
		return c, fmt.Errorf("a map of up to %d by %d can be compared", maxSide, maxSide)
	}
	c.Commands = s.keys()
	return c, nil
}
