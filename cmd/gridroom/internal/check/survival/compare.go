package survival

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

func hpText(hp int) string { return fmt.Sprintf("HP: %d / %d", hp, fullHP) }

// Compare names the rules behind a step's differences. Each is put down to one rule,
// whatever else has been found, so that the order of the games makes no difference.
func (a *assignment) Compare(v judge.View) []judge.Difference {
	got := v.Board(0)
	switch {
	case v.Rules[0] == "quit":
		return compareQuit(v)
	case got == nil:
		return []judge.Difference{v.NoBoard(judge.RuleID(v.Rules[0]))}
	}
	wantHP := v.After.Counts["hp"]
	hp, hasHP := a.hp[v.At]
	d := judge.Difference{Want: a.withMinesAsShown(v, got), Got: got, WantText: hpText(wantHP), Minor: true, Spoils: true}
	if hasHP {
		d.GotText = hpText(hp)
	}
	if v.Index > 0 && got.At(judge.Player(v.After)) != 'P' {
		return []judge.Difference{a.blamePlace(v, d)}
	}
	if hasHP && v.Rules[0] == "mine-harm" {
		a.harm = max(a.harm, v.Before.Counts["hp"]-hp)
	}
	var differences []judge.Difference
	if cells := changedCells(v, d); len(cells) > 0 {
		differences = append(differences, a.blameGround(v, d, cells))
	}
	switch {
	case !hasHP && v.Index == 0:
		d.Symptom, d.Rules, d.Spoils = judge.Ignored, []string{"hp-shown"}, false
		d.Detail = "There is no HP beside your map."
		return append(differences, d)
	case hasHP && hp != wantHP && (hp > 0 || wantHP > 0):
		return append(differences, blameHP(v, d, hp))
	case !hasHP:
		d.Unless = []string{"hp-shown"}
	}
	return append(differences, a.compareEnd(v, d)...)
}

func compareQuit(v judge.View) []judge.Difference {
	// One more frame may be a last look at the map.
	if v.Frame(1) == nil {
		return nil
	}
	d := judge.Difference{
		Symptom: judge.Ignored, Rules: v.Rules, Through: v.Index + 2, Got: v.Board(0), WantText: "Exiting game.",
		Detail: "`" + v.Command + "` should end the game, but your program goes on.",
	}
	if v.Command == "Q" {
		d.Rules, d.Unless = []string{"either-case"}, v.Rules
	}
	return []judge.Difference{d}
}

// withMinesAsShown is the board that a step should print. Where a program hides its
// mines, it may show them or not, on any ground where one could be.
func (a *assignment) withMinesAsShown(v judge.View, got transcript.Board) transcript.Board {
	want := v.Boards[0]
	if a.showsMines {
		return want
	}
	for _, cell := range want.Unlike(got) {
		isTrodden := slices.ContainsFunc(v.Steps[:v.Index], func(step judge.Step) bool { return judge.Player(step.After) == cell })
		hides := want.At(cell) == 'X' && got.At(cell) == '.'
		reveals := want.At(cell) == '.' && got.At(cell) == 'X' && !isTrodden && a.level == nil
		if hides || reveals {
			want = want.With(cell, got.At(cell))
		}
	}
	return want
}

// changedCells are the wrong cells, but for those that the program's last frame had
// just so, and a wall that the player should never have been standing in.
func changedCells(v judge.View, d judge.Difference) []engine.Cell {
	return slices.DeleteFunc(d.Want.Unlike(d.Got), func(cell engine.Cell) bool {
		wasEntered := cell == judge.Player(v.Before)
		if v.Index > 0 && wasEntered {
			return d.Want.At(cell) == '#' || v.LastWant.At(cell) != 'P'
		}
		return v.LastGot.At(cell) == d.Got.At(cell)
	})
}

// blameGround is for a frame with the player in his place, and something else wrong.
func (a *assignment) blameGround(v judge.View, d judge.Difference, cells []engine.Cell) judge.Difference {
	d.Detail, d.Spoils = judge.Describe(a.game.Info(), d.Want, d.Got, cells), false
	from := judge.Player(v.Before)
	switch z := asked(v.Case); {
	case v.Index == 0:
		d.Rules, d.Minor = []string{"start-board"}, d.Got.At(from) == 'P'
		if a.level == nil && (z.height < 3 || z.width < 3) {
			d.Rules, d.Unless = []string{"map-size"}, d.Rules
		}
	case slices.Contains(cells, from) && strings.ContainsRune("X+", rune(d.Got.At(from))):
		d.Rules = []string{"used-once"}
	case from == judge.Player(v.After):
		d.Symptom, d.Rules = judge.Forbidden, []string{judge.RuleID(v.Rules[0])}
		d.Detail = "`" + v.Command + "` should change nothing. " + d.Detail
	default:
		d.Rules, d.Unless = []string{"move-step/trail"}, []string{"start-board"}
	}
	return d
}

