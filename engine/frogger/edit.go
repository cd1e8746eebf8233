package frogger

import (
	"fmt"
	"maps"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

// edit takes no notice of game mode. Only the console refuses edits in it, since a room is for editing while someone plays.
func edit(s engine.State, c engine.Command) (engine.State, []engine.Event, error) {
	switch c.Verb {
	case "l":
		return layLog(s, c.Numbers[0], c.Numbers[1], c.Numbers[2])
	case "c":
		return clearRow(s, c.Numbers[0])
	case "r":
		return removeLog(s, command.Cell(c))
	case "b":
		return addBug(s, command.Cell(c))
	case "t":
		return addTurtle(s, command.Cell(c))
	case "z":
		return addSuperbug(s, command.Cell(c))
	case "g":
		return switchMode(s, c.Numbers[0])
	}
	return s, nil, fmt.Errorf("%q is not a Frogger command", c.Text)
}

func notRiver(rule string, row int) error {
	return grid.Refuse(rule, "row %d is not in the river, which is rows 1 to %d", row, bankRow-1)
}

func layLog(s engine.State, row, start, end int) (engine.State, []engine.Event, error) {
	switch {
	case !inRiver(row):
		return s, nil, notRiver("log-river-only", row)
	case strings.ContainsRune(s.Rows[row], turtle):
		return s, nil, grid.Refuse("log-turtle-row", "there is a turtle in row %d", row)
	case start > end:
		return s, nil, grid.Refuse("log-backwards", "the log's start, %d, is past its end, %d", start, end)
	case end < 0 || start >= size:
		return s, nil, grid.Refuse("log-off-board", "the whole log is off the board, which has columns 0 to %d", size-1)
	}
	start, end = max(start, 0), min(end, size-1)
	s.Rows = grid.Fill(s.Rows, row, start, end, log)
	return s, grid.Edited(engine.Cell{Row: row, Col: start}, "laid a log in %s", span(row, start, end)), nil
}

func clearRow(s engine.State, row int) (engine.State, []engine.Event, error) {
	switch {
	case !inRiver(row):
		return s, nil, notRiver("clear-river-only", row)
	case grid.Player(s).Row == row:
		return s, nil, grid.Refuse("clear-frog-row", "the frog is in that row")
	}
	return sink(s, row, 0, size-1), []engine.Event{{Type: "edit", Text: fmt.Sprintf("cleared row %d", row)}}, nil
}

func removeLog(s engine.State, cell engine.Cell) (engine.State, []engine.Event, error) {
	switch grid.At(s.Rows, cell) {
	case log:
	case grid.Outside:
		return s, nil, grid.OffBoard("remove-off-board", s.Rows, cell)
	default:
		return s, nil, grid.Refuse("remove-needs-log", "there is no log at %s", grid.Name(cell))
	}
	start, end := logThrough(s.Rows[cell.Row], cell.Col)
	if at := grid.Player(s); at.Row == cell.Row && at.Col >= start && at.Col <= end {
		return s, nil, grid.Refuse("remove-under-frog", "the frog is on that log")
	}
	return sink(s, cell.Row, start, end), grid.Edited(cell, "removed the log in %s", span(cell.Row, start, end)), nil
}

func addBug(s engine.State, cell engine.Cell) (engine.State, []engine.Event, error) {
	switch {
	case grid.At(s.Rows, cell) == grid.Outside:
		return s, nil, grid.OffBoard("bug-off-board", s.Rows, cell)
	case !afloat(s.Rows)(cell):
		return s, nil, grid.Refuse("bug-needs-footing", "a bug needs a log or a turtle to stand on")
	case grid.Player(s) == cell:
		return s, nil, grid.Refuse("bug-on-frog", "the frog is there")
	case superbugAt(s, cell):
		return s, nil, grid.Refuse("bug-on-superbug", "a superbug is there")
	case grid.OtherAt(s, cell):
		return s, nil, grid.Refuse("bug-on-bug", "a bug is already there")
	}
	s.Pieces = maps.Clone(s.Pieces)
	grid.Add(s.Pieces, cast.Kind, engine.Piece{Glyph: string(bug), Cell: cell, Facing: patrol.Right})
	return s, grid.Edited(cell, "put a bug at %s", grid.Name(cell)), nil
}

func addSuperbug(s engine.State, cell engine.Cell) (engine.State, []engine.Event, error) {
	switch {
	case grid.At(s.Rows, cell) == grid.Outside:
		return s, nil, grid.OffBoard("superbug-needs-footing", s.Rows, cell)
	case !afloat(s.Rows)(cell):
		return s, nil, grid.Refuse("superbug-needs-footing", "a superbug needs a log or a turtle to stand on")
	case grid.Player(s) == cell:
		return s, nil, grid.Refuse("superbug-needs-room", "the frog is there")
	case grid.OtherAt(s, cell):
		return s, nil, grid.Refuse("superbug-needs-room", "a bug is already there")
	}
	s.Pieces = maps.Clone(s.Pieces)
	grid.Add(s.Pieces, cast.ChaserKind, engine.Piece{Glyph: string(superbug), Cell: cell})
	return s, grid.Edited(cell, "put a superbug at %s", grid.Name(cell)), nil
}

func switchMode(s engine.State, number int) (engine.State, []engine.Event, error) {
	switch {
	case number == 1 && !isMoving(s):
		return withMoving(s, true), []engine.Event{{Type: "edit", Text: "set the river moving"}}, nil
	case number == 0 && isMoving(s):
		return withMoving(s, false), []engine.Event{{Type: "edit", Text: "stopped the river"}}, nil
	case number == 1:
		return s, nil, grid.Refuse("mode-unchanged", "the river is already moving")
	case number == 0:
		return s, nil, grid.Refuse("mode-unchanged", "the river is already still")
	}
	return s, nil, grid.Refuse("mode-unchanged", "g 1 sets the river moving and g 0 stops it; no other number does anything")
}

func addTurtle(s engine.State, cell engine.Cell) (engine.State, []engine.Event, error) {
	switch glyph := grid.At(s.Rows, cell); {
	case cell.Row < 0 || cell.Row >= size:
		return s, nil, notRiver("turtle-off-board", cell.Row)
	case !inRiver(cell.Row):
		return s, nil, notRiver("turtle-river-only", cell.Row)
	case glyph == grid.Outside:
		return s, nil, grid.OffBoard("turtle-off-board", s.Rows, cell)
	case glyph != water:
		return s, nil, grid.Refuse("turtle-needs-water", "a turtle needs open water")
	}
	s.Rows = grid.With(s.Rows, cell, turtle)
	return s, grid.Edited(cell, "put a turtle at %s", grid.Name(cell)), nil
}

// sink turns part of a row to water, bugs and all.
func sink(s engine.State, row, start, end int) engine.State {
	s.Rows = grid.Fill(s.Rows, row, start, end, water)
	s.Pieces = grid.Without(s.Pieces, func(cell engine.Cell) bool {
		return cell.Row == row && cell.Col >= start && cell.Col <= end
	})
	return s
}

// logThrough is the unbroken run of logs around a column that holds one.
func logThrough(row string, col int) (start, end int) {
	return len(strings.TrimRight(row[:col], string(log))), size - 1 - len(strings.TrimLeft(row[col:], string(log)))
}

func span(row, start, end int) string {
	if start == end {
		return grid.Name(engine.Cell{Row: row, Col: start})
	}
	return fmt.Sprintf("row %d, columns %d to %d", row, start, end)
}
