package check

import (
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// admit trims a case to what is worth running.
func (s *session) admit(c judge.Case) judge.Case {
	switch {
	case s.plan.OwnMaps || s.options.Stage == 0 && len(s.mistakes) == 0:
		return c
	case !s.plan.Editable:
		if i := slices.IndexFunc(s.judge.Replay(c)[1:], s.isDeadly); i >= 0 {
			return c.Through(i)
		}
		return c
	}
	c = s.without(c, s.avoids)
	if s.witness != "" && judge.Last(s.judge.Replay(c)).After.Status == engine.Playing {
		c = c.Then(s.witness)
	}
	return c
}

// isDeadly reports whether a step is known to hang the program, or to crash it every time.
func (s *session) isDeadly(step judge.Step) bool {
	isDeadly := func(name string) bool { return s.deaths[name] >= maxCrashes }
	// A command that has never been seen to work is not worth trying in other circumstances.
	return slices.ContainsFunc(step.Rules, isDeadly) || isDeadly(step.Needs) && s.passes[step.Needs] == 0
}

// avoids reports whether cases should keep off a step: it is deadly, it is for a later
// stage, or it would only show a known mistake again and hide what comes after.
func (s *session) avoids(step judge.Step) bool {
	return s.isDeadly(step) || slices.ContainsFunc(append(slices.Clip(step.Rules), step.Needs), func(name string) bool {
		if s.options.isLater(s.info, name) {
			return true
		}
		m := s.find(name)
		return s.pastWritten && m != nil && !m.Failure.Minor && (s.absent(m) || slices.Contains(step.Rules, name))
	})
}

// without takes the steps that match out of a case, and then any that come to match.
func (s *session) without(c judge.Case, matches func(judge.Step) bool) judge.Case {
	for {
		steps := s.judge.Replay(c)
		if c.SetUp != nil && matches(steps[0]) {
			c.SetUp = nil
			continue
		}
		var kept []string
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
