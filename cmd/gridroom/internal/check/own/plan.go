package own

import (
	"math/rand/v2"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/engine"
)

// Plan has the book's games, which were chosen with the seed and the number already.
func (a *assignment) Plan(*rand.Rand, int) check.Plan {
	first, steady := caseOf(a.games[0].Input), a.steady()
	plan := check.Plan{
		Tangled: true, Shorter: a.shorter, Notes: a.untested(), Err: func() error { return a.err }, Samples: map[string][]string{},
		Evidence: map[string][]string{book.CommandLoop: {judge.Acted("")}, judge.InputEnds: {judge.Acted("")}},
		Features: []string{book.Win, book.Loss},
		Probes: check.Probes{
			First: first, Last: steady.Through(1), Steady: []judge.Case{steady}, KeyRule: book.CommandLoop, Filler: a.grammar.Filler(),
		},
	}
	for _, rule := range a.grammar.Rules {
		plan.Features = append(plan.Features, rule.ID)
	}
	for _, r := range a.games {
		plan.Written = append(plan.Written, caseOf(r.Input))
		if plan.Probes.Early.SetUp == nil && len(r.setUp) > 0 && r.showsEachSetUp() {
			plan.Probes.Early = caseOf(r.Input)
		}
		for _, step := range r.steps {
			for _, name := range step.Rules {
				if id, circumstance, _ := strings.Cut(name, "/"); circumstance != "" && !slices.Contains(plan.Samples[id], name) {
					plan.Samples[id] = append(plan.Samples[id], name)
				}
			}
		}
	}
	return plan
}

// steady is the start of a game in which the board changes and stays by turns, so that one that is out of step shows.
func (a *assignment) steady() judge.Case {
	const longest = 6
	best, most := caseOf(a.games[0].Input), 0
	for _, r := range a.games {
		stage, score, n := 0, 0, 1
		for ; n < len(r.Turns) && n <= longest && len(r.Turns[n].Boards) == 1 && r.Turns[n].Status == engine.Playing; n++ {
			if score++; n > 1 && moves(r.events[n]) != moves(r.events[n-1]) {
				score += 2
			}
		}
		for _, line := range r.before(n) {
			stage = max(stage, line.Rule.Stage)
		}
		// The fewer kinds of command it has, and the earlier they are, the less likely it is to meet another mistake.
		if score > 0 {
			score += 1000*(a.grammar.LastStage-stage+1) - 4*len(rulesOf(r.before(n)))
		}
		if score > most {
			best, most = caseOf(r.Input).Through(n-1), score
		}
	}
	return best
}

func moves(e book.Event) bool { return !slices.Equal(e.Before, e.After) }
