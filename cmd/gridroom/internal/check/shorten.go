package check

import (
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
)

const (
	// runsToIsolate is what may be spent on finding the rule that one long game breaks.
	runsToIsolate = 30
	// runsToShorten is what may be spent on making one known mistake easier to read.
	runsToShorten = 12
	// hangsToShrink is how many of either may hang.
	hangsToShrink = 2
	// tangledHangs more may hang in a plan that is Tangled, whose games are longer.
	tangledHangs = 8
)

// shrink plays ever smaller cases for as long as accept takes their failure for t's.
// It reports whether it ran out of cases, and not of runs. To end it early, accept takes an empty trial.
func (s *session) shrink(t Trial, runs int, accept func(best, candidate Trial) (Trial, bool)) (best Trial, minimal bool) {
	floor, hangs := s.spare-runs, 0
	if s.plan.Tangled {
		hangs = -tangledHangs
	}
	// Cases that have been played cost no runs, so the rounds need a bound of their own.
	for rounds, shrunk := t.Size()+1, true; shrunk && rounds > 0; rounds-- {
		shrunk = false
		for c := range s.plan.Shorter(t) {
			if s.spare <= floor || hangs >= hangsToShrink {
				return t, false
			}
			candidate, ok := s.followUp(c)
			if !ok {
				return t, false
			}
			if candidate.run.Ending == program.TimedOut {
				hangs++
			}
			if candidate.Failure == nil || candidate.fatal() != t.fatal() || t.fatal() && candidate.run.Ending != t.run.Ending {
				continue
			}
			if candidate.vague {
				candidate = s.locate(candidate)
			}
			candidate, shrunk = accept(t, candidate.cut())
			if shrunk && candidate.Failure == nil {
				return t, false
			}
			if shrunk {
				candidate.Name = t.Name
				t = candidate
				break
			}
		}
	}
	return t, true
}

// isolate shrinks a new failure until it shows which rule is broken. The failure may
// turn into another on the way, but not into one that is known.
func (s *session) isolate(t Trial) Trial {
	t, minimal := s.shrink(t, runsToIsolate, func(best, candidate Trial) (Trial, bool) {
		if !candidate.fatal() && len(candidate.Verdict.Seen.Frames) != judge.CountBoards(candidate.Verdict.Steps) {
			candidate = s.locate(candidate).cut()
		}
		// A written case knows best which rule it is about.
		was, now := best.Failure, candidate.Failure
		strays := judge.RuleID(now.Rules[0]) != judge.RuleID(was.Rules[0]) || now.Cause != "" && now.Cause != was.Cause
		mayStray := best.Name == "" || best.fatal()
		return candidate, s.explain(candidate) == nil && (mayStray || !strays)
	})
	if !minimal && t.Name == "" {
		// An earlier command is to blame only if the case has been seen to need it.
		d := *t.Failure
		d.Cause, d.Culprit = "", ""
		return t.blaming(d)
	}
	return t
}

// shortenAll looks for shorter inputs for the mistakes. It changes no verdict.
func (s *session) shortenAll() {
	for i, m := range s.mistakes {
		if m.input != "" || m.RunsOut || s.stopped() {
			continue
		}
		s.progress("Looking for shorter games", i, len(s.mistakes))
		// With the mistake known, a minor one would be excused.
		excused := s.judge.Excused
		s.judge.Excused = func(d judge.Difference) bool { return d.Rules[0] != m.rule && excused(d) }
		share := min(runsToShorten, s.spare/(len(s.mistakes)-i))
		m.Trial, _ = s.shrink(m.Trial, share, func(best, candidate Trial) (Trial, bool) {
			return candidate, showsTheSame(best, candidate) && candidate.Size() < best.Size()
		})
		s.judge.Excused = excused
	}
}

// preferShorter keeps a trial that shows a known mistake in fewer commands.
func (s *session) preferShorter(m *mistake, t Trial) {
	if !s.plan.Editable && m.input == "" && showsTheSame(m.Trial, t) && t.Size() < m.Size() {
		m.Trial = t
	}
}

func showsTheSame(a, b Trial) bool {
	was, now := a.Failure, b.Failure
	return now.Rules[0] == was.Rules[0] && now.Symptom == was.Symptom && now.Cause == was.Cause
}
