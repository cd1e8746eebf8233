package report

import (
	"fmt"
	"slices"
	"strings"
)

// agreeing is the most programs that break a rule in just the same way: they print the same thing at
// the same place in one game. It is 0 unless they are most of the class, and the rules are a program's.
func (r Report) agreeing(rule string) (most int, input string) {
	counts, ran := map[string]int{}, 0
	for _, e := range r.Entries {
		if e.Error == nil {
			ran++
		}
		for _, f := range e.Findings {
			for _, outcome := range slices.Compact(slices.Sorted(slices.Values(f.Outcomes))) {
				if f.Rule.ID != rule {
					break
				}
				if counts[outcome]++; counts[outcome] > most {
					most, input = counts[outcome], f.Input
				}
			}
		}
	}
	if most < 2 || 2*most <= ran {
		return 0, ""
	}
	return most, input
}

// Warnings say where most of a class agrees against the reference.
func (r Report) Warnings() (warnings []string) {
	for _, t := range r.tallies() {
		if t.Agreeing > 0 {
			warnings = append(warnings, fmt.Sprintf(
				"The reference may be wrong: %d of %d programs agree with each other against it on %s. Try this input on it: `%s`. "+
					"`--skip %[3]s` leaves the rule out.",
				t.Agreeing, len(r.Entries), t.Rule, strings.Join(strings.Split(strings.TrimSpace(t.input), "\n"), ", ")))
		}
	}
	return warnings
}
