package drafting

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// use is one command that was typed, with the boards before and after it.
type use struct {
	words         []string
	before, after board
	quit          bool // Whether the program then exited, with no board.
}

// family is the uses of one command. Its words before fixed name the command, and the rest vary.
type family struct {
	kind  spec.Kind
	fixed int
	uses  []use
}

var wasd = []string{"w", "s", "a", "d"} // In the order of spec.Directions.

// isDash reports whether a word is a direction in capitals, which many games have for a longer or shorter step.
func isDash(word string) bool { return len(word) == 1 && strings.ContainsAny(word, "WASD") }

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil && strings.ContainsAny(word, "0123456789")
}

// formOf is the same for two uses of a command that begins with a word.
func formOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return fmt.Sprint(words[0], " ", len(words))
}

// setupUses compares the board at the start of play with bare ground, since few programs print one after each command.
func (d *draft) setupUses() (uses []use) {
	for _, e := range d.examples {
		for _, s := range e.setup() {
			if words := strings.Fields(s.typed); len(words) > 1 && !isNumber(words[0]) {
				uses = append(uses, use{words: words, after: e.steps[max(e.level, e.setupEnds)].after})
			}
		}
	}
	return uses
}

// playUses joins the lines of a command that asks for its numbers one by one, and splits a line of several moves.
func (d *draft) playUses(unknown []string) (uses []use) {
	for _, e := range d.examples {
		var words []string
		for n, s := range e.play() {
			words = append(words, strings.Fields(s.typed)...)
			if !s.drew() && s.prompt() != "" && !slices.Contains(d.prompts, s.prompt()) {
				continue
			}
			switch letters := strings.Split(strings.Join(words, ""), ""); {
			case len(words) == 0 || len(unknown) > 0 && slices.Equal(s.Messages, unknown):
			case len(letters) > 1 && len(letters) == len(s.Boards):
				before := s.before
				for i, letter := range letters {
					uses, before = append(uses, use{words: []string{letter}, before: before, after: s.Boards[i]}), s.Boards[i]
				}
			case len(letters) == 2 && isDash(letters[0]) && isDash(letters[1]):
				uses = append(uses, use{words: letters, before: s.before, after: s.after})
			default:
				quit := e.end == sandbox.Exited && n == len(e.play())-1 && !s.drew()
				uses = append(uses, use{words, s.before, s.after, quit})
			}
			words = nil
		}
	}
	return uses
}

// familiesOf groups uses by their first word. A first number names a command
// only if the lines differ in length or always begin alike; otherwise it is a value.
func familiesOf(kind spec.Kind, uses []use) (families []*family) {
	var lengths tally[int]
	var firsts tally[string]
	for _, u := range uses {
		if isNumber(u.words[0]) {
			lengths.add(len(u.words))
			firsts.add(u.words[0])
		}
	}
	numbered := len(lengths.order) > 1 || len(firsts.order) == 1 && lengths.winner() > 2
	byForm := map[string]*family{}
	for _, u := range uses {
		form, fixed := formOf(u.words), 1
		if isNumber(u.words[0]) && !numbered {
			form, fixed = "", 0
		} else if kind == spec.Move && !slices.ContainsFunc(u.words, func(word string) bool { return !isDash(word) }) {
			form, fixed = fmt.Sprint("dash ", len(u.words)), 0
		}
		if byForm[form] == nil {
			byForm[form] = &family{kind: kind, fixed: fixed}
			families = append(families, byForm[form])
		}
		byForm[form].uses = append(byForm[form].uses, u)
	}
	return families
}

// numbering is how a game's commands name a cell.
type numbering struct {
	first       int
	columnFirst bool
}

// cell reads two words from one on.
func (n numbering) cell(words []string, from int) (engine.Cell, bool) {
	if from+1 >= len(words) {
		return engine.Cell{}, false
	}
	row, rowErr := strconv.Atoi(words[from])
	col, colErr := strconv.Atoi(words[from+1])
	if n.columnFirst {
		row, col = col, row
	}
	return engine.Cell{Row: row - n.first, Col: col - n.first}, rowErr == nil && colErr == nil
}

