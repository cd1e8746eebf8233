package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
)

// Gradescope reads any output as HTML unless it is told that it is text.
const plainText = "text"

type gradescopeTest struct {
	Name         string  `json:"name"`
	Score        float64 `json:"score"`
	MaxScore     float64 `json:"max_score"`
	Status       string  `json:"status"`
	Output       string  `json:"output"`
	OutputFormat string  `json:"output_format"`
}

// Gradescope writes one program's results.json, with a test for each rule. A program
// with no mark scores 0, out of the same total as any other.
func (r Report) Gradescope(w io.Writer) error {
	e := r.Entries[0]
	tests := []gradescopeTest{}
	for _, rule := range e.Rules {
		if rule.Status != check.Skipped {
			tests = append(tests, r.testOf(e, rule))
		}
	}
	lines := []string{e.CutShort, r.verdict(e)}
	if e.Error != nil {
		lines = append(lines, e.Error.Error())
	}
	lines = append(append(lines, e.Notes...), markOf(e)+".", r.provenance(e))
	return encode(w, map[string]any{
		"score": e.Mark(), "tests": tests, "output": strings.Join(judge.Unique(lines...), "\n"),
		"output_format": plainText, "test_output_format": plainText,
		"extra_data": map[string]any{"version": r.Version, "seed": r.Seed, "sha256": e.Hash},
	})
}

func (r Report) testOf(e Entry, rule check.RuleResult) gradescopeTest {
	test := gradescopeTest{
		Name: fmt.Sprintf("Stage %d: %s", rule.Stage, rule.ID), MaxScore: math.Round(e.Worth(rule)*1e6) / 1e6,
		Status: "failed", Output: rule.Statement, OutputFormat: plainText,
	}
	if rule.Stage == 0 {
		test.Name = "Format: " + rule.ID
	}
	switch rule.Status {
	case check.Passed:
		test.Score, test.Status = test.MaxScore, "passed"
	case check.Unchecked:
		test.Output += "\nThis could not be judged. " + rule.Reason
	default:
		p := &page{own: r.Own}
		for _, f := range e.Findings {
			if f.Rule.ID == rule.ID && f.Kind == check.Format {
				p.slip(f)
			} else if f.Rule.ID == rule.ID {
				p.finding("", f, e.Command)
			}
		}
		test.Output = p.String()
	}
	return test
}
