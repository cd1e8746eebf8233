package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
)

// Kind says who may type a command, and where in the input it goes.
type Kind string

// The kinds of command.
const (
	Move  Kind = "move"  // The seat types it next.
	Edit  Kind = "edit"  // An editor types it next.
	Setup Kind = "setup" // An editor puts it before the line that ends set-up.
)

// Command is one line that the program understands, with placeholders for what may vary.
type Command struct {
	Name, Text, Rule string
	Kind             Kind
	Stage            int
	Parts            []Part // Text, cut at its placeholders.
}

// PartKind tells a command's own letters from each sort of placeholder.
type PartKind string

// The kinds of part.
const (
	Literal PartKind = "literal"
	Row     PartKind = "row"
	Col     PartKind = "col"
	Range   PartKind = "range"
	Choice  PartKind = "choice"
)

// Part is a piece of a command's text.
type Part struct {
	Kind    PartKind `json:"kind"`
	Text    string   `json:"text,omitempty"`    // Of a Literal, spaces included.
	Choices []string `json:"choices,omitempty"` // Of a Choice.
	// Min and Max bound a Range, a Row or a Col. Min is what is typed for the top row or the left column.
	Min int `json:"min"`
	Max int `json:"max"`
}

func (p Part) isValue() bool  { return p.Kind != Literal }
func (p Part) isNumber() bool { return p.Kind != Literal && p.Kind != Choice }

// tidy leaves one space between words, and none round them.
func tidy(line string) string { return strings.Join(strings.Fields(line), " ") }

var (
	placeholder = regexp.MustCompile(`\{[^{}]*\}`)
	wholeRange  = regexp.MustCompile(`^(-?\d{1,9}) ?\.\. ?(-?\d{1,9})$`)
)

