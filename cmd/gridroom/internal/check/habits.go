package check

import (
	"cmp"
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
)

// guess is a habit that would put every board out of step with its command, and so make
// every rule seem broken. It is proved by a game that is in step once it is allowed for.
type guess struct {
	habits judge.Habits
	// rule is the one that the habit breaks. If it is empty, that is the plan's KeyRule.
	rule              string
	detail, want, got string
	// note tells the reader how the other games were played.
	note string
}

var (
	takesLineBreaks = guess{
		habits: judge.Habits{Joined: true}, want: "one board for each command", got: "Enter is played as a command too",
		detail: "Your program takes the line break after a command for another command. " +
			"In C, read it with `scanf(\" %c\", ...)`: the space skips line breaks.",
		note: "To see past the mistake with line breaks, the other games were typed without any.",
	}
	printsSpareBoard = guess{
		habits: judge.Habits{SpareBoard: true}, want: "one board before the first command", got: "two boards",
		detail: "Your program prints a board too many before its first command. " +
			"It may print it twice, or take a line break that is left in the input for a command.",
	}
	readsAhead = guess{
		habits: judge.Habits{Typed: true}, rule: judge.NoReadAhead, want: "every command is played", got: "only the first line is played",
		detail: "Your program reads ahead and loses input. It plays when it is typed to, but not when its input comes all at once, " +
			"as from a file. Make one reader for the whole game: in Java, one `Scanner`. In C, do not flush `stdin`.",
		note: "To see past the lost input, the other games were typed a line at a time.",
	}
)

var moments = map[judge.Moment]string{
	judge.BeforeSetUp:      "when it starts",
	judge.AfterSetUp:       "before the first command",
	judge.AfterEachCommand: "after each command",
	judge.AfterSetback:     "after a lost life",
}

func asksForALine(when judge.Moment, answer string) guess {
	return guess{
		habits: judge.Habits{Asks: when, Answer: answer}, rule: judge.NoExtraInput,
		want: "only the assignment's questions", got: "an extra prompt",
		detail: "Your program waits for an extra line " + moments[when] + ", such as a name or a press of Enter. " +
			"Input that is written for the assignment has none, so a line of it is lost.",
		note: "To see past the extra prompt, the other games answered it.",
	}
}

// firstPrompts may want nothing, a word, the first choice of a menu, or a name and then Enter.
func firstPrompts() (guesses []guess) {
	for _, answer := range []string{"", "y", "1", "y\ny"} {
		guesses = append(guesses, asksForALine(judge.BeforeSetUp, answer))
	}
	return guesses
}

// guesses are in the order in which to try them.
func (p prober) guesses() []guess {
	guesses := append([]guess{takesLineBreaks, printsSpareBoard}, firstPrompts()...)
	if len(p.console.Opening(p.plan.Probes.First)) > 0 {
		guesses = append(guesses, asksForALine(judge.AfterSetUp, ""), asksForALine(judge.AfterSetUp, "y"))
	}
	return append(guesses, asksForALine(judge.AfterEachCommand, ""), readsAhead)
}

// probeHabits finds the habit, if any, that keeps a program from playing a simple game in step.
func (p prober) probeHabits() {
	probes := p.plan.Probes
	t, steady := p.playSteadily(judge.Habits{}, probes.Steady)
	switch {
	case !steady && t.run.NeedsTerminal() != "":
		p.blameTerminal(t, t.run.NeedsTerminal())
	case !steady:
		p.tryGuesses(t, p.guesses(), probes.Steady)
	case t.Failure != nil && t.Failure.Step == 0:
		// An extra prompt may have swallowed part of the set-up, and left the commands in step.
		p.tryGuesses(t, firstPrompts(), probes.Steady)
	case len(probes.Setback.Commands) > 0:
		setback := []judge.Case{probes.Setback}
		if t, steady := p.playSteadily(judge.Habits{}, setback); !steady {
			p.tryGuesses(t, []guess{asksForALine(judge.AfterSetback, "")}, setback)
		}
	}
}

// tryGuesses adopts the first guess that puts a failed game right. Failing that, the
// program may have another mistake too, so it adopts the first that puts it in step.
func (p prober) tryGuesses(failed Trial, guesses []guess, cases []judge.Case) {
	if failed.run.Ending == program.TimedOut {
		return
	}
	var helpful []guess
	for _, g := range guesses {
		p.spare--
		t, steady := p.playSteadily(g.habits, cases)
		switch {
		case !steady || !p.tells(t) || p.runner.err != nil:
		case t.Failure == nil:
			p.adopt(g, failed)
			return
		default:
			helpful = append(helpful, g)
		}
	}
	if helpful != nil && !inStep(failed) {
		p.adopt(helpful[0], failed)
	}
}

// adopt makes a habit a finding, and allows for it in every later game.
func (p prober) adopt(g guess, shownBy Trial) {
	d := judge.Difference{
		Symptom: judge.Extra, Rules: []string{cmp.Or(g.rule, p.plan.Probes.KeyRule+"/habit")},
		Detail: g.detail, WantText: g.want, GotText: g.got,
	}
	// The first few commands are enough to see it.
	p.record(shownBy.blaming(d)).input = p.judge.Input(shownBy.Through(4))
	p.judge.Habits = g.habits
	if g.note != "" {
		p.note(g.note)
	}
}

func (p prober) blameTerminal(t Trial, complaint string) {
	d := judge.Difference{
		Symptom: judge.Crash, Rules: []string{judge.NoTerminal},
		Detail: "Your program needs a terminal, so it cannot play from a file or a pipe. " +
			"Read plain lines from the standard input, with no `getch`, `termios` or console object.",
	}
	if t.run.Crash() == "" {
		d.GotText = complaint
	}
	p.record(t.blaming(d)).input = p.judge.Input(t.Case)
	p.halted = "your program needs a terminal"
}

// playSteadily plays the first of some cases that tells anything, and reports whether it was in step.
func (p prober) playSteadily(habits judge.Habits, cases []judge.Case) (t Trial, steady bool) {
	tb := p.withHabits(p.padded(habits))
	for _, c := range cases {
		t = tb.Try(c)
		// A program that is asleep may only be pausing between its boards.
		if t.run.Ending == program.TimedOut && t.run.Spent.CPU < t.run.Spent.Idle/10 {
			t = tb.tryPatiently(c)
		}
		steady = inStep(t)
		if !steady || p.tells(t) {
			break
		}
	}
	return t, steady
}

func (p prober) tells(t Trial) bool {
	return p.plan.Probes.Tells == nil || p.plan.Probes.Tells(t.Verdict.Steps)
}

// inStep reports whether a trial's board changes just when it should, rightly or not.
func inStep(t Trial) bool {
	var want []transcript.Board
	for _, step := range t.Verdict.Steps {
		want = append(want, step.Printed()...)
	}
	got := t.Verdict.Seen.Frames
	if len(got) < len(want) {
		return false
	}
	for i := 1; i < len(want); i++ {
		if slices.Equal(want[i-1], want[i]) != slices.Equal(got[i-1].Board, got[i].Board) {
			return false
		}
	}
	// A command that was swallowed looks like one that was played and printed nothing.
	return !slices.ContainsFunc(t.Verdict.Steps, func(step judge.Step) bool { return step.Unprinted })
}
