package check_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var pairsToPlant = flag.Int("pairs", 1, "how many pairs of mistakes to plant in each game")

// plantedMistakes has, for each game, what must be found for some switches, and nothing else.
var plantedMistakes = map[string][][2]string{
	"frogger": {
		{"capital-bank", "start-board"},
		{"turtle-on-bank", "turtle-river-only"},
		{"turtle-wraps", "turtle-off-board"},
		{"silent-refusal", "command-loop"},
		{"quits-on-unknown", "unknown-command"},
		{"log-one-short", "log-lay"},
		{"log-misses-column-8", "log-lay"},
		{"log-unclipped", "log-clip"},
		{"log-clamps-start", "log-off-board"},
		{"log-in-row-0", "log-river-only"},
		{"log-crashes-above", "log-river-only:crash"},
		{"turtle-only-under-log", "log-turtle-row"},
		{"turtle-in-column-0-unseen", "log-turtle-row"},
		{"log-swaps-ends", "log-backwards"},
		{"clear-keeps-turtles", "clear-row"},
		{"clear-row-0", "clear-river-only"},
		{"clear-under-frog", "clear-frog-row"},
		{"remove-rightwards", "remove-log"},
		{"remove-misses-column-0", "remove-log"},
		{"remove-hangs-at-edge", "remove-log:hang"},
		{"remove-turtle", "remove-needs-log"},
		{"remove-crashes-above", "remove-off-board:crash"},
		{"remove-checks-one-cell", "remove-under-frog"},
		{"remove-checks-whole-row", "remove-beside-frog"},
		{"frog-sticks-in-column-0", "move-hop"},
		{"frog-wraps", "move-edge"},
		{"edge-is-no-turn", "move-edge"},
		{"row-0-wins", "win-lily-pad"},
		{"last-pad-is-dead", "win-lily-pad"},
		{"restart-keeps-column", "back-to-start"},
		{"death-clears-bugs", "back-to-start"},
		{"four-lives", "last-life"},
		{"loss-says-win", "last-life"},
		{"plays-on-after-win", "game-over"},
		{"bug-on-water", "bug-needs-footing"},
		{"bug-on-frog", "bug-on-frog"},
		{"bug-on-bug", "bug-on-bug"},
		{"log-kills-bugs", "log-under-bug"},
		{"log-resets-heading", "log-under-bug"},
		{"clear-keeps-bugs", "clear-bugs"},
		{"bug-on-water clear-keeps-bugs hides-sunk-bugs", "bug-needs-footing clear-bugs"},
		{"remove-keeps-bugs", "remove-bugs"},
		{"remove-keeps-bugs hides-sunk-bugs", "remove-bugs"},
		{"remove-takes-row-of-bugs", "remove-bugs"},
		{"bug-starts-left", "bug-step"},
		{"bug-steps-again", "bug-step"},
		{"bug-shuns-column-0", "bug-step"},
		{"bug-shuns-turtles", "bug-step"},
		{"bugs-step-on-clear", "bug-waits"},
		{"bug-turns-without-step", "bug-turn"},
		{"bugs-merge", "bug-meets-bug"},
		{"stuck-bug-turns", "bug-stuck"},
		{"bugs-from-right", "bug-order"},
		{"no-bites", "bug-bite:missing"},
		{"no-bites-at-edge", "bug-bite"},
		{"bug-hides-frog", "bug-bite"},
		{"bug-shuns-frog", "bug-bite"},
		{"bite-before-bugs-step", "bug-swap"},
		{"log-spills-left", "log-clip"},
		{"no-board-at-death", "water-costs-life"},
		{"bugs-walk-on-water", "bug-turn"},
		// Neither unfinished work nor one mistake hides another.
		{"reads-line-breaks repeats-at-end log-one-short", "command-loop input-ends:hang log-lay"},
		{"spare-board remove-rightwards", "command-loop remove-log"},
		{"no-loop", "command-loop:missing log-lay:missing clear-row:missing move-hop:missing bug-place:missing"},
		{"remove-refuses-column-8 remove-overlooks-frog-in-column-0", "remove-log remove-under-frog"},
		{"bug-steps-off-the-left edge-is-no-turn bugs-merge", "move-edge bug-turn bug-meets-bug"},
		{"no-bug-steps bug-on-frog", "bug-on-frog bug-step:missing"},
		{"only-stage-1 log-unclipped", "log-clip clear-row:missing remove-log:missing move-hop:missing bug-place:missing"},
		{"no-logs bugs-from-right", "log-lay:missing bug-order"},
		{"no-turtles no-clear no-bug-steps remove-keeps-bugs", "turtle-place:missing clear-row:missing remove-bugs bug-step:missing"},
		{"no-endings bug-turns-without-step", "win-lily-pad:missing water-costs-life:missing bug-turn bug-bite:missing"},
		{"repeats-at-end log-unclipped", "input-ends:hang log-clip"},
		{"spins-at-end remove-rightwards", "input-ends:hang remove-log"},
		{
			"reworded log-misses-column-8 log-crashes-above remove-rightwards remove-checks-one-cell " +
				"bug-shuns-column-0 bugs-from-right four-lives",
			"log-lay log-river-only:crash remove-log remove-under-frog last-life bug-step bug-order",
		},
	},
	"maze": {
		{"row-first", "position-shown"},
		{"walls-only-block", "wall-loses:missing"},
		{"wraps", "edge-loses"},
		{"crashes-above", "edge-loses:crash"},
		{"capitals-work", "unknown-key"},
		{"weapon-stays", "collect-weapon"},
		{"never-wins", "win-exit:missing"},
		{"wins-alone", "exit-alone"},
		{"exit-vanishes", "exit-alone"},
		{"monster-turns-without-step", "monster-turn"},
		{"blind-to-the-left", "sight-loses"},
		{"short-sighted", "sight-loses"},
		{"weapon-is-useless", "sight-slays"},
		{"monster-survives", "sight-slays:missing"},
		{"sees-through-walls", "sight-wall"},
		{"sight-before-monster", "sight-after-moves"},
		{"slain-monster-stays sees-through-walls", "sight-slays sight-wall"},
		{"reads-line-breaks exit-vanishes", "unknown-key exit-alone"},
		{"no-monster-steps no-sight capitals-work exit-vanishes", "unknown-key exit-alone monster-step:missing"},
	},
	"survival": {
		{"small-becomes-3", "map-size"},
		{"exit-in-corner", "start-board"},
		{"too-many-walls", "map-odds"},
		{"through-walls-leftwards", "wall-blocks"},
		{"upside-down", "move-step"},
		{"walls-hurt", "wall-blocks"},
		{"wraps", "edge-blocks"},
		{"crashes-above", "edge-blocks:crash"},
		{"lower-case-only", "either-case"},
		{"no-quit", "quit:missing"},
		{"repeats-at-end", "input-ends:hang"},
		{"no-hp", "hp-shown:missing"},
		{"weak-mines", "mine-harm"},
		{"weak-mines hides-mines", "mine-harm"},
		{"no-harm", "mine-harm:missing"},
		{"kits-heal-fully", "kit-heal"},
		{"no-hp-limit", "kit-limit"},
		{"mines-stay", "used-once"},
		{"never-dies", "death:missing"},
		{"never-wins", "win-exit:missing"},
		{"reads-line-breaks weak-mines", "unknown-key mine-harm"},
		{"spare-board", "unknown-key"},
	},
}

