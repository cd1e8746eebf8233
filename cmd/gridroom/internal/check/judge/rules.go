package judge

import (
	"slices"

	"gridroom/engine"
)

// The ids of the rules that every game has besides its own.
const (
	Wording = "wording"
	Spacing = "spacing"

	SameOutput   = "same-output"
	NoTerminal   = "no-terminal"
	NoExtraInput = "no-extra-input"
	NoReadAhead  = "no-read-ahead"
	BoardShown   = "board-shown"
	InputEnds    = "input-ends"
)

// FormatRules are about the exact text.
var FormatRules = []engine.Rule{
	{ID: Wording, Statement: "The program prints the assignment's words."},
	{ID: Spacing, Statement: "The program prints the assignment's spaces and line breaks, and no screen codes."},
}

// ConsoleRules are about how a program reads and prints. No assignment spells them
// out, but a breach of one would pass for a breach of many others.
var ConsoleRules = []engine.Rule{
	{ID: SameOutput, Open: true, Statement: "The same input always gives the same boards."},
	{ID: NoTerminal, Open: true, Statement: "The program reads its standard input, whether or not that is a terminal."},
	{ID: NoExtraInput, Open: true, Statement: "The program asks only for the input that the assignment describes."},
	{ID: NoReadAhead, Open: true, Statement: "The program plays the same whether its input is typed, or comes all at once."},
	{ID: BoardShown, Open: true, Statement: "The board is printed after every key that leaves the game going."},
}

// FindRule looks a rule's name up among a game's own and the shared ones.
func FindRule(info engine.Info, name string) (engine.Rule, bool) {
	id := RuleID(name)
	for _, rules := range [][]engine.Rule{info.Rulebook, ConsoleRules, FormatRules} {
		if i := slices.IndexFunc(rules, func(rule engine.Rule) bool { return rule.ID == id }); i >= 0 {
			return rules[i], true
		}
	}
	return engine.Rule{}, false
}

// Acted is the evidence that a command was seen to change the program's board, rightly
// or not. A command is known by the rule that it needs, and "" stands for any command.
func Acted(needs string) string { return needs + "/acted" }
