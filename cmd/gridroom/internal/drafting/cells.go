package drafting

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// looks are pictures for the things that course games have. The first whose word is in a cell's name is used.
var looks = []struct{ words, look string }{
	{"box on storage", "✅"}, {"unlocked", "🚪"}, {"locked", "🔒"}, {"exit|door", "🚪"}, {"wall|brick", "🧱"}, {"box|crate", "📦"},
	{"storage|store|target|goal", "🎯"}, {"boulder|rock|stone", "🪨"}, {"gem|diamond", "💎"}, {"lava|fire", "🔥"},
	{"water|pond|lake", "🟦"}, {"ghost|enemy|monster", "👻"}, {"apple", "🍎"}, {"banana", "🍌"}, {"fish", "🐟"}, {"coin|gold", "🪙"},
	{"key", "🔑"}, {"mine|bomb|tnt", "💣"}, {"flag", "🚩"}, {"explosion", "💥"}, {"portal|teleporter", "🌀"}, {"tree", "🌳"},
	{"home|house", "🏠"}, {"snow", "❄️"}, {"body", "🟢"}, {"power up", "⭐"}, {"up", "↑"}, {"down", "↓"}, {"left", "←"}, {"right", "→"},
}

// usualNames are for cells that the source does not name.
var usualNames = map[string]string{"": "empty", ".": "floor", "#": "wall", "##": "hidden", "###": "wall", "|||": "wall", "~": "water"}

func lookOf(name string) string {
	for _, l := range looks {
		if regexp.MustCompile(`\b(` + l.words + `)s?\b`).MatchString(name) {
			return l.look
		}
	}
	return ""
}

// guessCells lists the cells that the examples showed, most common first, and then those that the source draws beside them.
func (d *draft) guessCells() {
	var seen tally[string]
	for _, e := range d.examples {
		for _, s := range e.steps {
			for _, cell := range slices.Concat(slices.Concat(s.Boards...)...) {
				for line := range strings.SplitSeq(cell, "\n") {
					// A figure such as 004 is best drawn as itself, and there is no end to them.
					if figure := strings.TrimSpace(line); len(figure) < 2 || !isNumber(figure) {
						seen.add(line)
					}
				}
			}
		}
	}
	texts := slices.Clone(seen.order)
	slices.SortStableFunc(texts, func(a, b string) int { return seen.votes[b] - seen.votes[a] })
	names := map[string]string{}
	for _, i := range d.drawingLiterals(seen.votes) {
		text, _ := d.code.literals[i].cellIn(d.Board)
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		names[text] = cmp.Or(names[text], d.code.nameOfCell(i))
	}
	player := d.guessPlayer(texts)
	for _, text := range texts[:min(len(texts), spec.MaxCells)] {
		shown := strings.TrimSpace(text)
		if defined := d.code.namesOf(shown); len(defined) > 0 {
			names[text] = cmp.Or(names[text], spoken(defined[0]))
		}
		names[text] = cmp.Or(names[text], usualNames[shown])
		cell := spec.Cell{Text: text, Name: cmp.Or(names[text], shown), Look: lookOf(names[text]), Player: text == player}
		if cell.Player {
			cell.Name, cell.Look = "player", "🙂"
		}
		d.Cells = append(d.Cells, cell)
	}
}

// drawingLiterals returns the run of literals, each near the last and as wide as a cell, that has the most cells that were seen.
func (d *draft) drawingLiterals(seen map[string]int) (best []int) {
	const near = 250
	var run []int
	var known tally[string]
	most := 0
	for i, l := range d.code.literals {
		text, ok := l.cellIn(d.Board)
		// A single character may as well be a command or a separator.
		if !ok || d.Board.Cell == 1 && seen[text] == 0 {
			continue
		}
		if len(run) > 0 && l.from-d.code.literals[run[len(run)-1]].to > near {
			run, known = nil, tally[string]{}
		}
		if seen[text] > 0 {
			known.add(text)
		} else if isRule(text) && d.code.nameOfCell(i) == "" {
			continue
		}
		if run = append(run, i); len(known.order) >= max(most, 1) {
			best, most = run, len(known.order)
		}
	}
	return best
}

// find returns the only cell of a board that has a text as one of its lines.
func find(b board, text string) (at engine.Cell, once bool) {
	count := 0
	for row, cells := range b {
		for col, cell := range cells {
			if strings.Contains(cell, text) && slices.Contains(strings.Split(cell, "\n"), text) {
				at, count = engine.Cell{Row: row, Col: col}, count+1
			}
		}
	}
	return at, count == 1
}

// guessPlayer returns the cell that is on nearly every board of play just once, and moves most, or "".
func (d *draft) guessPlayer(texts []string) (player string) {
	most := 0
	for _, text := range texts {
		boards, alone, moves := 0, 0, 0
		for _, e := range d.examples {
			for _, s := range e.play() {
				from, was := find(s.before, text)
				to, is := find(s.after, text)
				boards++
				if was {
					alone++
				}
				if was && is && from != to {
					moves++
				}
			}
		}
		if _, err := strconv.Atoi(strings.TrimSpace(text)); err != nil && 5*alone >= 4*boards && moves > most {
			player, most = text, moves
		}
	}
	return player
}

// playerOn returns where the player is, if the game has one.
func playerOn(g *spec.Game, b board) (engine.Cell, bool) {
	for _, cell := range g.Cells {
		if !cell.Player {
			continue
		}
		if at, once := find(b, cell.Text); once {
			return at, true
		}
	}
	return engine.Cell{}, false
}

// cellAt returns a cell's text, or "" if it is off the board.
func cellAt(b board, at engine.Cell) string {
	if at.Row < 0 || at.Row >= len(b) || at.Col < 0 || at.Col >= len(b[0]) {
		return ""
	}
	return b[at.Row][at.Col]
}

// ground returns a board's most common cell.
func ground(b board) string {
	var cells tally[string]
	for _, cell := range slices.Concat(b...) {
		cells.add(cell)
	}
	return cells.winner()
}
