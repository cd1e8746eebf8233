package check

import (
	"fmt"
	"slices"
	"time"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine"
	"gridroom/engine/plaintext"
)

const (
	// maxHangs is how many games may hang before the search ends.
	maxHangs = 5
	// maxCrashes is how often a rule may crash the program before cases avoid it.
	maxCrashes = 4
	// maxMinor is how many minor differences one game may bring to light.
	maxMinor = 8
	// maxSlips is how many differences of format are listed.
	maxSlips = 10
	// maxSleepers is how many copies may run at once of a program that mostly sleeps.
	maxSleepers = 16
)

// session is the check of one program. One goroutine uses it.
type session struct {
	table
	ledger
	options Options
	share   Share
	began   time.Time

	// pastWritten is set once the written cases are done, and every feature has had its
	// chance to show that it works.
	pastWritten bool
	// retries are failed cases without the command that failed, which may have hidden something.
	retries []judge.Case
	// deaths counts the crashes at each rule. A hang counts as enough of them to be avoided.
	deaths map[string]int
	hangs  int
	// replays counts the failures that were played again, to see whether they repeat.
	replays int
	// witness, if set, is the command that every case ends with.
	witness string

	slips []slip
	// sampled has the kinds of game whose format was compared.
	sampled map[string]bool
	notes   []string
	// halted says why the search ended before its last game, if it did.
	halted string
	// unplayed are the written cases that were left when it did.
	unplayed []judge.Case
}

type slip struct {
	judge.Slip
	judge.Case
}

func newSession(info engine.Info, console judge.Console, plan Plan, runner *runner, options Options, share Share) *session {
	// Whoever asks for more games has the time to look into them too.
	extraGames := max(0, len(plan.Written)+len(plan.Further)-FixedGames)
	if plan.Tangled {
		extraGames += tangledRuns
	}
	return &session{
		table:   table{console: console, judge: judge.New(console), runner: runner, spare: spareRuns + extraGames},
		ledger:  ledger{info: info, plan: &plan, passes: map[string]int{}, traced: map[string]*mistake{}},
		options: options, share: share, began: time.Now(), deaths: map[string]int{}, sampled: map[string]bool{},
		notes: slices.Clone(plan.Notes),
	}
}

// search is the whole check, in order.
func (s *session) search() {
	s.judge.Excused = func(d judge.Difference) bool { return s.explanation(d, "") != nil }
	s.progress("Starting", 0, 1)
	prober{s}.probe()
	s.unplayed = s.playAll("Each rule and edge", s.plan.Written)
	s.pastWritten = true
	s.retry(2 * spareRuns / 3)
	s.playAll("Longer games", s.plan.Further)
	if s.plan.Conclude != nil && !s.stopped() {
		s.plan.Conclude(s)
	}
	s.settle()
	s.shortenAll()
	s.retry(spareRuns / 3)
}

func (s *session) stopped() bool { return s.halted != "" || s.runner.err != nil }

func (s *session) note(text string) { s.notes = append(s.notes, text) }

func (s *session) progress(phase string, done, total int) {
	if s.share.Progress != nil {
		s.share.Progress(phase, done, total, len(s.mistakes))
	}
}

// playAll examines cases in order, while the next few are already running. It
// returns those that it did not get to.
func (s *session) playAll(phase string, cases []judge.Case) (unplayed []judge.Case) {
	begun := 0
	for i, c := range cases {
		if s.stopped() {
			return cases[i:]
		}
		for ; begun < min(i+s.workers(), len(cases)); begun++ {
			s.runner.begin(s.job(s.admit(cases[begun])))
		}
		s.progress(phase, i, len(cases))
		c = s.admit(c)
		s.examine(c, s.Try(c))
	}
	return nil
}

// workers is how many games to have under way. A program that pauses between its
// boards leaves the cores free for more.
func (s *session) workers() int {
	r := s.runner
	idle, busy := r.idle.start+r.idle.most, r.cpu.start+r.cpu.most
	if idle < 200*time.Millisecond || idle < 4*busy {
		return max(1, s.share.Workers)
	}
	if s.share.Memory == 0 {
		return maxSleepers
	}
	return max(1, min(maxSleepers, s.share.Memory/max(2*r.peakMemory, 16<<20)))
}

// retry plays what failed cases may have hidden, until only so many spare runs are left.
func (s *session) retry(reserve int) {
	for len(s.retries) > 0 && s.spare > reserve && !s.stopped() {
		c := s.admit(s.retries[0])
		s.retries = s.retries[1:]
		// A case that has been played costs no run, so only this keeps retries from going round in a circle.
		if s.runner.has(s.job(c)) {
			continue
		}
		if t, ok := s.followUp(c); ok {
			s.examine(c, t)
		}
	}
}

