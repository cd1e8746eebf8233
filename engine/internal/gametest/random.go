package gametest

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"gridroom/engine"
)

// Dice is a seeded source of choices.
func Dice(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// Board is level text whose cells are drawn from ground, with each glyph of
// pieces on a cell of its own and frame at both ends of every row.
func Board(dice *rand.Rand, height, width int, ground, pieces, frame string) string {
	cells := make([]byte, height*width)
	for i := range cells {
		cells[i] = ground[dice.IntN(len(ground))]
	}
	for i, cell := range dice.Perm(len(cells))[:len(pieces)] {
		cells[cell] = pieces[i]
	}
	var text strings.Builder
	for row := range height {
		text.WriteString(frame + string(cells[row*width:][:width]) + frame + "\n")
	}
	return text.String()
}

// RandomCommand is a move or, now and then if edits is set, an edit on or just
// off the board.
func RandomCommand(game engine.Game, dice *rand.Rand, s engine.State, edits bool) engine.Command {
	info := game.Info()
	for {
		words := []string{info.Moves[dice.IntN(len(info.Moves))].Text}
		if edits && len(info.Commands) > 0 && dice.IntN(3) == 0 {
			words = strings.Fields(info.Commands[dice.IntN(len(info.Commands))].Usage)
		}
		for i := 1; i < len(words); i++ {
			switch words[i] {
			case "GLYPH":
				words[i] = info.Glyphs[dice.IntN(len(info.Glyphs))].Glyph
			case "row":
				words[i] = strconv.Itoa(dice.IntN(s.Height()+2) - 1)
			default:
				words[i] = strconv.Itoa(dice.IntN(s.Width()+2) - 1)
			}
		}
		// Not every glyph can be put.
		if command, err := game.Parse(strings.Join(words, " ")); err == nil {
			return command
		}
	}
}

// line is a stretch of play: commands[i] leads from positions[i] to the next.
type line struct {
	positions []engine.State
	commands  []engine.Command
}

func (l line) end() engine.State { return l.positions[len(l.positions)-1] }

// wander plays random commands. It takes back most that lose, so that games last.
func wander(game engine.Game, dice *rand.Rand, start engine.State, edits bool) line {
	l := line{positions: []engine.State{start}}
	for range 40 {
		command := RandomCommand(game, dice, l.end(), edits)
		next, _, err := game.Step(l.end(), command)
		if err == nil && (next.Status != engine.Lost || dice.IntN(8) == 0) {
			l.positions, l.commands = append(l.positions, next), append(l.commands, command)
		}
	}
	return l
}

// eachLine calls check on a line of play from each of n random levels.
func (c Contract) eachLine(t *testing.T, n int, check func(*rand.Rand, line)) {
	for seed := range n {
		dice := Dice(seed)
		start := Open(t, c.Game, c.RandomLevel(dice), nil)
		check(dice, wander(c.Game, dice, start, seed%2 == 0))
		if t.Failed() {
			t.Fatalf("with seed %d, from\n%s", seed, c.Game.Level(start))
		}
	}
}
