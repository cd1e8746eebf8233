package maze

import (
	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/quiz"
)

func (g game) Predict(s engine.State, c engine.Command) (engine.Prediction, error) {
	if s.Status != engine.Playing {
		return engine.Prediction{}, grid.ErrOver
	}
	prediction := engine.Prediction{Question: quiz.Question(cast.PlayerName, c)}
	next, events, refusal := g.Step(s, c)
	if c.Move {
		prediction.Choices = moveChoices(s)
		prediction.Answer = quiz.FirstOf(events, "walked", "won", "crashed", "caught", "slain", "armed", "rescued")
		prediction.Rule = moveRule(s, c, next, prediction.Answer)
		if prediction.Answer == "armed" || prediction.Answer == "rescued" {
			prediction.Answer = "collected"
		}
	} else {
		prediction.Choices, prediction.Answer = quiz.Tile(c, things[c.Glyph], floor, s, next)
		prediction.Rule = quiz.TileRule(prediction.Answer)
	}
	if refusal != nil {
		prediction.Answer, prediction.Rule = quiz.Refused.ID, engine.RuleOf(refusal)
	}
	return prediction, nil
}

func moveChoices(s engine.State) []engine.Choice {
	blocked := engine.Choice{ID: "crashed", Label: "He hits a wall or the edge, and loses"}
	if forgiving(s) {
		blocked = quiz.Refused
	}
	return []engine.Choice{
		{ID: "walked", Label: "He just takes a step"},
		{ID: "collected", Label: "He reaches a weapon or Snow White, and meets no monster"},
		{ID: "slain", Label: "He slays a monster, and play goes on"},
		{ID: "caught", Label: "A monster sees him, and he loses"},
		blocked,
		{ID: "won", Label: "He wins"},
	}
}

// eventRules are the rules behind the events that decide a move.
var eventRules = map[string]string{
	"won": "win-exit", "crashed": "wall-loses", "caught": "sight-loses", "slain": "sight-slays",
	"armed": "collect-weapon", "rescued": "rescue",
}

// moveRule is the rule that decides what becomes of the prince.
func moveRule(before engine.State, move engine.Command, after engine.State, event string) string {
	to := command.Direction(move).From(grid.Player(before))
	inLine := func(cell engine.Cell) bool { return cell.Row == to.Row || cell.Col == to.Col }
	switch ground := grid.At(before.Rows, to); {
	case ground == grid.Outside:
		return "edge-loses"
	case eventRules[event] != "":
		return eventRules[event]
	case ground == exit:
		return "exit-alone"
	case anyMonster(before, func(cell engine.Cell) bool { return inSight(before.Rows, to, cell) }):
		return "sight-after-moves"
	case anyMonster(after, inLine):
		return "sight-wall"
	}
	return "move-step"
}

func anyMonster(s engine.State, at func(engine.Cell) bool) bool {
	return len(grid.Without(s.Pieces, at)) < len(s.Pieces)
}
