package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/engine"
)

type jsonFinding struct {
	Rule     string     `json:"rule"`
	Kind     check.Kind `json:"kind"`
	Stage    int        `json:"stage"`
	Open     bool       `json:"open"`
	Message  string     `json:"message"`
	Case     string     `json:"case,omitempty"`
	Input    string     `json:"input"`
	Expected string     `json:"expected"`
	Got      string     `json:"got"`
	// Cells are those that differ.
	Cells  []engine.Cell `json:"cells,omitempty"`
	Crash  string        `json:"crash,omitempty"`
	Repeat string        `json:"repeat"`
}

type jsonResult struct {
	Game     string             `json:"game"`
	Program  string             `json:"program"`
	Error    string             `json:"error,omitempty"`
	Findings []jsonFinding      `json:"findings"`
	Format   []jsonFinding      `json:"format"`
	Rules    []check.RuleResult `json:"rules,omitempty"`
	Complete bool               `json:"complete"`
	Games    int                `json:"games"`
	Notes    []string           `json:"notes,omitempty"`
}

// JSON writes the report as one object.
func (r Report) JSON(w io.Writer) error {
	var results []jsonResult
	for _, result := range r.Results {
		results = append(results, jsonResult{
			Game: r.Game.Name, Program: result.Program, Error: result.Error, Rules: result.Rules, Notes: result.Notes,
			Findings: r.jsonFindings(result.Findings), Format: r.jsonFindings(result.Format), Complete: result.Complete, Games: result.Games,
		})
	}
	if r.Class {
		return encode(w, map[string]any{"game": r.Game.Name, "programs": results, "mistakes": r.tallies()})
	}
	return encode(w, results[0])
}

func (r Report) jsonFindings(findings []check.Finding) []jsonFinding {
	list := []jsonFinding{}
	for _, f := range findings {
		list = append(list, jsonFinding{
			Rule: f.Rule.ID, Kind: f.Kind, Stage: f.Rule.Stage, Open: f.Rule.Open,
			Message: strings.TrimSpace(f.Rule.Statement + " " + f.Detail + " " + f.Crash), Case: f.Case, Input: f.Input,
			Expected: r.printed(f.Want), Got: r.printed(f.Got), Cells: f.Want.Board.Unlike(f.Got.Board), Crash: f.Crash, Repeat: f.Repeat,
		})
	}
	return list
}

// printed is one side as the console would show it.
func (r Report) printed(side check.Side) string {
	var text strings.Builder
	for _, row := range side.Board {
		if r.Game.Name != "maze" {
			row = strings.Join(strings.Split(row, ""), " ")
		}
		text.WriteString(row + "\n")
	}
	return text.String() + side.Text
}

func encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

type gradescopeTest struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max_score"`
	Output   string `json:"output"`
}

// Gradescope writes one program's results.json, with a point for each rule.
func (r Report) Gradescope(w io.Writer) error {
	result := r.Results[0]
	var tests []gradescopeTest
	for _, rule := range result.Rules {
		test := gradescopeTest{Name: fmt.Sprintf("Stage %d: %s", rule.Stage, rule.ID), Score: 1, MaxScore: 1, Output: rule.Statement}
		if rule.Stage == 0 {
			test.Name = "Format: " + rule.ID
		}
		switch {
		case rule.Status == check.Skipped:
			continue
		case rule.Status == check.Failed:
			p := &page{}
			for _, f := range result.Findings {
				if f.Rule.ID == rule.ID && f.Kind == check.Format {
					p.slip(f)
				} else if f.Rule.ID == rule.ID {
					p.finding("", f)
				}
			}
			test.Score, test.Output = 0, p.String()
		case rule.Status == check.Unchecked && len(result.Findings) > 0:
			test.Score, test.Output = 0, rule.Statement+"\nThis cannot be checked until the other mistakes are fixed."
		}
		tests = append(tests, test)
	}
	if tests == nil {
		tests = []gradescopeTest{{Name: "The program runs", MaxScore: 1, Output: result.Error}}
	}
	return encode(w, map[string]any{"tests": tests, "output": strings.Join(append([]string{verdict(r.Game, result)}, result.Notes...), "\n")})
}