// blamePlace is for a frame that has the player elsewhere than he should be.
func (a *assignment) blamePlace(v judge.View, d judge.Difference) judge.Difference {
	key, rule := strings.ToLower(v.Command), judge.RuleID(v.Rules[0])
	from, at, players := judge.Player(v.Before), judge.Player(v.After), d.Got.Find('P')
	isAt := func(cell engine.Cell) bool { return slices.Equal(players, []engine.Cell{cell}) }
	wentOtherWay := slices.Contains(judge.Moves, key) && slices.ContainsFunc(judge.Moves, func(other string) bool {
		return other != key && isAt(judge.Toward(from, other))
	})
	thisMove := "move-step/" + key
	d.Rules, d.Minor = []string{thisMove}, len(players) == 1
	d.Detail = judge.Describe(a.game.Info(), d.Want, d.Got, d.Want.Unlike(d.Got))
	switch {
	case wentOtherWay:
		d.Detail = "`" + v.Command + "` moves your player in the wrong direction, to " + judge.Place(players[0]) + "."
	case at == from:
		d.Symptom, d.Rules, d.Unless = judge.Forbidden, []string{rule}, []string{thisMove}
		d.Detail = "`" + v.Command + "` should change nothing. " + d.Detail
	case isAt(from):
		d.Symptom = judge.Ignored
		d.Detail = "After `" + v.Command + "` the player should be at " + judge.Place(at) + ", but yours has not moved."
		if v.Command != key {
			rule = "either-case"
		}
		if rule != "move-step" && rule != "used-once" {
			// A program may take a mine, a kit or the exit for a wall.
			d.Rules, d.Unless = []string{rule}, []string{thisMove, "start-board"}
		}
		if rule == "death" || rule == "kit-limit" {
			d.Unless = append(d.Unless, "mine-harm", "kit-heal")
		}
	}
	return d
}

func blameHP(v judge.View, d judge.Difference, hp int) judge.Difference {
	was, want := v.Before.Counts["hp"], v.After.Counts["hp"]
	d.Detail = fmt.Sprintf("HP should go from %d to %d, but yours is %d.", was, want, hp)
	if was == want {
		d.Detail = fmt.Sprintf("HP should be %d, but yours is %d.", want, hp)
	} else if hp == was {
		d.Symptom = judge.Ignored
	}
	d.Minor = hp > 0 && want > 0
	switch rule := judge.RuleID(v.Rules[0]); {
	case v.Index == 0:
		d.Rules, d.Spoils = []string{"start-board"}, false
	case rule == "death" || rule == "mine-harm":
		d.Rules = []string{"mine-harm"}
	case was > fullHP:
		d.Rules, d.Unless = []string{"kit-limit"}, []string{"start-board"}
	case rule == "kit-limit" && hp > fullHP:
		d.Rules, d.Unless = []string{rule}, []string{"start-board"}
	case rule == "kit-limit" || rule == "kit-heal":
		d.Rules = []string{"kit-heal"}
	case rule == "move-step":
		d.Rules = []string{"move-step/hp"}
	default:
		d.Rules, d.Unless = []string{rule}, []string{"move-step/hp"}
	}
	return d
}

// compareEnd looks for a game that goes on after its end, or ends too soon.
func (a *assignment) compareEnd(v judge.View, d judge.Difference) []judge.Difference {
	ended, more := v.After.Status != engine.Playing, v.Frame(1) != nil
	prompts, known := v.Prompts(v.Text(1))
	claims := func(status engine.Status) bool { return strings.Contains(v.Text(1), a.Ending(status)) }
	stopsShort := !v.IsLast() && known && !prompts && v.Steps[v.Index+1].Rules[0] != "quit"
	rule := judge.RuleID(v.Rules[0])
	d.Through, d.Minor, d.Rules = v.Index+1, false, []string{rule}
	switch {
	case ended && more && (v.Index < len(v.Commands) || v.Frame(2) != nil) && (prompts || !known):
		d.Symptom = judge.Ignored
		d.Detail = "The game should end here, but your program goes on."
		d.WantText += "\n" + a.Ending(v.After.Status)
		if claims(v.After.Status) {
			d.Symptom, d.Rules = judge.Extra, []string{"game-over"}
		}
		if v.After.Status == engine.Won {
			d.Unless = []string{"start-board"}
		}
	case !ended && !more && v.Index > 0 && (claims(engine.Won) || claims(engine.Lost) || stopsShort):
		d.Detail = "The game should go on, but your program ends it."
		d.GotText += "\n" + v.Seen.Ending
		if claims(engine.Won) {
			d.Rules, d.Unless = []string{"win-exit"}, []string{"start-board"}
		} else if claims(engine.Lost) || rule == "mine-harm" {
			d.Rules = []string{"death"}
		}
	case !ended && v.IsLast() && v.RunsOut && v.Frame(2) != nil:
		d.Symptom, d.Rules = judge.Extra, []string{judge.InputEnds}
		d.Detail = "Your program goes on printing the map."
	default:
		return nil
	}
	return []judge.Difference{d}
}