// changed reports whether a use seems to have acted on a cell.
func (u use) changed(at engine.Cell) bool {
	return cellAt(u.after, at) != "" && cellAt(u.after, at) != cmp.Or(cellAt(u.before, at), ground(u.after))
}

// guessNumbering picks the one by which the commands' first two numbers most often name a cell that changed.
func guessNumbering(families []*family) (best numbering) {
	most := 0
	for _, n := range []numbering{{0, false}, {1, false}, {0, true}, {1, true}} {
		hits := 0
		for _, f := range families {
			for _, u := range f.uses {
				from := f.fixed + max(slices.IndexFunc(u.words[f.fixed:], isNumber), 0)
				if at, ok := n.cell(u.words, from); ok && u.changed(at) {
					hits++
				}
			}
		}
		if hits > most {
			best, most = n, hits
		}
	}
	return best
}

// directionOf returns the way in which the uses moved the player, if they agree. A move that wraps round the board is outvoted.
func (d *draft) directionOf(uses []use) string {
	var ways tally[string]
	moves := 0
	for _, u := range uses {
		from, was := playerOn(d.Game, u.before)
		to, is := playerOn(d.Game, u.after)
		if !was || !is || from == to {
			continue
		}
		moves++
		way := [2]int{cmp.Compare(to.Row, from.Row), cmp.Compare(to.Col, from.Col)}
		ways.add(map[[2]int]string{{-1, 0}: "up", {1, 0}: "down", {0, -1}: "left", {0, 1}: "right"}[way])
	}
	if 2*ways.votes[ways.winner()] <= moves {
		return ""
	}
	return ways.winner()
}

// addDirections lists the moves that get the pad, and returns their lines. w, a, s and d are
// taken on trust if all are commands, or if one moves the player its usual way.
func (d *draft) addDirections(uses []use) (pad []string) {
	var lines tally[string]
	byLine := map[string][]use{}
	for _, u := range uses {
		line := strings.Join(u.words, " ")
		lines.add(line)
		byLine[line] = append(byLine[line], u)
	}
	keys := map[string]string{}
	trusted := !slices.ContainsFunc(wasd, func(key string) bool { return byLine[key] == nil })
	for i, key := range wasd {
		trusted = trusted || d.directionOf(byLine[key]) == spec.Directions[i]
	}
	for i, key := range wasd {
		if trusted {
			keys[spec.Directions[i]] = key
		}
	}
	for _, line := range lines.order {
		if way := d.directionOf(byLine[line]); way != "" && keys[way] == "" && strings.Count(line, " ") < 2 {
			keys[way] = line
		}
	}
	for _, way := range spec.Directions {
		if keys[way] != "" {
			d.Commands = append(d.Commands, spec.Command{Name: way, Text: keys[way], Kind: spec.Move})
			pad = append(pad, keys[way])
		}
	}
	return pad
}

