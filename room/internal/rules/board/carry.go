package board

import (
	"maps"

	"gridroom/engine"
	"gridroom/room/internal/model"
)

// carryEdit makes an edit, which turned before into after, in the start position
// too, and reports whether it fits there. Pieces have moved since the start, so
// they are matched by id and not by cell.
func carryEdit(game engine.Game, command engine.Command, start, before, after engine.State) (engine.State, bool) {
	gone, added := missingFrom(after, before), missingFrom(before, after)
	start.Pieces = maps.Clone(start.Pieces)
	for _, id := range gone {
		delete(start.Pieces, id)
	}
	onlyRemoves := len(added) == 0 && model.SameRows(before.Rows, after.Rows)
	if onlyRemoves && len(gone) > 0 {
		return start, true
	}
	edited, _, err := game.Step(start, command)
	if err != nil || edited.Status != engine.Playing {
		return start, false
	}
	for _, id := range missingFrom(edited, start) {
		if _, lives := after.Pieces[id]; lives {
			return start, onlyRemoves
		}
	}
	if placed := missingFrom(start, edited); len(placed) == 1 && len(added) == 1 {
		edited.Pieces = withID(edited.Pieces, placed[0], added[0])
	} else if len(placed) > len(added) {
		return start, true // It replaced a piece with its like.
	}
	return edited, true
}

// missingFrom lists the ids of b's pieces that a does not have as they are.
func missingFrom(a, b engine.State) (ids []string) {
	for id, piece := range b.Pieces {
		if a.Pieces[id] != piece {
			ids = append(ids, id)
		}
	}
	return ids
}

// withID gives a piece another id. A piece that had that one takes the first's.
func withID(pieces map[string]engine.Piece, from, to string) map[string]engine.Piece {
	renamed := maps.Clone(pieces)
	delete(renamed, from)
	if other, taken := pieces[to]; taken {
		renamed[from] = other
	}
	renamed[to] = pieces[from]
	return renamed
}
