package check

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// Result is the outcome of checking one program.
type Result struct {
	// Error says why the program could not be built or run.
	Error error
	// CutShort says why the check ended before its last game, if it did.
	CutShort string
	// NoMark says why the program has no mark, if it has none.
	NoMark string
	// OutOf is the full mark.
	OutOf float64
	// Findings are those that count, in the order of the assignment.
	Findings []Finding
	// Format has the differences of format, unless they count and are in Findings.
	Format []Finding
	Rules  []RuleResult
	Notes  []string
	// Games counts the runs of the program.
	Games int
	Took  time.Duration
}

// Unjudged are the rules that count, and were neither seen to hold nor to fail.
func (r Result) Unjudged() []RuleResult {
	return slices.DeleteFunc(slices.Clone(r.Rules), func(rule RuleResult) bool { return rule.Status != Unchecked })
}

// Complete reports whether every game was played, and every rule that counts was judged.
func (r Result) Complete() bool { return r.Error == nil && r.CutShort == "" && len(r.Unjudged()) == 0 }

// Sound reports whether the program was seen to keep every rule that counts.
func (r Result) Sound() bool { return r.Complete() && len(r.Findings) == 0 }

// marker turns a session whose search is over into a result. It plays nothing, and changes nothing.
type marker struct{ *session }

// withheld says why no rule can be said to hold, if that is so.
func (s marker) withheld() string {
	if errors.Is(s.runner.err, errTimeLimit) {
		return fmt.Sprintf("it reached the time limit of %v", s.options.TimeLimit)
	}
	if s.Broken(judge.SameOutput) || s.Broken(judge.NoTerminal) {
		return s.halted
	}
	return ""
}

func (s marker) result(scheme []RuleResult) Result {
	r := Result{OutOf: s.options.outOf(scheme), Notes: s.notes, Games: s.runner.runs, Took: time.Since(s.began)}
	if why := s.withheld(); why != "" {
		r.CutShort = "The check was cut short, because " + why + "."
		r.NoMark = r.CutShort
	} else if s.halted != "" {
		r.CutShort = "The check was cut short, because " + s.halted + "."
	}
	for _, rule := range s.withBrokenConsoleRules(scheme) {
		findings := s.findingsOf(rule.Rule)
		switch {
		case rule.Status == Skipped:
		case len(findings) > 0:
			rule.Status = Failed
			r.Findings = append(r.Findings, findings...)
		default:
			rule.Reason = s.whyUnjudged(rule.Rule)
			if rule.Reason == "" {
				rule.Status = Passed
			}
		}
		r.Rules = append(r.Rules, rule)
	}
	for _, rule := range judge.FormatRules {
		if !s.options.Exact && !slices.Contains(s.options.Skip, rule.ID) {
			r.Format = append(r.Format, s.findingsOf(rule)...)
		}
	}
	if s.plan.Exhaustive && r.Sound() {
		r.Notes = append(r.Notes, "Every key was tried from every position.")
	}
	if s.plan.OwnMaps && len(r.Findings) > 0 {
		r.Notes = append(r.Notes, "Your program rolls its own maps, so a mistake repeats only on a map like the one shown. "+
			"A fixed seed helps.")
	}
	return r
}

// withBrokenConsoleRules puts first the shared rules that the program breaks. Unless
// the course gives them a weight, they are listed only then, and are worth nothing.
func (s marker) withBrokenConsoleRules(scheme []RuleResult) []RuleResult {
	var broken []RuleResult
	for _, rule := range judge.ConsoleRules {
		listed := slices.ContainsFunc(scheme, func(other RuleResult) bool { return other.ID == rule.ID })
		if s.worst(rule.ID) != nil && !listed && !slices.Contains(s.options.Skip, rule.ID) {
			broken = append(broken, RuleResult{Rule: rule})
		}
	}
	return append(broken, scheme...)
}

// findingsOf has at most one finding, unless the rule is one of format.
func (s marker) findingsOf(rule engine.Rule) (findings []Finding) {
	if m := s.worst(rule.ID); m != nil {
		return []Finding{s.finding(rule, m)}
	}
	for _, found := range s.slips {
		if found.Rule == rule.ID {
			findings = append(findings, s.formatFinding(rule, found))
		}
	}
	return findings
}
