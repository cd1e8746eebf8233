package book

import (
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/own/reference"
)

// farOff is a row or a column so far from the board that a program which does not check it is sure to crash.
const farOff = 3000000

// isDefined reports whether the reference means what it does with each place outside the board that a game names.
// Many assignments promise that there will be none, and what a program then does with one is an accident. So the
// reference must remark on it, unless the lecturer's own inputs have such a place, and must survive one far further off.
func (m *maker) isDefined(f *find) bool {
	var commands []string
	far, remarked := reference.Input{Opening: slices.Clone(f.Opening), Commands: slices.Clone(f.Commands)}, true
	consider := func(line Line, answer Event, into *string) {
		if !line.Outside {
			return
		}
		name := line.Command.Name
		*into, commands = pushedOff(line), append(commands, name)
		// Until the set-up commands are tried, every game is the lecturer's own.
		m.overstepped[name] = m.overstepped[name] || m.setups == nil
		remarked = remarked && (m.overstepped[name] || slices.ContainsFunc(answer.Effects, m.isRemark))
	}
	for i, line := range m.Opening(f.Opening) {
		consider(line, f.events[0], &far.Opening[i])
	}
	for i, e := range f.events[1:] {
		consider(e.Line, e, &far.Commands[i])
	}
	if commands == nil || !remarked {
		return remarked
	}
	survives := m.play(far) != nil
	for _, name := range commands {
		m.unchecked[name] = m.unchecked[name] || !survives
	}
	return survives
}

// isRemark reports whether an effect is a message, and not one that every game begins with.
func (m *maker) isRemark(effect string) bool {
	return strings.HasPrefix(effect, saying) && !slices.Contains(m.setups[0].events[0].Effects, effect)
}

// pushedOff is a line with each place that is outside the board far outside it.
func pushedOff(line Line) string {
	values := slices.Clone(line.values)
	for i, part := range placeholders(line.Command) {
		if n, _ := strconv.Atoi(values[i]); isPlace(part) && n < part.Min {
			values[i] = strconv.Itoa(-farOff)
		} else if isPlace(part) && n > part.Max {
			values[i] = strconv.Itoa(farOff)
		}
	}
	return line.Command.Fill(values)
}
