package book

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// The ids of the rules that are about no one command.
const (
	StartBoard  = "start-board"
	OtherInput  = "other-input"
	CommandLoop = "command-loop"
	Win         = "win"
	Loss        = "loss"
)

// Grammar knows which rule each line of input is about. It is safe for concurrent use.
type Grammar struct {
	// Rules has one for each command, but for commands that differ only in their direction.
	Rules []engine.Rule
	// LastStage is that of the last command.
	LastStage int

	game *spec.Game
	// loose is the game with no bounds on its numbers.
	loose  *spec.Game
	ruleOf map[string]engine.Rule
}

// Line is one line of input.
type Line struct {
	Text string
	// Command is nil, and Rule is OtherInput, if it spells no command.
	Command *spec.Command
	Rule    engine.Rule
	// Cells are those that it names, counted from 0.
	Cells []engine.Cell
	// Outside is set if it names a row or a column that the board does not have.
	Outside bool

	values []string
}

var notInID = regexp.MustCompile(`[^\pL\pN]+`)

// NewGrammar groups a game's commands into rules.
func NewGrammar(game *spec.Game) *Grammar {
	loose := *game
	loose.Commands = slices.Clone(game.Commands)
	g := &Grammar{game: game, loose: &loose, ruleOf: map[string]engine.Rule{}}
	for i, command := range game.Commands {
		loose.Commands[i].Parts = slices.Clone(command.Parts)
		for j := range command.Parts {
			loose.Commands[i].Parts[j].Min, loose.Commands[i].Parts[j].Max = math.MinInt32, math.MaxInt32
		}
		g.LastStage = max(g.LastStage, command.Stage)
		g.ruleOf[command.Name] = g.ruleFor(command)
	}
	return g
}

// family is a command's name without its direction: "move" for "up", and "dash" for "dash left".
func family(name string) (id string, directed bool) {
	words := strings.Fields(notInID.ReplaceAllString(strings.ToLower(name), " "))
	kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(spec.Directions, word) })
	if len(words) == 0 {
		return "command", false
	}
	return cmp.Or(strings.Join(kept, "-"), "move"), len(kept) < len(words)
}

func (g *Grammar) ruleFor(command spec.Command) engine.Rule {
	id, directed := family(command.Name)
	var texts []string
	sameWords := true
	for _, other := range g.game.Commands {
		otherID, otherDirected := family(other.Name)
		alike := directed && otherDirected && otherID == id && other.Stage == command.Stage && other.Kind == command.Kind
		if rule, known := g.ruleOf[other.Name]; alike && known {
			return rule
		} else if alike || other.Name == command.Name {
			texts, sameWords = append(texts, other.Text), sameWords && other.Rule == command.Rule
		}
	}
	rule := engine.Rule{ID: id, Stage: command.Stage, Statement: command.Rule}
	switch {
	case command.Rule == "":
		rule.Statement = strings.Join(texts, ", ") + ": as in the course's own program."
	case !sameWords:
		rule.Statement += " The other directions are alike."
	}
	taken := []string{StartBoard, OtherInput, Win, Loss, CommandLoop, judge.InputEnds}
	for _, other := range slices.Concat(g.Rules, judge.ConsoleRules, judge.FormatRules) {
		taken = append(taken, other.ID)
	}
	for n := 2; slices.Contains(taken, rule.ID); n++ {
		rule.ID = id + "-" + strconv.Itoa(n)
	}
	g.Rules = append(g.Rules, rule)
	return rule
}

// Read takes a line as a command of set-up, or else of play. Its numbers may be out of range.
func (g *Grammar) Read(text string, setup bool) Line {
	kinds := []spec.Kind{spec.Move, spec.Edit}
	if setup {
		kinds = []spec.Kind{spec.Setup}
	}
	typed, err := g.game.Match(text, kinds...)
	if err != nil {
		typed, err = g.loose.Match(text, kinds...)
	}
	if err != nil {
		const statement = "A line that is none of the game's commands gets the answer that the course's own program gives."
		return Line{Text: text, Rule: engine.Rule{ID: OtherInput, Stage: g.LastStage, Statement: statement}}
	}
	i := slices.IndexFunc(g.game.Commands, func(c spec.Command) bool { return c.Name == typed.Command.Name })
	line := Line{Text: text, Command: &g.game.Commands[i], Rule: g.ruleOf[typed.Command.Name], values: typed.Values}
	places := map[spec.PartKind][]int{}
	for i, part := range placeholders(line.Command) {
		if n, _ := strconv.Atoi(typed.Values[i]); isPlace(part) {
			places[part.Kind] = append(places[part.Kind], n-part.Min)
			line.Outside = line.Outside || n < part.Min || n > part.Max
		}
	}
	for i := range min(len(places[spec.Row]), len(places[spec.Col])) {
		line.Cells = append(line.Cells, engine.Cell{Row: places[spec.Row][i], Col: places[spec.Col][i]})
	}
	return line
}

