package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
)

// Kind is how a rule is broken.
type Kind string

// The kinds of finding.
const (
	Wrong   Kind = "wrong"
	Missing Kind = "missing"
	Crash   Kind = "crash"
	Hang    Kind = "hang"
	Format  Kind = "format"
)

// Side is what one of the two programs prints at the place where they differ.
type Side struct {
	// Board is nil if there is none.
	Board transcript.Board
	Text  string
}

// Finding is one mistake.
type Finding struct {
	Rule engine.Rule
	Kind Kind
	// Detail says what the program did.
	Detail string
	// Case names the written case that found it, if one did.
	Case string
	// Input is the whole standard input that shows it.
	Input     string
	Want, Got Side
	// Ground is what lies under the pieces of both boards.
	Ground transcript.Board
	// Crash is the line in which the system or a sanitizer reports a crash.
	Crash string
	// Repeat is a shell command that runs the program on Input.
	Repeat string
}

// Status is what became of a rule.
type Status string

// The statuses of a rule.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	// Unchecked is a rule that no game got as far as.
	Unchecked Status = "unchecked"
)

// RuleResult is one rule of the stages that were checked.
type RuleResult struct {
	engine.Rule
	Status Status `json:"status"`
}

// Result is the outcome of checking one program.
type Result struct {
	Program string
	// Error says why the program could not be run. Nothing else is set then.
	Error string
	// Findings are those that count, in the order of the assignment.
	Findings []Finding
	// Format has the differences of format, unless they count and are in Findings.
	Format []Finding
	Rules  []RuleResult
	Notes  []string
	// Complete is set if every key was tried from every position.
	Complete bool
	Games    int
	Took     time.Duration
}

func (s *session) counts(rule engine.Rule) bool {
	return !slices.Contains(s.Skip, rule.ID) && (s.Stage == 0 || rule.Stage <= s.Stage)
}

// reportable has one mistake for each rule that counts, less those that a mistake
// found later accounts for.
func (s *session) reportable() map[string]*mistake {
	standing := slices.Clone(s.mistakes)
	for _, m := range slices.Backward(s.mistakes) {
		// Frogger's cases come in such an order that causes are found first.
		if !s.plan.editable && slices.ContainsFunc(standing, func(other *mistake) bool { return other != m && slices.Contains(m.failure.Unless, other.rule) }) {
			standing = slices.DeleteFunc(standing, func(other *mistake) bool { return other == m })
		}
	}
	byRule := map[string]*mistake{}
	for _, m := range standing {
		rule, _ := s.game.Info().Rule(judge.RuleID(m.rule))
		if first := byRule[rule.ID]; s.counts(rule) && (first == nil || m.fatal() && !first.fatal()) {
			byRule[rule.ID] = m
		}
	}
	return byRule
}

func (s *session) result() Result {
	r := Result{Program: s.program.String(), Notes: s.notes, Complete: s.exhaustive, Games: s.runner.runs, Took: time.Since(s.began)}
	mistakes := s.reportable()
	for _, rule := range s.game.Info().Rulebook {
		if rule.Stage == 0 || s.Stage > 0 && rule.Stage > s.Stage || slices.Contains(s.plan.unreachable, rule.ID) {
			continue
		}
		status := Passed
		switch m := mistakes[rule.ID]; {
		case !s.counts(rule):
			status = Skipped
		case m != nil:
			status, r.Findings = Failed, append(r.Findings, s.finding(rule, m))
		case s.passes[rule.ID] == 0:
			status = Unchecked
		}
		r.Rules = append(r.Rules, RuleResult{rule, status})
	}
	for _, found := range s.slips {
		rule := formatRules[slices.IndexFunc(formatRules, func(rule engine.Rule) bool { return rule.ID == found.Rule })]
		input := s.judge.Input(found.Case)
		if s.counts(rule) {
			r.Format = append(r.Format, Finding{
				Rule: rule, Kind: Format, Detail: found.Detail, Want: Side{Text: brief(found.Want)}, Got: Side{Text: brief(found.Got)},
				Input: input, Repeat: program.Piped(input, r.Program),
			})
		}
	}
	if s.Exact {
		for _, rule := range formatRules {
			status := Passed
			switch {
			case !s.counts(rule):
				status = Skipped
			case slices.ContainsFunc(r.Format, func(f Finding) bool { return f.Rule == rule }):
				status = Failed
			case s.sampled == 0:
				status = Unchecked
			}
			r.Rules = append(r.Rules, RuleResult{rule, status})
		}
		r.Findings, r.Format = append(r.Findings, r.Format...), nil
	}
	if s.outOfTime {
		r.Notes = append(r.Notes, fmt.Sprintf("The check stopped after %.0f s, before it had tried everything.", r.Took.Seconds()))
	}
	return r
}

func (s *session) finding(rule engine.Rule, m *mistake) Finding {
	d, input := m.failure, cmp.Or(m.input, s.judge.Input(m.Case))
	f := Finding{
		Rule: rule, Kind: Wrong, Detail: d.Detail, Case: caseName(m.Case), Input: input, Ground: d.Ground, Repeat: program.Piped(input, s.program.String()),
		Want: Side{d.Want, d.WantText}, Got: Side{d.Got, brief(withoutRepeats(strings.Trim(d.GotText, "\n")))},
	}
	switch {
	case d.Symptom == judge.Crash:
		f.Kind, f.Crash = Crash, brief(transcript.Clean(m.run.Crash()))
	case d.Symptom == judge.Hang:
		f.Kind = Hang
	case s.absent(m):
		f.Kind = Missing
	}
	if d.Culprit != "" {
		f.Detail += " The cause is the earlier `" + d.Culprit + "`, whose effect shows only now."
	}
	if f.Got.Board == nil && strings.TrimSpace(f.Got.Text) == "" {
		f.Got.Text = cmp.Or(f.Crash, map[Kind]string{Hang: "(it never finishes)"}[f.Kind], "(nothing)")
	}
	return f
}

// withoutRepeats ends a text where it starts to say one line over and over.
func withoutRepeats(text string) string {
	const often = 10
	lines := strings.Split(text, "\n")
	for i, line := range lines[:max(0, len(lines)-often)] {
		if slices.Equal(lines[i:i+often], slices.Repeat([]string{line}, often)) && transcript.Letters(line) != "" {
			return strings.Join(lines[:i+1], "\n") + "\n(and so on)"
		}
	}
	return text
}

// brief cuts a program's text to what is worth showing.
func brief(text string) string {
	const maxLines, maxRunes = 16, 1000
	if lines := strings.SplitAfter(text, "\n"); len(lines) > maxLines {
		text = strings.Join(lines[:maxLines], "") + "..."
	}
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes]) + "..."
	}
	return text
}
