package check_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	checker "gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

func TestAProgramThatDoesNothingEarnsUnder15Percent(t *testing.T) {
	// Each script prints one picture at the start, and again for every line.
	again := func(game, lines string) []string {
		picture := file(t, "picture", gridroom(t, "level", game).stdout+lines, 0o644)
		return []string{"sh", "-c", `picture=$(cat "$0"); echo "$picture"; while read -r _; do echo "$picture"; done`, picture}
	}
	for name, c := range map[string]struct {
		game    string
		program []string
	}{
		"frogger":         {"frogger", []string{compiled(t, "programs/constant-picture.c")}},
		"maze":            {"maze", again("maze", "Your (the prince) current position is at: (1, 1)\n")},
		"maze that loses": {"maze", planted(t, "maze", "always-loses")},
		"survival":        {"survival", again("survival", "HP: 100 / 100\n")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if o := check(t, quickly(c.game), c.program); o.mark() < 0 || o.mark() >= 0.15*o.OutOf || o.Complete {
				t.Errorf("it earns %v of %v, and complete is %v: %v", o.mark(), o.OutOf, o.Complete, o.Rules)
			}
		})
	}
}

func TestARuleWithNoEvidenceEarnsNothingAndIsNotOK(t *testing.T) {
	t.Parallel()
	o := gridroom(t, slices.Concat([]string{"check"}, quickly("maze", "--"), planted(t, "maze", "reworded no-position"))...)
	for _, want := range []string{"?   Stage 1: 6 rules hold, 1 rule not judged", "position-shown", "Mark: 16 of 17.", "ok  Stage 2"} {
		if o.status != 1 || !strings.Contains(o.stdout, want) || strings.Contains(o.stdout, "No mistakes found") {
			t.Fatalf("status %d; want 1 and %q in:\n%s", o.status, want, o.stdout)
		}
	}
}

func TestTheResultIsTheSameOnAnyNumberOfCoresAndTakesFewRuns(t *testing.T) {
	t.Parallel()
	faulty := planted(t, "frogger", "no-turtles log-crashes-above remove-rightwards bugs-merge stuck-bug-turns four-lives")
	var results []string
	for _, cores := range []string{"1", "7"} {
		command := exec.Command(rig.Program(t), append([]string{"check", "frogger", "--format=json", "--seed=5", "--"}, faulty...)...)
		command.Env = append(os.Environ(), "GOMAXPROCS="+cores)
		results = append(results, outcomeOf(t, command).stdout)
	}
	if results[0] != results[1] {
		t.Errorf("on one core:\n%s\non seven:\n%s", results[0], results[1])
	}
	o := decoded(t, outcome{stdout: results[0]})
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(testkit.ReadFile(t, faulty[0]))))
	if o.Seed != 5 || o.Version == "" || o.SHA256 != hash {
		t.Errorf("seed %d, version %q, hash %s; want 5, a version and %s", o.Seed, o.Version, o.SHA256, hash)
	}
	// At two seconds a run, which is one of CPU on half a core, that is nine minutes.
	if o.Games > 270 {
		t.Errorf("it took %d runs", o.Games)
	}
}

func TestSurvivalsMarkDoesNotDependOnTheRoll(t *testing.T) {
	t.Parallel()
	// The maps are new on every run of this test, and the result must not be.
	faulty := planted(t, "survival", "new-maps hides-mines reworded through-walls-leftwards weak-mines no-hp-limit")
	o := check(t, []string{"survival"}, faulty)
	if o.summary() != "wall-blocks mine-harm kit-limit" || o.mark() != o.OutOf-3 {
		t.Errorf("found %q, and gave %v of %v: %v", o.summary(), o.mark(), o.OutOf, o.Rules)
	}
}

func TestACheckThatIsCutShortSaysSoFirstAndNeverExits0(t *testing.T) {
	for name, c := range map[string]struct {
		flags, program []string
		status         int
		mark           string
	}{
		"by the clock": {[]string{"maze", "--time-limit=1s"}, []string{compiled(t, "programs/slow-never-wins.c")}, 2, "No mark."},
		"by hangs":     {quickly("frogger", "--hang-after=100ms"), planted(t, "frogger", "hangs-past-stage-1"), 1, "Mark: 11 of 39."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := gridroom(t, slices.Concat([]string{"check"}, c.flags, []string{"--"}, c.program)...)
			if !strings.HasPrefix(o.stdout, "The check was cut short") || !strings.Contains(o.stdout, c.mark) || o.status != c.status {
				t.Errorf("status %d, want %d and %q:\n%s", o.status, c.status, c.mark, o.stdout)
			}
		})
	}
}

func TestACourseChoosesWhatRulesAreWorth(t *testing.T) {
	weights := file(t, "weights", "win-exit 9\ninput-ends 2\nstart-board 0\n", 0o644)
	for _, c := range []struct {
		flags       []string
		switches    string
		mark, outOf float64
	}{
		{nil, "repeats-at-end", 17, 17},
		{[]string{"--points=10"}, "row-first", 9.41, 10},
		{[]string{"--weights", weights}, "repeats-at-end", 24, 26},
		{[]string{"--weights", weights, "--points=100", "--skip=rescue"}, "never-wins", 60, 100},
	} {
		t.Run(c.switches, func(t *testing.T) {
			t.Parallel()
			o := check(t, quickly("maze", c.flags...), planted(t, "maze", c.switches))
			if o.mark() != c.mark || o.OutOf != c.outOf || o.status != 1 {
				t.Errorf("%v of %v with status %d, want %v of %v with 1", o.mark(), o.OutOf, o.status, c.mark, c.outOf)
			}
		})
	}
}

func TestWeightsAreReadAsPeopleSaveThem(t *testing.T) {
	want := map[string]float64{"win-exit": 5, "rescue": 0.5}
	for _, text := range []string{
		"# Ours\nwin-exit 5\n\nrescue\t0.5  # easy",
		"\uFEFFRule,Weight\r\nwin-exit,5\r\n\"rescue\",\"0.5\"\r\n,\r\n",
		"rule;weight\nWin-Exit;5\nrescue;0,5\n",
		"[weights]\nwin-exit = 5\n\"rescue\" = .5",
		"win-exit: 5\nrescue: 0.5",
		`{"win-exit": 5, "rescue": 0.5}`,
	} {
		if got, err := checker.ParseWeights(text); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"rescue", "rescue NaN", "rescue 1\nrescue 2", "rescue 1e99", `{"rescue": -1}`, `{"rescue": "5"}`} {
		if got, err := checker.ParseWeights(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
