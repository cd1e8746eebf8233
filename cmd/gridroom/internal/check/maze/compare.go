package maze

import (
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Compare names the rules behind a step's differences.
func (a assignment) Compare(v judge.View) []judge.Difference {
	got := v.Board(0)
	switch {
	case v.After.Status != engine.Playing:
		return a.goesOn(v)
	case got == nil && v.Index == 0:
		return []judge.Difference{v.NoBoard("start-board")}
	case got == nil:
		return []judge.Difference{a.endsEarly(v)}
	}
	differences := append(a.compareCells(v, v.Boards[0], got), comparePositions(v)...)
	if v.IsLast() && v.RunsOut && v.Frame(1) != nil && !isLastLook(v, 1) {
		extra := judge.Difference{Symptom: judge.Extra, Rules: []string{judge.InputEnds}, Got: v.Board(1)}
		extra.Detail = "Your program prints another board."
		differences = append(differences, extra)
	}
	return differences
}

// isLastLook reports whether a frame only shows how the game ended, which some programs add.
func isLastLook(v judge.View, n int) bool {
	prompts, known := v.Prompts(v.Text(n + 1))
	inPlace := slices.Equal(v.Board(n).Find('P'), []engine.Cell{judge.Player(v.After)})
	return v.Frame(n+1) == nil && inPlace && known && !prompts
}

// monsterAndSightRules are all those that decide where a monster is, or whether it lives.
var monsterAndSightRules = []string{
	"start-board", "monster-step", "monster-turn", "monster-meets-monster", "monster-stuck",
	"sight-loses", "sight-slays", "sight-wall", "sight-after-moves",
}

// strayMonster are the rules that could have put the program's monsters elsewhere,
// and with them what they see.
func strayMonster(v judge.View) []string {
	if hasStrayed(v) {
		return slices.Clone(monsterAndSightRules)
	}
	// So far every board has had them right. But this step may be one that they get wrong.
	ground := transcript.Board(v.Before.Rows)
	var rules []string
	for _, id := range monstersOf(v.Before) {
		monster := v.Before.Pieces[id]
		ahead := engine.Cell{Row: monster.Row, Col: monster.Col + judge.Heading(monster)}
		switch {
		case v.Index == 1:
			rules = append(rules, "monster-step", "monster-turn")
		case !isOpen(ground, ahead):
			rules = append(rules, "monster-turn", "monster-stuck")
		case v.LastWant.At(ahead) == 'M':
			rules = append(rules, "monster-meets-monster", "monster-stuck")
		}
	}
	return rules
}

func hasStrayed(v judge.View) bool {
	isAboutMonsters := func(rule string) bool { return rule != "start-board" && slices.Contains(monsterAndSightRules, rule) }
	return !slices.Equal(v.LastGot.Find('M'), v.LastWant.Find('M')) || slices.ContainsFunc(v.Excused, isAboutMonsters)
}

// goesOn is for a step that ends the game, and so should print no board.
func (a assignment) goesOn(v judge.View) []judge.Difference {
	got, rule := v.Board(0), v.Rules[0]
	if got == nil || isLastLook(v, 0) {
		return nil
	}
	d := judge.Difference{
		Symptom: judge.Ignored, Rules: []string{rule}, Through: v.Index + 1, Got: got, WantText: a.Ending(v.After.Status),
		Detail: "`" + v.Command + "` should lose the game, but your program goes on.",
	}
	switch {
	case strings.Contains(v.Text(0), d.WantText):
		d.Symptom, d.Rules = judge.Extra, []string{"game-over"}
		d.Detail = "Your program says that the game is over, and then goes on."
	case v.After.Status == engine.Won:
		d.Unless = []string{"rescue", "exit-alone"}
		d.Detail = "`" + v.Command + "` should win the game, but your program goes on."
	case rule == "sight-loses":
		d.Want = transcript.Picture(v.After)
		d.Unless = append(strayMonster(v), "sight-after-moves")
		d.Detail = "After `" + v.Command + "` the monster sees the prince, who has no weapon, but your game goes on."
		if princes := got.Find('P'); len(princes) > 0 && !slices.Equal(princes, d.Want.Find('P')) {
			d.Unless = append(d.Unless, "move-step")
		}
	}
	return []judge.Difference{d}
}

// sightRules are the rules that keep the monsters from seeing the prince in a step.
func sightRules(step judge.Step) (rules []string) {
	if step.Rules[0] == "sight-after-moves" {
		rules = append(rules, "sight-after-moves")
	}
	at := judge.Player(step.After)
	for _, id := range monstersOf(step.After) {
		if monster := step.After.Pieces[id]; monster.Row == at.Row || monster.Col == at.Col {
			return append(rules, "sight-wall")
		}
	}
	return rules
}

// endsEarly is for a step after which the game should go on, and the output has no more boards.
func (a assignment) endsEarly(v judge.View) judge.Difference {
	rule, sight := v.Rules[0], sightRules(v.Step)
	d := v.NoBoard(rule)
	d.Symptom = judge.Wrong
	d.Detail = "The game should go on after `" + v.Command + "`, but your program ends it."
	var unless []string
	switch {
	case strings.Contains(v.Seen.Ending, a.Ending(engine.Won)):
		if rule != "exit-alone" {
			d.Rules = []string{"win-exit"}
		}
	case rule == "sight-slays":
		unless = append(strayMonster(v), "collect-weapon")
	case rule == "exit-alone" || rule == "rescue" || rule == "collect-weapon":
		unless = append(strayMonster(v), sight...)
		d.Guess = hasStrayed(v) || sight != nil
	case rule == "forgiving":
		d.Rules = []string{"wall-loses"}
		d.Detail += " This level is a forgiving one."
	case sight != nil:
		d.Rules, unless = sight, append(strayMonster(v), sight[1:]...)
	case len(v.Before.Pieces) > 1:
		// Nothing shows whether it took the step for a wall or the prince for seen.
		d.Symptom, d.Rules, d.Guess = judge.Silent, []string{"move-step"}, true
		unless = append(strayMonster(v), "sight-after-moves", "sight-wall")
	default:
		d.Rules, d.Guess = []string{"sight-slays"}, true
		d.Detail += " Does the slain monster still see him?"
		unless = []string{"move-step"}
	}
	d.Unless = append(d.Unless, unless...)
	return d
}

// cellRules has the rule to blame for a glyph that is where it should not be, or missing.
var cellRules = map[byte]string{
	'P': "move-step", 'M': "monster-step", 'E': "exit-alone", 'W': "collect-weapon", 'S': "rescue", '#': "move-step",
}

// compareCells gives a difference for each kind of thing that is out of place.
func (a assignment) compareCells(v judge.View, want, got transcript.Board) (differences []judge.Difference) {
	cells := v.WrongCells(want, got)
	// Walls come last, and take every cell that is left.
	for _, glyph := range []byte("PMEWS#") {
		var its, others []engine.Cell
		for _, cell := range cells {
			if glyph == '#' || want.At(cell) == glyph || got.At(cell) == glyph {
				its = append(its, cell)
			} else {
				others = append(others, cell)
			}
		}
		cells = others
		if its != nil {
			d := judge.Difference{Want: want, Got: got, Minor: true, Detail: judge.Describe(a.game.Info(), want, got, its)}
			blameGlyph(v, &d, glyph, its[0])
			differences = append(differences, d)
		}
	}
	return differences
}

func blameGlyph(v judge.View, d *judge.Difference, glyph byte, cell engine.Cell) {
	if v.Index == 0 {
		d.Rules = []string{"start-board"}
		return
	}
	d.Rules = []string{cellRules[glyph]}
	still := slices.Equal(d.Got.Find(glyph), v.LastGot.Find(glyph))
	switch {
	case glyph == 'M':
		blameMonster(v, d, cell, still)
	case glyph == 'P':
		// A prince who leaves a copy behind is still where he should be.
		d.Minor = d.Got.At(judge.Player(v.After)) == 'P'
		if still {
			d.Symptom = judge.Ignored
		}
	case glyph != '#' && v.LastGot.At(cell) == 'M':
		d.Rules = []string{"monster-over-items"}
		d.Unless = strayMonster(v)
	case v.LastGot.At(cell) == 'M':
		d.Rules = []string{"monster-turn"}
		d.Unless = strayMonster(v)
	}
	if !slices.Equal(v.Seen.Frames[0].Board.Find(glyph), v.Steps[0].Boards[0].Find(glyph)) {
		d.Unless = append(d.Unless, "start-board")
	}
}

// blameMonster is for a board whose first wrong monster is at a cell. still is set if none has moved.
func blameMonster(v judge.View, d *judge.Difference, cell engine.Cell, still bool) {
	if hasStrayed(v) {
		d.Unless = strayMonster(v)
		// A monster that is already astray shows nothing of how it is seen.
		d.Guess = len(d.Got.Find('M')) == len(d.Want.Find('M'))
	}
	sight, armed := sightRules(v.Step), v.After.Flags["weapon"]
	want, got := len(d.Want.Find('M')), len(d.Got.Find('M'))
	switch {
	case v.Rules[0] == "sight-slays":
		d.Rules, d.Symptom = v.Rules[:1], judge.Ignored
		d.Unless = append(strayMonster(v), "sight-loses", "sight-after-moves", "collect-weapon")
		d.Detail = "The armed prince and the monster see each other, so it should be slain, but yours is still there."
	case want == 0:
		d.Rules = []string{"sight-slays"}
	case armed && still && v.Index > 1 && !hasStrayed(v):
		// It walked until now, so it was slain at the last step, wrongly, and not rubbed out.
		d.Rules = judge.Unique(append(sightRules(v.Steps[v.Index-1]), "sight-slays")...)
		d.Unless = slices.Clone(d.Rules[1:])
		d.Detail = "The monster should have stepped, but yours has stopped as if it were slain."
	case armed && got < want && sight != nil:
		d.Rules, d.Unless = sight, append(strayMonster(v), sight[1:]...)
	case got < want && armed:
		d.Rules, d.Unless = []string{"sight-slays"}, append(strayMonster(v), "sight-after-moves", "sight-wall")
	default:
		blameStep(v, d, cell.Row, still)
	}
}

// blameStep names the most particular rule by which the monsters of a row should have stepped.
func blameStep(v judge.View, d *judge.Difference, row int, still bool) {
	inRow := v.Step
	inRow.Before.Pieces = map[string]engine.Piece{}
	for id, piece := range v.Before.Pieces {
		if piece.Row == row {
			inRow.Before.Pieces[id] = piece
		}
	}
	rules := monsterRules(inRow)
	for _, rule := range []string{"monster-meets-monster", "monster-stuck", "monster-turn"} {
		if slices.Contains(rules, rule) {
			d.Rules, d.Unless = []string{rule}, append(d.Unless, "monster-step")
			return
		}
	}
	if still {
		d.Symptom = judge.Ignored
		d.Detail = "The monster should have stepped, but yours has not moved."
	}
}
