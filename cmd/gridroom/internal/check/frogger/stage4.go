package frogger

import (
	"errors"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// riverStage has the moving river and the superbug.
const riverStage = 4

// AtStage leaves the fourth stage out unless it is asked for, since many courses stop before it.
func (a assignment) AtStage(stage int) (check.Assignment, error) {
	a.withRiver = stage >= riverStage
	if !a.withRiver && inStageFour(a.start) {
		return nil, errors.New("this level has a moving river or a superbug, which are stage 4: add --stage 4")
	}
	return a, nil
}

func isMoving(s engine.State) bool { return s.Flags["moving"] }

func count(s engine.State, glyph string) (n int) {
	for _, piece := range s.Pieces {
		if piece.Glyph == glyph {
			n++
		}
	}
	return n
}

// inStageFour reports whether a move from a position needs that stage's rules.
func inStageFour(s engine.State) bool { return isMoving(s) || count(s, "S") > 0 }

func (a assignment) isRiverRule(name string) bool {
	rule, _ := a.game.Info().Rule(judge.RuleID(name))
	return rule.Stage == riverStage
}

// modeStep is a g command. No board shows the mode, so the command is known to work only once a row shifts.
func (a assignment) modeStep(s engine.State, command string) judge.Step {
	next, rule, _ := judge.Play(a.game, s, command)
	return judge.Step{Command: command, Before: s, After: next, Rules: []string{rule}, Needs: "river-shift", BoardRule: rule}
}

// unsupported is an edit in game mode, which the console refuses though the engine would take it.
func unsupported(s engine.State, command string) judge.Step {
	const rule = "mode-no-edits"
	return judge.Step{Command: command, Before: s, After: s, Rules: []string{rule}, Needs: "river-shift", BoardRule: rule}
}

// wrongMoves are the results of the fourth stage's known mistakes that look unlike the true result.
func (a assignment) wrongMoves(step judge.Step) []engine.Mistake {
	move, _ := a.game.Parse(step.Command)
	truth := transcript.Picture(step.After)
	return slices.DeleteFunc(a.tutor.Mistakes(step.Before, move), func(m engine.Mistake) bool {
		looksRight := m.Result.Counts["lives"] == step.After.Counts["lives"] && slices.Equal(transcript.Picture(m.Result), truth)
		return looksRight || !a.isRiverRule(m.Rule)
	})
}

// riverRules are the rules that a move of the fourth stage puts to the test: those whose breach would show.
func (a assignment) riverRules(step judge.Step) (rules []string) {
	for _, mistake := range a.wrongMoves(step) {
		rules = append(rules, mistake.Rule)
	}
	return rules
}

func diedInMode(step judge.Step) bool { return isMoving(step.Before) && len(step.Boards) == 2 }

// rulesFromHistory are those that a step tests only because of the steps before it.
func rulesFromHistory(earlier []judge.Step, step judge.Step) (rules []string) {
	if slices.Contains(step.Rules, "river-shift") && (diedInMode(step) || slices.ContainsFunc(earlier, diedInMode)) {
		rules = append(rules, "river-after-death")
	}
	turnedOn := func(step judge.Step) bool { return !isMoving(step.Before) && isMoving(step.After) }
	hasGround := strings.ContainsAny(strings.Join(step.After.Rows, ""), "LT")
	if !isMoving(step.Before) && !isMoving(step.After) && hasGround && slices.ContainsFunc(earlier, turnedOn) {
		rules = append(rules, "mode-off")
	}
	return rules
}
