package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
)

// stage is one part of a result: a stage of the assignment, or how the program reads and prints.
type stage struct {
	Title    string
	Findings []check.Finding
	// Summary says how the stage stands, and Sound whether every rule of it was seen to hold.
	Summary string
	Sound   bool
}

func stagesOf(e Entry) (stages []stage) {
	if e.Error != nil {
		return nil
	}
	for number := 0; slices.ContainsFunc(e.Rules, func(rule check.RuleResult) bool { return rule.Stage >= number }); number++ {
		s := stageOf(e, number)
		if number == 0 && s.Findings == nil {
			continue
		}
		stages = append(stages, s)
	}
	return stages
}

func stageOf(e Entry, number int) stage {
	s := stage{Title: fmt.Sprint("Stage ", number)}
	if number == 0 {
		s.Title = "Reading and printing"
	}
	for _, f := range e.Findings {
		if f.Rule.Stage == number && f.Kind != check.Format {
			s.Findings = append(s.Findings, f)
		}
	}
	statuses := map[check.Status]int{}
	for _, rule := range e.Rules {
		if rule.Stage == number && number > 0 {
			statuses[rule.Status]++
		}
	}
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, count(n, one, many))
		}
	}
	missing := countKind(s.Findings, check.Missing)
	add(len(s.Findings)-missing, "mistake", "mistakes")
	add(missing, "part not written yet", "parts not written yet")
	add(statuses[check.Passed], "rule holds", "rules hold")
	add(statuses[check.Unchecked], "rule not judged", "rules not judged")
	s.Summary = cmp.Or(strings.Join(parts, ", "), "skipped")
	s.Sound = s.Findings == nil && statuses[check.Unchecked] == 0
	return s
}

// unjudged are some rules that could not be judged for one reason.
type unjudged struct {
	Reason string
	Rules  []string
}

func unjudgedOf(e Entry) (groups []unjudged) {
	if e.Error != nil {
		return nil
	}
	for _, rule := range e.Unjudged() {
		i := slices.IndexFunc(groups, func(group unjudged) bool { return group.Reason == rule.Reason })
		if i < 0 {
			i = len(groups)
			groups = append(groups, unjudged{Reason: rule.Reason})
		}
		groups[i].Rules = append(groups[i].Rules, rule.ID)
	}
	return groups
}
