package own

import (
	"slices"
	"strconv"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// These are the names of the options that a game may have.
const (
	seedOption  = "seed"
	levelOption = "level"
)

const (
	maxSeed = 1 << 53
	// maxSpellings is how many moves one command may add to those that a class steers with.
	maxSpellings = 9
	// maxRules is how many of the commands' rules are shown to someone about to play.
	maxRules = 8
)

var (
	kindNames = map[spec.Kind]string{spec.Move: "move", spec.Edit: "edit", spec.Setup: "setup"}
	partNames = map[spec.PartKind]string{spec.Literal: "literal", spec.Row: "row", spec.Col: "col", spec.Range: "range", spec.Choice: "choice"}
)

func describe(game *spec.Game, random bool) *engine.Info {
	info := &engine.Info{Name: game.Name, Title: game.Title, Summary: game.Summary}
	info.Program = &engine.ProgramInfo{Commands: []engine.ProgramCommand{}, Cells: []engine.ProgramCell{}}
	info.Program.SecretSetup, info.Program.First = game.SecretSetup, game.Board.First
	for _, cell := range game.Cells {
		glyph := string(rune(cell.Glyph))
		info.Glyphs = append(info.Glyphs, engine.GlyphInfo{Glyph: glyph, Name: cell.Name})
		listed := engine.ProgramCell{Text: cell.Text, Name: cell.Name, Look: cell.Look, Glyph: glyph, Player: cell.Player}
		info.Program.Cells = append(info.Program.Cells, listed)
	}
	info.Glyphs = append(info.Glyphs, engine.GlyphInfo{Glyph: string(unlisted), Name: "something else"})
	for i := range game.Commands {
		describeCommand(info, game, &game.Commands[i])
	}
	describeLevels(info, game)
	if random {
		const summary = "The same seed and level always give the same game"
		info.Options = append(info.Options, engine.OptionInfo{Name: seedOption, Summary: summary, Kind: "integer", Max: maxSeed})
	}
	return info
}

func describeCommand(info *engine.Info, game *spec.Game, command *spec.Command) {
	shown := engine.ProgramCommand{Name: command.Name, Kind: kindNames[command.Kind], Text: command.Text, Rule: command.Rule}
	example := roomText(game, command, command.Fill(firstValues(command)))
	if command.Kind == spec.Setup && strings.HasPrefix(example, setupPrefix) {
		shown.Text = setupPrefix + shown.Text
		shown.Parts = append(shown.Parts, engine.CommandPart{Kind: partNames[spec.Literal], Text: setupPrefix})
	}
	for _, part := range command.Parts {
		piece := engine.CommandPart{Kind: partNames[part.Kind], Text: part.Text, Choices: part.Choices}
		if part.Kind != spec.Literal && part.Kind != spec.Choice {
			piece.Min, piece.Max = new(part.Min), new(part.Max)
		}
		shown.Parts = append(shown.Parts, piece)
	}
	info.Program.Commands = append(info.Program.Commands, shown)

	if command.Rule != "" {
		info.Rulebook = append(info.Rulebook, engine.Rule{ID: command.Name, Statement: command.Rule, Stage: command.Stage})
	}
	if command.Kind != spec.Move {
		usage := strings.NewReplacer("{row}", "row", "{col}", "col").Replace(shown.Text)
		info.Commands = append(info.Commands, engine.CommandInfo{Usage: usage, Summary: command.Name, Example: example})
		return
	}
	if command.Rule != "" && len(info.Rules) < maxRules && !slices.Contains(info.Rules, command.Rule) {
		info.Rules = append(info.Rules, command.Rule)
	}
	for _, values := range spellings(command) {
		name := strings.Join(append([]string{command.Name}, values...), " ")
		info.Moves = append(info.Moves, engine.MoveInfo{Text: command.Fill(values), Name: name})
	}
}

// describeLevels gives a secret level by its name alone, because anyone may read a game's Info.
func describeLevels(info *engine.Info, game *spec.Game) {
	choice := engine.OptionInfo{Name: levelOption, Summary: "One of the game's levels", Kind: "choice"}
	for _, level := range game.Levels {
		listed := engine.LevelInfo{ID: level.Name, Title: titleOf(level.Name), Level: level.Text}
		if game.SecretSetup {
			listed.Level, listed.Options = "", engine.Options{levelOption: level.Name}
			choice.Choices = append(choice.Choices, level.Name)
		}
		info.Levels = append(info.Levels, listed)
	}
	if game.SecretSetup {
		info.Options = append(info.Options, choice)
	}
}

// titleOf makes "Thin ice" of a file's name such as "2-thin-ice", whose number is only there to put it in order.
func titleOf(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	if len(words) > 1 && strings.Trim(words[0], "0123456789") == "" {
		words = words[1:]
	}
	if len(words) == 0 {
		return name
	}
	return capitalised(strings.Join(words, " "))
}

func capitalised(text string) string {
	letters := []rune(text)
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}

func firstValues(command *spec.Command) (values []string) {
	for _, part := range command.Parts {
		if part.Kind == spec.Choice {
			values = append(values, part.Choices[0])
		} else if part.Kind != spec.Literal {
			values = append(values, strconv.Itoa(part.Min))
		}
	}
	return values
}

// spellings lists the first few ways to fill a command in. It has none for a command that names a cell.
func spellings(command *spec.Command) [][]string {
	all := [][]string{nil}
	for _, part := range command.Parts {
		choices := part.Choices
		switch part.Kind {
		case spec.Literal:
			continue
		case spec.Row, spec.Col:
			return nil
		case spec.Range:
			for n := part.Min; n <= part.Max && len(choices) < maxSpellings; n++ {
				choices = append(choices, strconv.Itoa(n))
			}
		}
		var longer [][]string
		for _, values := range all {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clone(values), choice))
			}
		}
		all = longer[:min(len(longer), maxSpellings)]
	}
	return all
}
