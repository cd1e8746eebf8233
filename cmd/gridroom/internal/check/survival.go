package check

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

const (
	// shortEnough is the number of commands that a beginner can follow.
	shortEnough = 8
	// A round is a few maps that are read and then played for, and a few games played blind.
	minRounds, maxRounds, mapsInRound, blindInRound = 3, 30, 8, 10
	shorteningRounds                                = 12
	// timesToTest is how often each goal must be met.
	timesToTest = 2
)

var survivalPlan = plan{
	search: searchSurvival, filler: "a", ownMaps: true,
	first:  judge.Case{Height: 10, Width: 10},
	last:   judge.Case{Height: 10, Width: 10, Commands: []string{"w"}},
	steady: judge.Case{Height: 10, Width: 10, Commands: []string{"a", "d", "d", "s"}}, rhythm: "unknown-key",
	features: []string{"move-step", "quit", "hp-shown", "mine-harm", "kit-heal", "death", "win-exit"},
}

// survivalGoals are what the games must come across between them.
var survivalGoals = []string{
	"move-step/w", "move-step/a", "move-step/s", "move-step/d",
	"wall-blocks/w", "wall-blocks/a", "wall-blocks/s", "wall-blocks/d",
	"edge-blocks/w", "edge-blocks/a", "edge-blocks/s", "edge-blocks/d",
	"mine-harm", "kit-limit", "kit-heal", "kit-heal/low", "used-once/X", "used-once/+", "death", "win-exit",
}

func searchSurvival(s *session) {
	s.checkOdds()
	var cases []judge.Case
	for _, size := range [][2]int{{10, 10}, {3, 3}, {4, 7}, {7, 4}, {3, 12}, {20, 25}, {2, 6}, {6, 2}, {0, 0}, {1, 1}, {-3, -3}} {
		cases = append(cases, judge.Case{Height: size[0], Width: size[1]})
	}
	for _, keys := range []string{"qss", "s", "a", "d", "w"} {
		cases = append(cases, judge.Case{Height: 6, Width: 7, Commands: strings.Split(keys, "")})
	}
	if !s.examineAll("Sizes and keys", cases) {
		return
	}
	for round := 0; round < minRounds || round < maxRounds && s.unmet() != nil && s.getsAbout(); round++ {
		s.runner.forget()
		cases = nil
		if goals := s.unmet(); goals != nil {
			cases = s.aimedGames(s.survey(), goals)
		}
		for range blindInRound {
			cases = append(cases, s.blindGame(3+s.dice.IntN(10), 50))
		}
		if round == 1 {
			cases = append(cases, s.otherKeyGames()...)
		}
		if !s.examineAll(fmt.Sprint("Games on your maps, round ", round+1), cases) {
			return
		}
	}
	s.checkForMines()
	s.shortenSurvival()
	if len(s.mistakes) > 0 {
		s.note("Your program rolls its own maps, so a mistake repeats only on a map like the one shown. A fixed seed helps.")
	}
}

// getsAbout reports whether the player can be steered down and across a map, without
// which more games would reach nothing new.
func (s *session) getsAbout() bool {
	return s.passes["move-step/s"] > 0 && s.passes["move-step/d"] > 0 || len(s.mistakes) == 0
}

// unmet are the goals that no game has met often enough, or failed at.
func (s *session) unmet() []string {
	unmet := slices.DeleteFunc(slices.Clone(survivalGoals), func(goal string) bool {
		return s.passes[goal] >= timesToTest || s.find(goal) != nil || s.find(judge.RuleID(goal)) != nil
	})
	if len(unmet) == 0 {
		return nil
	}
	return unmet
}

func (s *session) otherKeyGames() (cases []judge.Case) {
	for i, keys := range []string{"ks", "k5s", "Qss", "SWAD", "DASW", "ADSW", "SDWA", "SAWD", "DSAW", "ASDW"} {
		cases = append(cases, judge.Case{Height: 5 + i, Width: 6, Commands: strings.Split(keys, "")})
	}
	return cases
}

// field is a map that the program rolled for a size.
type field struct {
	size  judge.Case
	start engine.State
}

// survey asks the program for some maps, unless it rolls a new one every time.
func (s *session) survey() (fields []field) {
	once := s.runner.runAgain(s.plan.first, firstPatience)
	if again := s.runner.runAgain(s.plan.first, firstPatience); again.Output != once.Output {
		return nil
	}
	var cases []judge.Case
	for range mapsInRound {
		cases = append(cases, judge.Case{Height: 3 + s.dice.IntN(8), Width: 3 + s.dice.IntN(12)})
	}
	s.runner.prepare(cases, s.Workers)
	for _, c := range cases {
		if t := s.try(c); len(t.verdict.Seen.Frames) > 0 {
			fields = append(fields, field{c, t.verdict.Steps[0].After})
		}
	}
	return fields
}

