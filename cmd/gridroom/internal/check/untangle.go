package check

import (
	"crypto/sha256"
	"fmt"

	"gridroom/cmd/gridroom/internal/check/judge"
)

// runsToUntangle is what may be spent on one failure in a plan that is Tangled.
const runsToUntangle = 120

// untangle is account for a plan that is Tangled. A failure that no known mistake explains
// at first sight is shortened, until one does or nothing more can be left out.
func (s *session) untangle(t Trial, erratic bool) {
	first := t
	if t.vague {
		t = s.locate(t)
	}
	m := s.explain(t)
	if m == nil && s.spare <= 0 {
		// Unshortened, it could be blamed on any of its commands. So it only costs its rule the mark.
		m = s.earlierMistake(t)
	}
	if m == nil {
		m = s.trace(t, erratic)
	}
	s.countDeath(t)
	s.suspect(*t.Failure, m)
	if d := first.Failure; !first.fatal() {
		s.traced[d.Rules[0]] = m
		if d.Symptom != judge.Silent {
			sum := sha256.Sum256(fmt.Append(nil, first.SetUp, first.Through(d.Step).Commands, d.Rules[0], d.Got))
			m.outcomes = append(m.outcomes, string(sum[:8]))
		}
	}
}

// earlierMistake is a known mistake in some command of a trial, if there is one.
func (s *session) earlierMistake(t Trial) *mistake {
	for _, step := range t.Verdict.Steps[:t.Failure.Step+1] {
		for _, rule := range step.Rules {
			if m := s.worst(judge.RuleID(rule)); m != nil {
				s.doubts = append(s.doubts, doubt{judge.RuleID(t.Failure.Rules[0]), m})
				return m
			}
		}
	}
	return nil
}

// trace shortens a failure, and returns the known mistake that it comes down to, or else a new one.
func (s *session) trace(t Trial, erratic bool) (known *mistake) {
	if !t.fatal() {
		t = s.locate(t)
	}
	if known = s.explain(t); known != nil {
		return known
	}
	// The same slip of the tongue must not be passed over in a shorter game, even if there it is a known mistake.
	excused, wanted := s.judge.Excused, t.Failure.WantText
	s.judge.Excused = func(d judge.Difference) bool { return (d.WantText != wanted || !t.Failure.Minor) && excused(d) }
	defer func() { s.judge.Excused = excused }()
	t, _ = s.shrink(t.cut(), runsToUntangle, func(best, candidate Trial) (Trial, bool) {
		if !candidate.fatal() && !candidate.seemsExact() {
			candidate = s.locate(candidate).cut()
		}
		m := s.explain(candidate)
		// A known mistake at another command is not this failure, and only stands in front of it.
		if m != nil && candidate.Step().Command == best.Step().Command && candidate.Failure.Minor == best.Failure.Minor {
			known = m
			return Trial{}, true
		}
		return candidate, m == nil
	})
	if known == nil {
		known = s.nearMistake(t)
	}
	if known != nil {
		return known
	}
	m := s.record(t)
	m.erratic = m.erratic || erratic
	return m
}

// nearMistake is a known mistake that a shortest failure may well be another case of. Either the failure
// needs a command that is known to leave something wrong behind, or it shows at a command that is known to be wrong.
func (s *session) nearMistake(t Trial) *mistake {
	for _, d := range t.Verdict.Excused {
		// The start of a game is in every input, whether the failure needs it or not.
		if m := s.explanation(d, ""); m != nil && d.Step < t.Failure.Step && (d.Step > 0 || !s.isPlain(m.Case)) {
			return m
		}
	}
	for _, step := range t.Verdict.Steps[:t.Failure.Step] {
		if m := s.worst(step.Needs); m != nil && m.latent && t.Failure.Cause == "" {
			s.doubts = append(s.doubts, doubt{judge.RuleID(t.Failure.Rules[0]), m})
			return m
		}
	}
	m := s.worst(judge.RuleID(t.Failure.Rules[0]))
	if m == nil || m.latent || t.Failure.Cause == "" || t.fatal() {
		return nil
	}
	s.doubts = append(s.doubts, doubt{judge.RuleID(t.Failure.Cause), m})
	return m
}

// outcomesOf gathers those of all the mistakes in a rule.
func (l *ledger) outcomesOf(id string) (outcomes []string) {
	for _, m := range l.mistakes {
		if judge.RuleID(m.rule) == id {
			outcomes = append(outcomes, m.outcomes...)
		}
	}
	return outcomes
}

// spoilsTheRest reports whether a mistake makes later commands go wrong through no fault of their own.
func (m *mistake) spoilsTheRest() bool {
	return m.latent || m.Failure.Symptom == judge.Silent || m.Failure.Symptom == judge.Extra
}
