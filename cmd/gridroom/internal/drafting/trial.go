package drafting

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// trial holds a description to its program. A mistake would make a room wrong or unplayable. A note may be meant.
type trial struct {
	*spec.Game
	program  *program
	out      io.Writer
	mistakes []string
	notes    tally[string]
	// printed has the counts and endings that were seen, and unlisted the cells that the description lacks.
	printed   map[string]bool
	unlisted  tally[string]
	sawPlayer bool
	notedView bool
}

func (t *trial) fail(format string, args ...any) {
	t.mistakes = append(t.mistakes, fmt.Sprintf(format, args...))
}

func (t *trial) note(format string, args ...any) { t.notes.add(fmt.Sprintf(format, args...)) }

func (t *trial) run(ctx context.Context) {
	for i, level := range t.Levels {
		file := filepath.Join(t.Dir, spec.LevelsDir, level.Name+".in")
		played := t.program.play(ctx, level).read(t.Game)
		if !t.fits(file, played) || !t.isPlayable(ctx, file, played, i == 0) {
			continue
		}
		fmt.Fprintf(t.out, "%s: ready to play%s\n", file, t.countsAfter(played))
		if i == 0 {
			fmt.Fprintf(t.out, "\n%s\n\n", picture(t.Game, played.last().after))
			if cells := slices.Concat(played.last().after...); t.SecretSetup && len(slices.Compact(cells)) > 1 {
				t.note("once play begins, everyone sees the program's board. Make sure that the one above does not give the set-up away.")
			}
		}
	}
	for _, input := range t.Examples {
		file := filepath.Join(t.Dir, spec.ExamplesDir, input.Name+".in")
		if played := t.program.play(ctx, input).read(t.Game); t.fits(file, played) {
			fmt.Fprintf(t.out, "%s: %s%s\n", file, t.outcome(file, played), t.countsAfter(played))
		}
	}
	if len(t.mistakes) == 0 {
		t.lookForTheUnseen()
	}
}

// where names the line of an input that a step followed.
func where(file string, played *transcript, n int) string {
	if n == 0 {
		return file + ": before any input"
	}
	return fmt.Sprintf("%s:%d: after %q", file, n, played.steps[n].typed)
}

func misbehaviour(file string, played *transcript) string {
	at := where(file, played, len(played.steps)-1)
	text := fmt.Sprintf("%s the program %v, having printed:\n%s", at, played.end, played.last().excerpt())
	if played.end == sandbox.Crashed {
		text += "\nA failed assert is a crash, and so are a division by zero and recursion that fills the stack."
	}
	return text
}

// fits reports whether the program took an input well, and each of its boards was read whole.
func (t *trial) fits(file string, played *transcript) bool {
	if played.end.Failed() {
		t.fail("%s", misbehaviour(file, played))
		return false
	}
	for n, s := range played.steps {
		t.observe(s)
		if !hasStrayRows(t.Game, s) {
			continue
		}
		if showsAnotherView(t.Game, s) {
			if !t.notedView {
				t.note("%s %s", where(file, played, n), anotherView)
			}
			t.notedView = true
			continue
		}
		if s.drew() || s.before != nil || played.last().after == nil {
			t.fail("%s the program printed this, which is not %s:\n%s%s",
				where(file, played, n), t.shape(), s.excerpt(), t.betterShape(played))
			return false
		}
	}
	return true
}

func (t *trial) observe(s step) {
	for name := range s.Counts {
		t.printed[name] = true
	}
	for _, text := range slices.Concat(t.Won, t.Lost) {
		t.printed[text] = t.printed[text] || strings.Contains(strings.Join(s.Lines, "\n"), text)
	}
	for _, cell := range slices.Concat(slices.Concat(s.Boards...)...) {
		for line := range strings.SplitSeq(cell, "\n") {
			if listed := t.Layers(line)[0]; listed != nil {
				t.sawPlayer = t.sawPlayer || listed.Player
			} else if shown := strings.TrimSpace(line); !isNumber(shown) {
				t.unlisted.add(line)
			}
		}
	}
}