// aimedGames take the shortest ways to some goals. They meet them if the program
// rolls the same map again, as it does with a fixed seed or within the same second.
func (s *session) aimedGames(fields []field, goals []string) []judge.Case {
	best := map[string]judge.Case{}
	for _, f := range fields {
		for goal, keys := range s.routes(f.start) {
			if known, ok := best[goal]; slices.Contains(goals, goal) && (!ok || len(keys) < len(known.Commands)) {
				best[goal] = judge.Case{Height: f.size.Height, Width: f.size.Width, Commands: keys}
			}
		}
	}
	var cases []judge.Case
	for _, goal := range slices.Sorted(maps.Keys(best)) {
		// One more key shows what is left behind, or that the game has not ended.
		c := best[goal]
		c.Commands = append(c.Commands, opposite(c.Commands[len(c.Commands)-1]))
		cases = append(cases, c)
	}
	slices.SortStableFunc(cases, func(a, b judge.Case) int { return len(a.Commands) - len(b.Commands) })
	return cases
}

func opposite(key string) string { return judge.Moves[(slices.Index(judge.Moves, key)+2)%4] }

// routes has a short way to each rule that a map can put to the test.
func (s *session) routes(start engine.State) map[string][]string {
	found := map[string][]string{}
	type place struct {
		engine.Cell
		hp       int
		fromItem bool
	}
	seen, queue := map[place]bool{}, [][]judge.Step{{{Before: start, After: start}}}
	for ; len(queue) > 0; queue = queue[1:] {
		way := queue[0]
		last := way[len(way)-1]
		for _, key := range judge.Moves {
			step := judge.SurvivalStep(s.game, last.After, key, way)
			further := append(slices.Clip(way), step)
			for _, rule := range step.Rules {
				if found[rule] == nil {
					for _, taken := range further[1:] {
						found[rule] = append(found[rule], taken.Command)
					}
				}
			}
			at := place{step.After.Pieces[engine.Player].Cell, step.After.Counts["hp"], !slices.Equal(last.Before.Rows, last.After.Rows)}
			if !seen[at] && step.After.Status == engine.Playing {
				seen[at], queue = true, append(queue, further)
			}
		}
	}
	return found
}

// blindGame wanders, since its keys are chosen before its map is known. It seldom turns
// straight back, so as to cover ground.
func (s *session) blindGame(side, keys int) judge.Case {
	c, key := judge.Case{Height: side, Width: 3 + s.dice.IntN(10)}, "s"
	for len(c.Commands) < keys {
		if next := string("wassdd"[s.dice.IntN(6)]); next != opposite(key) || s.dice.IntN(4) == 0 {
			key, c.Commands = next, append(c.Commands, next)
		}
	}
	return c
}

// shortenSurvival looks for shorter games that show the mistakes whose games are long.
func (s *session) shortenSurvival() {
	for range shorteningRounds {
		var goals []string
		var fields []field
		for _, m := range s.mistakes {
			if len(m.Commands) > shortEnough {
				goals = append(goals, m.step().Rules[0])
				fields = append(fields, field{m.Case, judge.Minefield(m.verdict.Steps)})
			}
		}
		if goals == nil {
			return
		}
		s.runner.forget()
		var cases []judge.Case
		if fresh := s.survey(); fresh != nil {
			cases = s.aimedGames(append(fields, fresh...), goals)
		}
		for range 5 * blindInRound {
			cases = append(cases, s.blindGame(3+s.dice.IntN(6), shortEnough))
		}
		if !s.examineAll("Looking for shorter games", cases) {
			return
		}
	}
}

// checkOdds counts the tiles of the largest map that the program will draw.
func (s *session) checkOdds() {
	// A fair roll strays this many standard deviations once in ten million maps.
	const deviations = 5.4
	for _, side := range []int{60, 30, 20} {
		t := s.try(judge.Case{Height: side, Width: side})
		if len(t.verdict.Seen.Frames) == 0 {
			continue
		}
		board, cells := t.verdict.Seen.Frames[0].Board, float64(side*side-2)
		for i, name := range []string{"walls", "mines", "first-aid kits"} {
			glyph, odds := "#X+"[i], []float64{0.20, 0.10, 0.05}[i]
			share := float64(len(board.Find(glyph))) / cells
			if hidden := glyph == 'X' && share == 0; !hidden && math.Abs(share-odds) > deviations*math.Sqrt(odds*(1-odds)/cells) {
				t.failure = &judge.Difference{
					Rules:    []string{"map-odds"},
					Detail:   fmt.Sprintf("On a map of %d by %d, %.0f%% of your cells are %s.", side, side, 100*share, name),
					WantText: fmt.Sprintf("about %.0f%% %s", 100*odds, name), GotText: fmt.Sprintf("%.0f%% %s", 100*share, name),
				}
				s.record(t)
				return
			}
		}
		s.passes["map-odds"]++
		return
	}
}

// checkForMines tells a program that hides its mines from one that has none.
func (s *session) checkForMines() {
	const plentyOfSteps = 1000
	if s.passes["move-step"] < plentyOfSteps || s.passes["mine-harm"] > 0 || s.find("mine-harm") != nil || s.find("hp-shown") != nil {
		return
	}
	t := s.try(s.blindGame(shortEnough, shortEnough))
	if t.failure == nil && len(transcript.Board(t.verdict.Steps[0].After.Rows).Find('X')) == 0 {
		t.failure = &judge.Difference{
			Symptom: judge.Ignored, Rules: []string{"mine-harm"}, WantText: "a mine in one cell out of ten", GotText: "no mine",
			Detail: fmt.Sprintf("Your maps show no mines, and in %d steps none cost any HP.", s.passes["move-step"]),
		}
		s.record(t)
	}
}
