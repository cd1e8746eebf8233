package book

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// plainest is the opening with the least in it.
func (m *maker) plainest() *find {
	if m.order.Level == "" {
		for _, level := range m.levels {
			if bare := m.try(reference.Input{Opening: m.Bare(level.Opening)}); bare != nil {
				return bare
			}
		}
	}
	return m.levels[0]
}

// trySetUps plays each set-up command by itself: in the corners, off the board, and on the cells of every other.
func (m *maker) trySetUps() {
	plain := m.plainest()
	m.setups = []*find{plain}
	// keep adds a game of those lines that the reference can take. It usually takes them all.
	keep := func(lines []string) {
		with := func(lines ...string) *find { return m.try(reference.Input{Opening: m.With(plain.Opening, lines...)}) }
		f := with(lines...)
		if f == nil && m.goesOn() {
			f = with(slices.DeleteFunc(lines, func(line string) bool { return !m.goesOn() || with(line) == nil })...)
		}
		if f != nil && f.Size() > plain.Size() {
			m.setups = append(m.setups, f)
		}
	}
	scene, commands := m.sceneOf(plain.last().After), m.commands(true, m.order.Stage)
	rows, cols := m.game.Board.Rows, m.game.Board.Columns
	for _, command := range commands {
		if scene.hasPlayer {
			line := m.fillAt(command, scene.player)
			m.banned["setup "+line] = m.try(reference.Input{Opening: m.With(plain.Opening, line)}) == nil
		}
		var inside, outside []string
		corners := []engine.Cell{{}, {Col: cols - 1}, {Row: rows - 1}, {Row: rows - 1, Col: cols - 1}}
		for _, cell := range append(corners, m.anywhere(), scene.player) {
			inside = append(inside, m.fillAt(command, cell))
		}
		for range 3 * len(placeholders(command)) {
			inside = append(inside, m.fill(command, scene, false))
		}
		for _, cell := range []engine.Cell{{Row: -1}, {Col: -1}, {Row: rows, Col: cols - 1}, {Row: rows - 1, Col: cols}} {
			outside = append(outside, m.fillAt(command, cell), m.fillAt(command, m.anywhere(), cell))
		}
		keep(m.unbanned(append(inside, inside[0])))
		keep(slices.Compact(slices.Concat(inside[:1], outside)))
	}
	for _, second := range commands {
		var lines []string
		for _, first := range commands {
			if cell := m.anywhere(); first != second && first.Stage <= second.Stage || len(lines) == 0 {
				lines = append(lines, m.fillAt(first, cell), m.fillAt(second, cell))
			}
		}
		keep(m.unbanned(lines))
	}
	// A command may hide what it should have removed, as a wall hides a crate. A third on the same cell brings that to light.
	commands = slices.DeleteFunc(commands, func(command *spec.Command) bool { return len(placeholders(command)) != 2 })
	for _, third := range commands {
		keep(m.unbanned(m.stacksUnder(third, commands)))
	}
}

// stacksUnder spells a few piles of three commands on a cell, each of which ends with the same one.
func (m *maker) stacksUnder(third *spec.Command, commands []*spec.Command) (lines []string) {
	const mostLines = 36
	for _, first := range commands {
		for _, second := range commands {
			if first != second && second != third && max(first.Stage, second.Stage) <= third.Stage && len(lines) < mostLines {
				pile, board := len(lines)/3, m.game.Board
				cell := engine.Cell{Row: pile / board.Columns % board.Rows, Col: pile % board.Columns}
				lines = append(lines, m.fillAt(first, cell), m.fillAt(second, cell), m.fillAt(third, cell))
			}
		}
	}
	return lines
}

func (m *maker) unbanned(setups []string) []string {
	return slices.DeleteFunc(setups, func(line string) bool { return m.banned["setup "+line] })
}

// tryEachCommand plays each as the first of a game, to learn which of them end it, or are too much for the reference.
func (m *maker) tryEachCommand() {
	const tries = 8
	level := m.levels[0]
	scene := m.sceneOf(level.last().After)
	for _, command := range m.commands(false, m.order.Stage) {
		tried := map[string]bool{}
		m.enders[command.Name] = true
		for range 8 * tries {
			line := m.fill(command, scene, false)
			if tried[line] || len(tried) == tries || !m.goesOn() {
				continue
			}
			f := m.try(level.Then(line))
			tried[line], m.banned[line] = true, f == nil
			m.enders[command.Name] = m.enders[command.Name] && (f == nil || f.status != engine.Playing)
		}
	}
}

// tryOtherInput plays each of the examples' lines that is no command by itself, where no other mistake can be in its way.
func (m *maker) tryOtherInput() {
	for _, example := range m.examples {
		for _, e := range example.events[1:] {
			if e.Command == nil && m.goesOn() {
				m.try(m.setups[0].Then(e.Text))
			}
		}
	}
}

// sweep is for a game that is won by naming every safe cell, which chance never does. It
// names them all, and leaves out each one that turns out to lose.
func (m *maker) sweep() {
	const tries = 40
	if len(m.game.Won) == 0 || slices.ContainsFunc(m.finds, func(f *find) bool { return f.status == engine.Won }) {
		return
	}
	for _, command := range m.commands(false, m.order.Stage) {
		if command.Kind != spec.Move || len(m.Read(m.fillAt(command, engine.Cell{}), false).Cells) != 1 {
			continue
		}
		in, columns := m.levels[0].Input, m.game.Board.Columns
		for _, n := range m.dice.Perm(m.game.Board.Rows * columns) {
			in = in.Then(m.fillAt(command, engine.Cell{Row: n / columns, Col: n % columns}))
		}
		for range tries {
			f := m.try(in)
			if f == nil || f.status != engine.Lost {
				break
			}
			in = in.Through(len(f.Commands) - 1).Then(in.Commands[len(f.Commands):]...)
		}
	}
}
