package check

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
	"gridroom/engine/plaintext"
)

const (
	// maxRetries is how many failing commands are taken out of one case, to see
	// what they hide.
	maxRetries = 8
	// maxCrashes is how often a rule may crash the program before cases avoid it.
	maxCrashes = 4
	// faultyShare divides the time limit of a search that is slow for the mistakes
	// that it has found: one with hangs, or with random games to shrink.
	faultyShare = 4
	// maxSlips is how many differences of format are listed, and slipSamples how
	// many games are searched for them.
	maxSlips, slipSamples = 10, 150
)

// mistake is a broken rule, and the shortest trial that shows it.
type mistake struct {
	trial
	// rule has its circumstance, if any.
	rule string
	// latent is set if its damage has shown only at a later command.
	latent bool
	// input, if set, is the one that showed it, where later games are typed otherwise.
	input string
}

// session is the check of one program. One goroutine uses it.
type session struct {
	Options
	game    engine.Game
	plan    plan
	program program.Program
	judge   *judge.Judge
	runner  *runner
	dice    *rand.Rand
	began   time.Time

	// mistakes are in the order found.
	mistakes []*mistake
	// passes counts the steps in which each rule held.
	passes map[string]int
	// deaths counts the crashes and hangs at each rule.
	deaths map[string]int
	// atEnd is how the program fails when its input ends, if that leaves its output whole.
	atEnd *program.Result
	// random is set once the written cases are done, and every feature has had its
	// chance to show that it works.
	random bool
	// answered is set once any command has got a board.
	answered bool
	slips    []slip
	sampled  int
	notes    []string
	// outOfTime is set if the search was cut short, and exhaustive if it tried all there is.
	outOfTime, exhaustive bool
}

type slip struct {
	judge.Slip
	judge.Case
}

func newSession(ctx context.Context, game engine.Game, j *judge.Judge, p program.Program, options Options) *session {
	s := &session{
		Options: options, game: game, plan: plans[game.Info().Name], program: p, judge: j, began: time.Now(),
		runner: &runner{ctx: ctx, program: p, judge: j, results: map[string]program.Result{}},
		dice:   rand.New(rand.NewPCG(options.Seed, 0)), passes: map[string]int{}, deaths: map[string]int{},
	}
	j.Excused = func(d judge.Difference) bool { return s.explanation(&d, "") != nil }
	return s
}

func (s *session) note(text string) { s.notes = append(s.notes, text) }

func (s *session) progress(phase string, done, total int) {
	if s.Progress != nil {
		s.Progress(phase, done, total, len(s.reportable()))
	}
}

// stopped reports whether it is time to give up the search.
func (s *session) stopped() bool {
	limit := s.TimeLimit
	if slices.ContainsFunc(s.mistakes, func(m *mistake) bool {
		return s.random || m.run.Ending == program.TimedOut && m.rule != "input-ends"
	}) {
		limit /= faultyShare
	}
	s.outOfTime = s.outOfTime || time.Since(s.began) > limit
	return s.outOfTime || s.runner.err != nil
}

func (s *session) find(rule string) *mistake {
	if i := slices.IndexFunc(s.mistakes, func(m *mistake) bool { return m.rule == rule }); i >= 0 {
		return s.mistakes[i]
	}
	return nil
}

// absent reports whether a feature has not been written: it does nothing, ever.
func (s *session) absent(m *mistake) bool {
	id := judge.RuleID(m.rule)
	if id == "command-loop" {
		return !s.answered && m.failure.Symptom == judge.Silent
	}
	return slices.Contains(s.plan.features, id) && s.passes[id] == 0 &&
		(m.failure.Symptom == judge.Ignored || m.failure.Symptom == judge.Silent)
}

// explanation is the known mistake that accounts for a difference, if any. needs
// is the rule that the failing command belongs to.
func (s *session) explanation(d *judge.Difference, needs string) *mistake {
	for i, rule := range d.Rules {
		switch m := s.find(rule); {
		case m == nil:
		case i == 0 && isFatal(d.Symptom) && !m.fatal():
			return nil // A crash is the graver way to break the rule.
		case i == 0 || m.failure.Symptom == d.Symptom || s.absent(m) && !isFatal(d.Symptom):
			return m
		}
	}
	for _, m := range s.mistakes {
		if id := judge.RuleID(m.rule); slices.Contains(d.Unless, m.rule) || id == needs && s.absent(m) ||
			slices.ContainsFunc(m.failure.Shows, func(name string) bool { return slices.Contains(d.Unless, name) }) {
			return m
		}
	}
	return nil
}

func (s *session) explain(t trial) *mistake {
	for _, m := range s.mistakes {
		// One command that dies in the same way twice most likely has one fault.
		if t.fatal() && m.failure.Symptom == t.failure.Symptom && m.rule != "input-ends" && m.step().Needs == t.step().Needs && m.run.Crash() == t.run.Crash() {
			return m
		}
	}
	return s.explanation(t.failure, t.step().Needs)
}

// avoids reports whether cases should keep off a rule: it is for a later stage, it
// is slow to fail, or there is nothing to test.
func (s *session) avoids(step judge.Step) bool {
	return slices.ContainsFunc(append(slices.Clip(step.Rules), step.Needs), func(name string) bool {
		if rule, _ := s.game.Info().Rule(judge.RuleID(name)); s.plan.editable && s.Stage > 0 && rule.Stage > s.Stage {
			return true
		}
		m := s.find(name)
		return s.deaths[name] >= maxCrashes || m != nil && s.random && s.absent(m)
	})
}

