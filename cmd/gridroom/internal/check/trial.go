package check

import (
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
	"gridroom/engine/plaintext"
)

// Trial is a case that has been run and judged.
type Trial struct {
	judge.Case
	Verdict judge.Verdict
	// Failure is how it went wrong, or nil. Unlike the verdict's difference, it may be a crash or a hang.
	Failure *judge.Difference

	run program.Result
	// vague is set for a crash or a hang that may have come before Failure.Step.
	vague bool
}

func (t Trial) fatal() bool { return t.Failure != nil && t.Failure.Symptom.Fatal() }

func (t Trial) hung() bool { return t.fatal() && t.run.Ending == program.TimedOut }

// Step is the one that failed.
func (t Trial) Step() judge.Step { return t.Verdict.Steps[t.Failure.Step] }

// cut drops the commands that come after the failure.
func (t Trial) cut() Trial {
	if t.Failure != nil {
		t.Case = t.Through(t.Failure.Through)
	}
	return t
}

// blaming is the trial with another account of what went wrong.
func (t Trial) blaming(d judge.Difference) Trial {
	t.Failure = &d
	return t
}

// table is where games are played: it runs a case on the program, and judges what comes back.
type table struct {
	console judge.Console
	judge   *judge.Judge
	runner  *runner
	// atEnd is how the program fails when its input ends, if that leaves its output whole.
	atEnd *program.Result
	// spare counts the runs that are left for looking into failures.
	spare int
}

func (tb *table) job(c judge.Case) program.Job {
	// The allowance is for banners, and the rest for a colour in every cell of every board.
	const allowance, perCell = 256 << 10, 32
	input := tb.judge.PaddedInput(c)
	boards := strings.Count(input, "\n") + len(c.Commands) + 2
	cells := max(tb.console.Shape(c).Cells(), 100)
	return program.Job{Input: input, Typed: tb.judge.Typed, Output: allowance + perCell*cells*boards, Enough: tb.judge.Enough(c)}
}

// Try runs and judges a case.
func (tb *table) Try(c judge.Case) Trial { return tb.judged(c, tb.runner.run(tb.job(c))) }

// tryPatiently is Try, but gives a run that seems stuck the time to prove otherwise.
func (tb *table) tryPatiently(c judge.Case) Trial {
	t := tb.Try(c)
	if t.run.Ending == program.TimedOut {
		return tb.judged(c, tb.runner.runAgain(tb.job(c), ample))
	}
	return t
}

// followUp is Try for a case outside the fixed set. It costs a spare run, and fails if none is left.
func (tb *table) followUp(c judge.Case) (t Trial, ok bool) {
	if !tb.runner.has(tb.job(c)) {
		if tb.spare <= 0 {
			return Trial{}, false
		}
		tb.spare--
	}
	t = tb.Try(c)
	return t, tb.runner.err == nil
}

func (tb *table) judged(c judge.Case, run program.Result) Trial {
	t := Trial{Case: c, run: run, Verdict: tb.judge.Compare(c, plaintext.Decode(run.Output))}
	t.Failure = t.Verdict.Difference
	switch {
	case !tb.diedInPlay(t):
	case asksAfterTheEnd(t):
		last := len(t.Verdict.Steps) - 1
		t.Failure = &judge.Difference{
			Step: last, Through: len(c.Commands), Symptom: judge.Extra, Rules: []string{judge.NoExtraInput},
			WantText: "nothing more", GotText: t.Verdict.Seen.Ending,
			Detail: "When the game is over your program waits for more input, as if to play again. It should just end.",
		}
	default:
		t.Failure, t.vague = fatalDifference(t)
	}
	return t
}

// diedInPlay reports whether a crash or a hang is what went wrong first.
func (tb *table) diedInPlay(t Trial) bool {
	ending, d := t.run.Ending, t.Verdict.Difference
	switch {
	case t.run.Crash() == "" && ending != program.TimedOut && ending != program.Flooded:
		return false
	case tb.atEnd != nil && ending != program.TimedOut && ending == tb.atEnd.Ending && kindOfCrash(t.run) == kindOfCrash(*tb.atEnd):
		return false
	case t.run.Sanitizer() != "" || ending == program.Flooded || t.RunsOut:
		return true
	case d != nil:
		return t.Verdict.RanDry(d.Step)
	}
	return !tb.judge.Overruns || t.Verdict.Last().After.Status != engine.Playing
}

