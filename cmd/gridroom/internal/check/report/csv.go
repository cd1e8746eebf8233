package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

var csvHeader = []string{"path", "mark", "out_of", "reason", "findings", "unjudged", "report", "sha256", "version", "seed"}

// CSV writes a row for every program, whether or not it has a mark.
func (r Report) CSV(w io.Writer) error {
	rows := [][]string{csvHeader}
	for _, e := range r.Entries {
		mark, reason := number(e.Mark()), e.CutShort
		if e.NoMark != "" {
			mark, reason = "", e.NoMark
		}
		var unjudged []string
		for _, group := range unjudgedOf(e) {
			unjudged = append(unjudged, group.Rules...)
		}
		rows = append(rows, []string{
			asText(e.Path), mark, number(e.OutOf), asText(reason), strings.Join(brokenRules(e), ", "), strings.Join(unjudged, ", "),
			asText(e.Page), e.Hash, r.Version, strconv.FormatInt(r.Seed, 10),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText keeps a spreadsheet from taking what a student wrote for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}
