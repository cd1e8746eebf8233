package main

import (
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
)

// results holds each round's value of each server's figures.
type results struct {
	figures []figure // in the order first measured
	values  map[series][]float64
}

type series struct {
	server string
	figure figure
}

func (r *results) add(server string, f figure, value float64) {
	log.Printf("  %-17s %8s  %s", server, number(value), f)
	if r.values == nil {
		r.values = map[series][]float64{}
	}
	if !slices.Contains(r.figures, f) {
		r.figures = append(r.figures, f)
	}
	r.values[series{server, f}] = append(r.values[series{server, f}], value)
}

func (r *results) median(server string, f figure) (value float64, known bool) {
	sorted := slices.Sorted(slices.Values(r.values[series{server, f}]))
	if len(sorted) == 0 {
		return 0, false
	}
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2, true
}

// writeTargets prints a Markdown table of the targets that were measured.
func (r *results) writeTargets(out io.Writer) {
	table := [][]string{append([]string{"Figure", "Target"}, stores...)}
	for _, t := range targets {
		wanted := fmt.Sprintf("%s %g", t.bound, t.limit)
		if t.peer != "" {
			wanted += " × " + t.peer
		} else if t.against != "" {
			load, _, _ := strings.Cut(string(t.against), ":")
			wanted += ` × "` + load + `"`
		}
		cells := []string{string(t.figure), wanted}
		for _, store := range stores {
			switch value, met, known := t.judge(r, store); {
			case !known:
				cells = append(cells, "")
			case met:
				cells = append(cells, number(value)+" met")
			default:
				cells = append(cells, number(value)+" **missed**")
			}
		}
		if strings.Join(cells[2:], "") != "" {
			table = append(table, cells)
		}
	}
	writeTable(out, table)
}

// writeFigures prints a Markdown table of every median.
func (r *results) writeFigures(out io.Writer, servers []string) {
	table := [][]string{append([]string{"Figure"}, servers...)}
	for _, f := range r.figures {
		cells := []string{string(f)}
		for _, server := range servers {
			cell := ""
			if value, known := r.median(server, f); known {
				cell = number(value)
			}
			cells = append(cells, cell)
		}
		table = append(table, cells)
	}
	writeTable(out, table)
}

func writeTable(out io.Writer, table [][]string) {
	rule := slices.Repeat([]string{"---"}, len(table[0]))
	fmt.Fprintln(out)
	for _, cells := range slices.Insert(table, 1, rule) {
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
}

// The comments in a page that its tables stand between.
const (
	tablesBegin = "<!-- begin: written by cmd/bench -->\n"
	tablesEnd   = "\n<!-- end -->"
)

func updatePage(path, tables string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), tablesBegin)
	_, after, found := strings.Cut(rest, tablesEnd)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", path, tablesBegin, tablesEnd)
	}
	return os.WriteFile(path, []byte(before+tablesBegin+tables+tablesEnd+after), 0o644)
}

// number keeps about three digits.
func number(value float64) string {
	switch {
	case value >= 100 || value == math.Trunc(value):
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	default:
		return fmt.Sprintf("%.2f", value)
	}
}
