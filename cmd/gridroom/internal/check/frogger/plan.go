package frogger

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// encoreKey follows a game's end, and the program must not play it.
const encoreKey = "s"

// features are what a student who has not finished may have left out.
var features = []string{
	"turtle-place", "log-lay", "clear-row", "remove-log", "move-hop", "win-lily-pad",
	"water-costs-life", "last-life", "bug-place", "bug-step", "bug-bite", "river-shift", "superbug-place", "superbug-chase",
}

// evidence is for the rules that say that nothing happens. Each counts only once the
// same command, or the same bugs, have been seen to do something.
var evidence = map[string][]string{
	"turtle-river-only":  {"turtle-place"},
	"turtle-off-board":   {"turtle-place"},
	"command-loop":       {judge.Acted("")},
	"input-ends":         {judge.Acted("")},
	"unknown-command":    {judge.Acted("")},
	"log-off-board":      {judge.Acted("log-lay")},
	"log-river-only":     {judge.Acted("log-lay")},
	"log-turtle-row":     {judge.Acted("log-lay")},
	"log-backwards":      {judge.Acted("log-lay")},
	"log-overlap":        {judge.Acted("log-lay")},
	"log-under-frog":     {judge.Acted("log-lay")},
	"log-under-bug":      {judge.Acted("log-lay")},
	"clear-river-only":   {judge.Acted("clear-row")},
	"clear-frog-row":     {judge.Acted("clear-row")},
	"remove-needs-log":   {judge.Acted("remove-log")},
	"remove-off-board":   {judge.Acted("remove-log")},
	"remove-under-frog":  {judge.Acted("remove-log")},
	"remove-beside-frog": {judge.Acted("remove-log")},
	"move-edge":          {judge.Acted("move-hop")},
	"bug-needs-footing":  {judge.Acted("bug-place")},
	"bug-off-board":      {judge.Acted("bug-place")},
	"bug-on-frog":        {judge.Acted("bug-place")},
	"bug-on-bug":         {judge.Acted("bug-place")},
	"bug-waits":          {"bug-step"},
	"bug-stuck":          {"bug-step"},
	"bug-swap":           {"bug-bite"},

	"mode-switch":            {"river-shift"},
	"mode-off":               {"river-shift"},
	"mode-unchanged":         {"river-shift"},
	"mode-no-edits":          {"river-shift", judge.Acted("log-lay")},
	"river-frog-edge":        {"river-carries-frog"},
	"superbug-needs-footing": {judge.Acted("superbug-place")},
	"superbug-needs-room":    {judge.Acted("superbug-place")},
	"bug-on-superbug":        {judge.Acted("bug-place")},
	"superbug-waits":         {"superbug-chase"},
	"superbug-stays":         {"superbug-chase"},
	"superbug-blocked":       {"superbug-chase"},
}

// relies is for the rules that need a bug to be heading a certain way, which no board shows.
var relies = map[string][]string{
	"bug-on-bug":    {"bug-step", "bug-turn"},
	"log-under-bug": {"bug-step", "bug-turn"},
	"bug-turn":      {"bug-step"},
	"bug-meets-bug": {"bug-step"},
	"bug-stuck":     {"bug-step", "bug-turn"},
	"bug-order":     {"bug-step"},

	"superbug-blocks-bug": {"bug-step", "bug-turn"},
	"superbug-order":      {"bug-step"},
}

func (a assignment) Plan(dice *rand.Rand, games int) check.Plan {
	plan := check.Plan{
		Written: a.written(), Evidence: evidence, Relies: relies, Features: features, Editable: true, Shorter: a.shorter,
		Probes: check.Probes{
			Last: a.scripted("l 3 2 5"),
			// The board changes and stays by turns, so that one that is out of step shows.
			Steady:  []judge.Case{a.scripted("t 6 2, t 2 7, l 3 2 5, l 3 2 5, l 5 1 3, l 5 1 3")},
			Setback: a.scripted("w, l 3 2 5, l 3 2 5, l 5 1 3"),
			KeyRule: "command-loop", Filler: "l 1 1 1", Witnesses: []string{"l 1 1 1", "a"},
		},
	}
	usual := check.FixedGames - len(plan.Written)
	if a.withRiver {
		plan.Written = slices.Concat(plan.Written, a.named(riverCases), a.riverWins())
		usual += riverGames
	}
	for n := range cmp.Or(games, usual) {
		if a.withRiver && n%3 == 0 {
			plan.Further = append(plan.Further, a.randomRiverGame(dice))
		} else {
			plan.Further = append(plan.Further, a.randomGame(dice))
		}
	}
	return plan
}

// written are the named cases, and then the solver's wins past bugs, on rivers that lead to one lily pad each.
func (a assignment) written() []judge.Case {
	cases := a.named(writtenCases)
	for pad := 0; pad < riverSize; pad += 2 {
		c := a.scripted(fmt.Sprintf("l 7 0 8, l 6 0 8, l 5 0 8, l 4 0 8, l 3 0 8, l 2 0 8, l 1 %d %[1]d, b 6 %[1]d, b 3 %d", pad, 8-pad))
		cases = append(cases, a.won(c))
	}
	return cases
}

func (a assignment) named(written []writtenCase) (cases []judge.Case) {
	for _, named := range written {
		c := a.withEncore(a.scripted(named.script))
		c.Name = named.name
		cases = append(cases, c)
	}
	return cases
}

// won is a case, and then the solver's win from where it ends.
func (a assignment) won(c judge.Case) judge.Case {
	return a.withEncore(c.Then(engine.Solve(context.Background(), a.game, a.after(c)).Moves...))
}

// opened fits a case for the empty river to the program's level. That asks for
// no turtles, and if it starts in game mode it must be stopped before it can be edited.
func (a assignment) opened(c judge.Case) judge.Case {
	if a.level != "" {
		c.SetUp = nil
	}
	if isMoving(a.start) {
		c.Commands = slices.Insert(c.Commands, 0, "g 0")
	}
	return c
}

// scripted reads commands between commas, with "t row col" for a turtle and a word
// such as "wwd" for that many keys.
func (a assignment) scripted(script string) (c judge.Case) {
	for command := range strings.SplitSeq(script, ", ") {
		turtle, isTurtle := strings.CutPrefix(command, "t ")
		switch {
		case isTurtle:
			c.SetUp = append(c.SetUp, turtle)
		case strings.Contains(command, " "):
			c.Commands = append(c.Commands, command)
		default:
			c.Commands = append(c.Commands, strings.Split(command, "")...)
		}
	}
	return a.opened(c)
}

// after is the position that a case ends in.
func (a assignment) after(c judge.Case) engine.State {
	return judge.Last(a.Replay(c, judge.Seen{})).After
}

// withEncore gives a game that ends one more key.
func (a assignment) withEncore(c judge.Case) judge.Case {
	steps := a.Replay(c, judge.Seen{})
	if judge.Last(steps).After.Status == engine.Playing {
		return c
	}
	return c.Through(len(steps) - 1).Then(encoreKey)
}
