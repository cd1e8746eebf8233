package check

import (
	"cmp"
	"slices"
	"strings"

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
	// Spaced is set if the console prints a space after each cell.
	Spaced bool
	// Crash is the line in which the system or a sanitizer reports a crash.
	Crash string
	// Endless is set if the program would not stop by itself on Input, and Lines is then how
	// much of its output shows the mistake, or 0 if that does not come in lines.
	Endless bool
	Lines   int
	// Outcomes is set if the rules are a program's, and so may be wrong themselves. Two programs
	// that share one of them print the same wrong thing at the same place in the same game.
	Outcomes []string
}

// Repeat is a shell command that shows the finding on a program, and stops.
func (f Finding) Repeat(command string) string {
	if f.Endless {
		return program.Bounded(f.Input, command, f.Lines)
	}
	return program.Piped(f.Input, command)
}

// Titles name the two sides.
func (f Finding) Titles() (want, got string) {
	if f.Rule.ID == judge.SameOutput {
		return "One run", "Another"
	}
	return "Expected", "Yours"
}

const sanitizerAdvice = " To find the line, compile with `-g -fsanitize=address,undefined` and check again."

func (s marker) finding(rule engine.Rule, m *mistake) Finding {
	d := m.Failure
	_, spaced := s.console.Shape(m.Case).(transcript.Grid)
	f := Finding{
		Rule: rule, Kind: Wrong, Detail: d.Detail, Case: s.caseName(m.Case), Input: cmp.Or(m.input, s.judge.Input(m.Case)),
		Want:   Side{d.Want, brief(d.WantText)},
		Got:    Side{d.Got, brief(withoutRepeats(strings.Trim(d.GotText, "\n")))},
		Ground: d.Ground, Spaced: spaced, Outcomes: s.outcomesOf(rule.ID),
	}
	switch {
	case d.Symptom == judge.Crash:
		f.Kind, f.Crash = Crash, brief(transcript.Clean(m.run.Crash()))
	case d.Symptom == judge.Hang:
		f.Kind = Hang
	case s.absent(m):
		f.Kind, f.Outcomes = Missing, nil
	}
	f.Detail += m.remarks()
	if f.Got.Board == nil && strings.TrimSpace(f.Got.Text) == "" {
		f.Got.Text = cmp.Or(f.Crash, map[Kind]string{Hang: "(it never finishes)"}[f.Kind], "(nothing)")
	}
	f.Endless, f.Lines = f.Kind == Hang || s.neverStops(), linesToShow(m.Trial)
	return f
}

// remarks are what else is known of a mistake's cause.
func (m *mistake) remarks() (text string) {
	d := m.Failure
	if d.Culprit != "" && m.latent {
		text += " The cause is the earlier `" + d.Culprit + "`, whose effect shows only now."
	}
	if d.Symptom == judge.Silent && m.run.Status != 0 && m.run.LastError() != "" {
		text += " It exits with an error: " + brief(transcript.Clean(m.run.LastError()))
	}
	if m.erratic {
		text += " Its output here differs between runs, so it may be reading past the end of an array."
	}
	if m.erratic || d.Symptom == judge.Crash && m.run.BrokeMemory() {
		text += sanitizerAdvice
	}
	return text
}

// neverStops reports whether the program goes on for ever once its input has ended.
func (s marker) neverStops() bool {
	m := s.find(judge.InputEnds)
	return m != nil && m.Failure.Symptom != judge.Crash
}

// linesToShow reaches a board or so past a trial's failure.
func linesToShow(t Trial) int {
	const beyond = 15
	output, frames := t.run.Output, t.Verdict.Seen.Frames
	if len(output) > 1000 && !strings.Contains(output[len(output)-1000:], "\n") {
		return 0
	}
	lines := beyond
	for _, frame := range frames[:min(len(frames), judge.CountBoards(t.Verdict.Steps[:t.Failure.Step+1])+1)] {
		lines += strings.Count(frame.Before+frame.Printed, "\n")
	}
	return lines
}

// caseName is that of the written case that found a mistake, unless shortening has
// taken out every command of some kind, so that the name may no longer fit.
func (s marker) caseName(c judge.Case) string {
	i := slices.IndexFunc(s.plan.Written, func(written judge.Case) bool { return written.Name == c.Name })
	if c.Name == "" || i < 0 || !slices.Equal(s.commandKinds(s.plan.Written[i]), s.commandKinds(c)) {
		return ""
	}
	return c.Name
}

func (s marker) commandKinds(c judge.Case) (kinds []string) {
	for _, step := range s.judge.Replay(c) {
		kinds = append(kinds, step.Needs)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func (s marker) formatFinding(rule engine.Rule, found slip) Finding {
	return Finding{
		Rule: rule, Kind: Format, Detail: found.Detail, Input: s.judge.Input(found.Case),
		Want: Side{Text: brief(found.Want)}, Got: Side{Text: brief(found.Got)},
		Endless: s.neverStops(),
	}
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
