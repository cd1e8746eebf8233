package frogger

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// bugsIn lists the ids of a row's bugs, from left to right.
func bugsIn(s engine.State, row int) []string {
	var ids []string
	for id, piece := range s.Pieces {
		if piece.Glyph == "B" && piece.Row == row {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return s.Pieces[a].Col - s.Pieces[b].Col })
	return ids
}

func afloat(s engine.State, cell engine.Cell) bool {
	ground := transcript.Board(s.Rows).At(cell)
	return ground == 'L' || ground == 'T'
}

// bugRules are the rules by which a row's bugs move. Given the program's board,
// they are those of the bugs that it has wrong.
func bugRules(before, after engine.State, row int, got transcript.Board) []string {
	var particular, general []string
	for _, id := range bugsIn(before, row) {
		from, to := before.Pieces[id], after.Pieces[id]
		if got.At(to.Cell) == 'B' {
			continue
		}
		ahead := engine.Cell{Row: row, Col: from.Col + judge.Heading(from)}
		switch {
		case to.Cell == from.Cell:
			particular = append(particular, "bug-stuck")
			continue
		case to.Cell != ahead && afloat(before, ahead):
			particular = append(particular, "bug-meets-bug")
		case to.Cell != ahead && transcript.Board(before.Rows).At(ahead) == 0:
			particular = append(particular, "bug-turn/side", "bug-turn")
		case to.Cell != ahead:
			particular = append(particular, "bug-turn")
		}
		if atSide(from.Cell) || atSide(to.Cell) {
			general = append(general, "bug-step/side")
		}
		if transcript.Board(before.Rows).At(to.Cell) == 'T' {
			general = append(general, "bug-step/turtle")
		}
		general = append(general, "bug-step")
	}
	if got == nil && len(bugsIn(before, row)) > 1 && !slices.Equal(bugsFromRight(before, row), columnsOfBugs(after, row)) {
		particular = append(particular, "bug-order")
	}
	return judge.Unique(append(particular, general...)...)
}

func columnsOfBugs(s engine.State, row int) []int {
	var cols []int
	for _, id := range bugsIn(s, row) {
		cols = append(cols, s.Pieces[id].Col)
	}
	return cols
}

// bugsFromRight is where a row's bugs would go if they stepped in the wrong order.
func bugsFromRight(s engine.State, row int) []int {
	cols := columnsOfBugs(s, row)
	for i, id := range slices.Backward(bugsIn(s, row)) {
		for _, way := range []int{judge.Heading(s.Pieces[id]), -judge.Heading(s.Pieces[id])} {
			to := cols[i] + way
			if afloat(s, engine.Cell{Row: row, Col: to}) && !slices.Contains(cols, to) {
				cols[i] = to
				break
			}
		}
	}
	return cols
}