// crossing are the rules that cannot be broken in a few commands.
var crossing = []string{"win-lily-pad", "game-over"}

// overbearing are the mistakes that keep many others out of reach.
var overbearing = []string{
	"log-one-short", "log-misses-column-8", "no-board-at-death", "frog-wraps", "edge-is-no-turn", "remove-rightwards",
	"no-hp", "no-harm", "upside-down", "exit-in-corner", "crashes-above", "spare-board", "repeats-at-end", "no-quit",
	"weapon-is-useless", "walls-only-block", "never-wins", "wraps", "monster-survives",
}

// together plants the single mistakes in twos, or in Frogger's long list in threes. Those
// of one group are far apart in the rules, so all must be found, and nothing else.
func together(game string, mistakes [][2]string) (all [][2]string) {
	var loose [][2]string
	for _, mistake := range mistakes {
		if *allGames || !slices.Contains(singles(game), mistake) || slices.Contains(overbearing, mistake[0]) {
			all = append(all, mistake)
		} else {
			loose = append(loose, mistake)
		}
	}
	size := 2
	if game == "frogger" {
		size = 3
	}
	groups := make([][2]string, (len(loose)+size-1)/size)
	for i, mistake := range loose {
		group := &groups[i%len(groups)]
		for side := range group {
			group[side] = strings.TrimSpace(group[side] + " " + mistake[side])
		}
	}
	return append(all, groups...)
}

func TestEachPlantedMistakeIsFoundOnceWithAShortInputThatShowsIt(t *testing.T) {
	for game, mistakes := range plantedMistakes {
		for _, mistake := range together(game, mistakes) {
			t.Run(game+"/"+mistake[0], func(t *testing.T) {
				t.Parallel()
				faulty := planted(t, game, mistake[0])
				r := check(t, quickly(game), faulty)
				if got := r.summary(); inAnyOrder(got) != inAnyOrder(mistake[1]) || r.status != 1 {
					t.Fatalf("found %q with status %d, want %q\n%s", got, r.status, mistake[1], r.details())
				}
				for _, f := range r.Findings {
					commands := strings.Count(f.Input, "\n") - map[string]int{"frogger": 1, "survival": 3}[game]
					if game != "maze" && commands > 8 && !slices.Contains(crossing, f.Rule) {
						t.Errorf("%s takes %d commands to show: %q", f.Rule, commands, f.Input)
					}
					if !strings.Contains(mistake[1], "hang") && output(t, faulty, f.Input) == output(t, planted(t, game, ""), f.Input) {
						t.Errorf("a correct program prints the same for the input of %s, %q", f.Rule, f.Input)
					}
				}
			})
		}
	}
}

