// Package report writes the results of checks: for a terminal, as JSON, for
// Gradescope and as a web page.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/engine"
)

// Report is the check of one program, or of a class's.
type Report struct {
	Game    engine.Info
	Results []check.Result
	// Class is set if the programs are to be counted and compared, however many they are.
	Class bool
}

// kindWords head a finding.
var kindWords = map[check.Kind]string{
	check.Wrong: "Wrong", check.Missing: "Not written yet", check.Crash: "Crash", check.Hang: "Never ends", check.Format: "Format",
}

const openRule = "The assignment leaves this open, so your course may not ask for it."

// stage is one stage's part of a result.
type stage struct {
	Number   int
	Findings []check.Finding
	// Summary says how the stage stands, and Sound whether all is well with it.
	Summary string
	Sound   bool
	// Unchecked are the ids of the rules that no game got as far as.
	Unchecked []string
}

func stagesOf(r check.Result) []stage {
	var stages []stage
	for number := 1; slices.ContainsFunc(r.Rules, func(rule check.RuleResult) bool { return rule.Stage >= number }); number++ {
		s, held, missing := stage{Number: number}, 0, 0
		for _, f := range r.Findings {
			if f.Rule.Stage == number {
				s.Findings = append(s.Findings, f)
				if f.Kind == check.Missing {
					missing++
				}
			}
		}
		for _, rule := range r.Rules {
			if rule.Stage == number && rule.Status == check.Passed {
				held++
			} else if rule.Stage == number && rule.Status == check.Unchecked {
				s.Unchecked = append(s.Unchecked, rule.ID)
			}
		}
		var parts []string
		for _, part := range []struct {
			n         int
			one, many string
		}{
			{len(s.Findings) - missing, "mistake", "mistakes"}, {missing, "part not written yet", "parts not written yet"},
			{held, "rule holds", "rules hold"}, {len(s.Unchecked), "rule not reached", "rules not reached"},
		} {
			if part.n > 0 {
				parts = append(parts, count(part.n, part.one, part.many))
			}
		}
		s.Summary, s.Sound = cmp.Or(strings.Join(parts, ", "), "skipped"), len(s.Findings) == 0 && (held > 0 || s.Unchecked == nil)
		stages = append(stages, s)
	}
	return stages
}

// formatOf lists the differences of format, whether or not they count.
func formatOf(r check.Result) []check.Finding {
	return append(slices.DeleteFunc(slices.Clone(r.Findings), func(f check.Finding) bool { return f.Kind != check.Format }), r.Format...)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// verdict is a result in one sentence.
func verdict(game engine.Info, r check.Result) string {
	var missing, format int
	for _, f := range r.Findings {
		switch f.Kind {
		case check.Missing:
			missing++
		case check.Format:
			format++
		}
	}
	var parts []string
	if n := len(r.Findings) - missing - format; n > 0 {
		parts = append(parts, count(n, "mistake", "mistakes"))
	}
	if missing > 0 {
		parts = append(parts, count(missing, "part", "parts")+" not written yet")
	}
	if format > 0 {
		parts = append(parts, count(format, "difference", "differences")+" of wording or spacing")
	}
	switch {
	case r.Error != "":
		return "It could not be run: " + r.Error
	case parts == nil:
		return "No mistakes found: it plays " + game.Title + " by the rules that were checked."
	}
	return "Found " + strings.Join(parts, " and ") + "."
}

// tally is how many of a class's programs break one rule.
type tally struct {
	Rule      string `json:"rule"`
	Statement string `json:"statement"`
	Stage     int    `json:"stage"`
	Open      bool   `json:"open"`
	Count     int    `json:"count"`
	// Missing is how many of them have not written it yet.
	Missing  int      `json:"missing"`
	Programs []string `json:"programs"`
}

// tallies are the broken rules, the commonest first.
func (r Report) tallies() []tally {
	tallies := []tally{}
	for _, result := range r.Results {
		counted := map[string]bool{}
		for _, f := range result.Findings {
			i := slices.IndexFunc(tallies, func(t tally) bool { return t.Rule == f.Rule.ID })
			if i < 0 {
				i, tallies = len(tallies), append(tallies, tally{Rule: f.Rule.ID, Statement: f.Rule.Statement, Stage: f.Rule.Stage, Open: f.Rule.Open})
			}
			if t := &tallies[i]; !counted[t.Rule] {
				counted[t.Rule], t.Count, t.Programs = true, t.Count+1, append(t.Programs, result.Program)
				if f.Kind == check.Missing {
					t.Missing++
				}
			}
		}
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Or(b.Count-a.Count, a.Stage-b.Stage) })
	return tallies
}

func (r Report) classVerdict() string {
	var sound, broken int
	for _, result := range r.Results {
		if result.Error != "" {
			broken++
		} else if len(result.Findings) == 0 {
			sound++
		}
	}
	text := fmt.Sprintf("%s: %d with no mistakes, %d with some", count(len(r.Results), "program", "programs"), sound, len(r.Results)-sound-broken)
	if broken > 0 {
		text += fmt.Sprintf(", %d that could not be run", broken)
	}
	return text + "."
}

// inputLines is an input for reading, with each run of keys on one line.
func inputLines(input string) []string {
	const longest = 64
	var lines []string
	isKey := func(word string) bool { return len(word) == 1 && (word[0] < '0' || word[0] > '9') }
	run := false
	for line := range strings.Lines(input) {
		line = strings.TrimSuffix(line, "\n")
		if run && isKey(line) && len(lines[len(lines)-1]) < longest {
			lines[len(lines)-1] += " " + line
		} else {
			lines = append(lines, line)
		}
		run = isKey(line)
	}
	if lines == nil {
		return []string{"(none)"}
	}
	return lines
}
