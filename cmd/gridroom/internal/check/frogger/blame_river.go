package frogger

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// blameStageFour names the rule behind the wrong cells of a step, if that is for the fourth stage to answer.
func (a assignment) blameStageFour(v judge.View, d *judge.Difference, cells []engine.Cell) bool {
	switch {
	case v.Needs == "river-shift":
		d.Symptom, d.Rules = judge.Forbidden, v.Rules[:1]
		if v.Command[0] == 'g' {
			d.Detail = "`" + v.Command + "` takes no turn, so nothing moves yet. " + d.Detail
		} else {
			d.Detail = "In game mode `" + v.Command + "` should change nothing. " + d.Detail
		}
	case v.Needs == "move-hop" && inStageFour(v.Before):
		return a.blameRiverHop(v, d, cells)
	case v.Needs == "move-hop" || !only('S', d, cells):
		return false
	case len(d.Got.Find('S')) == len(d.Want.Find('S')) && (count(v.Before, "S") > 0 || areNeighbours(cells)):
		d.Rules = []string{"superbug-waits"}
	case a.isRiverRule(v.Rules[0]) && v.Rules[0] != "superbug-waits":
		return false // The command's own rule is broken, as with any edit.
	default:
		d.Rules = []string{"superbug-place"}
	}
	return true
}

func areNeighbours(cells []engine.Cell) bool {
	return len(cells) == 2 && slices.ContainsFunc(judge.Moves, func(key string) bool { return judge.Toward(cells[0], key) == cells[1] })
}

// blameRiverHop looks for a known mistake that gives just the program's board, and otherwise goes by which cells are wrong.
func (a assignment) blameRiverHop(v judge.View, d *judge.Difference, cells []engine.Cell) bool {
	var matches []string
	for _, mistake := range a.wrongMoves(v.Step) {
		if gives(mistake.Result, v.Before, d.Got) {
			matches = append(matches, mistake.Rule)
		}
	}
	switch {
	case isMoving(v.Before) && groundIs(v.Before.Rows, d.Got) && !groundIs(v.After.Rows, d.Got):
		d.Symptom, d.Rules, d.Unless = judge.Ignored, []string{"river-shift"}, slices.Clone(v.Rules)
		d.Detail = "In game mode the rows should shift after `" + v.Command + "`, but yours have not moved."
		// With the frog over the only log that would show it, a row that lost its end looks the same.
		d.Guess = slices.Contains(matches, "river-wrap")
		if slices.Contains(v.Rules, "river-edge-hop") {
			d.Rules = []string{"river-edge-hop", "river-shift"}
		} else if slices.ContainsFunc(v.Steps[:v.Index], diedInMode) {
			d.Rules = []string{"river-after-death", "river-shift"}
		}
	case slices.Contains(matches, "superbug-distance"):
		// The assignment allows this, so the program gets the benefit of the doubt.
		d.Rules, d.Unless = []string{"superbug-distance"}, matches
	case matches != nil:
		d.Rules, d.Unless = matches[:1], matches
		if !isMoving(v.Before) && slices.Contains(matches, "superbug-chase") && slices.Equal(d.Got.Find('S'), v.LastWant.Find('S')) {
			d.Symptom, d.Rules = judge.Ignored, []string{"superbug-chase"}
			d.Detail = "The superbug should have stepped towards the frog, but yours has not moved."
		}
	default:
		rule := ruleOfCells(v, d, cells)
		if rule == "" {
			return false
		}
		// Two mistakes at once match neither, so any rule of the step may be the reason.
		d.Rules, d.Unless = []string{rule}, append(slices.Clone(v.Rules), "river-order", "move-hop/trail", "bug-step/trail")
	}
	d.Unless = append(d.Unless, hopRules(v.Before, v.Command)...)
	if touches('B', d, cells) {
		d.Unless = append(d.Unless, "bug-step", "bug-step/side", "bug-step/turtle", "bug-turn", "bug-turn/side")
	}
	if count(v.Before, "B")+count(v.Before, "S") > 1 && (touches('B', d, cells) || touches('S', d, cells)) {
		d.Unless = append(d.Unless, "bug-meets-bug", "bug-order", "bug-stuck")
	}
	if touches('F', d, cells) && matches == nil {
		d.Unless = append(d.Unless, "water-costs-life", "bug-bite", "bug-swap")
	}
	return true
}

// gives reports whether a wrong result is what a program printed. A result does not say where
// a frog died before it went back to its start, so the program may then have it anywhere.
func gives(result, before engine.State, got transcript.Board) bool {
	sentHome := result.Status == engine.Playing && result.Counts["lives"] < before.Counts["lives"]
	return !slices.ContainsFunc(transcript.Picture(result).Unlike(got), func(cell engine.Cell) bool {
		return !sentHome || cell != frogHome && got.At(cell) != 'F'
	})
}

func isPiece(glyph byte) bool { return glyph == 'F' || glyph == 'B' || glyph == 'S' }

