package frogger

import (
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/quiz"
)

var moveChoices = []engine.Choice{
	{ID: "safe", Label: "It hops, and play goes on with no life lost"},
	{ID: "stays", Label: "It stays where it is, unharmed"},
	{ID: "drowned", Label: "It falls in the water"},
	{ID: "bitten", Label: "A bug gets it"},
	{ID: "won", Label: "It reaches a lily pad and wins"},
}

// movingChoices say where the frog ends up, since a hop against the current brings it back to where it began.
var movingChoices = append([]engine.Choice{
	{ID: "safe", Label: "It ends up on another cell, and play goes on with no life lost"},
	{ID: "stays", Label: "It ends up where it began, unharmed"},
}, moveChoices[2:]...)

var editChoices = map[string][]engine.Choice{
	"l": {
		{ID: "laid", Label: "A log covers every column named"},
		{ID: "clipped", Label: "A shorter log is laid, cut off at the edge"},
		quiz.Refused,
	},
	"c": {
		{ID: "cleared", Label: "The row is all water, and the board keeps all its bugs"},
		{ID: "cleared_bugs", Label: "The row is all water, and at least one bug is gone"},
		quiz.Refused,
	},
	"r": {
		{ID: "cell", Label: "Just that one cell becomes water"},
		{ID: "run", Label: "Several cells become water, but the row still has a log"},
		{ID: "row", Label: "Several cells become water, and the row has no log left"},
		quiz.Refused,
	},
	"b": {
		{ID: "right", Label: "A bug appears there, heading right"},
		{ID: "left", Label: "A bug appears there, heading left"},
		quiz.Refused,
	},
	"t": {
		{ID: "water", Label: "A turtle takes the place of water"},
		{ID: "log", Label: "A turtle takes the place of a log"},
		quiz.Refused,
	},
	"z": {
		{ID: "placed", Label: "A superbug appears there, and waits for the frog to move"},
		{ID: "stepped", Label: "A superbug appears, and steps towards the frog at once"},
		quiz.Refused,
	},
	"g": {
		{ID: "on", Label: "The rows stay as they are, and will shift with each move"},
		{ID: "off", Label: "The rows stay as they are, and will no longer shift"},
		{ID: "shifted", Label: "The rows shift at once"},
		quiz.Refused,
	},
}

func (g game) Predict(s engine.State, c engine.Command) (engine.Prediction, error) {
	if s.Status != engine.Playing {
		return engine.Prediction{}, grid.ErrOver
	}
	prediction := engine.Prediction{Question: quiz.Question(cast.PlayerName, c), Choices: editChoices[c.Verb]}
	if isMoving(s) && !c.Move && c.Verb != "g" {
		// The assignment's answer is that nothing happens, so the class must be told which game is meant.
		prediction.Question = "Unlike the console, a room lets a moving river be edited. " + prediction.Question
	}
	switch next, events, refusal := g.Step(s, c); {
	case refusal != nil:
		prediction.Answer, prediction.Rule = quiz.Refused.ID, engine.RuleOf(refusal)
	case c.Move:
		unharmed := "safe"
		if grid.Player(next) == grid.Player(s) {
			unharmed = "stays"
		}
		prediction.Choices, prediction.Answer = moveChoices, quiz.FirstOf(events, unharmed, "won", "drowned", "bitten")
		if isMoving(s) {
			prediction.Choices = movingChoices
		}
		prediction.Rule = moveRule(s, next, command.Direction(c), prediction.Answer)
	default:
		prediction.Answer, prediction.Rule = editOutcome(c, s, next), editRule(c, s, next)
	}
	return prediction, nil
}

// editOutcome picks the choice that describes an accepted edit.
func editOutcome(c engine.Command, before, after engine.State) string {
	switch c.Verb {
	case "l":
		if c.Numbers[1] < 0 || c.Numbers[2] >= size {
			return "clipped"
		}
	case "c":
		if len(after.Pieces) < len(before.Pieces) {
			return "cleared_bugs"
		}
	case "r":
		cell := command.Cell(c)
		if start, end := logThrough(before.Rows[cell.Row], cell.Col); start == end {
			return "cell"
		}
		if strings.ContainsRune(after.Rows[cell.Row], log) {
			return "run"
		}
		return "row"
	case "g":
		if isMoving(before) {
			return "off"
		}
	}
	return editChoices[c.Verb][0].ID
}

// moveRule is the rule that decides what becomes of the frog.
func moveRule(before, after engine.State, direction grid.Direction, outcome string) string {
	landed := landing(before.Rows, grid.Player(before), direction)
	end := carried(landed, isMoving(before))
	switch {
	case outcome == "won":
		return "win-lily-pad"
	case isMoving(before) && inRiver(landed.Row) && end == landed:
		return "river-frog-edge"
	case outcome == "drowned":
		return "water-costs-life"
	case outcome == "bitten" && superbugAt(after, end):
		return "superbug-bite"
	case outcome == "bitten":
		return "bug-bite"
	case end != landed:
		return "river-carries-frog"
	case outcome == "stays":
		return "move-edge"
	case grid.OtherAt(before, grid.Player(after)):
		return "bug-swap"
	}
	return "move-hop"
}

// editRule is the most particular rule that an accepted edit uses.
func editRule(c engine.Command, before, after engine.State) string {
	row, lostBugs := c.Numbers[0], len(after.Pieces) < len(before.Pieces)
	if countSuperbugs(after) < countSuperbugs(before) {
		return "superbug-sinks"
	}
	switch c.Verb {
	case "g":
		return "mode-switch"
	case "z":
		return "superbug-place"
	case "l":
		return logRule(before, row, c.Numbers[1], c.Numbers[2])
	case "c":
		if lostBugs {
			return "clear-bugs"
		}
		return "clear-row"
	case "r":
		if grid.Player(before).Row == row {
			return "remove-beside-frog"
		}
		if lostBugs {
			return "remove-bugs"
		}
		return "remove-log"
	case "b":
		return "bug-place"
	}
	return "turtle-place"
}

func logRule(s engine.State, row, start, end int) string {
	if start < 0 || end >= size {
		return "log-clip"
	}
	switch covered := string(grid.Picture(s)[row][start : end+1]); {
	case strings.ContainsRune(covered, bug):
		return "log-under-bug"
	case strings.ContainsRune(covered, frog):
		return "log-under-frog"
	case strings.ContainsRune(covered, log):
		return "log-overlap"
	}
	return "log-lay"
}