// without takes the steps that match out of a case, and then any that come to match.
func (s *session) without(c judge.Case, matches func(judge.Step) bool) judge.Case {
	for {
		steps, kept := s.judge.Replay(c), []string(nil)
		if c.Turtles != nil && matches(steps[0]) {
			c.Turtles = nil
			continue
		}
		for i, command := range c.Commands {
			if i+1 >= len(steps) || !matches(steps[i+1]) {
				kept = append(kept, command)
			}
		}
		if len(kept) == len(c.Commands) {
			return c
		}
		c.Commands = kept
	}
}

// admit trims a case to what is worth running.
func (s *session) admit(c judge.Case) judge.Case {
	switch {
	case s.plan.ownMaps || s.Stage == 0 && len(s.deaths) == 0 && !slices.ContainsFunc(s.mistakes, s.absent):
		return c
	case s.plan.editable:
		return s.without(c, s.avoids)
	case len(s.deaths) == 0:
		return c
	}
	if i := slices.IndexFunc(s.judge.Replay(c)[1:], s.avoids); i >= 0 {
		return c.Through(i)
	}
	return c
}

// examineAll runs cases a batch at a time, and reports whether it got through them.
func (s *session) examineAll(phase string, cases []judge.Case) bool {
	done := 0
	for batch := range slices.Chunk(cases, 16*s.Workers) {
		admitted, known := make([]judge.Case, len(batch)), len(s.mistakes)
		for i, c := range batch {
			admitted[i] = s.admit(c)
		}
		s.runner.prepare(admitted, s.Workers)
		for i, c := range admitted {
			if s.stopped() {
				return false
			}
			if len(s.mistakes) != known {
				c = s.admit(batch[i])
			}
			s.progress(phase, done, len(cases))
			s.examine(c)
			done++
		}
	}
	return true
}

// examine finds the mistakes that one case can show.
func (s *session) examine(c judge.Case) {
	for range maxRetries {
		t := s.try(c)
		if t.run.Ending == program.TimedOut && t.failure != nil && s.explain(t) == nil {
			s.runner.confirm(c)
			t = s.try(c)
		}
		if s.runner.err != nil {
			return
		}
		for _, rule := range t.verdict.Passed {
			s.passes[rule]++
		}
		if t.failure == nil {
			s.sampleFormat(t)
			return
		}
		if t.vague || s.explain(t) == nil {
			t = s.locate(t)
		}
		if c = s.account(c, t); !s.plan.editable && !t.failure.Minor || t.run.Ending == program.TimedOut || s.stopped() {
			return
		}
	}
}

// account puts a failure down to a known mistake or a new one, and returns the case
// to go on with.
func (s *session) account(c judge.Case, t trial) judge.Case {
	latent := func(step judge.Step) bool {
		return slices.ContainsFunc(s.mistakes, func(m *mistake) bool {
			return m.latent && slices.Contains(step.Rules, m.rule) || m.rule == step.Needs && s.absent(m)
		})
	}
	if t.fatal() {
		s.deaths[t.failure.Rules[0]]++
		if t.run.Ending == program.TimedOut {
			s.deaths[t.failure.Rules[0]]++ // A hang costs more time.
		}
	}
	switch m := s.explain(t); {
	case m != nil:
		if t = t.cut(); !s.plan.editable && t.failure.Rules[0] == m.rule && t.failure.Symptom == m.failure.Symptom && len(t.Commands) < len(m.Commands) {
			m.trial = t
		}
	case !s.plan.editable:
		s.record(t)
	default:
		if clean := s.without(t.Case, latent); size(clean) < size(t.Case) && s.try(clean).failure == nil {
			return s.without(c, latent)
		}
		s.record(s.shrink(t))
	}
	switch {
	case t.failure.Minor || !s.plan.editable:
	case t.failure.Step == 0:
		c.Turtles = nil
	default:
		c.Commands = slices.Delete(slices.Clone(c.Commands), t.failure.Step-1, t.failure.Step)
	}
	return s.admit(c)
}

func size(c judge.Case) int { return len(c.Turtles) + len(c.Commands) }

// record keeps a failure that no command can be taken from.
func (s *session) record(t trial) {
	found := &mistake{trial: t, rule: t.failure.Rules[0]}
	if t.failure.Cause != "" {
		found.rule, found.latent = t.failure.Cause, true
	}
	switch m := s.find(found.rule); {
	case m == nil:
		s.mistakes = append(s.mistakes, found)
	case found.fatal() && !m.fatal():
		*m = *found
	default:
		m.latent = m.latent || found.latent
	}
	// A program that ignores "q" reaches the end of its input in every game.
	s.judge.Overruns = s.judge.Overruns || found.rule == "quit"
}

func (s *session) sampleFormat(t trial) {
	if s.sampled >= slipSamples && t.verdict.Last().After.Status != engine.Won || !t.verdict.Flawless {
		return
	}
	s.sampled++
	for _, found := range s.judge.Slips(t.Case, plaintext.Decode(t.run.Output), t.verdict) {
		if len(s.slips) < maxSlips && !slices.ContainsFunc(s.slips, func(known slip) bool { return known.Key() == found.Key() || known.Got == found.Got && found.Got != "" }) {
			s.slips = append(s.slips, slip{found, t.Case})
		}
	}
}
