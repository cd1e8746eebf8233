package own

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/quiz"
	"gridroom/engine/own/spec"
)

// maxNearMisses bounds the other commands that one question tries, since each has the whole game played again.
const maxNearMisses = 6

// Predict asks only what can be asked of any program. The choices are the same whatever is hidden.
func (g *Game) Predict(position engine.State, command engine.Command) (engine.Prediction, error) {
	next, events, err := g.Step(position, command)
	if err != nil {
		return engine.Prediction{}, err
	}
	if events[0].Secret {
		return engine.Prediction{}, errors.New("asking about a set-up command would show everyone part of the secret set-up")
	}
	typed, _ := g.match(command.Text) // Step has read it.
	prediction := engine.Prediction{
		Question: fmt.Sprintf("What happens after “%s” (%s)?", typed.Text, typed.Command.Name),
		Choices: []engine.Choice{
			{ID: "changes", Label: "The board changes, and play goes on"},
			{ID: quiz.Refused.ID, Label: "The board stays as it is"},
			{ID: string(engine.Won), Label: "The game is won"},
			{ID: string(engine.Lost), Label: "The game ends without a win"},
		},
		Answer: "changes", Rule: typed.Command.Name,
	}
	if next.Status != engine.Playing {
		prediction.Answer = string(next.Status)
	} else if slices.Equal(next.Program.Screen.Cells, position.Program.Screen.Cells) {
		prediction.Answer = quiz.Refused.ID
	}
	return prediction, nil
}

// Mistakes are near misses, since nothing is known of what learners get wrong in this game: a step
// that takes no notice of the board, nothing happening, and what the program does with a command that is nearly the same.
func (g *Game) Mistakes(position engine.State, command engine.Command) (mistakes []engine.Mistake) {
	typed, err := g.match(command.Text)
	if err != nil {
		return nil
	}
	add := func(result engine.State) {
		mistakes = append(mistakes, engine.Mistake{Rule: typed.Command.Name, Result: result})
	}
	if stepped, can := g.plainStep(position, typed.Command.Name); can {
		add(stepped)
	}
	add(position)
	lines := g.nearMisses(typed)
	for _, line := range lines[:min(len(lines), maxNearMisses)] {
		other, err := g.Parse(line)
		if err != nil {
			continue
		}
		if result, _, err := g.Step(position, other); err == nil && !result.Program.Ended {
			add(result)
		}
	}
	return mistakes
}

// Fates has the player, who is the only piece.
func (g *Game) Fates(position engine.State, command engine.Command) []engine.Fate {
	typed, err := g.match(command.Text)
	if _, present := position.Pieces[engine.Player]; !present || err != nil {
		return nil
	}
	return []engine.Fate{{Piece: engine.Player, Rule: typed.Command.Name}}
}

// plainStep puts the player one cell on in a direction, whatever is there, and leaves the commonest cell behind.
func (g *Game) plainStep(position engine.State, direction string) (engine.State, bool) {
	player, present := position.Pieces[engine.Player]
	way := slices.Index(directions, direction)
	if !present || way < 0 {
		return position, false
	}
	step, _ := grid.DirectionOf("wsad"[way])
	to := step.From(player.Cell)
	if to.Row < 0 || to.Row >= position.Height() || to.Col < 0 || to.Col >= position.Width() {
		return position, false
	}
	seen := sightOf(position)
	seen.status, seen.cells = engine.Playing, slices.Clone(seen.cells)
	put := func(cell engine.Cell, text string) {
		row := strings.Split(seen.cells[cell.Row], "\t")
		row[cell.Col] = text
		seen.cells[cell.Row] = strings.Join(row, "\t")
	}
	screen := position.Program.Screen
	put(player.Cell, commonestCell(screen))
	put(to, screen.Row(player.Row)[player.Col])
	return g.position(historyOf(position), seen, position.Counts[turns]), true
}

func commonestCell(screen engine.Screen) (commonest string) {
	counts := map[string]int{}
	for row := range screen.Cells {
		for _, cell := range screen.Row(row) {
			if counts[cell]++; counts[cell] > counts[commonest] {
				commonest = cell
			}
		}
	}
	return commonest
}

// nearMisses spells commands that might be taken for one, the likeliest first. Some may be no command at all.
func (g *Game) nearMisses(typed spec.Typed) (lines []string) {
	add := func(command *spec.Command, values []string) {
		line := roomText(g.spec, command, command.Fill(values))
		if command.Fill(values) != typed.Text && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	blanks := blanksOf(typed.Command)
	swapped := slices.Clone(typed.Values)
	for i := 1; i < len(blanks); i++ {
		if blanks[i-1].Kind == spec.Row && blanks[i].Kind == spec.Col {
			swapped[i-1], swapped[i] = swapped[i], swapped[i-1]
		}
	}
	add(typed.Command, swapped)

	var siblings []*spec.Command
	for i := range g.spec.Commands {
		other := &g.spec.Commands[i]
		alike := slices.EqualFunc(blanksOf(other), blanks, func(a, b spec.Part) bool { return a.Kind == b.Kind })
		if other != typed.Command && alike && (other.Kind == spec.Setup) == (typed.Command.Kind == spec.Setup) {
			siblings = append(siblings, other)
		}
	}
	// One other command comes before other values, and the rest after, so that both kinds of slip are on offer.
	if len(siblings) > 0 {
		add(siblings[0], typed.Values)
	}
	for i, blank := range blanks {
		for _, value := range neighbours(blank, typed.Values[i]) {
			add(typed.Command, slices.Replace(slices.Clone(typed.Values), i, i+1, value))
		}
	}
	for _, other := range siblings {
		add(other, typed.Values)
	}
	return lines
}

func blanksOf(command *spec.Command) []spec.Part {
	return slices.DeleteFunc(slices.Clone(command.Parts), func(part spec.Part) bool { return part.Kind == spec.Literal })
}

// neighbours are the other choices, or the numbers on either side.
func neighbours(blank spec.Part, value string) []string {
	if blank.Kind == spec.Choice {
		return blank.Choices
	}
	number, _ := strconv.Atoi(value) // It has matched its blank.
	return []string{strconv.Itoa(number - 1), strconv.Itoa(number + 1)}
}
