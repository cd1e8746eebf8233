package check_test

import (
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
)

// riverMistakes are plantedMistakes for Frogger's fourth stage. Those on one line are far
// enough apart in the rules to be found together, and -all-games plants each alone.
var riverMistakes = [][2]string{
	{"rows-backwards superbug-on-water superbug-down-first", "river-direction superbug-needs-footing superbug-tie"},
	{"all-rows-left superbug-on-frog superbug-counts-steps", "river-direction superbug-needs-room superbug-chase"},
	{"row-7-is-still superbug-replaces-bug superbug-restless", "river-shift superbug-needs-room superbug-stays"},
	{"no-wrap mode-takes-edits superbug-swims", "river-wrap mode-no-edits superbug-blocked"},
	{"wrap-copies-edge mode-leaves-numbers superbug-tramples", "river-wrap mode-no-edits superbug-blocked"},
	{"frog-left-behind mode-sticks superbug-chases-old-cell", "river-carries-frog mode-off superbug-chase"},
	{"frog-rides-round bugs-left-behind superbugs-last", "river-frog-edge river-carries-bugs superbug-order"},
	{"judged-before-shift bugs-fall-off bug-tramples-superbug", "river-frog-edge river-carries-bugs superbug-blocks-bug"},
	{"death-ends-mode shift-resets-heading superbug-steps-again", "river-after-death river-carries-bugs superbug-chase"},
	{"rows-shift-first superbug-steps-on-clear", "river-order superbug-waits"},
	{"edge-hop-shifts-nothing superbug-sleeps", "river-edge-hop superbug-chase"},
	{"mode-shifts-at-once", "mode-switch"},
}

func TestEachMistakeOfStageFourIsFoundAndCostsNoEarlierMark(t *testing.T) {
	var mistakes [][2]string
	for _, line := range riverMistakes {
		mistakes = append(mistakes, line)
		for i, name := range strings.Fields(line[0]) {
			if *allGames {
				mistakes = append(mistakes, [2]string{name, strings.Fields(line[1])[i]})
			}
		}
	}
	for _, mistake := range append(mistakes, [2]string{"only-stage-3", "river-shift:missing superbug-place:missing"}) {
		t.Run(mistake[0], func(t *testing.T) {
			t.Parallel()
			faulty := planted(t, "frogger", mistake[0])
			r := check(t, quickly("frogger", "--stage=4"), faulty)
			if inAnyOrder(r.summary()) != inAnyOrder(mistake[1]) || r.status != 1 {
				t.Fatalf("found %q with status %d, want %q\n%s", r.summary(), r.status, mistake[1], r.details())
			}
			for _, rule := range r.Rules {
				if rule.Stage < 4 && rule.Status != "passed" {
					t.Errorf("%s is %s", rule.ID, rule.Status)
				}
			}
			for _, f := range r.Findings {
				if strings.Count(f.Input, "\n") > 10 || output(t, faulty, f.Input) == output(t, planted(t, "frogger", ""), f.Input) {
					t.Errorf("the input of %s is long, or does not show it: %q", f.Rule, f.Input)
				}
			}
		})
	}
}

func TestTheOpenRulesOfStageFourCostNothing(t *testing.T) {
	for choices, want := range map[string]string{
		"mode-toggles superbug-cuts-distance superbug-is-harmless": "mode-unchanged superbug-distance superbug-bite",
		"bug-replaces-superbug superbug-floats superbug-ends-game": "bug-on-superbug superbug-sinks superbug-bite",
	} {
		t.Run(choices, func(t *testing.T) {
			t.Parallel()
			r := check(t, []string{"frogger", "--stage=4"}, planted(t, "frogger", choices))
			if r.summary() != want || r.mark() != r.OutOf || r.status != 1 {
				t.Errorf("status %d, mark %v of %v\n%s", r.status, r.mark(), r.OutOf, r.details())
			}
		})
	}
}

func TestStageFourIsCheckedOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	unfinished := check(t, quickly("frogger"), planted(t, "frogger", "only-stage-3"))
	if unfinished.status != 0 || unfinished.OutOf != 39 || unfinished.statusOf("river-shift") != "not listed" {
		t.Errorf("three stages: status %d, out of %v\n%s", unfinished.status, unfinished.OutOf, unfinished.details())
	}
	finished := check(t, []string{"frogger", "--stage=4", "--exact"}, planted(t, "frogger", ""))
	if finished.status != 0 || finished.mark() != 63 || finished.statusOf("superbug-bite") != "passed" {
		t.Errorf("four stages: status %d, mark %v\n%s", finished.status, finished.mark(), finished.details())
	}
}

func TestAMovingLevelNeedsStageFour(t *testing.T) {
	t.Parallel()
	level := file(t, "level.txt", gridroom(t, "level", "frogger", "--builtin=hunted").stdout, 0o644)
	console := []string{rig.Program(t), "play", "frogger", "--builtin=hunted"}
	r := gridroom(t, slices.Concat([]string{"check", "frogger", "--level", level, "--"}, console)...)
	if r.status != 2 || !strings.Contains(r.stderr, "add --stage 4") {
		t.Errorf("status %d: %s", r.status, r.stderr)
	}
	r = check(t, quickly("frogger", "--level", level, "--stage=4"), console)
	if r.status != 0 || r.statusOf("river-wrap") != "passed" || r.statusOf("log-lay") != "passed" {
		t.Errorf("status %d, rules %v\n%s", r.status, r.Rules, r.details())
	}
}
