package frogger

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

var (
	livesLine = regexp.MustCompile(`(?im)^.*\bli(?:fe|ves)\b.*$`)
	// livesLeft tells a count of lives from a line such as "You lose 1 life".
	livesLeft = regexp.MustCompile(`(?i)left|remain|lives\s*[:=]|have`)
	number    = regexp.MustCompile(`-?\d+`)
)

// afterBoard checks what follows a right board: a death, an ending, or nothing.
func (a assignment) afterBoard(v judge.View) []judge.Difference {
	d := judge.Difference{Want: v.Boards[0], Got: v.Board(0), GotText: v.Text(1), Unless: []string{"start-board"}}
	if slices.Equal(v.Seen.Frames[0].Board, v.Steps[0].Boards[0]) {
		d.Unless = nil
	}
	switch {
	case len(v.Boards) == 2:
		return a.afterDeath(v, d)
	case v.After.Status == engine.Playing:
		return a.afterSafeStep(v, d)
	case v.Frame(1) == nil:
		return nil
	}
	d.Through, d.WantText, d.Rules = v.Index+1, a.Ending(v.After.Status), v.Rules[:1]
	d.Symptom = judge.Ignored
	d.Detail = "The game should end here, but your program prints another board."
	if v.After.Status == engine.Lost {
		d.Unless = append(d.Unless, fate(v.Step))
	}
	if strings.Contains(v.Text(1), d.WantText) {
		d.Symptom, d.Rules = judge.Extra, []string{"game-over"}
	} else if livesLine.MatchString(v.Text(1)) {
		d.Symptom = judge.Extra
	}
	return []judge.Difference{d}
}

// afterDeath checks the count of lives, and the second board with the frog back at its start.
func (a assignment) afterDeath(v judge.View, d judge.Difference) []judge.Difference {
	lives, again, text := v.After.Counts["lives"], v.Board(1), v.Text(1)
	d.WantText, d.Rules = fmt.Sprintf("# LIVES LEFT: %d #", lives), []string{fate(v.Step)}
	mentions := livesLine.FindAllString(text, -1)
	prompts, known := v.Prompts(text)
	onlyPrompts := known && transcript.Letters(text) == transcript.Letters(v.Seen.Frames[1].Before)
	switch {
	case again == nil && a.says(text, engine.Won):
		d.Rules = []string{"win-lily-pad", fate(v.Step)}
		d.Detail = "The frog is not on a lily pad, so it should lose a life, but your program says that it has won."
	case again == nil && (a.says(text, engine.Lost) || !prompts && len(v.Seen.Frames) > 2 && lives == 1):
		d.Rules, d.Unless = []string{"last-life"}, append(d.Unless, fate(v.Step))
		d.Detail = fmt.Sprintf("The frog should have %d of its lives left, but your game is over.", lives)
	case again == nil && mentions != nil:
		d.Rules = []string{"back-to-start"}
		d.Detail = "The board should be printed again, with the frog back at its start."
	case again == nil || mentions == nil && prompts && (!slices.Equal(again, v.Boards[1]) || onlyPrompts):
		d.Symptom = judge.Ignored
		d.Detail = "The frog should lose a life here, but yours does not."
		if fate(v.Step) == "bug-bite" {
			d.Unless = append(d.Unless, whatBroughtTheBiter(v)...)
		}
	case len(v.WrongCells(v.Boards[1], again)) > 0:
		d.Want, d.Got, d.Rules = v.Boards[1], again, []string{"back-to-start"}
		wrong := judge.Describe(a.game.Info(), d.Want, d.Got, v.WrongCells(d.Want, d.Got))
		d.Detail = "After the lost life the board is printed again. " + wrong
	case wrongLives(mentions, lives):
		d.Minor, d.Rules = true, []string{"last-life"}
		d.Detail = fmt.Sprintf("The frog should have %d of its lives left, but your program gives another number.", lives)
		if fate(v.Step) == "bug-bite" {
			d.Rules, d.Guess = []string{"bug-bite", "last-life"}, true
		}
	default:
		return leftOver(v, 2)
	}
	return []judge.Difference{d}
}