// hasStrayRows reports whether a step has more lines that look like rows than its boards account for.
func hasStrayRows(g *spec.Game, s step) bool {
	block := slices.DeleteFunc(slices.Clone(largestBlock(s.Lines)), func(line string) bool {
		return isRule(line) || spec.IsRuler(line) || isTitle(line) || strings.Trim(line, "#* ") == "" && strings.TrimSpace(line) != ""
	})
	height := g.Board.Rows * g.Board.Lines
	if s.drew() {
		// Only the board's own lines are surely as wide as it is.
		return len(block) > len(s.Boards)*height && spec.Width(block[0]) >= g.Board.Columns*g.Board.Cell
	}
	if len(block) >= max(height/2, 3) {
		return true
	}
	// A cell that has outgrown its width makes one row longer, and so cuts the block in two.
	return s.before != nil && height > 2 && rowsIn(g, s.Lines) >= max(height-2, 2)
}

const anotherView = "the program prints a board of another shape. A room shows that as text, and keeps its own board."

// showsAnotherView reports whether a step has a board with nothing in common with the game's, as a debugging mode has.
func showsAnotherView(g *spec.Game, s step) bool {
	return !s.drew() && s.before != nil && hasStrayRows(g, s) && rowsIn(g, s.Lines) < 2
}

// rowsIn counts the lines that could each be a row of the board.
func rowsIn(g *spec.Game, lines []string) (rows int) {
	single := &spec.Game{Board: g.Board, Cells: g.Cells}
	single.Board.Rows, single.Board.Lines = 1, 1
	for _, line := range lines {
		rows += len(single.Read(line + "\n").Boards)
	}
	return rows
}

func (t *trial) shape() string {
	return fmt.Sprintf("the board of %s (%s)", t.Where("board"), keysOf(t.Board))
}

func keysOf(b spec.Board) string {
	return fmt.Sprintf("rows = %d, columns = %d, cell = %d, separator = %q, lines = %d", b.Rows, b.Columns, b.Cell, b.Separator, b.Lines)
}

// betterShape suggests the shape that init would draft.
func (t *trial) betterShape(played *transcript) string {
	var outputs []string
	for _, s := range played.steps {
		outputs = append(outputs, s.output)
	}
	_, code, err := findSources(t.Dir)
	if err != nil {
		code = &source{}
	}
	if shape, found := guessShape(outputs, code); found && keysOf(shape) != keysOf(t.Board) {
		return "\nIt looks like " + keysOf(shape) + "."
	}
	return ""
}

// isPlayable reports whether a level leaves the program with a board, and waiting for a command of play.
func (t *trial) isPlayable(ctx context.Context, file string, level *transcript, report bool) bool {
	at := where(file, level, len(level.steps)-1)
	switch {
	case level.end != sandbox.Waiting:
		t.fail("%s the program exited, so nothing is left to play. It printed:\n%s", at, level.last().excerpt())
		return false
	case level.last().after == nil:
		t.fail("%s the program has not printed %s. Is some set-up missing? It printed:\n%s%s",
			at, t.shape(), level.last().excerpt(), t.betterShape(level))
		return false
	}
	works := false
	for i, c := range t.Commands {
		if c.Kind == spec.Setup || works && !report {
			continue
		}
		line := c.Fill(someValues(c))
		next := t.program.play(ctx, spec.Input{Text: joinLines(level.lines) + line + "\n"}).read(t.Game)
		t.observe(*next.last())
		works = works || next.end == sandbox.Waiting && next.last().output != "" || next.end == sandbox.Exited && next.last().drew()
		switch command := t.Where("commands", strconv.Itoa(i)); {
		case !report:
		case next.end.Failed():
			t.note("%s: the program %v when %q is typed first in %s, so a room will refuse that.", command, next.end, line, file)
		case showsAnotherView(t.Game, *next.last()):
			t.note("%s: after %q %s", command, line, anotherView)
		case next.end == sandbox.Waiting && next.last().output == "":
			t.note("%s: the program prints nothing for %q. If it is waiting for more, add that to the command's text.", command, line)
		}
	}
	if !works {
		t.notes = tally[string]{} // They would all follow from this.
		t.fail("%s no command of play works. "+
			"A level must go up to the first command of play, and this one ends with:\n%s", at, level.last().excerpt())
	}
	return works
}

