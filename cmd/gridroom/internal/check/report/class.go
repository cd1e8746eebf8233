package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
)

// tally is how many of a class's programs break one rule.
type tally struct {
	Rule      string `json:"rule"`
	Statement string `json:"statement"`
	Stage     int    `json:"stage"`
	Open      bool   `json:"open"`
	Count     int    `json:"count"`
	// Missing is how many of them have not written it yet.
	Missing  int      `json:"missing"`
	Programs []string `json:"programs"`
	// Agreeing is set if most of the class agrees against a lecturer's reference, on a game such as input.
	Agreeing int `json:"agreeing,omitempty"`
	input    string
}

// tallies are the broken rules, the commonest first.
func (r Report) tallies() []tally {
	tallies := []tally{}
	for _, e := range r.Entries {
		counted := map[string]bool{}
		for _, f := range e.Findings {
			i := slices.IndexFunc(tallies, func(t tally) bool { return t.Rule == f.Rule.ID })
			if i < 0 {
				i = len(tallies)
				tallies = append(tallies, tally{Rule: f.Rule.ID, Statement: f.Rule.Statement, Stage: f.Rule.Stage, Open: f.Rule.Open})
			}
			if counted[f.Rule.ID] {
				continue
			}
			counted[f.Rule.ID] = true
			t := &tallies[i]
			t.Count++
			t.Programs = append(t.Programs, e.Program)
			if f.Kind == check.Missing {
				t.Missing++
			}
		}
	}
	for i := range tallies {
		tallies[i].Agreeing, tallies[i].input = r.agreeing(tallies[i].Rule)
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Or(b.Count-a.Count, a.Stage-b.Stage) })
	return tallies
}

func (r Report) classVerdict() string {
	var sound, faulty, unfinished, broken int
	for _, e := range r.Entries {
		switch {
		case e.Error != nil:
			broken++
		case e.Sound():
			sound++
		case len(e.Findings) > 0:
			faulty++
		default:
			unfinished++
		}
	}
	text := fmt.Sprintf("%s: %d with no mistakes, %d with some", count(len(r.Entries), "program", "programs"), sound, faulty)
	if unfinished > 0 {
		text += fmt.Sprintf(", %d that could not be judged in full", unfinished)
	}
	if broken > 0 {
		text += fmt.Sprintf(", %d that could not be run", broken)
	}
	return text + "."
}

// classCutShort says how many checks were cut short, if any were.
func (r Report) classCutShort() string {
	n := len(slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return e.CutShort == "" }))
	if n == 0 {
		return ""
	}
	return count(n, "check was", "checks were") + " cut short."
}

// brokenRules are the ids of a program's broken rules, each with its kind unless it is just wrong.
func brokenRules(e Entry) []string {
	var ids []string
	for _, f := range e.Findings {
		id := f.Rule.ID
		if f.Kind != check.Wrong && f.Kind != check.Format {
			id += " (" + string(f.Kind) + ")"
		}
		ids = append(ids, id)
	}
	return judge.Unique(ids...)
}

func (p *page) class(r Report) {
	if text := r.classCutShort(); text != "" {
		p.line(p.styled(yellow, text), "\n")
	}
	p.heading("Programs")
	for _, e := range r.Entries {
		p.line(p.standing(e.Sound(), len(e.Findings) > 0), e.Program, "  ", p.styled(dim, "("+markOf(e)+")"))
		if e.Error != nil {
			p.line("    ", strings.ReplaceAll(e.Error.Error(), "\n", "\n    "))
			continue
		}
		if e.CutShort != "" {
			p.wrap("    ", e.CutShort)
		}
		if len(e.Findings) > 0 {
			p.wrap("    ", strings.Join(brokenRules(e), ", "))
		}
		if n := len(e.Unjudged()); n > 0 {
			p.line("    ", count(n, "rule", "rules"), " could not be judged")
		}
	}
	p.line()
	if tallies := r.tallies(); len(tallies) > 0 {
		p.heading("Mistakes, the commonest first")
		for _, t := range tallies {
			p.tally(t, len(r.Entries))
		}
		p.line()
	}
	for _, warning := range r.Warnings() {
		p.wrap("", warning)
		p.line()
	}
	p.line(p.styled(dim, r.provenance(Entry{})))
	p.line(r.classVerdict())
}

func (p *page) tally(t tally, programs int) {
	about := []string{fmt.Sprint("stage ", t.Stage)}
	if t.Stage == 0 {
		about = []string{"any stage"}
	}
	if t.Open {
		about = append(about, "left open")
	}
	if t.Missing > 0 {
		about = append(about, fmt.Sprint(t.Missing, " not written yet"))
	}
	p.line(p.styled(bold, fmt.Sprintf("%3d of %d  %s", t.Count, programs, t.Rule)), p.styled(dim, " ("+strings.Join(about, ", ")+")"))
	p.wrap("    ", t.Statement)
}
