package survival

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
)

// features are what a student who has not finished may have left out.
var features = []string{"move-step", "quit", "hp-shown", "mine-harm", "kit-heal", "death", "win-exit"}

// minesHurt is the evidence that a mine takes at least leastHarm, rightly or not.
const minesHurt, leastHarm = "mine-harm/hurts", 20

// evidence is for the rules that a program could keep by doing nothing. It also takes
// out of the mark what only a lucky map would show: with mines too weak, for instance,
// a death is rare.
var evidence = map[string][]string{
	"wall-blocks": {judge.Acted("")},
	"edge-blocks": {judge.Acted("")},
	"unknown-key": {judge.Acted("")},
	"quit":        {judge.Acted("")},
	"input-ends":  {judge.Acted("")},
	"hp-shown":    {judge.Acted("")},
	"mine-harm":   {"hp-shown"},
	"kit-heal":    {minesHurt},
	"kit-limit":   {minesHurt, "kit-heal"},
	"used-once":   {minesHurt},
	"death":       {minesHurt},
}

// relies is for the edges, which a key that goes the wrong way meets where it is not expected to.
var relies = map[string][]string{"edge-blocks": {"move-step/w", "move-step/a", "move-step/s", "move-step/d"}}

// blindGames is how many follow the written ones. The rarest thing that the mark needs,
// a kit taken at 30 HP, comes up in about one long game in six. So the chance that the
// roll of the maps keeps a rule from being judged is under one in a million.
const blindGames = 120

// Plan has the sizes and the keys, and then many games that wander.
func (a *assignment) Plan(dice *rand.Rand, games int) check.Plan {
	plan := check.Plan{Evidence: evidence, Relies: relies, Features: features, Probes: a.probes(), Shorter: a.shorter, Conclude: a.conclude}
	if a.level != nil {
		plan.Written = a.routeGames()
	} else {
		plan.OwnMaps = true
		plan.Written = a.sizeGames()
	}
	// These come first so that a crash at an edge, which takes the output with it, is found in a short game.
	for _, keys := range []string{"s", "a", "d", "w", "aa", "saa", "dd", "sdd", "ass", "asss", "dsss", "ks", "k5s", "qss", "Qss"} {
		plan.Written = append(plan.Written, a.sized(3, 3, keys))
	}
	for i, keys := range []string{"SWAD", "DASW", "ADSW", "SDWA", "SAWD", "DSAW", "ASDW", "SDSD"} {
		plan.Written = append(plan.Written, a.sized(5+i, 6+i, keys+keys))
	}
	for i := range cmp.Or(games, blindGames) {
		plan.Further = append(plan.Further, a.blindGame(dice, i))
	}
	return plan
}

func (a *assignment) probes() check.Probes {
	probes := check.Probes{First: a.sized(10, 10, ""), Last: a.sized(10, 10, "d"), KeyRule: "unknown-key", Filler: "d"}
	// The keys reach no edge. A game tells if it has some moves and a wall, since a program
	// that is wrong about walls could otherwise seem cured by any guess at its habits.
	for width := 10; width < 16; width++ {
		probes.Steady = append(probes.Steady, a.sized(10, width, "dsdsdsdsdsds"))
	}
	probes.Tells = func(steps []judge.Step) bool {
		count := map[string]int{}
		for _, step := range steps {
			count[judge.RuleID(step.Rules[0])]++
		}
		return a.level != nil || count["move-step"] >= 2 && count["wall-blocks"] >= 1
	}
	return probes
}

func (a *assignment) sizeGames() (cases []judge.Case) {
	for _, z := range []size{{10, 10}, {3, 3}, {4, 7}, {7, 4}, {3, 12}, {20, 25}, {2, 6}, {6, 2}, {0, 0}, {1, 1}, {-3, -3}} {
		cases = append(cases, a.sized(z.height, z.width, ""))
	}
	return cases
}

// routeGames take a shortest way to each rule that the level can put to the test.
func (a *assignment) routeGames() (cases []judge.Case) {
	routes := a.routes(*a.level)
	for _, rule := range slices.Sorted(maps.Keys(routes)) {
		cases = append(cases, judge.Case{Commands: routes[rule]})
	}
	slices.SortStableFunc(cases, func(a, b judge.Case) int { return a.Size() - b.Size() })
	return cases
}

// blindGame is the nth that wanders. One in three is on a small map, where the exit is near.
// Half never step up, so that a program which dies at the top edge still gets somewhere.
// Sizes vary, so that a program with a fixed seed meets many maps too.
func (a *assignment) blindGame(dice *rand.Rand, n int) judge.Case {
	z, length := size{14 + dice.IntN(7), 8 + dice.IntN(13)}, 120
	if n%3 == 0 {
		z, length = size{3 + dice.IntN(3), 3 + dice.IntN(6)}, 30
	}
	choices := "wassdd"
	if n%2 == 0 {
		choices = "aasddd"
	}
	var keys strings.Builder
	for last := "s"; keys.Len() < length; {
		key := string(choices[dice.IntN(len(choices))])
		// It seldom turns straight back, so as to cover ground.
		if key != opposite(last) || dice.IntN(4) == 0 {
			keys.WriteString(key)
			last = key
		}
	}
	return a.sized(z.height, z.width, keys.String())
}

func opposite(key string) string { return judge.Moves[(slices.Index(judge.Moves, key)+2)%4] }
