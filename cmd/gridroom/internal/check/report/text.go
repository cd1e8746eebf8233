package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
)

// Text writes the report for a person at a terminal.
func (r Report) Text(w io.Writer, colour bool) error {
	p := &page{colour: colour, own: r.Own}
	if r.Class {
		p.class(r)
	} else {
		p.result(r, r.Entries[0])
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) heading(title string) { p.line(p.styled(bold, "=== "+title+" ==="), "\n") }

// standing is the word before a stage or a program. Only what was all seen to hold is ok.
func (p *page) standing(sound, hasFindings bool) string {
	switch {
	case hasFindings:
		return p.styled(red, "FIX ")
	case sound:
		return p.styled(green, "ok  ")
	}
	return p.styled(yellow, "?   ")
}

func (p *page) result(r Report, e Entry) {
	if e.CutShort != "" {
		p.line(p.styled(yellow, e.CutShort), "\n")
	}
	stages, n := stagesOf(e), 0
	for _, s := range stages {
		if len(s.Findings) > 0 {
			p.heading(s.Title)
		}
		for _, f := range s.Findings {
			n++
			p.finding(strconv.Itoa(n)+". ", f, e.Command)
		}
	}
	p.slips(e)
	if groups := unjudgedOf(e); groups != nil {
		p.heading("Rules that could not be judged, and earn nothing")
		for _, group := range groups {
			p.wrap(indent, group.Reason)
			p.wrap(indent+"  ", strings.Join(group.Rules, ", "))
		}
		p.line()
	}
	p.heading("Summary")
	for _, s := range stages {
		p.line(p.standing(s.Sound, len(s.Findings) > 0), s.Title, ": ", s.Summary)
	}
	p.line()
	for _, note := range e.Notes {
		p.wrap("", note)
	}
	p.line(p.styled(dim, fmt.Sprintf("Played %s on %s in %.1f s.", count(e.Games, "game", "games"), e.Program, e.Took.Seconds())))
	p.line(p.styled(dim, r.provenance(e)))
	p.line(p.styled(bold, markOf(e)+"."))
	switch verdict := r.verdict(e); {
	case e.Sound():
		p.line(p.styled(green, verdict))
	case n > 1:
		p.line(p.styled(red, verdict), " Start with number 1, and then check again.")
	default:
		p.line(p.styled(red, verdict))
	}
}

func (p *page) finding(number string, f check.Finding, command string) {
	style := red
	if f.Kind == check.Missing {
		style = yellow
	}
	p.line(p.styled(style, number+kindWords[f.Kind]), " ", p.styled(dim, "["+f.Rule.ID+"]"))
	p.wrap(indent+"Rule:  ", f.Rule.Statement)
	if isSkippable(f) {
		p.wrap(indent+"       ", openRule+" `--skip "+f.Rule.ID+"` leaves it out.")
	}
	p.wrap(indent+"Yours: ", f.Detail)
	if f.Crash != "" {
		p.line(indent, "Crash: ", f.Crash)
	}
	label := "Input: "
	for _, line := range inputLines(p.own, f.Input) {
		p.line(indent, label, p.styled(bold, line))
		label = "       "
	}
	if f.Case != "" {
		p.line(indent, label, p.styled(dim, "("+f.Case+")"))
	}
	p.line()
	p.sides(f)
	p.line(indent, "See it again:")
	p.line(indent, f.Repeat(command), "\n")
}

// isSkippable reports whether a finding is about one of the game's own open rules.
func isSkippable(f check.Finding) bool { return f.Rule.Open && f.Rule.Stage > 0 }

func (p *page) slips(e Entry) {
	slips := formatOf(e)
	switch {
	case len(e.Format) > 0:
		p.heading("Wording and spacing (these count only with --exact)")
	case len(slips) > 0:
		p.heading("Wording and spacing")
	}
	for _, f := range slips {
		p.slip(f)
	}
}

func (p *page) slip(f check.Finding) {
	p.line(indent, f.Detail, " ", p.styled(dim, "["+f.Rule.ID+"]"))
	p.line(indent, "  Expected: ", strconv.Quote(f.Want.Text))
	p.line(indent, "  Yours:    ", strconv.Quote(f.Got.Text), "\n")
}
