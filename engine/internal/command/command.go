// Package command reads the commands that people type in a room.
package command

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// glyphArgument marks the argument of a usage line that is not an integer.
const glyphArgument = "GLYPH"

// Grammar is a game's commands: its moves and its edits.
type Grammar struct {
	// Moves are spelt in lower case.
	Moves []engine.MoveInfo
	// Edits give the grammar by their usage lines.
	Edits []engine.CommandInfo
	// Glyphs are those that a GLYPH argument may be, in upper case.
	Glyphs string
}

// Move is the command for a step.
func Move(direction grid.Direction) engine.Command {
	key := string(direction.Key)
	return engine.Command{Text: key, Verb: key, Move: true}
}

// Edit is the command for an edit with integer arguments.
func Edit(verb string, numbers ...int) engine.Command {
	text := verb
	for _, number := range numbers {
		text += " " + strconv.Itoa(number)
	}
	return engine.Command{Text: text, Verb: verb, Numbers: numbers}
}

// Direction is the step that one of grid.Moves makes.
func Direction(move engine.Command) grid.Direction {
	direction, _ := grid.DirectionOf(move.Verb[0])
	return direction
}

// Cell is the cell that an edit's first two numbers name.
func Cell(edit engine.Command) engine.Cell {
	return engine.Cell{Row: edit.Numbers[0], Col: edit.Numbers[1]}
}

// Parse reads exactly one command, in either letter case.
func (g Grammar) Parse(text string) (engine.Command, error) {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	verb := strings.ToLower(text[:len(text)-len(rest)])
	spelt := strings.Join(append([]string{verb}, strings.Fields(strings.ToLower(rest))...), " ")
	if g.hasMove(spelt) {
		return engine.Command{Text: spelt, Verb: verb, Move: true}, nil
	}
	if g.hasMove(verb) {
		return engine.Command{}, fmt.Errorf("expected nothing after %s: send one command at a time", verb)
	}
	for _, edit := range g.Edits {
		if usage := strings.Fields(edit.Usage); usage[0] == verb {
			parsed, err := g.parseArguments(usage, rest)
			if err != nil {
				return engine.Command{}, fmt.Errorf("%w; write %s, such as %q", err, edit.Usage, edit.Example)
			}
			return parsed, nil
		}
	}
	var known []string
	for _, move := range g.Moves {
		known = append(known, move.Text)
	}
	for _, edit := range g.Edits {
		known = append(known, edit.Usage)
	}
	return engine.Command{}, fmt.Errorf("%.24q is not a command; send one of: %s", text, strings.Join(known, ", "))
}

func (g Grammar) hasMove(text string) bool {
	return slices.ContainsFunc(g.Moves, func(move engine.MoveInfo) bool { return move.Text == text })
}

func (g Grammar) parseArguments(usage []string, text string) (engine.Command, error) {
	var numbers []int
	for _, name := range usage[1:] {
		if name == glyphArgument {
			break
		}
		number, rest, ok := cutInteger(strings.TrimSpace(text))
		if !ok {
			return engine.Command{}, fmt.Errorf("expected a whole number for %s", name)
		}
		numbers, text = append(numbers, number), rest
	}
	edit := Edit(usage[0], numbers...)
	text = strings.ToUpper(strings.TrimSpace(text))
	switch {
	case slices.Contains(usage, glyphArgument):
		if len(text) != 1 || !strings.Contains(g.Glyphs, text) {
			return engine.Command{}, fmt.Errorf("expected one of %s for %s",
				strings.Join(strings.Split(g.Glyphs, ""), " "), glyphArgument)
		}
		edit.Text, edit.Glyph = edit.Text+" "+text, text[0]
	case text != "":
		return engine.Command{}, errors.New("expected nothing after the last number")
	}
	return edit, nil
}

func cutInteger(text string) (number int, rest string, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if !negative {
		digits = strings.TrimPrefix(text, "+")
	}
	rest = strings.TrimLeft(digits, "0123456789")
	for i := range len(digits) - len(rest) {
		number = AppendDigit(number, digits[i])
	}
	if negative {
		number = -number
	}
	return number, rest, len(rest) < len(digits)
}

// AppendDigit is a number with one more decimal digit. It stops growing far
// beyond any board, so that a huge number cannot wrap round onto one.
func AppendDigit(number int, digit byte) int {
	return int(min(int64(number)*10+int64(digit-'0'), math.MaxInt32))
}

// MovesOnly is the console input for a game whose console has no edits.
func MovesOnly(commands []engine.Command) (string, error) {
	var input strings.Builder
	for _, c := range commands {
		if !c.Move {
			return "", errors.New("the board was edited, and this game's console takes only moves; " +
				"play again from the edited board, then export that game")
		}
		input.WriteString(c.Text + "\n")
	}
	return input.String(), nil
}
