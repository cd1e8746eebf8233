package reference

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine/own/spec"
	"gridroom/engine/plaintext"
)

// Native is a reference in any language, which runs as a process.
//
// A process may keep its output in a buffer, so nothing shows where one command's answer ends. The
// sure way to find out is to end the input there, and see where the output parts from the whole
// game's. That takes a run for each command, so the layouts that it finds are tried first the next time.
type Native struct {
	game      *spec.Game
	program   program.Program
	hangAfter time.Duration
	// filler is a command that is sure to be answered while a game goes on.
	filler string

	// mu is held for a whole game, and guards what follows.
	mu sync.Mutex
	// began is when the first run ended.
	began time.Time
	// layouts has those of each command's answers, by its first word, the longest first.
	layouts  map[string][]layout
	partings map[string]bool
	// openings has the length of what each opening printed.
	openings map[string]int
	// settled is set once nothing more may be learned, so that no game's reading depends on which came before it.
	settled bool
}

// layout is an answer with its boards and digits masked.
type layout struct {
	mask  string
	exits bool
}

// NewNative runs nothing yet.
func NewNative(game *spec.Game, p program.Program, filler string, hangAfter time.Duration) *Native {
	return &Native{
		game: game, program: p, filler: filler, hangAfter: hangAfter,
		layouts: map[string][]layout{}, partings: map[string]bool{}, openings: map[string]int{},
	}
}

// PlayAnew waits, if it must, until a program that takes its seed from the clock would have another.
func (n *Native) PlayAnew(ctx context.Context, in Input) (Game, error) {
	n.mu.Lock()
	n.settled = true
	time.Sleep(time.Until(n.began.Add(time.Second)))
	n.mu.Unlock()
	return n.Play(ctx, in)
}

// Play runs the program on an input, and on as many beginnings of it as it takes.
func (n *Native) Play(ctx context.Context, in Input) (Game, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	s := &splitter{Native: n, ctx: ctx, game: Game{Input: in}}
	if n.began.IsZero() {
		s.tryOut()
	}
	if s.whole = s.run(in); s.sound() {
		s.split()
	}
	if !s.sound() {
		return Game{Input: in, Fault: s.game.Fault, Hung: s.game.Hung}, s.err
	}
	return s.game, nil
}

// splitter cuts one game's output at its commands.
type splitter struct {
	*Native
	ctx   context.Context
	game  Game
	whole string
	// crashesAtEnd is set if the program died of reading past the end of its input.
	crashesAtEnd bool
	err          error
}

func (s *splitter) sound() bool { return s.err == nil && s.game.Fault == "" }

// tryOut makes sure, on the first game, that the program is one whose output can be cut.
func (s *splitter) tryOut() {
	first, again := s.run(s.game.Input), s.run(s.game.Input)
	s.began = time.Now()
	switch {
	case s.err != nil:
	case s.game.Fault != "":
		s.err = fmt.Errorf("the reference %s on the first level; it must stop when its input ends", s.game.Fault)
	case first != again:
		s.err = fmt.Errorf("%w: it printed two different things for the first level", ErrRandom)
	}
}

func (s *splitter) run(in Input) string {
	if !s.sound() {
		return ""
	}
	board := s.Native.game.Board
	job := program.Job{
		Input: in.Text(), Time: program.Spent{CPU: s.hangAfter, Idle: 3 * s.hangAfter},
		Output: 64<<10 + (in.Size()+2)*max(4<<10, 32*board.Rows*board.Columns*board.Lines),
	}
	if s.began.IsZero() {
		// The first start may have a compiler to run.
		job.Time, job.Memory = program.Spent{CPU: 12 * s.hangAfter, Idle: 12 * s.hangAfter}, 4*program.MaxMemory
	}
	result, err := s.program.Run(s.ctx, job)
	switch {
	case err != nil:
		s.err = err
	case result.NeverStarted() != "":
		s.err = fmt.Errorf("the reference did not start: %s", result.NeverStarted())
	case result.Ending == program.TimedOut:
		s.game.Fault, s.game.Hung = "got stuck", true
	case result.Ending == program.Flooded:
		s.game.Fault = "printed without end"
	case result.CrashedAtEndOfInput():
		s.crashesAtEnd = true
	case result.Crash() != "":
		s.game.Fault = "crashed"
	}
	return plaintext.Decode(result.Output)
}

