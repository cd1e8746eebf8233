package drafting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// draft is a description in the making, with what it is guessed from.
type draft struct {
	*spec.Game
	code      *source
	program   *program
	examples  []example
	prompts   []string // Those between commands of play.
	numbering numbering
	// What is left to the author: letters that seem to be commands, and last words that may be a win or a loss.
	unsure, endings []string
	secretDecided   bool
}

const secretQuestion = "Is the set-up a secret from the players, as the mines of Minesweeper are?"

// Init drafts game.toml, and levels if there are none, from the sources and the examples in dir. It changes no file that exists.
// decide answers the question of secret_setup, if anyone is there to.
func Init(ctx context.Context, dir string, out io.Writer, decide func(question string) (secret, decided bool)) error {
	path := filepath.Join(dir, spec.DescriptionFile)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s is there already: edit it, or remove it to draft another", path)
	}
	d, err := gather(dir)
	if err != nil {
		return err
	}
	pool := sandbox.NewPool()
	defer pool.Close()
	if d.program, err = open(ctx, pool, dir, d.Sources, out); err != nil {
		return err
	}
	if err := d.guess(ctx, out); err != nil {
		return err
	}
	if d.SecretSetup, d.secretDecided = decide(secretQuestion); !d.secretDecided {
		d.SecretSetup = d.looksSecret()
	}
	if err := d.writeLevels(out); err != nil {
		return err
	}
	if err := create(path, d.toml()); err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s: %d rows by %d columns, %s, %s and %s.\n", path, d.Board.Rows, d.Board.Columns,
		plural(len(d.Cells), "cell"), plural(len(d.Commands), "command"), plural(len(d.Counts), "count"))
	if len(d.Won)+len(d.Lost) == 0 {
		fmt.Fprintln(out, "Fill in won and lost there: the program's words for them were not found.")
	}
	if !d.secretDecided {
		fmt.Fprintf(out, "Decide secret_setup there, which is %v for now. %s\n", d.SecretSetup, secretQuestion)
	}
	fmt.Fprintf(out, "It is a draft: read it through, and then run\n    gridroom game build %s\n", dir)
	return nil
}

// gather reads what the author has put in the folder.
func gather(dir string) (d *draft, err error) {
	d = &draft{Game: &spec.Game{Dir: dir}}
	if d.Name, err = spec.NameOf(dir); err != nil {
		return nil, err
	}
	if d.Sources, d.code, err = findSources(dir); err != nil {
		return nil, err
	}
	if d.Levels, err = spec.ReadInputs(filepath.Join(dir, spec.LevelsDir)); err != nil {
		return nil, err
	}
	if d.Examples, err = spec.ReadInputs(filepath.Join(dir, spec.ExamplesDir)); err != nil {
		return nil, err
	}
	if len(d.Examples) == 0 {
		return nil, fmt.Errorf("%s has no examples: save all that is typed in one game, set-up and play, as %s",
			dir, filepath.Join(dir, spec.ExamplesDir, "first.in"))
	}
	return d, nil
}

// guess fills in the description. Each guess builds on those before it.
func (d *draft) guess(ctx context.Context, out io.Writer) error {
	var transcripts []*transcript
	var outputs, levels []string
	var failure error
	for _, input := range d.Examples {
		t := d.program.play(ctx, input)
		if t.end.Failed() {
			failure = errors.New(misbehaviour(filepath.Join(d.Dir, spec.ExamplesDir, t.name+".in"), t))
			fmt.Fprintf(out, "The draft leaves out %s.in, on which the program %v.\n", t.name, t.end)
			continue
		}
		transcripts = append(transcripts, t)
		for _, s := range t.steps {
			outputs = append(outputs, s.output)
		}
	}
	if len(transcripts) == 0 {
		return failure
	}
	var found bool
	d.Board, found = guessShape(outputs, d.code)
	if !found || !slices.ContainsFunc(transcripts, func(t *transcript) bool { return t.read(d.Game).last().after != nil }) {
		return cmp.Or(d.program.err, d.noBoard(transcripts[0]))
	}
	for _, level := range d.Levels {
		levels = append(levels, level.Text)
	}
	read := func() {
		for _, t := range transcripts {
			t.read(d.Game)
		}
		d.examples, d.SetupEnds, d.prompts = divide(transcripts, levels)
	}
	read()
	d.guessCells()
	d.guessCounts()
	read() // A board is read more surely once its cells are known.
	d.guessCommands(ctx)
	d.guessEndings()
	return d.program.err
}

func (d *draft) noBoard(t *transcript) error {
	longest := slices.MaxFunc(t.steps, func(a, b step) int { return len(a.output) - len(b.output) })
	return fmt.Errorf("no board was found in what the program printed. Does %s.in go on into play? Its longest output was:\n%s\n"+
		"If that has a board, write %s by hand: docs/own-game.md has one to copy", t.name, longest.excerpt(), spec.DescriptionFile)
}

// writeLevels cuts levels from the examples with the most play. A course's tests are many, and most are dull to play.
func (d *draft) writeLevels(out io.Writer) error {
	const most = 5
	if len(d.Levels) > 0 {
		return nil
	}
	examples := slices.Clone(d.examples)
	slices.SortStableFunc(examples, func(a, b example) int { return len(b.play()) - len(a.play()) })
	var written []string
	for _, e := range examples {
		if e.level < 0 || len(written) == most || slices.Contains(written, e.upTo(e.level)) || len(written) > 0 && len(e.play()) == 0 {
			continue
		}
		path := filepath.Join(d.Dir, spec.LevelsDir, e.name+".in")
		if err := create(path, e.upTo(e.level)); err != nil {
			return err
		}
		written = append(written, e.upTo(e.level))
		fmt.Fprintf(out, "Wrote %s: the first %s of that example.\n", path, plural(e.level, "line"))
	}
	return nil
}

// create refuses to replace a file.
func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// titleOf turns cs_sokoban into "Cs sokoban".
func titleOf(name string) string {
	return strings.ToUpper(name[:1]) + strings.NewReplacer("_", " ", "-", " ").Replace(name[1:])
}