// whatBroughtTheBiter are the rules whose breach could have left a bug elsewhere than on the frog.
func whatBroughtTheBiter(v judge.View) []string {
	rules := bugHistory(v, landing(v.Before, v.Command).Row)
	if len(v.Before.Pieces) == 2 && slices.Contains(v.Rules, "bug-stuck") {
		// A bug that has never moved can bite whether or not bugs move rightly.
		return judge.Except(rules, "bug-turn", "bug-step")
	}
	return rules
}

// wrongLives reports whether some of the lines count the lives left, and none rightly.
func wrongLives(mentions []string, lives int) (wrong bool) {
	for _, line := range mentions {
		numbers := number.FindAllString(line, -1)
		if slices.Contains(numbers, strconv.Itoa(lives)) {
			return false
		}
		wrong = wrong || numbers != nil && livesLeft.MatchString(line)
	}
	return wrong
}

func (a assignment) says(text string, status engine.Status) bool {
	return strings.Contains(transcript.Letters(text), transcript.Letters(a.Ending(status)))
}

// afterSafeStep looks for a death or an ending that should not be there.
func (a assignment) afterSafeStep(v judge.View, d judge.Difference) []judge.Difference {
	at, next := judge.Player(v.After), v.Board(1)
	if v.Index == 0 {
		return leftOver(v, 1)
	}
	prompts, known := v.Prompts(v.Text(1))
	// Anywhere on the bank will do, as the program may have that wrong too.
	sentHome := next != nil && strings.Contains(next[frogHome.Row], "F")
	saysWon := next == nil && a.says(v.Text(1), engine.Won)
	switch {
	case saysWon:
		d.Detail = "The frog is not on a lily pad, but your program says that it has won."
	case next == nil && !v.IsLast() && known && !prompts:
		d.Through = v.Index + 1
		d.Detail = "The game should go on after `" + v.Command + "`, but your program stops."
	case sentHome && livesLine.MatchString(v.Text(1)) && !livesLine.MatchString(v.Seen.Frames[0].Before) && diedUnasked(v, next):
		d.Detail = "The frog is safe at " + judge.Place(at) + ", but your program takes a life."
	default:
		return leftOver(v, 1)
	}
	// Blame comes last because it reads the whole game so far, which a right step must not cost.
	switch {
	case v.Needs != "move-hop":
		d.Rules = v.Rules[:1]
	case v.LastWant.At(at) == 'B':
		d.Rules, d.Unless = []string{"bug-swap"}, append(d.Unless, bugHistory(v, at.Row)...)
	default:
		d.Rules = []string{hopRules(v.Before, v.Command)[0] + "/safety"}
		d.Cause, d.Culprit = hiddenCause(v, []engine.Cell{at})
	}
	if saysWon {
		d.Rules = []string{"win-lily-pad"}
	}
	return []judge.Difference{d}
}

// diedUnasked tells a board that follows a death from the answer to the next command.
func diedUnasked(v judge.View, next transcript.Board) bool {
	if v.IsLast() {
		return !v.Seen.Overruns
	}
	following := v.Steps[v.Index+1]
	return !slices.Equal(next, following.Boards[0]) && fate(following) == "" && judge.Player(following.After).Row != frogHome.Row
}

// leftOver looks for boards after the last command's.
func leftOver(v judge.View, boards int) []judge.Difference {
	if !v.IsLast() || v.Seen.Overruns || v.Frame(boards) == nil {
		return nil
	}
	d := judge.Difference{
		Symptom: judge.Extra, Rules: []string{"command-loop"}, Got: v.Board(boards), GotText: v.Text(boards),
		Detail: "Your program prints one board too many after `" + v.Command + "`.",
	}
	if v.Index == 0 {
		d.Rules, d.Detail = v.Rules, "Your program prints a second board before it is given any command."
	}
	return []judge.Difference{d}
}
