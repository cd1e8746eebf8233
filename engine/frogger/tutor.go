package frogger

import (
	"maps"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
	"gridroom/engine/internal/quiz"
)

func (g game) Mistakes(s engine.State, c engine.Command) []engine.Mistake {
	prediction, _ := g.Predict(s, c)
	var mistakes quiz.Mistakes
	switch {
	case c.Verb == "g":
		return modeMistakes(s, c)
	case c.Move && isStageFour(s):
		mistakes = riverMistakes(s, command.Direction(c))
		mistakes.AddMisread(g, "move-hop", s, c)
		return mistakes
	case c.Move:
		mistakes = hopMistakes(s, command.Direction(c))
		mistakes.AddMisread(g, "move-hop", s, c)
		return mistakes
	case c.Numbers[0] < 0 || c.Numbers[0] >= size:
		// A row off the board is taken for the nearest row of the river.
		c.Numbers = slices.Concat([]int{min(max(c.Numbers[0], 1), bankRow-1)}, c.Numbers[1:])
	}
	switch cell := (engine.Cell{Row: c.Numbers[0], Col: min(max(c.Numbers[len(c.Numbers)-1], 0), size-1)}); c.Verb {
	case "l":
		mistakes = logMistakes(s, prediction.Rule, cell.Row, c.Numbers[1], c.Numbers[2])
	case "c":
		mistakes = clearMistakes(s, prediction.Rule, cell.Row)
	case "r":
		mistakes = removeMistakes(s, prediction.Rule, cell)
	case "b":
		mistakes.Add(prediction.Rule, withBug(s, cell, patrol.Right))
		mistakes.Add("bug-place", withBug(s, cell, patrol.Left))
		mistakes.Add("bug-waits", crawled(withBug(s, cell, patrol.Right)))
	case "z":
		mistakes.Add(prediction.Rule, withSuperbug(s, cell))
		mistakes.Add("superbug-waits", crawled(withSuperbug(s, cell)))
	case "t":
		mistakes.Add(prediction.Rule, paint(s, cell.Row, cell.Col, cell.Col, turtle))
	}
	mistakes.AddMisread(g, prediction.Rule, s, c)
	return mistakes
}

// paint fills as much of a span as is on the board, and leaves the pieces alone.
func paint(s engine.State, row, start, end int, glyph byte) engine.State {
	start, end = max(start, 0), min(end, size-1)
	if start <= end {
		s.Rows = grid.Fill(s.Rows, row, start, end, glyph)
	}
	return s
}

// swapped is s with one glyph for another all along a row, and the bugs on it gone.
func swapped(s engine.State, row int, from, to byte) engine.State {
	was := s.Rows
	s.Rows = slices.Clone(s.Rows)
	s.Rows[row] = strings.ReplaceAll(was[row], string(from), string(to))
	s.Pieces = grid.Without(s.Pieces, func(cell engine.Cell) bool { return cell.Row == row && grid.At(was, cell) == from })
	return s
}

func withBug(s engine.State, cell engine.Cell, facing string) engine.State {
	s.Pieces = grid.Without(s.Pieces, func(at engine.Cell) bool { return at == cell })
	grid.Add(s.Pieces, cast.Kind, engine.Piece{Glyph: string(bug), Cell: cell, Facing: facing})
	return s
}

func withSuperbug(s engine.State, cell engine.Cell) engine.State {
	s.Pieces = grid.Without(s.Pieces, func(at engine.Cell) bool { return at == cell })
	grid.Add(s.Pieces, cast.ChaserKind, engine.Piece{Glyph: string(superbug), Cell: cell})
	return s
}

func logMistakes(s engine.State, rule string, row, start, end int) (mistakes quiz.Mistakes) {
	start, end = min(start, end), max(start, end)
	laid := paint(s, row, start, end, log)
	mistakes.Add(rule, laid)
	around := laid
	for col, glyph := range s.Rows[row] {
		if glyph == turtle {
			around = paint(around, row, col, col, turtle)
		}
	}
	mistakes.Add("log-turtle-row", around)
	// As in an array of the whole board, what passes one edge comes in at the other.
	if end >= size && row < bankRow {
		mistakes.Add("log-clip", paint(laid, row+1, start-size, end-size, log))
	}
	if start < 0 && row > 0 {
		mistakes.Add("log-clip", paint(laid, row-1, start+size, end+size, log))
	}
	crushed := laid
	crushed.Pieces = grid.Without(s.Pieces, func(at engine.Cell) bool { return at.Row == row && at.Col >= start && at.Col <= end })
	mistakes.Add("log-under-bug", crushed)
	mistakes.Add("log-lay", paint(s, row, start, min(end, size-1)-1, log))
	mistakes.Add("log-overlap", paint(swapped(s, row, log, water), row, start, end, log))
	mistakes.Add("log-lay", paint(s, row, max(start, 0)+1, end, log))
	return mistakes
}

