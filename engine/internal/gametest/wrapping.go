package gametest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// wrappings are a position's text as it comes out of documents, mail and source code.
func (c Contract) wrappings(s engine.State) map[string]string {
	clean, picture := c.Game.Level(s), grid.Picture(s)
	notes := strings.Join(strings.SplitAfter(clean, "\n")[len(picture):], "")
	code := func(head, before, between, after, foot string) string {
		var rows []string
		for _, row := range picture {
			rows = append(rows, before+strings.Join(strings.Split(string(row), ""), between)+after)
		}
		return head + strings.Join(rows, "") + foot + "\n" + notes
	}
	prefixed := func(by string) string { return eachTextLine(clean, func(line string) string { return by + line }) }
	return map[string]string{
		"a fence":             "```text\n" + clean + "```\n",
		"a fence of tildes":   "~~~text\n" + clean + "```",
		"a handout":           "# Week 3\nName: Ada\n\nTry this one, and time yourself.\n-----\n```\n" + clean + "```\n\nGood luck!\n",
		"a quotation":         "Ada wrote:\n" + prefixed("> "),
		"comments":            prefixed("// "),
		"a block comment":     "/*\n" + prefixed(" * ") + " */",
		"a fence on a row":    "```" + clean + "```",
		"a long string":       `level = """` + strings.TrimSuffix(clean, "\n") + `"""`,
		"a shell":             "$ cat level.txt\n" + clean + "$ ",
		"colours":             "\x1b[2J\x1b[H" + eachTextLine(clean, func(line string) string { return "\x1b[32m" + line + "\x1b[0m" }),
		"invisible marks":     prefixed("\u200e\u200b"),
		"an unknown prompt":   "Your turn? " + clean + "Your turn? ",
		"C characters":        code("char grid[] = {\n", "    '", "', '", "',\n", "};"),
		"nested characters":   code("char grid[H][W] = {\n", "\t{'", "','", "'}, // a row\n", "};"),
		"C strings":           code("const char *rows[] = {\n", `  "`, "", "\",\n", "};"),
		"calls to printf":     code("int main(void) {\n", `  printf("`, "", "\\n\");\n", "}"),
		"a list on one line":  code("level = [", `"`, "", `", `, "]"),
		"lists in JSON":       code("[\n", `  ["`, `", "`, "\"],\n", "]"),
		"Python's characters": code("[", `['`, `', '`, "'],\n ", "]"),
	}
}

// wrapped wants a real level to be found in any wrapping. An odd one may be refused, but never misread.
func (c Contract) wrapped(t *testing.T) {
	for _, start := range c.builtins(t) {
		for wrapping, text := range c.wrappings(start) {
			c.reads(t, wrapping, text, start)
		}
	}
	c.eachLine(t, 40, func(_ *rand.Rand, l line) {
		for wrapping, text := range c.wrappings(l.end()) {
			if _, err := c.Game.New(engine.Setup{Level: text}); err == nil {
				c.reads(t, wrapping, text, l.end())
			}
		}
	})
}

// sharedLines puts words on the line of the first row and of the last, which must not then be skipped.
func (c Contract) sharedLines(t *testing.T) {
	for _, start := range c.builtins(t) {
		for _, row := range []int{0, start.Height() - 1} {
			for _, form := range []string{"Row one @", "Row one: @", "@  the border", "@ <- look", "move:@", "(@)"} {
				lines := strings.Split(c.Game.Level(start), "\n")
				lines[row] = strings.Replace(form, "@", lines[row], 1)
				text := strings.Join(lines, "\n")
				if _, err := c.Game.New(engine.Setup{Level: text}); err == nil {
					c.reads(t, form, text, start)
				}
			}
		}
	}
}