// examine takes in all that the trial of a case shows.
func (s *session) examine(c judge.Case, t Trial) {
	isKnownHang := t.hung() && s.explain(t) != nil
	if t.run.Ending == program.TimedOut && t.Failure != nil && !isKnownHang {
		t = s.tryPatiently(c)
	}
	// Once a minor difference is known it is excused, and the same output can be read further.
	for range maxMinor {
		if s.runner.err != nil {
			return
		}
		s.credit(t)
		for _, d := range t.Verdict.Excused {
			s.suspectIfFixed(d, s.explanation(d, ""))
		}
		if t.Failure == nil {
			s.sampleFormat(t)
			return
		}
		s.account(c, t)
		if !t.Failure.Minor || s.stopped() {
			return
		}
		t = s.judged(c, t.run)
	}
}

// suspectIfFixed casts doubt only from the games that every program gets unchanged.
// Random games that can be edited are trimmed to avoid what is known instead.
func (s *session) suspectIfFixed(d judge.Difference, because *mistake) {
	isTrimmed := s.plan.Editable && s.pastWritten
	if because != nil && !isTrimmed {
		s.suspect(d, because)
	}
}

// account puts the failure of a case down to a known mistake or a new one.
func (s *session) account(c judge.Case, t Trial) {
	isNew := s.explain(t) == nil
	steady := s.repeats(t, isNew)
	if s.stopped() {
		return
	}
	if s.plan.Tangled {
		s.untangle(t, !steady)
		return
	}
	if t.vague || isNew && s.plan.Editable && !t.fatal() {
		t = s.locate(t)
	}
	if s.explain(t) == nil {
		t = s.withWitness(t)
	}
	s.countDeath(t)
	if m := s.explain(t); m != nil {
		m.misprints = m.misprints || !t.fatal()
		s.suspectIfFixed(*t.Failure, m)
		s.preferShorter(m, t.cut())
	} else {
		s.discover(t.cut(), !steady)
	}
	if !s.plan.Editable || t.Failure.Minor || t.hung() || t.Failure.Step >= len(c.Commands) {
		return
	}
	if t.Failure.Step == 0 {
		c.SetUp = nil
	} else {
		c.Commands = slices.Delete(slices.Clone(c.Commands), t.Failure.Step-1, t.Failure.Step)
	}
	s.retries = append(s.retries, c)
}

// withWitness tells a command that is played but prints no board from one that is not played.
func (s *session) withWitness(t Trial) Trial {
	if t.Failure.Symptom != judge.Silent || t.Failure.Minor || t.Failure.Step == 0 {
		return t
	}
	for _, witness := range s.plan.Probes.Witnesses {
		longer, ok := s.followUp(t.cut().Then(witness))
		if ok && longer.Failure != nil && longer.Step().Unprinted {
			s.witness = witness
			return longer
		}
	}
	return t
}

func (s *session) countDeath(t Trial) {
	switch {
	case t.hung():
		s.deaths[t.Failure.Rules[0]] = maxCrashes
		s.hangs++
	case t.fatal():
		s.deaths[t.Failure.Rules[0]]++
	}
	if s.hangs >= maxHangs {
		s.halted = fmt.Sprintf("your program got stuck in %d games", s.hangs)
	}
}

// discover records a new mistake. A random game must be shortened first, since it
// tests so many rules at once, and so must one that may owe its failure to an earlier command.
func (s *session) discover(t Trial, erratic bool) {
	if s.plan.Editable && (s.pastWritten || t.Failure.Cause != "") {
		if s.owedToLatentMistake(t) {
			return
		}
		t = s.isolate(t)
	}
	m := s.record(t)
	m.erratic = m.erratic || erratic
	if witnesses := s.plan.Probes.Witnesses; t.Step().Unprinted && s.witness == "" && len(witnesses) > 0 {
		s.witness = witnesses[0]
	}
	// A program that ignores the key to quit reaches the end of its input in every game.
	if slices.Contains(s.console.Closing(), t.Step().Command) {
		s.judge.Overruns = true
	}
}

// owedToLatentMistake reports whether a trial passes without the commands that are
// known to do unseen damage.
func (s *session) owedToLatentMistake(t Trial) bool {
	clean := s.without(t.Case, func(step judge.Step) bool {
		return slices.ContainsFunc(s.mistakes, func(m *mistake) bool {
			return m.latent && slices.Contains(step.Rules, m.rule) || m.rule == step.Needs && s.absent(m)
		})
	})
	if clean.Size() == t.Size() {
		return false
	}
	cleaned, ok := s.followUp(clean)
	return !ok || cleaned.Failure == nil
}

func (s *session) sampleFormat(t Trial) {
	// Games that end by the same rules print the same words.
	kind := fmt.Sprint(len(t.SetUp) > 0, t.Verdict.Last().Rules)
	if !t.Verdict.Flawless() || s.sampled[kind] {
		return
	}
	s.sampled[kind] = true
	for _, found := range s.judge.Slips(t.Case, plaintext.Decode(t.run.Output), t.Verdict) {
		isKnown := func(known slip) bool { return known.Key() == found.Key() || known.Got == found.Got && found.Got != "" }
		if len(s.slips) < maxSlips && !slices.ContainsFunc(s.slips, isKnown) {
			s.slips = append(s.slips, slip{found, t.Case})
		}
	}
}
