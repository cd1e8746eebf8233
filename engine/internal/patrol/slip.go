package patrol

import (
	"maps"
	"slices"

	"gridroom/engine"
)

// Slip is one way to get the walkers' step wrong.
type Slip struct {
	// Rule is the id of the rule that it breaks.
	Rule string
	// Step stands in for the package's Step.
	Step func(map[string]engine.Piece, Ground)
}

// habits are the parts of a step that can be got wrong. The zero value is right.
type habits struct{ backwards, throughOthers, pausesToTurn, ignoresGround bool }

// Slips lists the usual mistakes with walkers of a kind, such as "bug", the most
// particular first. Rows is the board, which even a wrong step stays on.
func Slips(kind string, rows []string) []Slip {
	with := func(h habits) func(map[string]engine.Piece, Ground) {
		return func(pieces map[string]engine.Piece, ground Ground) {
			if h.ignoresGround {
				ground = func(cell engine.Cell) bool { return cell.Col >= 0 && cell.Col < len(rows[0]) }
			}
			h.step(pieces, ground)
		}
	}
	return []Slip{
		{kind + "-order", with(habits{backwards: true})},
		{meets(kind), with(habits{throughOthers: true})},
		{kind + "-turn", with(habits{pausesToTurn: true})},
		{kind + "-turn", with(habits{ignoresGround: true})},
		{kind + "-step", func(map[string]engine.Piece, Ground) {}},
	}
}

func meets(kind string) string { return kind + "-meets-" + kind }

func (h habits) step(pieces map[string]engine.Piece, ground Ground) {
	ids := InOrder(pieces)
	if h.backwards {
		slices.Reverse(ids)
	}
	for _, id := range ids {
		free := func(cell engine.Cell) bool {
			taken := slices.ContainsFunc(ids, func(other string) bool { return pieces[other].Cell == cell })
			return ground(cell) && (h.throughOthers || !taken)
		}
		switch piece := pieces[id]; {
		case free(ahead(piece).Cell):
			pieces[id] = ahead(piece)
		case h.pausesToTurn:
			pieces[id] = turned(piece)
		case free(ahead(turned(piece)).Cell):
			pieces[id] = ahead(turned(piece))
		}
	}
}

func ahead(piece engine.Piece) engine.Piece {
	if piece.Facing == Left {
		piece.Col--
	} else {
		piece.Col++
	}
	return piece
}

func turned(piece engine.Piece) engine.Piece {
	if piece.Facing == Left {
		piece.Facing = Right
	} else {
		piece.Facing = Left
	}
	return piece
}

// Fates gives the rule behind each walker's next step. Those that do more than
// step ahead are hard, the most particular first, and the others are plain.
func Fates(kind string, pieces map[string]engine.Piece, ground Ground) (hard, plain []engine.Fate) {
	after, backwards := maps.Clone(pieces), maps.Clone(pieces)
	Step(after, ground)
	habits{backwards: true}.step(backwards, ground)
	var order, met, stuck, turn []engine.Fate
	for _, id := range InOrder(pieces) {
		switch piece := pieces[id]; {
		case after[id].Cell != backwards[id].Cell:
			order = append(order, engine.Fate{Piece: id, Rule: kind + "-order"})
		case after[id] == ahead(piece):
			plain = append(plain, engine.Fate{Piece: id, Rule: kind + "-step"})
		case after[id] == piece:
			stuck = append(stuck, engine.Fate{Piece: id, Rule: kind + "-stuck"})
		case ground(ahead(piece).Cell):
			met = append(met, engine.Fate{Piece: id, Rule: meets(kind)})
		default:
			turn = append(turn, engine.Fate{Piece: id, Rule: kind + "-turn"})
		}
	}
	return slices.Concat(order, met, turn, stuck), plain
}