func clearMistakes(s engine.State, rule string, row int) (mistakes quiz.Mistakes) {
	cleared := sink(s, row, 0, size-1)
	mistakes.Add(rule, cleared)
	if at := grid.Player(s); at.Row == row {
		mistakes.Add("clear-frog-row", paint(cleared, row, at.Col, at.Col, grid.At(s.Rows, at)))
	}
	mistakes.Add("clear-bugs", paint(s, row, 0, size-1, water))
	mistakes.Add("clear-row", swapped(s, row, log, water))
	mistakes.Add("clear-row", sink(s, row, 0, size-2))
	mistakes.Add("clear-row", sink(s, row, 1, size-1))
	if row > 1 {
		mistakes.Add("clear-row", sink(s, row-1, 0, size-1)) // Rows counted from 1.
	}
	return mistakes
}

func removeMistakes(s engine.State, rule string, cell engine.Cell) (mistakes quiz.Mistakes) {
	row := cell.Row
	// The search for the log's ends starts without a look at the cell itself.
	start, end := logThrough(grid.With(s.Rows, cell, log)[row], cell.Col)
	removed := sink(s, row, start, end)
	mistakes.Add(rule, removed)
	if grid.At(s.Rows, cell) == log {
		mistakes.Add("remove-bugs", paint(s, row, start, end, water))
	}
	mistakes.Add("remove-log", sink(s, row, 0, size-1))
	mistakes.Add("remove-log", sink(s, row, cell.Col, cell.Col))
	mistakes.Add("remove-log", sink(s, row, cell.Col, end))
	removed.Pieces = sink(s, row, 0, size-1).Pieces
	mistakes.Add("remove-bugs", removed)
	return mistakes
}

func hopMistakes(s engine.State, direction grid.Direction) (mistakes quiz.Mistakes) {
	from := grid.Player(s)
	to := landing(s.Rows, from, direction)
	// moved is the move before the frog's cell is judged.
	moved := func(to engine.Cell, stepBugs func(map[string]engine.Piece, patrol.Ground)) engine.State {
		next, _ := grid.Turn(s, direction)
		grid.Place(next.Pieces, to)
		stepBugs(next.Pieces, afloat(s.Rows))
		return next
	}
	judged := func(next engine.State) engine.State {
		next, _ = judge(next, nil)
		return next
	}
	truth := judged(moved(to, patrol.Step))
	died := truth.Counts["lives"] < s.Counts["lives"]

	switch {
	case truth.Status == engine.Won:
		mistakes.Add("win-lily-pad", moved(to, patrol.Step))
	case died && grid.At(s.Rows, to) == water:
		mistakes.Add("water-costs-life", moved(to, patrol.Step))
		mistakes.Add("water-costs-life", moved(from, patrol.Step))
	case died:
		mistakes.Add("bug-bite", moved(to, patrol.Step))
	case grid.OtherAt(s, to):
		bitten := moved(to, patrol.Step)
		loseLife(&bitten)
		mistakes.Add("bug-swap", bitten)
	}
	if to == from {
		beyond := direction.From(from)
		mistakes.Add("move-edge", judged(moved(engine.Cell{Row: (beyond.Row + size) % size, Col: (beyond.Col + size) % size}, patrol.Step)))
		mistakes.Add("move-edge", s)
	}
	if died {
		lingers := truth
		lingers.Pieces = maps.Clone(truth.Pieces)
		if truth.Status == engine.Lost {
			lingers.Status = engine.Playing
			grid.Place(lingers.Pieces, home)
			mistakes.Add("last-life", lingers)
		} else {
			grid.Place(lingers.Pieces, to)
			mistakes.Add("back-to-start", lingers)
		}
	}
	for _, slip := range patrol.Slips(cast.Kind, s.Rows) {
		mistakes.Add(slip.Rule, judged(moved(to, slip.Step)))
	}
	if to != from {
		mistakes.Add("move-hop", paint(truth, from.Row, from.Col, from.Col, water)) // The frog took its tile along.
	}
	return mistakes
}

func (g game) Fates(s engine.State, c engine.Command) []engine.Fate {
	prediction, _ := g.Predict(s, c)
	next, _, _ := g.Step(s, c)
	if !c.Move {
		return editFates(s, next, c, prediction.Rule)
	}
	frog := engine.Fate{Piece: engine.Player, Rule: prediction.Rule}
	switch {
	case next.Status == engine.Lost:
		frog.Rule = "last-life"
	case next.Counts["lives"] < s.Counts["lives"]:
		frog.Rule = "back-to-start"
	}
	if isStageFour(s) {
		return riverFates(s, command.Direction(c), frog)
	}
	hard, plain := patrol.Fates(cast.Kind, s.Pieces, afloat(s.Rows))
	if frog.Rule == "move-hop" {
		return slices.Concat(hard, plain, []engine.Fate{frog})
	}
	return slices.Concat(hard, []engine.Fate{frog}, plain)
}

func editFates(before, after engine.State, c engine.Command, rule string) []engine.Fate {
	if c.Verb == "g" {
		return quiz.EditFates(before, after, c, rule, "")
	}
	fates := quiz.EditFates(before, after, c, rule, "bug-waits")
	for i, fate := range fates {
		if fate.Rule == "bug-waits" && before.Pieces[fate.Piece].Glyph[0] == superbug {
			fates[i].Rule = "superbug-waits"
		}
	}
	return fates
}
