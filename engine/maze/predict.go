package maze

import (
	"gridroom/engine"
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
		if prediction.Answer == "armed" || prediction.Answer == "rescued" {
			prediction.Answer = "collected"
		}
	} else {
		prediction.Choices, prediction.Answer = quiz.Tile(c, things[c.Glyph], floor, s, next)
	}
	if refusal != nil {
		prediction.Answer = quiz.Refused.ID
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