// someValues fills a command with a cell in the middle of the board, and with the first of anything else.
func someValues(c spec.Command) (values []string) {
	for _, part := range c.Parts {
		switch part.Kind {
		case spec.Row, spec.Col:
			values = append(values, strconv.Itoa((part.Min+part.Max)/2))
		case spec.Range:
			values = append(values, strconv.Itoa(part.Min))
		case spec.Choice:
			values = append(values, part.Choices[0])
		}
	}
	return values
}

// outcome says how an example went, and notes the lines of its play that a room would not take.
func (t *trial) outcome(file string, played *transcript) string {
	status, boards, inPlay, inSetup := engine.Playing, 0, false, t.SetupEnds != ""
	var strangers tally[string]
	for n, s := range played.steps {
		boards += len(s.Boards)
		_, err := t.Match(s.typed, spec.Move, spec.Edit)
		inPlay = inPlay || err == nil && !inSetup && s.before != nil
		inSetup = inSetup && s.typed != t.SetupEnds
		if inPlay && err != nil && s.typed != "" {
			strangers.add(s.typed)
		}
		if (inPlay || n == len(played.steps)-1) && status == engine.Playing && s.Status != engine.Playing {
			status = s.Status
			if later := played.steps[min(n+2, len(played.steps)):]; slices.ContainsFunc(later, func(s step) bool { return s.drew() }) {
				t.note("%s a room would be %s (%s), but the program plays on.", where(file, played, n), status, t.Where(string(status)))
			}
		}
	}
	if len(strangers.order) > 0 {
		t.note("%s plays %s, which no command spells.", file, quoteAll(strangers.order[:min(len(strangers.order), 5)]))
	}
	how := string(status)
	if status == engine.Playing {
		how = "still playing"
	}
	if status == engine.Playing && played.end == sandbox.Exited {
		how = "ended, neither won nor lost"
	}
	return how + " after " + plural(boards, "board")
}

func (t *trial) countsAfter(played *transcript) (text string) {
	for _, count := range t.Counts {
		for _, s := range slices.Backward(played.steps) {
			if n, printed := s.Counts[count.Name]; printed {
				text += fmt.Sprintf(", %s %d", count.Name, n)
				break
			}
		}
	}
	return text
}

// lookForTheUnseen questions what the description has and no input showed. Words that are not even in the program are a mistake.
func (t *trial) lookForTheUnseen() {
	unseen := func(place, text string, words ...string) {
		if slices.ContainsFunc(words, func(part string) bool { return !bytes.Contains(t.program.wasm, []byte(strings.TrimSpace(part))) }) {
			t.fail("%s: no level or example prints %q, and the program does not hold those words. "+
				"Mend them, or add an example that does.", place, text)
		} else {
			t.note("%s: no level or example prints %q, so it is untried.", place, text)
		}
	}
	for _, count := range t.Counts {
		if !t.printed[count.Name] {
			unseen(t.Where("counts", count.Name), count.Pattern, strings.Split(count.Pattern, "{}")...)
		}
	}
	for _, text := range slices.Concat(t.Won, t.Lost) {
		if !t.printed[text] {
			unseen(t.Where(map[bool]string{true: "won", false: "lost"}[slices.Contains(t.Won, text)]), text, text)
		}
	}
	if i := slices.IndexFunc(t.Cells, func(cell spec.Cell) bool { return cell.Player }); i >= 0 && !t.sawPlayer {
		t.fail("%s: the player, %q, is on no board of any level or example.", t.Where("cells", t.Cells[i].Text), t.Cells[i].Text)
	}
	if cells := t.unlisted.order; len(cells) > 0 {
		t.note("%s lacks %s, which will be drawn as text.", t.Where("cells"), quoteAll(cells[:min(len(cells), 12)]))
	}
	// A failure of the machine has already been met in playing the same inputs.
	if random, _ := own.IsRandom(context.Background(), t.program.pool, t.program.module, t.Game); random {
		t.note("what the program prints depends on the clock or on random bytes, so each room has a seed, and `gridroom check` cannot be used.")
	}
}
