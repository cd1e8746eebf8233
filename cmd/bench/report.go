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
	// figures has each row's, in the order first measured.
	figures map[string][]figure
	values  map[series][]float64
}

type series struct {
	server string
	figure figure
}

func (r *results) add(row, server string, f figure, value float64) {
	log.Printf("  %-17s %8s  %s", server, number(value), f)
	if r.values == nil {
		r.values = map[series][]float64{}
		r.figures = map[string][]figure{}
	}
	if !slices.Contains(r.figures[row], f) {
		r.figures[row] = append(r.figures[row], f)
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
			wanted += ` × "` + t.against.load() + `"`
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
	if len(table) > 1 {
		writeTable(out, table)
	}
}

// table is a row's medians in Markdown, with a column for each server that was measured.
// A load that all its figures share is named once, in the corner.
func (r *results) table(row string, servers []string) string {
	figures := r.figures[row]
	if len(figures) == 0 {
		return ""
	}
	corner := figures[0].load()
	if slices.ContainsFunc(figures, func(f figure) bool { return f.load() != corner }) {
		corner = ""
	}
	table := [][]string{{corner}}
	for _, f := range figures {
		table = append(table, []string{strings.TrimPrefix(string(f), corner+": ")})
	}
	for _, server := range servers {
		if !slices.ContainsFunc(figures, func(f figure) bool { return r.values[series{server, f}] != nil }) {
			continue
		}
		table[0] = append(table[0], server)
		for i, f := range figures {
			cell := ""
			if value, known := r.median(server, f); known {
				cell = number(value)
			}
			table[i+1] = append(table[i+1], cell)
		}
	}
	var text strings.Builder
	writeTable(&text, table)
	return text.String()
}

func writeTable(out io.Writer, table [][]string) {
	rule := slices.Repeat([]string{"---"}, len(table[0]))
	fmt.Fprintln(out)
	for _, cells := range slices.Insert(table, 1, rule) {
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
}

// In a page, a row's table stands between these comments.
const (
	tableBegin = "<!-- cmd/bench: %s -->\n"
	tableEnd   = "\n<!-- end -->"
)

// updatePage replaces the tables of some rows, and names the rows that the page has no place for.
func updatePage(path string, tables map[string]string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	page := string(data)
	for row, table := range tables {
		begin := fmt.Sprintf(tableBegin, row)
		before, rest, _ := strings.Cut(page, begin)
		_, after, found := strings.Cut(rest, tableEnd)
		if !found {
			log.Printf("%s has no table for the row %s", path, row)
			continue
		}
		page = before + begin + table + tableEnd + after
	}
	return os.WriteFile(path, []byte(page), 0o644)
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