// Parts cuts a command's text at its placeholders.
func (b Board) Parts(text string) ([]Part, error) {
	var parts []Part
	inner := placeholder.FindAllString(text, -1)
	for i, literal := range placeholder.Split(text, -1) {
		if strings.ContainsAny(literal, "{}") {
			return nil, fmt.Errorf("a brace in %q has no partner", text)
		}
		if literal != "" {
			parts = append(parts, Part{Kind: Literal, Text: literal})
		}
		if i == len(inner) {
			break
		}
		part, err := b.placeholder(strings.Trim(inner[i], "{ }"))
		if err != nil {
			return nil, err
		}
		if part.isNumber() && len(parts) > 0 && parts[len(parts)-1].isNumber() {
			return nil, fmt.Errorf("two numbers in %q have nothing between them", text)
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func (b Board) placeholder(inner string) (Part, error) {
	switch bounds := wholeRange.FindStringSubmatch(inner); {
	case inner == "row":
		return Part{Kind: Row, Min: b.First, Max: b.First + b.Rows - 1}, nil
	case inner == "col":
		return Part{Kind: Col, Min: b.First, Max: b.First + b.Columns - 1}, nil
	case bounds != nil:
		least, _ := strconv.Atoi(bounds[1])
		most, _ := strconv.Atoi(bounds[2])
		if least > most {
			return Part{}, fmt.Errorf("{%s} runs backwards: write {%d..%d}", inner, most, least)
		}
		return Part{Kind: Range, Min: least, Max: most}, nil
	case strings.Contains(inner, "|"):
		var choices []string
		for choice := range strings.SplitSeq(inner, "|") {
			choice = strings.TrimSpace(choice)
			if choice == "" || slices.Contains(choices, choice) {
				return Part{}, fmt.Errorf("{%s} has a choice that is empty or repeated", inner)
			}
			choices = append(choices, choice)
		}
		return Part{Kind: Choice, Choices: choices}, nil
	case strings.Contains(inner, ".."):
		return Part{}, fmt.Errorf("{%s} is not a range of whole numbers: list letters or decimals as choices, such as {0.5|1.5|3}", inner)
	}
	return Part{}, fmt.Errorf("{%s} is not a placeholder: use {row}, {col}, a range such as {1..9}, or choices such as {w|a|s|d}", inner)
}

// Fill spells the command with one value for each part that is not a literal.
func (c *Command) Fill(values []string) string {
	var text strings.Builder
	for _, part := range c.Parts {
		if part.Kind == Literal {
			text.WriteString(part.Text)
			continue
		}
		text.WriteString(values[0])
		values = values[1:]
	}
	return text.String()
}

// Typed is a line that matched a command.
type Typed struct {
	Command *Command
	Text    string   // The canonical spelling.
	Values  []string // One for each part that is not a literal.
	// Cells pairs each {row} with its {col}, counted from 0. A row or a column alone names no cell.
	Cells []engine.Cell
}

// Match finds the first command, of the given kinds or else of any, that line spells.
// The error is for a person, and says what is wrong or what may be typed.
func (g *Game) Match(line string, kinds ...Kind) (Typed, error) {
	if len(line) > MaxCommand {
		return Typed{}, fmt.Errorf("a command is at most %d characters", MaxCommand)
	}
	line = tidy(line)
	var offered []*Command
	var outOfRange error
	for i := range g.Commands {
		c := &g.Commands[i]
		if len(kinds) > 0 && !slices.Contains(kinds, c.Kind) {
			continue
		}
		offered = append(offered, c)
		if values, ok := matchParts(c.Parts, line); ok {
			typed, err := c.typed(values)
			if err == nil {
				return typed, nil
			}
			outOfRange = cmp.Or(outOfRange, err)
		}
	}
	if outOfRange != nil {
		return Typed{}, outOfRange
	}
	return Typed{}, unmatched(line, offered)
}

// matchParts returns the values in line, if it has the shape of parts. Numbers may be out of range.
func matchParts(parts []Part, line string) ([]string, bool) {
	if len(parts) == 0 {
		return nil, line == ""
	}
	candidates := parts[0].Choices
	if parts[0].Kind == Literal {
		candidates = []string{parts[0].Text}
	} else if parts[0].isNumber() {
		candidates = []string{leadingNumber(line)}
	}
	for _, candidate := range candidates {
		rest, ok := strings.CutPrefix(line, candidate)
		if !ok || candidate == "" {
			continue
		}
		if values, ok := matchParts(parts[1:], rest); ok {
			if parts[0].isValue() {
				values = slices.Insert(values, 0, candidate)
			}
			return values, true
		}
	}
	return nil, false
}

// leadingNumber returns the whole number that text begins with, or "".
func leadingNumber(text string) string {
	digits := strings.TrimPrefix(text, "-")
	rest := strings.TrimLeft(digits, "0123456789")
	if len(rest) == len(digits) {
		return ""
	}
	return text[:len(text)-len(rest)]
}

func (c *Command) typed(values []string) (Typed, error) {
	var rows, cols []int
	next := 0
	for _, part := range c.Parts {
		if part.isNumber() {
			n, err := strconv.Atoi(values[next])
			if err != nil || n < part.Min || n > part.Max {
				what := map[PartKind]string{Row: "row", Col: "column", Range: "number"}[part.Kind]
				return Typed{}, fmt.Errorf("in %q the %s is from %d to %d, not %s", c.Text, what, part.Min, part.Max, values[next])
			}
			values[next] = strconv.Itoa(n)
			switch part.Kind {
			case Row:
				rows = append(rows, n-part.Min)
			case Col:
				cols = append(cols, n-part.Min)
			}
		}
		if part.isValue() {
			next++
		}
	}
	typed := Typed{Command: c, Text: c.Fill(values), Values: values}
	for i := range min(len(rows), len(cols)) {
		typed.Cells = append(typed.Cells, engine.Cell{Row: rows[i], Col: cols[i]})
	}
	return typed, nil
}

// unmatched offers the commands that begin as line does, or else all of them.
func unmatched(line string, offered []*Command) error {
	if len(offered) == 0 {
		return fmt.Errorf("%q cannot be typed: this game has no command of that kind", line)
	}
	word, _, _ := strings.Cut(line, " ")
	var all, alike []string
	for _, c := range offered {
		all = append(all, c.Text)
		if first, _, _ := strings.Cut(c.Text, " "); strings.EqualFold(first, word) {
			alike = append(alike, c.Text)
		}
	}
	if len(alike) > 0 {
		all = alike
	}
	return fmt.Errorf("%q is not a command here; try %s", line, strings.Join(all, ", "))
}