func placeholders(command *spec.Command) []spec.Part {
	return slices.DeleteFunc(slices.Clone(command.Parts), func(part spec.Part) bool { return part.Kind == spec.Literal })
}

func isPlace(part spec.Part) bool { return part.Kind == spec.Row || part.Kind == spec.Col }

// Opening reads every line of one. Those that are not set-up commands have no Command, and the rule StartBoard.
func (g *Grammar) Opening(opening []string) []Line {
	lines, ends := make([]Line, len(opening)), g.setupEnds(opening)
	for i, text := range opening {
		if i < ends {
			lines[i] = g.Read(text, true)
		}
		if lines[i].Command == nil {
			lines[i] = Line{Text: text, Rule: engine.Rule{ID: StartBoard}}
		}
	}
	return lines
}

// SetUp has only the set-up commands of an opening.
func (g *Grammar) SetUp(opening []string) []Line {
	return slices.DeleteFunc(g.Opening(opening), func(line Line) bool { return line.Command == nil })
}

// setupEnds is the index of the line that ends the set-up commands, or -1.
func (g *Grammar) setupEnds(opening []string) int {
	if g.game.SetupEnds == "" {
		return -1
	}
	return slices.IndexFunc(opening, func(line string) bool { return strings.TrimSpace(line) == g.game.SetupEnds })
}

// Keep is an opening with all of its other lines, but only the set-up commands that pass a test.
func (g *Grammar) Keep(opening []string, keep func(Line) bool) (kept []string) {
	for _, line := range g.Opening(opening) {
		if line.Command == nil || keep(line) {
			kept = append(kept, line.Text)
		}
	}
	return kept
}

// Bare is an opening with no set-up commands.
func (g *Grammar) Bare(opening []string) []string {
	return g.Keep(opening, func(Line) bool { return false })
}

// With is an opening with some more set-up commands after its own.
func (g *Grammar) With(opening []string, commands ...string) []string {
	ends := g.setupEnds(opening)
	if ends < 0 {
		return opening
	}
	return slices.Concat(opening[:ends], commands, opening[ends:])
}

// Filler is a command that is likely to get a board, and unlikely to end a game.
func (g *Grammar) Filler() string {
	commands := slices.DeleteFunc(slices.Clone(g.game.Commands), func(c spec.Command) bool { return c.Kind == spec.Setup })
	chosen := commands[max(0, slices.IndexFunc(commands, func(c spec.Command) bool { return slices.Contains(spec.Directions, c.Name) }))]
	var values []string
	for _, part := range placeholders(&chosen) {
		values = append(values, append(slices.Clip(part.Choices), strconv.Itoa(part.Min))[0])
	}
	return chosen.Fill(values)
}

var headings = map[string]engine.Cell{"up": {Row: -1}, "down": {Row: 1}, "left": {Col: -1}, "right": {Col: 1}}

// heading is the way that a line of play points, if it has one: by its command's name, or by
// ending in the key of a direction, as "k w" and "W" do.
func (g *Grammar) heading(line Line) (engine.Cell, bool) {
	if line.Command == nil {
		return engine.Cell{}, false
	}
	for word := range strings.FieldsSeq(notInID.ReplaceAllString(strings.ToLower(line.Command.Name), " ")) {
		if by, ok := headings[word]; ok {
			return by, true
		}
	}
	for _, command := range g.game.Commands {
		if by, ok := headings[command.Name]; ok && len(line.values) > 0 && strings.EqualFold(line.values[0], command.Text) {
			return by, true
		}
	}
	return engine.Cell{}, false
}