// addCommand lists a family, with a placeholder for each word that varies.
func (d *draft) addCommand(f *family) {
	words := f.uses[0].words
	name := d.code.nameOfCommand(words[0])
	parts := slices.Clone(words[:f.fixed])
	var made tally[string]
	cells := 0
	for i := f.fixed; i < len(words); i++ {
		if !d.namesCell(f, i) {
			parts = append(parts, d.placeholder(f, i, name))
			continue
		}
		parts = append(parts, map[bool]string{false: "{row} {col}", true: "{col} {row}"}[d.numbering.columnFirst])
		for _, u := range f.uses {
			if at, _ := d.numbering.cell(u.words, i); u.changed(at) && cells == 0 {
				made.add(d.nameOf(cellAt(u.after, at)))
			}
		}
		cells++
		i++
	}
	c := spec.Command{Text: strings.Join(parts, " "), Kind: f.kind}
	if _, hasPlayer := playerOn(d.Game, f.uses[0].after); c.Kind == spec.Move && cells > 0 && hasPlayer && d.directionOf(f.uses) == "" {
		c.Kind = spec.Edit
	}
	if thing := made.winner(); f.kind == spec.Setup && thing != "" {
		name = thing
		if len(words) > 3 && d.hasCommand(name) {
			name += "s"
		}
	}
	switch {
	case f.fixed == 0 && isNumber(words[0]):
		name = "play"
	case len(words) == 1 && !slices.ContainsFunc(f.uses, func(u use) bool { return !u.quit }):
		name = "quit"
	}
	c.Name = fmt.Sprintf("%.30s", cmp.Or(name, words[0]))
	for base, n := c.Name, 2; d.hasCommand(c.Name) || slices.Contains(spec.Directions, c.Name); n++ {
		c.Name = fmt.Sprint(base, " ", n)
	}
	if _, err := d.Board.Parts(c.Text); err == nil && len(d.Commands) < spec.MaxCommands && len(c.Text) <= spec.MaxCommand {
		d.Commands = append(d.Commands, c)
	}
}

func (d *draft) hasCommand(name string) bool {
	return slices.ContainsFunc(d.Commands, func(c spec.Command) bool { return c.Name == name })
}

func (d *draft) nameOf(cell string) string {
	for _, layer := range d.Layers(cell) {
		if layer != nil && strings.TrimSpace(layer.Text) != "" && !layer.Player {
			return layer.Name
		}
	}
	return ""
}

// namesCell reports whether two words, from one on, are mostly a cell of the board. Examples also try cells that are off it.
func (d *draft) namesCell(f *family, from int) bool {
	on := 0
	for _, u := range f.uses {
		at, ok := d.numbering.cell(u.words, from)
		if !ok {
			return false
		}
		if at.Row >= 0 && at.Row < d.Board.Rows && at.Col >= 0 && at.Col < d.Board.Columns {
			on++
		}
	}
	return 2*on >= len(f.uses)
}

// namesColumn reports whether a word names the column in which the board changes, as when a counter is dropped.
func (f *family) namesColumn(word, first int) bool {
	hits := 0
	for _, u := range f.uses {
		col, _ := strconv.Atoi(u.words[word])
		var changed tally[int]
		for row := range u.after {
			for other := range u.after[row] {
				if u.changed(engine.Cell{Row: row, Col: other}) {
					changed.add(other)
				}
			}
		}
		if slices.Equal(changed.order, []int{col - first}) {
			hits++
		}
	}
	return hits > 1 && 2*hits > len(f.uses)
}

// placeholder describes the values that one word of a command took.
func (d *draft) placeholder(f *family, word int, name string) string {
	var values tally[string]
	var numbers []int
	for _, u := range f.uses {
		values.add(u.words[word])
		if n, err := strconv.Atoi(u.words[word]); err == nil {
			numbers = append(numbers, n)
		}
	}
	choices := slices.Sorted(slices.Values(values.order))
	switch last := name[strings.LastIndex(name, " ")+1:]; {
	case len(numbers) < len(f.uses):
		for _, keys := range []string{"w|a|s|d", "W|A|S|D"} {
			other := func(choice string) bool { return !slices.Contains(strings.Split(keys, "|"), choice) }
			if d.hasCommand("up") && !slices.ContainsFunc(choices, other) {
				return "{" + keys + "}"
			}
		}
		if len(choices) == 1 {
			return choices[0]
		}
		return "{" + strings.Join(choices, "|") + "}"
	case last == "row":
		return "{row}"
	case last == "col" || last == "column" || f.namesColumn(word, d.numbering.first):
		return "{col}"
	}
	least, most := min(slices.Min(numbers), 1), max(slices.Max(numbers), 2)
	return fmt.Sprintf("{%d..%d}", least, most)
}
