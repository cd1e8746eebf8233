package check

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// mistake is a broken rule, and the shortest trial that shows it.
type mistake struct {
	Trial
	// rule has its circumstance, if any.
	rule string
	// latent is set if its damage has shown only at a later command.
	latent bool
	// input, if set, is the one that showed it, where later games are typed otherwise.
	input string
	// misprints is set if it has led to a wrong board, and not only to a crash or a hang.
	misprints bool
	// erratic is set if the program did something else when the trial was played again.
	erratic bool
	// outcomes tell apart what the program did wrong in each fixed game that it accounts for.
	outcomes []string
}

// doubt is a failure of one rule that was put down to a known mistake in another.
// A second mistake would have looked the same, so the rule cannot be said to hold.
type doubt struct {
	rule    string
	because *mistake
}

// ledger is what a check has learned of the rules so far.
type ledger struct {
	info engine.Info
	plan *Plan
	// mistakes are in the order found.
	mistakes []*mistake
	doubts   []doubt
	// traced has the mistake that a difference, by the name of its first rule, has been traced to.
	traced map[string]*mistake
	// passes counts the steps in which each rule held.
	passes map[string]int
	// answered is set once any command has got a board.
	answered bool
}

// Passes counts the steps in which a rule held.
func (l *ledger) Passes(rule string) int { return l.passes[rule] }

// Pass notes that a rule held.
func (l *ledger) Pass(rule string) { l.passes[rule]++ }

// Broken reports whether a rule is known to be broken.
func (l *ledger) Broken(rule string) bool { return l.find(rule) != nil }

// Blame records a mistake that a trial shows.
func (l *ledger) Blame(t Trial, d judge.Difference) { l.record(t.blaming(d)) }

func (l *ledger) credit(t Trial) {
	l.answered = l.answered || len(t.Verdict.Seen.Frames) > 1
	for _, rule := range t.Verdict.Passed {
		l.Pass(rule)
	}
}

func (l *ledger) find(rule string) *mistake {
	if i := slices.IndexFunc(l.mistakes, func(m *mistake) bool { return m.rule == rule }); i >= 0 {
		return l.mistakes[i]
	}
	return nil
}

// record keeps a failure that no known mistake explains.
func (l *ledger) record(t Trial) *mistake {
	found := &mistake{Trial: t, rule: t.Failure.Rules[0], misprints: !t.fatal()}
	if t.Failure.Cause != "" {
		found.rule, found.latent = t.Failure.Cause, true
	}
	known := l.find(found.rule)
	switch {
	case known == nil:
		l.mistakes = append(l.mistakes, found)
		return found
	case found.fatal() && !known.fatal():
		*known = *found
		known.misprints = true
	default:
		known.latent = known.latent || found.latent
	}
	return known
}

// suspect casts doubt on the rule of a difference that a known mistake explains.
func (l *ledger) suspect(d judge.Difference, because *mistake) {
	if l.plan.Tangled && because.spoilsTheRest() {
		return
	}
	found := doubt{judge.RuleID(d.Rules[0]), because}
	// On a program's own maps, which steps are explained away is a matter of the roll.
	// So there each step is judged from where the program stands, and hides no other.
	if !d.Guess && !l.plan.OwnMaps && !slices.Contains(l.doubts, found) {
		l.doubts = append(l.doubts, found)
	}
}

// hiddenBy is the mistake that casts doubt on a rule, if any does. A feature that is
// absent hides nothing, as the rules that depend on it get no evidence. And a breach
// of an open rule must cost no marks.
func (l *ledger) hiddenBy(id string) *mistake {
	for _, d := range l.doubts {
		if rule, _ := l.info.Rule(judge.RuleID(d.because.rule)); d.rule == id && !rule.Open && !l.absent(d.because) {
			return d.because
		}
	}
	return nil
}

// absent reports whether a feature has not been written: it does nothing, ever.
func (l *ledger) absent(m *mistake) bool {
	id, symptom := judge.RuleID(m.rule), m.Failure.Symptom
	if id == l.plan.Probes.KeyRule && symptom == judge.Silent {
		return !l.answered
	}
	return slices.Contains(l.plan.Features, id) && l.passes[id] == 0 && (symptom == judge.Ignored || symptom == judge.Silent)
}

// explanation is the known mistake that accounts for a difference, if any. needs
// is the rule that the failing command belongs to.
func (l *ledger) explanation(d judge.Difference, needs string) *mistake {
	if m := l.traced[d.Rules[0]]; m != nil && !d.Symptom.Fatal() {
		return m
	}
	for i, rule := range d.Rules {
		switch m := l.find(rule); {
		case m == nil:
		case i == 0 && d.Symptom.Fatal() && !m.fatal():
			return nil // A crash is the graver way to break the rule.
		case i == 0 || m.Failure.Symptom == d.Symptom || l.absent(m) && !d.Symptom.Fatal():
			return m
		}
	}
	leadsToIt := func(name string) bool { return slices.Contains(d.Unless, name) }
	for _, m := range l.mistakes {
		lacksCommand := judge.RuleID(m.rule) == needs && l.absent(m)
		printsNothing := d.Symptom == judge.Silent && m.Step().Unprinted && m.Step().Needs == needs
		misleads := m.misprints && (leadsToIt(m.rule) || slices.ContainsFunc(m.Failure.Shows, leadsToIt))
		if lacksCommand || printsNothing || misleads {
			return m
		}
	}
	return nil
}

// explain is the known mistake that accounts for a trial's failure, if any.
func (l *ledger) explain(t Trial) *mistake {
	for _, m := range l.mistakes {
		// One command that dies in the same way twice most likely has one fault.
		diesAlike := t.fatal() && m.Failure.Symptom == t.Failure.Symptom && m.run.Crash() == t.run.Crash()
		if diesAlike && m.rule != judge.InputEnds && m.Step().Needs == t.Step().Needs {
			return m
		}
	}
	return l.explanation(*t.Failure, t.Step().Needs)
}

// settle drops the mistakes that one found later accounts for. Where cases can be
// edited, they come in such an order that causes are found first.
func (l *ledger) settle() {
	if l.plan.Editable {
		return
	}
	for _, m := range slices.Backward(slices.Clone(l.mistakes)) {
		i := slices.IndexFunc(l.mistakes, func(other *mistake) bool { return other != m && slices.Contains(m.Failure.Unless, other.rule) })
		if i >= 0 {
			l.suspect(*m.Failure, l.mistakes[i])
			l.mistakes = slices.DeleteFunc(l.mistakes, func(other *mistake) bool { return other == m })
		}
	}
}

// worst is the mistake to report for a rule, if it has any.
func (l *ledger) worst(id string) (worst *mistake) {
	for _, m := range l.mistakes {
		if judge.RuleID(m.rule) == id && (worst == nil || m.fatal() && !worst.fatal()) {
			worst = m
		}
	}
	return worst
}
