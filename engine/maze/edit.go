package maze

import (
	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

// things names what an editor can put or erase.
var things = map[byte]string{
	wall: "a wall", monster: "a monster", weapon: "a weapon", snowWhite: "Snow White", exit: "the exit",
}

func edit(s engine.State, c engine.Command) (engine.State, []engine.Event, error) {
	cell := command.Cell(c)
	switch {
	case grid.At(s.Rows, cell) == grid.Outside:
		return s, nil, grid.OffBoard("edit-off-board", s.Rows, cell)
	case cell == grid.Player(s):
		return s, nil, grid.Refuse("edit-player", "the prince is there")
	case c.Verb == "erase":
		return erase(s, cell)
	}
	return put(s, cell, c.Glyph)
}

// erase removes what shows on a cell, so a monster leaves what it stood on.
func erase(s engine.State, cell engine.Cell) (engine.State, []engine.Event, error) {
	switch ground := grid.At(s.Rows, cell); {
	case grid.OtherAt(s, cell):
		s.Pieces = withoutMonsterAt(s, cell)
	case ground == snowWhite || ground == exit:
		return s, nil, grid.Refuse("edit-goal", "%s can be moved, but not erased", things[ground])
	default:
		s.Rows = grid.With(s.Rows, cell, floor)
	}
	return s, grid.Edited(cell, "erased %s", grid.Name(cell)), nil
}

// put replaces whatever is on a cell.
func put(s engine.State, cell engine.Cell, glyph byte) (engine.State, []engine.Event, error) {
	if ground := grid.At(s.Rows, cell); (ground == snowWhite || ground == exit) && ground != glyph {
		return s, nil, grid.Refuse("edit-goal", "that would cover %s", things[ground])
	}
	next := s
	next.Pieces = withoutMonsterAt(s, cell)
	switch glyph {
	case monster:
		next.Rows = grid.With(s.Rows, cell, floor)
		if inSight(next.Rows, cell, grid.Player(s)) {
			return s, nil, grid.Refuse("put-in-sight", "a monster there would see the prince at once")
		}
		if len(next.Pieces) > maxMonsters {
			return s, nil, grid.Refuse("monster-limit", "a maze holds at most %d monsters", maxMonsters)
		}
		grid.Add(next.Pieces, cast.Kind, engine.Piece{Glyph: string(monster), Cell: cell, Facing: patrol.Right})
	case snowWhite, exit:
		old, found := grid.Find(s.Rows, glyph)
		if !found {
			return s, nil, grid.Refuse("put-rescued", "the prince already has Snow White with him")
		}
		next.Rows = grid.With(grid.With(s.Rows, old, floor), cell, glyph)
		return next, grid.Edited(cell, "moved %s to %s", things[glyph], grid.Name(cell)), nil
	default:
		next.Rows = grid.With(s.Rows, cell, glyph)
	}
	return next, grid.Edited(cell, "put %s at %s", things[glyph], grid.Name(cell)), nil
}

func withoutMonsterAt(s engine.State, cell engine.Cell) map[string]engine.Piece {
	return grid.Without(s.Pieces, func(at engine.Cell) bool { return at == cell })
}