// measure finds where the answer to the nth command ends, and whether the program then exits.
func (s *splitter) measure(n int) (end int, exits bool) {
	in := s.game.Input.Through(n)
	short, longer := s.whole, s.whole
	if n < len(s.game.Commands) {
		short = s.run(in)
	}
	if short == longer {
		longer = s.run(in.Then(s.filler))
	}
	for end < min(len(short), len(longer), len(s.whole)) && short[end] == longer[end] {
		end++
	}
	return end, short == longer
}

func (s *splitter) split() {
	mask, commands := s.mask(), s.game.Commands
	key := s.game.Input.Through(0).Text()
	opened, known := s.openings[key]
	exits := false
	if !known {
		opened, exits = s.measure(0)
	}
	if !exits && !s.settled && s.sound() {
		s.openings[key] = opened
	}
	// Each answer's end is guessed from the layouts, and those before sure are certain.
	ends, sure := []int{min(opened, len(mask))}, 1
	for !exits && s.sound() {
		n, rest := len(ends), mask[ends[len(ends)-1]:]
		if n > len(commands) && (sure == n || s.partings[rest]) {
			break
		}
		if found, ok := s.guess(commands, n, rest); ok {
			ends, exits = append(ends, ends[n-1]+len(found.mask)), found.exits
			continue
		}
		ends, exits = s.correct(ends, sure, mask)
		sure = len(ends)
	}
	start := 0
	for _, end := range ends {
		s.game.Printed, start = append(s.game.Printed, s.whole[start:end]), end
	}
	if s.game.Exited = exits; exits || !s.crashesAtEnd {
		s.game.Parting = new(s.whole[start:])
	}
	if !exits && !s.settled && s.sound() {
		s.partings[mask[start:]] = true
	}
}

func verb(command string) string {
	word, _, _ := strings.Cut(command, " ")
	return word
}

func (s *splitter) guess(commands []string, n int, rest string) (layout, bool) {
	if n <= len(commands) {
		for _, known := range s.layouts[verb(commands[n-1])] {
			if known.mask == rest || !known.exits && strings.HasPrefix(rest, known.mask) {
				return known, true
			}
		}
	}
	return layout{}, false
}

// correct is for when no layout fits. It measures back to the last guess that was right, and
// then the answer after that, and learns its layout.
func (s *splitter) correct(ends []int, sure int, mask string) (corrected []int, exits bool) {
	for len(ends) > sure {
		last := len(ends) - 1
		if end, over := s.measure(last); end == ends[last] && !over {
			break
		}
		ends = ends[:last]
	}
	n, start := len(ends), ends[len(ends)-1]
	if n > len(s.game.Commands) {
		return ends, false
	}
	end, exits := s.measure(n)
	end = max(start, end)
	word, found := verb(s.game.Commands[n-1]), layout{mask[start:end], exits}
	if !s.settled && s.sound() && !slices.Contains(s.layouts[word], found) {
		s.layouts[word] = append(s.layouts[word], found)
		slices.SortStableFunc(s.layouts[word], func(a, b layout) int { return len(b.mask) - len(a.mask) })
	}
	return append(ends, end), exits
}

// mask is as long as the whole output, with one byte for all that is in a board, and another for every digit.
func (s *splitter) mask() string {
	lines := strings.SplitAfter(s.whole, "\n")
	for _, board := range s.Native.game.Locate(spec.ScreenLines(s.whole)) {
		for i := board.First; i < min(board.End, len(lines)); i++ {
			kept := 0
			if i == board.First {
				kept = min(board.Prompt, len(lines[i]))
			}
			lines[i] = lines[i][:kept] + strings.Repeat("\x00", len(lines[i])-kept)
		}
	}
	mask := []byte(strings.Join(lines, ""))
	for i, b := range mask {
		if b >= '0' && b <= '9' {
			mask[i] = '0'
		}
	}
	return string(mask)
}
