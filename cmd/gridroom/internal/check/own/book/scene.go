package book

import (
	"fmt"
	"slices"
	"strconv"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// scene is what is known of the board while a game is being made up. Things happen where
// other things are, so cells are chosen close to those.
type scene struct {
	player    engine.Cell
	hasPlayer bool
	// way is the line from the player along which much is put.
	way engine.Cell
	// kinds has the cells of each kind, so that a rare kind is as likely to be chosen as a common one.
	kinds [][]engine.Cell
	names []string
	// named are the cells that commands have named.
	named []engine.Cell
}

var ways = []engine.Cell{{Row: -1}, {Row: 1}, {Col: -1}, {Col: 1}}

func (m *maker) sceneOf(board transcript.Board) *scene {
	s := &scene{way: pick(m.dice, ways)}
	s.player, s.hasPlayer = m.Player(board)
	for row, cells := range board.Cells() {
		for col, text := range cells {
			i := slices.Index(s.names, Kind(text))
			if i < 0 {
				i, s.names, s.kinds = len(s.names), append(s.names, Kind(text)), append(s.kinds, nil)
			}
			s.kinds[i] = append(s.kinds[i], engine.Cell{Row: row, Col: col})
		}
	}
	return s
}

func (m *maker) anywhere() engine.Cell {
	return engine.Cell{Row: m.dice.IntN(m.game.Board.Rows), Col: m.dice.IntN(m.game.Board.Columns)}
}

// cellIn chooses a cell of the board.
func (m *maker) cellIn(s *scene) engine.Cell {
	rows, cols := m.game.Board.Rows, m.game.Board.Columns
	cell := m.anywhere()
	switch roll := m.dice.IntN(100); {
	case roll < 22 && s.hasPlayer:
		cell = along(s.player, s.way, m.between(1, 4))
	case roll < 30 && s.hasPlayer:
		cell = along(s.player, pick(m.dice, ways), m.between(1, 2))
	case roll < 38 && s.hasPlayer:
		cell = along(s.player, s.way, pick(m.dice, []int{m.between(1, max(rows, cols)), max(rows, cols), -max(rows, cols)}))
	case roll < 70 && len(s.named) > 0 && m.chance(60):
		cell = along(pick(m.dice, s.named), pick(m.dice, ways), m.dice.IntN(2))
	case roll < 85 && len(s.kinds) > 0:
		cell = along(pick(m.dice, pick(m.dice, s.kinds)), pick(m.dice, ways), m.dice.IntN(2))
	case roll < 93:
		cell = along(cell, pick(m.dice, ways), max(rows, cols))
	}
	return engine.Cell{Row: min(max(cell.Row, 0), rows-1), Col: min(max(cell.Col, 0), cols-1)}
}

// fill spells a command with cells of a scene. If outside is set, one of them is just off the board.
func (m *maker) fill(command *spec.Command, s *scene, outside bool) string {
	cells := []engine.Cell{m.cellIn(s), m.cellIn(s)}
	if m.chance(40) {
		// Two cells are often the ends of a line.
		cells[1] = pick(m.dice, []engine.Cell{{Row: cells[0].Row, Col: cells[1].Col}, {Row: cells[1].Row, Col: cells[0].Col}})
	}
	for i := range cells {
		if len(s.kinds) > 0 && m.chance(25) {
			cells[i] = m.leastTried(s, fmt.Sprint(command.Name, i))
		}
	}
	if outside && !m.unchecked[command.Name] {
		cell, board := &cells[m.dice.IntN(2)], m.game.Board
		*cell = pick(m.dice, []engine.Cell{
			{Row: -1, Col: cell.Col}, {Row: board.Rows, Col: cell.Col}, {Row: cell.Row, Col: -1}, {Row: cell.Row, Col: board.Columns},
		})
	}
	line := m.fillAt(command, cells...)
	s.named = append(s.named, m.Read(line, command.Kind == spec.Setup).Cells...)
	return line
}

// leastTried is a cell of the kind that a command has been aimed at the least.
func (m *maker) leastTried(s *scene, command string) engine.Cell {
	name := slices.MinFunc(s.names, func(a, b string) int { return m.aimed[command+a] - m.aimed[command+b] })
	m.aimed[command+name]++
	return pick(m.dice, s.kinds[slices.Index(s.names, name)])
}

// fillAt spells a command with the given cells, of which the last serves for any more that it takes.
func (m *maker) fillAt(command *spec.Command, cells ...engine.Cell) string {
	var values []string
	used := map[spec.PartKind]int{}
	for _, part := range placeholders(command) {
		cell, n := cells[min(used[part.Kind], len(cells)-1)], 0
		used[part.Kind]++
		switch part.Kind {
		case spec.Choice:
			values = append(values, pick(m.dice, part.Choices))
			continue
		case spec.Row:
			n = cell.Row
		case spec.Col:
			n = cell.Col
		default:
			span := part.Max - part.Min
			n = pick(m.dice, []int{0, span, m.between(0, min(span, 4)), m.between(0, min(span, 4)), m.between(0, span)})
		}
		values = append(values, strconv.Itoa(part.Min+n))
	}
	return command.Fill(values)
}
