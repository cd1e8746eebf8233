package report

import (
	"encoding/json"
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
	CutShort string `json:"cut_short,omitempty"`
	Game     string `json:"game"`
	Program  string `json:"program"`
	Path     string `json:"path,omitempty"`
	Version  string `json:"version"`
	Seed     int64  `json:"seed"`
	Hash     string `json:"sha256,omitempty"`
	Error    string `json:"error,omitempty"`
	// Mark is null if there is none, and NoMark then says why.
	Mark     *float64           `json:"mark"`
	OutOf    float64            `json:"out_of"`
	NoMark   string             `json:"no_mark,omitempty"`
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
	for _, e := range r.Entries {
		result := jsonResult{
			CutShort: e.CutShort, Game: r.Game.Name, Program: e.Program, Path: e.Path, Version: r.Version, Seed: r.Seed, Hash: e.Hash,
			OutOf: e.OutOf, NoMark: e.NoMark, Rules: e.Rules, Complete: e.Complete(), Games: e.Games, Notes: e.Notes,
			Findings: r.jsonFindings(e.Findings, e.Command), Format: r.jsonFindings(e.Format, e.Command),
		}
		if e.Error != nil {
			result.Error = e.Error.Error()
		}
		if e.NoMark == "" {
			result.Mark = new(e.Mark())
		}
		results = append(results, result)
	}
	if r.Class {
		return encode(w, map[string]any{
			"game": r.Game.Name, "version": r.Version, "seed": r.Seed, "programs": results, "mistakes": r.tallies(),
		})
	}
	return encode(w, results[0])
}

func (r Report) jsonFindings(findings []check.Finding, command string) []jsonFinding {
	list := []jsonFinding{}
	for _, f := range findings {
		list = append(list, jsonFinding{
			Rule: f.Rule.ID, Kind: f.Kind, Stage: f.Rule.Stage, Open: f.Rule.Open,
			Message: strings.TrimSpace(f.Rule.Statement + " " + f.Detail + " " + f.Crash), Case: f.Case, Input: f.Input,
			Expected: r.printed(f, f.Want), Got: r.printed(f, f.Got), Cells: f.Want.Board.Unlike(f.Got.Board),
			Crash: f.Crash, Repeat: f.Repeat(command),
		})
	}
	return list
}

// printed is one side as the console would show it.
func (r Report) printed(f check.Finding, side check.Side) string {
	if r.Own != nil {
		return asPrinted(r.Own, side.Board) + side.Text
	}
	var text strings.Builder
	for _, row := range side.Board {
		if f.Spaced {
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
