package quiz

import (
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

// Mistakes collects wrong results.
type Mistakes []engine.Mistake

// Add notes the result of breaking a rule.
func (m *Mistakes) Add(rule string, result engine.State) {
	*m = append(*m, engine.Mistake{Rule: rule, Result: result})
}

// AddMisread notes what follows from reading a command wrongly: a move as its
// opposite or with rows for columns, and an edit's cell as column, then row.
func (m *Mistakes) AddMisread(game engine.Game, rule string, s engine.State, c engine.Command) {
	var misread []engine.Command
	if c.Move {
		i := slices.Index(grid.Directions[:], command.Direction(c))
		misread = append(misread, command.Move(grid.Directions[i^2]), command.Move(grid.Directions[i^1]))
	} else if len(c.Numbers) == 2 {
		c.Numbers = []int{c.Numbers[1], c.Numbers[0]}
		misread = append(misread, c)
	}
	for _, other := range misread {
		if result, _, err := game.Step(s, other); err == nil {
			m.Add(rule, result)
		}
	}
}

// TileMistakes are the wrong results of put or erase, where empty is bare ground.
func TileMistakes(game engine.Game, s engine.State, edit engine.Command, empty byte) Mistakes {
	var mistakes Mistakes
	prediction, _ := engine.Predict(game, s, edit)
	if cell := command.Cell(edit); grid.At(s.Rows, cell) != grid.Outside {
		// The cell is simply overwritten, whatever was there or elsewhere.
		forced := s
		forced.Pieces = grid.Without(s.Pieces, func(at engine.Cell) bool { return at == cell })
		forced.Rows = grid.With(s.Rows, cell, empty)
		if edit.Glyph == 'M' {
			grid.Add(forced.Pieces, "monster", engine.Piece{Glyph: "M", Cell: cell, Facing: patrol.Right})
		} else if edit.Glyph != 0 {
			forced.Rows = grid.With(s.Rows, cell, edit.Glyph)
		}
		mistakes.Add(prediction.Rule, forced)
	}
	mistakes.AddMisread(game, prediction.Rule, s, edit)
	return mistakes
}

// EditFates are the fates of the pieces in an edit, or in a refused move: those
// that vanish come first, and then those in the row that is named. Rule
// decides the command, and still is why the other pieces do not step.
func EditFates(before, after engine.State, c engine.Command, rule, still string) []engine.Fate {
	ids := append(patrol.InOrder(before.Pieces), engine.Player)
	var gone, near, rest []engine.Fate
	for _, id := range ids {
		switch _, kept := after.Pieces[id]; {
		case !kept:
			gone = append(gone, engine.Fate{Piece: id, Rule: rule})
		case c.Move && id == engine.Player, !c.Move && before.Pieces[id].Row == c.Numbers[0]:
			near = append(near, engine.Fate{Piece: id, Rule: rule})
		case id == engine.Player || still == "":
			rest = append(rest, engine.Fate{Piece: id, Rule: rule})
		default:
			rest = append(rest, engine.Fate{Piece: id, Rule: still})
		}
	}
	return slices.Concat(gone, near, rest)
}