// groundIs reports whether a board shows some ground wherever no piece hides it.
func groundIs(rows []string, board transcript.Board) bool {
	return !slices.ContainsFunc(board.Unlike(rows), func(cell engine.Cell) bool { return !isPiece(board.At(cell)) })
}

// touches reports whether any of the cells has a glyph on one of the two boards.
func touches(glyph byte, d *judge.Difference, cells []engine.Cell) bool {
	return slices.ContainsFunc(cells, func(cell engine.Cell) bool { return d.Want.At(cell) == glyph || d.Got.At(cell) == glyph })
}

// ruleOfCells is empty if the fourth stage has no part in what is wrong.
func ruleOfCells(v judge.View, d *judge.Difference, cells []engine.Cell) string {
	moving, landed := isMoving(v.Before), landing(v.Before, v.Command)
	inRiver := landed.Row > 0 && landed.Row < frogHome.Row
	switch {
	case moving && !groundIs(v.After.Rows, d.Got):
		return ruleOfGround(v, d.Got)
	case fate(v.Step) == "superbug-bite" && len(cells) == 1:
		return "superbug-bite"
	case moving && inRiver && touches('F', d, cells) && slices.Equal(d.Want.Find('F'), []engine.Cell{landed}):
		return "river-frog-edge"
	case moving && inRiver && touches('F', d, cells):
		return "river-carries-frog"
	case touches('F', d, cells):
		return ""
	case touches('S', d, cells) && (!moving || !slices.ContainsFunc(cells, atSide)):
		return "superbug-chase"
	case moving:
		return "river-carries-bugs"
	}
	return ""
}

// ruleOfGround goes by the first wrong cell that is clear of the sides, where only the wrap matters.
func ruleOfGround(v judge.View, got transcript.Board) string {
	for _, cell := range got.Unlike(v.After.Rows) {
		if isPiece(got.At(cell)) || atSide(cell) {
			continue
		}
		// A row that went the wrong way is two cells from where it should be, one way or the other.
		row := v.After.Rows[cell.Row]
		for _, by := range []int{2, riverSize - 2} {
			if groundIs([]string{(row[by:] + row[:by])[1 : riverSize-1]}, transcript.Board{got[cell.Row][1 : riverSize-1]}) {
				return "river-direction"
			}
		}
		return "river-shift"
	}
	return "river-wrap"
}

// allowForStageFour amends a difference in a game that has used that stage's commands,
// so that a mistake there costs no mark of an earlier stage.
func (a assignment) allowForStageFour(v judge.View, d *judge.Difference) {
	first := func(rule string) {
		d.Unless = slices.Concat(d.Unless, d.Rules)
		d.Rules, d.Cause, d.Culprit = []string{rule}, "", ""
	}
	groundIsWrong := d.Got != nil && !groundIs(v.After.Rows, d.Got)
	switch {
	case d.Symptom == judge.Extra && v.Rules[0] == "mode-switch":
		first("river-shift")
		d.Symptom = judge.Ignored
		d.Detail = "Your program prints a board too many after `" + v.Command + "`, as if it did not know the command."
	case d.Symptom == judge.Extra && v.Needs == "river-shift":
		first(v.Rules[0])
	case d.Symptom == judge.Silent && v.Rules[0] == "mode-switch":
		first("river-shift")
	case fate(v.Step) == "superbug-bite" && slices.Equal(v.Board(0), v.Boards[0]):
		// What a superbug does to the frog is open, so it is no mistake about lives or endings.
		first("superbug-bite")
		d.Minor, d.Guess = false, false
	case slices.Contains(v.Rules, "mode-off") && groundIsWrong && (v.Needs == "move-hop" || d.Symptom == judge.Ignored):
		first("mode-off")
	case isMoving(v.Before) && d.Rules[0] == "back-to-start" && groundIsWrong:
		first("river-after-death")
	case slices.Contains(v.Rules, "river-frog-edge") && slices.Equal(d.Want, d.Got) && !d.Minor && !a.isRiverRule(d.Rules[0]):
		first("river-frog-edge") // The board is right, but the frog's fate is not.
	}
	if v.Needs == "move-hop" && inStageFour(v.Before) && bugsIn(v.Before, landing(v.Before, v.Command).Row) != nil {
		d.Unless = append(d.Unless, "bug-bite", "bug-swap")
	}
	// These leave no trace on the board until a later command.
	unseen := []string{"mode-unchanged", "superbug-needs-room", "bug-on-superbug", "superbug-sinks"}
	for i, step := range v.Steps[1 : v.Index+1] {
		if step.Needs == "river-shift" || step.Needs == "superbug-place" {
			d.Unless = append(d.Unless, step.Needs, step.Rules[0])
		}
		if i+1 < v.Index && slices.Contains(unseen, step.Rules[0]) {
			d.Cause, d.Culprit = step.Rules[0], step.Command
		}
	}
}
