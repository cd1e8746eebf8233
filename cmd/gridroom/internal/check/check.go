// Package check finds the mistakes in a student's console game. It plays many
// games on the program and on the engine, and reports each broken rule once,
// with the shortest input that it found to show it.
package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
)

// Options say what to check, and how.
type Options struct {
	// Stage is the last stage to check; 0 means all.
	Stage int
	// Skip lists the ids of rules that do not count.
	Skip []string
	// Exact makes differences of format count.
	Exact bool
	// Seed chooses the random games.
	Seed uint64
	// Games caps those that follow Frogger's and the maze's written cases; 0 is the usual number.
	Games int
	// TimeLimit ends the search, with what it has found.
	TimeLimit time.Duration
	// Workers is how many copies of the program may run at once.
	Workers int
	// Progress, if set, is told what is being tried.
	Progress func(phase string, done, total, mistakes int)
}

// plan is how one game is checked.
type plan struct {
	search func(*session)
	// first is the simplest case, and last the simplest that has a command and then runs out of input.
	first, last judge.Case
	// steady is a few simple commands, which show whether each gets one board, and
	// rhythm is the rule that a program breaks if they do not.
	steady judge.Case
	rhythm string
	// filler is a command that is safe to repeat when the input must not run out.
	filler string
	// features are the rules that a program can simply lack, as opposed to get wrong.
	features []string
	// editable is set if a case is still worth playing with a command taken out,
	// which in a maze would only send the player somewhere else.
	editable bool
	// ownMaps is set if a case cannot be replayed until the program has shown its map.
	ownMaps bool
	// unreachable are rules that the assignment's console never puts to the test.
	unreachable []string
}

var plans = map[string]plan{"frogger": froggerPlan, "maze": mazePlan, "survival": survivalPlan}

// formatRules are what every game has besides its own rules.
var formatRules = []engine.Rule{
	{ID: judge.Wording, Statement: "The program prints the assignment's words."},
	{ID: judge.Spacing, Statement: "The program prints the assignment's spaces and line breaks, and no screen codes."},
}

// Validate checks the options against a game.
func (o Options) Validate(info engine.Info) error {
	var ids []string
	stages := 0
	for _, rule := range slices.Concat(info.Rulebook, formatRules) {
		if rule.Stage > 0 || slices.Contains(formatRules, rule) {
			ids, stages = append(ids, rule.ID), max(stages, rule.Stage)
		}
	}
	if o.Stage < 0 || o.Stage > stages {
		return fmt.Errorf("%s has stages 1 to %d", info.Name, stages)
	}
	for _, id := range o.Skip {
		if _, known := info.Rule(id); !known && !slices.Contains(ids, id) {
			return fmt.Errorf("%s has no rule %q to skip; its rules are %s", info.Name, id, strings.Join(ids, ", "))
		}
	}
	return nil
}

// Run checks one program. An error means that it could not be run, or that ctx ended.
func Run(ctx context.Context, game engine.Game, p program.Program, options Options) (Result, error) {
	j, err := judge.New(game)
	if err != nil {
		return Result{}, err
	}
	s := newSession(ctx, game, j, p, options)
	if s.probe() {
		s.plan.search(s)
	}
	return s.result(), s.runner.err
}