func inAnyOrder(words string) string { return fmt.Sprint(slices.Sorted(strings.FieldsSeq(words))) }

// singles are the planted mistakes of one switch and one rule, less those that are slow to check.
func singles(game string) [][2]string {
	return slices.DeleteFunc(slices.Clone(plantedMistakes[game]), func(m [2]string) bool {
		return strings.Contains(m[0]+m[1], " ") || strings.Contains(m[1], "hang")
	})
}

func ruleOf(mistake [2]string) string {
	rule, _, _ := strings.Cut(mistake[1], ":")
	return rule
}

// cancelling are the pairs in which one mistake leaves no input that could show the other.
var cancelling = [][2]string{{"short-sighted", "sees-through-walls"}, {"walls-hurt", "no-hp"}}

func TestNeitherOfTwoMistakesEarnsItsMark(t *testing.T) {
	for _, game := range []string{"frogger", "maze", "survival"} {
		for _, pair := range append(hidingPairs(game), somePairs(singles(game))...) {
			switches := pair[0][0] + " " + pair[1][0]
			t.Run(game+"/"+switches, func(t *testing.T) {
				t.Parallel()
				r := check(t, quickly(game), planted(t, game, switches))
				for _, mistake := range pair {
					if status := r.statusOf(ruleOf(mistake)); status != "failed" && status != "unchecked" {
						t.Errorf("%s is %s, beside %q", ruleOf(mistake), status, r.summary())
					}
				}
			})
		}
	}
}

// hiding are the pairs in which the first mistake keeps the second from showing in its own cases.
var hiding = [][2]string{
	{"bug-starts-left", "bugs-merge"}, {"bug-turns-without-step", "stuck-bug-turns"},
	{"sees-through-walls", "blind-to-the-left"}, {"monster-turns-without-step", "sight-before-monster"},
	{"upside-down", "crashes-above"},
}

func hidingPairs(game string) (pairs [][2][2]string) {
	all := singles(game)
	find := func(name string) int { return slices.IndexFunc(all, func(m [2]string) bool { return m[0] == name }) }
	for _, names := range hiding {
		if first, second := find(names[0]), find(names[1]); first >= 0 && second >= 0 {
			pairs = append(pairs, [2][2]string{all[first], all[second]})
		}
	}
	return pairs
}

// somePairs draws pairs that are near each other in the list, and so in the rules, where
// one is most likely to hide the other.
func somePairs(mistakes [][2]string) (pairs [][2][2]string) {
	const near = 8
	for i, first := range mistakes {
		for _, second := range mistakes[i+1 : min(i+near, len(mistakes))] {
			if ruleOf(first) != ruleOf(second) && !slices.Contains(cancelling, [2]string{first[0], second[0]}) {
				pairs = append(pairs, [2][2]string{first, second})
			}
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	return pairs[:min(*pairsToPlant, len(pairs))]
}

func TestACorrectProgramPassesEveryRuleInAnyStyle(t *testing.T) {
	for game, styles := range map[string][]string{
		"frogger": {"", "reworded exits-1 crlf trimmed clears", "packed colours double-spaced"},
		"maze":    {"", "reworded crlf trimmed clears exits-1", "spaced last-look", "numbered"},
		"survival": {
			"hides-mines", "new-maps hides-mines reworded exits-1", "hp-below crlf trimmed clears stops-at-0",
			"hp-below reworded packed colours double-spaced",
		},
	} {
		for _, style := range styles {
			t.Run(game+"/"+style, func(t *testing.T) {
				t.Parallel()
				flags := quickly(game)
				if style == "" || strings.Contains(style, "new-maps") {
					flags = []string{game}
				}
				r := check(t, flags, planted(t, game, style))
				if len(r.Findings) > 0 || r.status != 0 || !r.Complete || r.mark() != r.OutOf {
					t.Errorf("status %d, mark %v of %v, rules %v\n%s", r.status, r.mark(), r.OutOf, r.Rules, r.details())
				}
				if exact := style == "" || style == "hides-mines"; exact != (len(r.Format) == 0) {
					t.Errorf("the differences of format are %+v", r.Format)
				}
			})
		}
	}
}
