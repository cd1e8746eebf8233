// Package check finds the mistakes in a student's console game, and gives it a mark.
// It plays a fixed set of games on the program and on the engine, and reports each
// broken rule once, with the shortest input that it found to show it.
//
// It knows no game. Each has a package beside this one, which provides a Suite.
package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
)

// Options say what to check, and how.
type Options struct {
	// Level is the text of the level that the program plays, or empty for the assignment's.
	Level string
	// Stage is the last stage to check; 0 means all that the game checks unasked.
	Stage int
	// Skip lists the ids of rules that do not count.
	Skip []string
	// Exact makes differences of format count.
	Exact bool
	// Weights has what some rules are worth. Any other is worth 1, or 0 if it is open.
	Weights map[string]float64
	// Points is the full mark; 0 means the sum of the weights.
	Points float64
	// Seed chooses the random games.
	Seed int64
	// Games is how many follow the written cases; 0 is the usual number.
	Games int
	// HangAfter is how long a program may compute with nothing to show before it counts as stuck.
	HangAfter time.Duration
	// TimeLimit, if it is not 0, cuts the check short and leaves it without a mark.
	TimeLimit time.Duration
}

// Share is what one program's check gets of the computer and the screen. It has no effect on the result.
type Share struct {
	// Workers is how many copies of the program may compute at once.
	Workers int
	// Memory is how many bytes all those copies may hold, or 0 if there is plenty.
	Memory int
	// Progress, if set, is told what is being tried.
	Progress func(phase string, done, total, mistakes int)
}

// Checker checks programs for one game under one set of options. It is safe for concurrent use.
type Checker struct {
	game    Subject
	options Options
	// rules are those that a program is held to, with their weights, before any is judged.
	rules []RuleResult
	// unused holds the preparation that New made, until a program takes it.
	unused chan preparation
}

// preparation is what the check of one program starts from.
type preparation struct {
	assignment Assignment
	plan       Plan
}

// New returns an error if the options do not fit the game.
func New(game Subject, options Options) (*Checker, error) {
	c := &Checker{game: game, options: options, unused: make(chan preparation, 1)}
	first, err := c.prepare()
	if err != nil {
		return nil, err
	}
	if err := options.validate(game.Info()); err != nil {
		return nil, err
	}
	c.rules = options.markScheme(options.testedRules(game.Info(), first.assignment, first.plan))
	c.unused <- first
	if totalWeight(c.rules) == 0 && options.Points > 0 {
		return nil, errors.New("no rule that is checked has any weight, so there is nothing to share the points among")
	}
	return c, nil
}

func (c *Checker) prepare() (preparation, error) {
	select {
	case unused := <-c.unused:
		return unused, nil
	default:
	}
	assignment, err := c.game.Open(c.options.Level)
	if staged, ok := assignment.(Staged); ok && err == nil {
		assignment, err = staged.AtStage(c.options.Stage)
	}
	if err != nil {
		return preparation{}, err
	}
	dice := rand.New(rand.NewPCG(uint64(c.options.Seed), 0))
	return preparation{assignment, assignment.Plan(dice, c.options.Games)}, nil
}

func (o Options) validate(info engine.Info) error {
	var ids []string
	stages := 0
	for _, rule := range info.Rulebook {
		if rule.Stage > 0 {
			ids = append(ids, rule.ID)
			stages = max(stages, rule.Stage)
		}
	}
	for _, rule := range slices.Concat(judge.ConsoleRules, judge.FormatRules) {
		ids = append(ids, rule.ID)
	}
	if o.Stage < 0 || o.Stage > stages {
		return fmt.Errorf("%s has stages 1 to %d", info.Name, stages)
	}
	for _, id := range o.Skip {
		if _, known := info.Rule(id); !known && !slices.Contains(ids, id) {
			return fmt.Errorf("%s has no rule %q to skip; its rules are %s", info.Name, id, strings.Join(ids, ", "))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(o.Weights)) {
		if !slices.Contains(ids, id) {
			return fmt.Errorf("%s has no rule %q to give a weight; its rules are %s", info.Name, id, strings.Join(ids, ", "))
		}
	}
	return nil
}

// errTimeLimit ends a check whose Options.TimeLimit has passed.
var errTimeLimit = errors.New("the time limit passed")

// Run checks one program. If that cannot be run, or ctx ends, the result has an Error.
func (c *Checker) Run(ctx context.Context, p program.Program, share Share) Result {
	prepared, err := c.prepare()
	if err != nil {
		return c.Unrun(err)
	}
	if c.options.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, c.options.TimeLimit, errTimeLimit)
		defer cancel()
	}
	runner := newRunner(ctx, p, c.options.HangAfter)
	defer runner.stop()
	s := newSession(c.game.Info(), prepared.assignment, prepared.plan, runner, c.options, share)
	s.search()
	if runner.err != nil && !errors.Is(runner.err, errTimeLimit) {
		return c.Unrun(runner.err)
	}
	if failed := prepared.plan.Err; failed != nil && failed() != nil {
		return c.Unrun(failed())
	}
	return marker{s}.result(c.rules)
}

// Unrun is the result of a program that could not be built or run. It has the same
// rules as any other, so that it is out of the same total.
func (c *Checker) Unrun(why error) Result {
	rules := slices.Clone(c.rules)
	for i := range rules {
		if rules[i].Status == Unchecked {
			rules[i].Reason = "The program could not be run."
		}
	}
	return Result{Error: why, Rules: rules, OutOf: c.options.outOf(rules), NoMark: why.Error()}
}
