package drafting

import (
	"fmt"
	"strings"

	"gridroom/engine/own/spec"
)

// quote writes a TOML string. No text here has a control character.
func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return strings.Join(quoted, ", ")
}

// toml lays the draft out for a person to edit, with comments, which a library's encoder could not.
func (d *draft) toml() string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("title = %s", quote(titleOf(d.Name)))
	line(`summary = ""  # One sentence for the home page.`)
	if len(d.Sources) > 0 {
		line("sources = [%s]", quoteAll(d.Sources))
	}
	if d.SetupEnds != "" {
		line("setup_ends = %s  # The line of a level that ends its set-up commands.", quote(d.SetupEnds))
	}
	line("")
	if !d.secretDecided {
		line("# DECIDE: %s", secretQuestion)
	}
	line("secret_setup = %v", d.SecretSetup)
	line("\n# Text that the program prints when a game is won, or lost, and at no other time.")
	line("won = [%s]", quoteAll(d.Won))
	line("lost = [%s]", quoteAll(d.Lost))
	if len(d.endings) > 0 {
		line("# Examples also ended with these, which may belong above: %s", quoteAll(d.endings))
	}

	line("\n# A range or a choice has only what the examples typed. A command may also have a stage and a rule.")
	line("commands = [")
	for _, c := range d.Commands {
		kind := ""
		if c.Kind != spec.Move {
			kind = ", kind = " + quote(string(c.Kind))
		}
		line("  { name = %s, text = %s%s },", quote(c.Name), quote(c.Text), kind)
	}
	if len(d.unsure) > 0 {
		line("  # No example has these, which seem to be commands that read one more word: %s", quoteAll(d.unsure))
	}
	line("]\n\n[board]\nrows = %d\ncolumns = %d\ncell = %d", d.Board.Rows, d.Board.Columns, d.Board.Cell)
	if d.Board.Separator != "" {
		line("separator = %s", quote(d.Board.Separator))
	}
	if d.Board.Lines > 1 {
		line("lines = %d", d.Board.Lines)
	}
	if d.Board.First > 0 {
		line("first = %d  # Commands count rows and columns from here.", d.Board.First)
	}
	line("\n[counts]")
	for _, count := range d.Counts {
		line("%s = %s", count.Name, quote(count.Pattern))
	}
	line("\n# A cell with no look is drawn as its own text.\n[cells]")
	for _, cell := range d.Cells {
		more := ""
		if cell.Look != "" {
			more += ", look = " + quote(cell.Look)
		}
		if cell.Player {
			more += ", player = true"
		}
		line("%s = { name = %s%s }", quote(cell.Text), quote(fmt.Sprintf("%.40s", cell.Name)), more)
	}
	return text.String()
}
