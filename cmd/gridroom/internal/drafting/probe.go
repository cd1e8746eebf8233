package drafting

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// Examples seldom use every command. A letter of the source is taken for one if the program
// answers it otherwise than it answers a character that can be none.
const nonsense = "~"

// prober types more lines into one example.
type prober struct {
	*draft
	example
	cell engine.Cell // It and the cell to its right are bare ground when play begins.
}

func (d *draft) prober() (p prober, ok bool) {
	p.draft = d
	for _, e := range d.examples {
		if e.level >= 0 && (!ok || len(e.play()) > len(p.play())) {
			p.example, ok = e, true
		}
	}
	if !ok {
		return p, false
	}
	start := p.steps[p.level].after
	bare := ground(start)
	for row, cells := range start {
		for col := range len(cells) - 1 {
			if cells[col] == bare && cells[col+1] == bare && row <= len(start)/2 {
				p.cell = engine.Cell{Row: row, Col: col}
			}
		}
	}
	return p, true
}

// places spells the prober's cell, or both of its cells, each after a space.
func (p prober) places(count int) (text string) {
	for i := range count {
		first, second := p.cell.Row, p.cell.Col+i
		if p.numbering.columnFirst {
			first, second = second, first
		}
		text += fmt.Sprintf(" %d %d", first+p.numbering.first, second+p.numbering.first)
	}
	return text
}

// typeInPlay gives a line a little way into the game, so that there is something to undo or reset.
func (p prober) typeInPlay(ctx context.Context, line string) *transcript {
	played := p.level + min(len(p.play())/2, 2)
	return p.program.play(ctx, spec.Input{Text: p.upTo(played) + line + "\n"}).read(p.Game)
}

// moreOfPlay returns uses of the commands that no example has. It notes those whose words it cannot work out.
func (p prober) moreOfPlay(ctx context.Context, seen []*family) (uses []use) {
	words := p.code.letters()
	if slices.ContainsFunc(seen, func(f *family) bool { return f.fixed > 0 && isNumber(f.uses[0].words[0]) }) {
		words = nil
		for n := range 10 {
			if p.code.nameOfCommand(strconv.Itoa(n)) != "" {
				words = append(words, strconv.Itoa(n))
			}
		}
	}
	for _, word := range words {
		if begins(seen, word) {
			continue
		}
		for _, rest := range []string{"", " 1", p.places(1), p.places(2)} {
			t := p.typeInPlay(ctx, word+rest)
			if t.end == sandbox.Waiting && t.last().output == "" {
				continue
			}
			switch {
			case t.end.Failed() || showsAnotherView(p.Game, *t.last()):
			case t.last().output == p.typeInPlay(ctx, unknownLike(word)+rest).last().output:
			case rest == " 1":
				p.unsure = append(p.unsure, word)
			case t.end == sandbox.Waiting:
				uses = append(uses, use{words: strings.Fields(word + rest), before: t.last().before, after: t.last().after})
			}
			break
		}
	}
	return uses
}

// begins reports whether a word begins any of the commands.
func begins(families []*family, word string) bool {
	return slices.ContainsFunc(families, func(f *family) bool {
		first := f.uses[0].words[0]
		return first == word || f.kind == spec.Move && isDash(first) && isDash(word)
	})
}

// unknownLike returns a word of the same sort that is no command.
func unknownLike(word string) string {
	if isNumber(word) {
		return "99"
	}
	return nonsense
}

// moreOfSetup returns uses of the set-up commands that no example has, and that change the cells that they name.
func (p prober) moreOfSetup(ctx context.Context, seen []*family) (uses []use) {
	if p.setupEnds == 0 {
		return nil
	}
	start := p.steps[p.level].after
	for _, letter := range p.code.letters() {
		if letter == p.SetupEnds || begins(seen, letter) {
			continue
		}
		for cells := 2; cells > 0; cells-- {
			line := letter + p.places(cells)
			lines := slices.Insert(slices.Clone(p.lines[:p.level]), p.setupEnds-1, line)
			t := p.program.play(ctx, spec.Input{Text: joinLines(lines)}).read(p.Game)
			after := t.last().after
			if t.end != sandbox.Waiting || t.last().manner() != p.steps[p.level].manner() || after == nil {
				continue
			}
			if last := (engine.Cell{Row: p.cell.Row, Col: p.cell.Col + cells - 1}); cellAt(after, last) != cellAt(start, last) {
				uses = append(uses, use{words: strings.Fields(line), after: after})
				break
			}
		}
	}
	return uses
}

// guessCommands lists what the examples typed, and what else the program turns out to understand.
func (d *draft) guessCommands(ctx context.Context) {
	p, canProbe := d.prober()
	var unknown []string
	if canProbe {
		if t := p.typeInPlay(ctx, nonsense); t.end == sandbox.Waiting && reflect.DeepEqual(t.last().before, t.last().after) {
			unknown = t.last().Messages
		}
	}
	setup := familiesOf(spec.Setup, d.setupUses())
	uses := d.playUses(unknown)
	play := familiesOf(spec.Move, uses)
	d.numbering = guessNumbering(slices.Concat(setup, play))
	// A game whose commands name only a column shows how it counts them by that.
	if len(play) > 0 && play[0].fixed == 0 && len(play[0].uses[0].words) == 1 && play[0].namesColumn(0, 1) {
		d.numbering.first = 1
	}
	d.Board.First = d.numbering.first
	if canProbe {
		setup = append(setup, familiesOf(spec.Setup, p.moreOfSetup(ctx, setup))...)
		uses = append(uses, p.moreOfPlay(ctx, play)...)
	}
	// The shorter of two commands for one thing gets its plain name.
	slices.SortStableFunc(setup, func(a, b *family) int { return len(a.uses[0].words) - len(b.uses[0].words) })
	for _, f := range setup {
		d.addCommand(f)
	}
	pad := d.addDirections(uses)
	for _, f := range familiesOf(spec.Move, uses) {
		f.uses = slices.DeleteFunc(f.uses, func(u use) bool { return slices.Contains(pad, strings.Join(u.words, " ")) })
		if len(f.uses) > 0 {
			d.addCommand(f)
		}
	}
}
