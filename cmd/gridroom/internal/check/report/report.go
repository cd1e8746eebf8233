// Package report writes the results of checks: for a terminal, as JSON, as a table of
// marks, for Gradescope and as a web page.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// Report is the check of one program, or of a class's.
type Report struct {
	Game engine.Info
	// Own describes a lecturer's own game, and is nil for one that is built in.
	Own *spec.Game
	// Version and Seed, with a program's hash, are what it takes to get its mark again.
	Version string
	Seed    int64
	Entries []Entry
	// Class is set if the programs are to be counted and compared, however many they are.
	Class bool
}

// Entry is one program and its result.
type Entry struct {
	check.Result
	// Path is the file or folder that was handed in, as it was named.
	Path string
	// Program names it for a person: its command line or, if it had to be built, its path.
	Program string
	// Command runs it, once it is built.
	Command string
	// Hash is the SHA-256 of what was handed in, or empty if that could not be read.
	Hash string
	// Page is the file that holds its own report, if one was written.
	Page string
}

// Only is the report of one of a class's programs.
func (r Report) Only(entry Entry) Report {
	r.Entries, r.Class = []Entry{entry}, false
	return r
}

// kindWords head a finding.
var kindWords = map[check.Kind]string{
	check.Wrong: "Wrong", check.Missing: "Not written yet", check.Crash: "Crash", check.Hang: "Never ends", check.Format: "Format",
}

const openRule = "The assignment leaves this open, so your course may not ask for it."

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func countKind(findings []check.Finding, kind check.Kind) (n int) {
	for _, f := range findings {
		if f.Kind == kind {
			n++
		}
	}
	return n
}

// formatOf lists the differences of format, whether or not they count.
func formatOf(e Entry) []check.Finding {
	counted := slices.DeleteFunc(slices.Clone(e.Findings), func(f check.Finding) bool { return f.Kind != check.Format })
	return append(counted, e.Format...)
}

// markOf is a program's mark in words.
func markOf(e Entry) string {
	if e.NoMark != "" {
		return "No mark"
	}
	return "Mark: " + number(e.Mark()) + " of " + number(e.OutOf)
}

// provenance is what an appeal needs to repeat a check.
func (r Report) provenance(e Entry) string {
	text := fmt.Sprintf("gridroom %s, seed %d", r.Version, r.Seed)
	if e.Hash != "" {
		text += ", SHA-256 " + e.Hash
	}
	return text
}

// verdict is a result in a sentence or two.
func (r Report) verdict(e Entry) string {
	missing, format := countKind(e.Findings, check.Missing), countKind(e.Findings, check.Format)
	var parts []string
	if n := len(e.Findings) - missing - format; n > 0 {
		parts = append(parts, count(n, "mistake", "mistakes"))
	}
	if missing > 0 {
		parts = append(parts, count(missing, "part", "parts")+" not written yet")
	}
	if format > 0 {
		parts = append(parts, count(format, "difference", "differences")+" of wording or spacing")
	}
	var sentences []string
	if parts != nil {
		sentences = append(sentences, "Found "+strings.Join(parts, " and ")+".")
	}
	if n := len(e.Unjudged()); n > 0 {
		sentences = append(sentences, count(n, "rule", "rules")+" could not be judged.")
	}
	switch {
	case e.Error != nil:
		return "It could not be run."
	case e.Sound():
		return "No mistakes found: it plays " + r.Game.Title + " by the rules that were checked."
	case sentences == nil:
		return e.CutShort
	}
	return strings.Join(sentences, " ")
}

// inputLines is an input for reading, with each run of keys on one line.
func inputLines(own *spec.Game, input string) []string {
	const longest = 64
	between := " "
	if own != nil {
		between = ", " // One of its commands may be two keys with a space between.
	}
	var lines []string
	isKey := func(word string) bool { return len(word) == 1 && (word[0] < '0' || word[0] > '9') }
	run := false
	for line := range strings.Lines(input) {
		line = strings.TrimSuffix(line, "\n")
		if run && isKey(line) && len(lines[len(lines)-1]) < longest {
			lines[len(lines)-1] += between + line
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