// asksAfterTheEnd reports whether a game was played rightly to its end, and the
// program then died of having no more input.
func asksAfterTheEnd(t Trial) bool {
	over := t.Verdict.Difference == nil && t.Verdict.Last().After.Status != engine.Playing
	return over && (t.run.CrashedAtEndOfInput() || t.run.Ending == program.Flooded)
}

// kindOfCrash leaves out the place, since a program reads its input in several.
func kindOfCrash(run program.Result) string {
	kind, _, _ := strings.Cut(run.Crash(), " (")
	return kind
}

func fatalDifference(t Trial) (d *judge.Difference, vague bool) {
	// C writes to a pipe in blocks, and what is left of the last is lost with the
	// program. And a sanitizer may let the program go on.
	first := t.Verdict.Difference
	vague = len(t.run.Output)%1024 == 0 || first == nil || first.Symptom != judge.Silent
	index := len(t.Verdict.Steps) - 1
	if !vague {
		index = first.Step
	}
	step, when := t.Verdict.Steps[index], "before it prints a board"
	if index > 0 {
		when = "at `" + step.Command + "`"
	} else if len(t.Verdict.Seen.Frames) > 0 {
		when = "before its first command"
	}
	d = &judge.Difference{
		Step: index, Through: index, Symptom: judge.Hang, Rules: step.Rules, Ground: step.After.Rows,
		Cause: step.Cause, Culprit: step.Culprit,
	}
	if len(step.Boards) > 0 {
		d.Want = step.Boards[0]
	}
	switch spent := t.run.Spent; {
	case t.run.Ending == program.TimedOut && spent.CPU < spent.Idle/10:
		d.Detail = "Your program pauses " + when + ", and does not go on. Look for a long sleep, or a wait for something else."
	case t.run.Ending == program.TimedOut:
		d.Detail = "Your program gets stuck " + when + ". Look for a loop that never ends."
	case t.run.Ending == program.Flooded:
		d.Detail = "Your program prints without end " + when + ". Look for a loop that never ends."
		d.GotText = lastLines(t.run.Output)
	default:
		d.Symptom, d.Detail = judge.Crash, "Your program crashes "+when+"."
	}
	return d, vague
}

// lastLines is a sample of endless output.
func lastLines(output string) string {
	lines := strings.Split(transcript.Clean(output[max(0, len(output)-400):]), "\n")
	if len(lines) > 2 {
		lines = lines[max(1, len(lines)-4) : len(lines)-1]
	}
	return strings.Join(lines, "\n")
}

// locate finds the first command that goes wrong, by playing less and less of a case.
// A board too many only shows at the next command, and a crash may show nowhere.
func (tb *table) locate(t Trial) Trial {
	// The first passing commands are known to be fine, and all of t's are known to fail.
	passing := -1
	fails := func(n int) bool {
		shorter, ok := tb.followUp(t.Through(n))
		if ok && shorter.Failure != nil {
			t = shorter
			return true
		}
		passing = n
		return false
	}
	// The fault is nearly always where it showed, or at the command before.
	step, through := t.Failure.Step, t.Failure.Through
	if !fails(step) && through > step {
		fails(through)
	}
	if len(t.Commands)-1 > passing && !t.seemsExact() {
		fails(len(t.Commands) - 1)
		for len(t.Commands)-1 > passing {
			fails((passing + len(t.Commands)) / 2)
		}
	}
	t.vague = false
	return t
}

// seemsExact reports whether a trial that fails at its last command has just the
// boards that it should, so that none can be out of step.
func (t Trial) seemsExact() bool {
	return !t.fatal() && len(t.Verdict.Seen.Frames) == judge.CountBoards(t.Verdict.Steps)
}
