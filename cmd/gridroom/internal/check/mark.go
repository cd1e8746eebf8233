package check

import (
	"cmp"
	"math"
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Status is what became of a rule.
type Status string

// The statuses of a rule. Only Passed earns anything.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	// Unchecked is a rule that could not be judged.
	Unchecked Status = "unchecked"
)

// RuleResult is one rule of the stages that were checked.
type RuleResult struct {
	engine.Rule
	Status Status `json:"status"`
	// Weight is what the rule is worth, before the total is scaled to the course's points.
	Weight float64 `json:"weight"`
	// Reason says why an unchecked rule could not be judged.
	Reason string `json:"reason,omitempty"`
}

// testedRules are the game's rules that a faultless program would be seen to keep. The
// assignment's maze has one monster, for instance, so none ever meets another.
func (o Options) testedRules(info engine.Info, console judge.Console, plan Plan) []engine.Rule {
	met := map[string]bool{judge.InputEnds: true}
	isLater := func(name string) bool { return plan.Editable && o.isLater(info, name) }
	for _, c := range slices.Concat(plan.Written, plan.Further) {
		for i, step := range console.Replay(c, judge.Seen{}) {
			if isLater(step.Needs) || slices.ContainsFunc(step.Rules, isLater) {
				break
			}
			for _, name := range step.Rules {
				met[judge.RuleID(name)] = true
			}
			if i > 0 && len(step.Boards) > 0 && !slices.Equal(step.Boards[0], transcript.Picture(step.Before)) {
				met[judge.Acted("")], met[judge.Acted(step.Needs)] = true, true
			}
		}
	}
	isUnmet := func(name string) bool {
		if id := judge.RuleID(name); name != judge.Acted(id) {
			return !met[id]
		}
		return !met[name]
	}
	return slices.DeleteFunc(slices.Clone(info.Rulebook), func(rule engine.Rule) bool {
		// What a game meets on the program's own maps cannot be known beforehand.
		untested := !plan.OwnMaps && (isUnmet(rule.ID) || slices.ContainsFunc(plan.Evidence[rule.ID], isUnmet))
		return rule.Stage == 0 || untested
	})
}

// isLater reports whether a rule is for a stage that is not being checked.
func (o Options) isLater(info engine.Info, name string) bool {
	rule, _ := info.Rule(judge.RuleID(name))
	return o.Stage > 0 && rule.Stage > o.Stage
}

// markScheme lists the rules that every program is held to, none of them judged yet.
func (o Options) markScheme(tested []engine.Rule) []RuleResult {
	rules := slices.DeleteFunc(tested, func(rule engine.Rule) bool { return o.Stage > 0 && rule.Stage > o.Stage })
	for _, rule := range judge.ConsoleRules {
		if o.Weights[rule.ID] > 0 {
			rules = append(rules, rule)
		}
	}
	if o.Exact {
		rules = append(rules, judge.FormatRules...)
	}
	scheme := make([]RuleResult, len(rules))
	for i, rule := range rules {
		weight, given := o.Weights[rule.ID]
		if !given && !rule.Open {
			weight = 1
		}
		scheme[i] = RuleResult{Rule: rule, Status: Unchecked, Weight: weight}
		if slices.Contains(o.Skip, rule.ID) {
			scheme[i] = RuleResult{Rule: rule, Status: Skipped}
		}
	}
	return scheme
}

func totalWeight(rules []RuleResult) (total float64) {
	for _, rule := range rules {
		total += rule.Weight
	}
	return total
}

func (o Options) outOf(rules []RuleResult) float64 {
	return cmp.Or(o.Points, round(totalWeight(rules)))
}

// Worth is a rule's share of the full mark.
func (r Result) Worth(rule RuleResult) float64 {
	if rule.Weight == 0 {
		return 0
	}
	return r.OutOf * rule.Weight / totalWeight(r.Rules)
}

// Mark is what the rules that passed are worth. It means nothing if NoMark is set.
func (r Result) Mark() float64 {
	earned := 0.0
	for _, rule := range r.Rules {
		if rule.Status == Passed {
			earned += r.Worth(rule)
		}
	}
	return round(earned)
}

// round keeps two decimal places.
func round(x float64) float64 { return math.Round(100*x) / 100 }

// whyUnjudged says why a rule with no mistake cannot be said to hold, and is empty if it can.
func (s marker) whyUnjudged(rule engine.Rule) string {
	switch {
	case s.withheld() != "" || s.leftUnplayed(rule.ID):
		return "The check was cut short."
	case slices.Contains(judge.FormatRules, rule) && len(s.sampled) == 0:
		return "No game was played without a mistake, so there is no text to compare."
	case slices.Contains(judge.ConsoleRules, rule) && s.passes[judge.Acted("")] == 0:
		return "No command was seen to do anything."
	case rule.Stage == 0:
		return ""
	}
	if m := s.hiddenBy(rule.ID); m != nil {
		return "Its games go wrong, but the mistake in " + judge.RuleID(m.rule) + " may be the only reason."
	}
	if s.passes[rule.ID] == 0 {
		return "No game got as far as it."
	}
	if i := slices.IndexFunc(s.plan.Relies[rule.ID], s.Broken); i >= 0 {
		return "It cannot be put to the test until " + judge.RuleID(s.plan.Relies[rule.ID][i]) + " is right."
	}
	samples := s.plan.Samples[rule.ID]
	missed := slices.DeleteFunc(slices.Clone(samples), func(name string) bool { return s.passes[name] > 0 })
	if 2*len(missed) > len(samples) {
		return "Most of its games go wrong before they get to it."
	}
	for _, name := range s.plan.Evidence[rule.ID] {
		switch id := judge.RuleID(name); {
		case s.passes[name] > 0:
		case id == "":
			return "No command was seen to do anything."
		case id == rule.ID:
			return "Nothing that the program printed shows it."
		default:
			return "It proves nothing until " + id + " is seen to work."
		}
	}
	return ""
}

// leftUnplayed reports whether the search halted before a written case for a rule.
func (s marker) leftUnplayed(id string) bool {
	return slices.ContainsFunc(s.unplayed, func(c judge.Case) bool {
		return s.plan.OwnMaps || judge.RuleID(judge.Last(s.judge.Replay(c)).Rules[0]) == id
	})
}
