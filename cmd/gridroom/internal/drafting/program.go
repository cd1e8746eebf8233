// Package drafting is `gridroom game init` and `gridroom game build`. Init guesses a game's
// description by watching its program play the examples, and Build holds a description to the program.
package drafting

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gridroom/engine/own/compile"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// program is a game's module, ready to be played.
type program struct {
	wasm   []byte
	module *sandbox.Module
	pool   *sandbox.Pool
	// err is the first failure of the machine, after which every play is empty. Callers look once, when they are done.
	err error
}

// open compiles the sources, or reads game.wasm if there are none. The caller closes the pool.
func open(ctx context.Context, pool *sandbox.Pool, dir string, sources []string, out io.Writer) (*program, error) {
	p := &program{pool: pool}
	var err error
	if len(sources) > 0 {
		fmt.Fprintf(out, "Compiling %s\n", strings.Join(sources, ", "))
		p.wasm, err = compile.Build(ctx, dir, sources)
	} else if p.wasm, err = os.ReadFile(filepath.Join(dir, spec.ProgramFile)); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s has no program: it needs C or C++ sources, or a %s built for WASI", dir, spec.ProgramFile)
	}
	if err != nil {
		return nil, err
	}
	if p.module, err = sandbox.NewModule(p.wasm); err == nil {
		_, err = pool.Inspect(ctx, p.module)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, spec.ProgramFile), err)
	}
	return p, nil
}

// board is the text of each cell, by row and column.
type board = [][]string

// step is one line of input, and what came of it. A transcript's first step has no line.
type step struct {
	typed, output string
	spec.Reading
	// before and after are the latest boards, which stay when a step prints none.
	before, after board
}

// transcript is a whole play of one input. Step n follows line n.
type transcript struct {
	name  string
	lines []string
	steps []step
	end   sandbox.End
}

func (t *transcript) last() *step { return &t.steps[len(t.steps)-1] }

// upTo returns the input's first lines.
func (t *transcript) upTo(lines int) string { return joinLines(t.lines[:lines]) }

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// play never ends the input, as a room never does. The transcript has at least one step.
func (p *program) play(ctx context.Context, input spec.Input) *transcript {
	t := &transcript{name: input.Name, steps: make([]step, 1)}
	for line := range strings.Lines(input.Text) {
		t.lines = append(t.lines, strings.TrimSuffix(line, "\n"))
	}
	if p.err != nil {
		return t
	}
	var result sandbox.Result
	result, p.err = p.pool.Play(ctx, sandbox.Run{Module: p.module, Input: input.Text})
	t.end = result.End
	for i, output := range result.Steps {
		if i > 0 {
			t.steps = append(t.steps, step{typed: strings.TrimSpace(t.lines[i-1])})
		}
		t.steps[i].output = output
	}
	return t
}

// read fills in each step by a description, and returns the transcript.
func (t *transcript) read(g *spec.Game) *transcript {
	var latest board
	for i := range t.steps {
		s := &t.steps[i]
		s.Reading, s.before = g.Read(s.output), latest
		if s.drew() {
			latest = s.Boards[len(s.Boards)-1]
		}
		s.after = latest
	}
	return t
}

func (s *step) drew() bool { return len(s.Boards) > 0 }

// prompt returns what the program asks for at the end of a step, without any figures in it, or "".
func (s *step) prompt() string {
	if len(s.Lines) == 0 {
		return ""
	}
	line := strings.TrimSpace(s.Lines[len(s.Lines)-1])
	if strings.HasSuffix(s.output, "\n") && !strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "?") {
		return ""
	}
	return wholeNumber.ReplaceAllString(line, "")
}

// excerpt indents the end of what a step printed.
func (s *step) excerpt() string {
	const most, widest = 40, 160
	lines := spec.ScreenLines(s.output)
	if len(lines) == 0 {
		return "    (nothing)"
	}
	var shown []string
	if len(lines) > most {
		lines, shown = lines[len(lines)-most:], []string{"    …"}
	}
	for _, line := range lines {
		shown = append(shown, strings.TrimRight(fmt.Sprintf("    %.*s", widest, line), " "))
	}
	return strings.Join(shown, "\n")
}

// tally counts votes, and remembers the order in which things first got one, so that ties always fall alike.
type tally[T comparable] struct {
	order []T
	votes map[T]int
}

func (t *tally[T]) add(thing T) {
	if t.votes == nil {
		t.votes = map[T]int{}
	}
	if t.votes[thing] == 0 {
		t.order = append(t.order, thing)
	}
	t.votes[thing]++
}

// winner returns the zero value if there was no vote.
func (t *tally[T]) winner() (best T) {
	most := 0
	for _, thing := range t.order {
		if t.votes[thing] > most {
			best, most = thing, t.votes[thing]
		}
	}
	return best
}

func plural(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
