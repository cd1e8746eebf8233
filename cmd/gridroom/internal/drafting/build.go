package drafting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// Build compiles the game in dir, and tries its description on every level and example.
// It replaces game.wasm only if all of them fit, so a failed build leaves a good one as it was.
func Build(ctx context.Context, dir string, out io.Writer) error {
	g, err := spec.Load(dir)
	if err != nil {
		return err
	}
	pool := sandbox.NewPool()
	defer pool.Close()
	p, err := open(ctx, pool, dir, g.Sources, out)
	if err != nil {
		return err
	}
	t := &trial{Game: g, program: p, out: out, printed: map[string]bool{}}
	t.run(ctx)
	if p.err != nil {
		return p.err
	}
	for _, note := range t.notes.order {
		fmt.Fprintf(out, "Note: %s\n", note)
	}
	path := filepath.Join(dir, spec.ProgramFile)
	if len(t.mistakes) > 0 {
		return t.failure(path)
	}
	if len(g.Sources) > 0 {
		if err := replace(path, p.wasm); err != nil {
			return err
		}
		fmt.Fprintf(out, "Wrote %s (%d kB). ", path, (len(p.wasm)+999)/1000)
	}
	fmt.Fprintf(out, "Every level and example fits. To play it:\n    gridroom serve --games-dir %s\n", filepath.Join(dir, ".."))
	return nil
}

// failure shows only the first mistakes, since one wrong line of a description spoils every input.
func (t *trial) failure(path string) error {
	const most = 3
	text := strings.Join(t.mistakes[:min(most, len(t.mistakes))], "\n\n")
	if len(t.mistakes) > most {
		text += fmt.Sprintf("\n\nThere are %d more.", len(t.mistakes)-most)
	}
	if len(t.Sources) > 0 {
		text += fmt.Sprintf("\n\n%s was not written.", path)
	}
	return errors.New(text)
}

// replace puts a whole file in place at once, so that a server that is starting never reads half of one.
func replace(path string, content []byte) error {
	partial := path + ".partial"
	defer os.Remove(partial)
	if err := os.WriteFile(partial, content, 0o644); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// picture draws a board as it was read, with each cell's look where it has one, and numbers as commands give them.
func picture(g *spec.Game, b board) string {
	width := max(g.Board.Cell, 2)
	var text strings.Builder
	text.WriteString("      ")
	for col := range b[0] {
		fmt.Fprintf(&text, " %-*d", width, col+g.Board.First)
	}
	var names tally[string]
	for row, cells := range b {
		for line := range g.Board.Lines {
			margin := fmt.Sprintf("\n    %2d", row+g.Board.First)
			if line > 0 {
				margin = "\n      "
			}
			text.WriteString(margin)
			for _, cell := range cells {
				shown := strings.Split(cell, "\n")[line]
				if listed := g.Layers(cell)[line]; listed != nil {
					shown = cmp.Or(listed.Look, shown)
					names.add(strings.TrimSpace(strings.TrimSpace(shown) + " " + listed.Name))
				}
				text.WriteString("|" + shown + strings.Repeat(" ", max(width-spec.Width(shown), 0)))
			}
			text.WriteString("|")
		}
	}
	return text.String() + "\n    " + strings.Join(names.order, ", ")
}
