package maze

import (
	"cmp"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
)

// features are what a student who has not finished may have left out.
var features = []string{"move-step", "wall-loses", "win-exit", "monster-step", "sight-loses", "sight-slays"}

// evidence keeps a program that always loses from earning the rules about losing, and
// one in which nothing happens from earning those that say so.
var evidence = map[string][]string{
	"position-shown":     {positionSeen},
	"wall-loses":         {judge.Acted("")},
	"edge-loses":         {judge.Acted("")},
	"unknown-key":        {judge.Acted("")},
	"input-ends":         {judge.Acted("")},
	"game-over":          {judge.Acted("")},
	"collect-weapon":     {"collect-weapon/left"},
	"rescue":             {"rescue/left"},
	"exit-alone":         {"exit-alone/left", "win-exit"},
	"monster-stuck":      {"monster-step"},
	"monster-over-items": {"monster-step"},
	"sight-wall":         {"sight-loses"},
	"sight-after-moves":  {"sight-loses"},
}

// relies is for the rules of sight. They need the monster where it should be, and the
// prince not to be seen on his way to it.
var relies = map[string][]string{
	"sight-loses":       {"monster-step", "monster-turn", "sight-wall", "sight-after-moves"},
	"sight-slays":       {"monster-step", "monster-turn", "sight-wall", "sight-after-moves"},
	"sight-wall":        {"monster-step", "monster-turn"},
	"sight-after-moves": {"monster-step", "monster-turn"},
}

// Plan has one move of each kind, each by a shortest way. Then come walks that play every
// move that goes on. A game can end only once, so the rest of the runs are a sample of the endings.
func (a assignment) Plan(dice *rand.Rand, games int) check.Plan {
	chart := a.chart()
	plan := check.Plan{Evidence: evidence, Relies: relies, Features: features, Probes: chart.probes()}
	plan.Shorter = func(t check.Trial) iter.Seq[judge.Case] { return slices.Values(chart.shortestWay(t)) }

	var endings []move
	toured := map[string]bool{}
	for _, p := range chart.positions {
		for _, m := range p.moves {
			if kind := kindOf(m.step); !toured[kind] && len(plan.Written) < 3*check.FixedGames/4 {
				toured[kind] = true
				plan.Written = append(plan.Written, a.caseFor(m))
			} else if m.ends() {
				endings = append(endings, m)
			}
		}
	}
	games = cmp.Or(games, check.FixedGames-len(plan.Written))
	walks, allWalked := chart.walks((games + 2) / 3)
	plan.Further = walks
	endings = mostUnlikeFirst(dice, endings)
	for _, m := range endings[:min(len(endings), games-len(walks))] {
		plan.Further = append(plan.Further, a.caseFor(m))
	}
	plan.Exhaustive = chart.whole && allWalked && len(walks)+len(endings) <= games
	return plan
}

// kindOf is the same for steps that a program is likely to get right or wrong together.
func kindOf(step judge.Step) string {
	rule := step.Rules[0]
	if rule == "edge-loses" || strings.HasPrefix(rule, "sight-") {
		return fmt.Sprint(rule, judge.Player(step.After))
	}
	return fmt.Sprint(step.Rules, step.Command)
}

// mostUnlikeFirst shuffles endings, and then puts first one for each wall that can be
// hit, and one for each pair of places from which the prince can be seen.
func mostUnlikeFirst(dice *rand.Rand, endings []move) []move {
	dice.Shuffle(len(endings), func(i, j int) { endings[i], endings[j] = endings[j], endings[i] })
	var first, rest []move
	seen := map[string]bool{}
	for _, m := range endings {
		place := m.step.Rules[0]
		switch place {
		case "sight-loses":
			place += strings.Join(transcript.Picture(m.step.After), "")
		case "wall-loses", "edge-loses":
			place += fmt.Sprint(judge.Toward(judge.Player(m.step.Before), m.step.Command))
		default:
			place += fmt.Sprint(m.step.Command, m.step.Before.Flags)
		}
		if seen[place] {
			rest = append(rest, m)
		} else {
			first = append(first, m)
		}
		seen[place] = true
	}
	return append(first, rest...)
}

// probes take their keys from the nearest positions.
func (c chart) probes() check.Probes {
	probes := check.Probes{KeyRule: "unknown-key", Filler: otherKeys[0]}
	steady := c.positions[len(c.positions)-1].way
	steady = steady[:min(3, len(steady))]
	probes.Steady = []judge.Case{judge.Case{Commands: steady}.Then(otherKeys[0])}
	// A program that plays its last key again at the end of the input must be seen to.
	for _, p := range c.positions[1:] {
		again := slices.IndexFunc(p.moves, func(m move) bool { return m.step.Command == p.arrival.Command && !m.ends() })
		if again >= 0 {
			probes.Last = judge.Case{Commands: p.way}
			break
		}
	}
	return probes
}

// shortestWay is the case that makes a failed move by a shortest way, if that is shorter.
func (c chart) shortestWay(t check.Trial) []judge.Case {
	step := t.Step()
	from := c.byKey[positionKey(step.Before)]
	if from == nil || len(from.way) >= t.Failure.Step-1 {
		return nil
	}
	return []judge.Case{judge.Case{Commands: from.way}.Then(t.Commands[t.Failure.Step-1:]...)}
}
