package survival

import (
	"fmt"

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
		prediction.Choices = moveChoices(s.Counts["hp"])
		prediction.Answer = quiz.FirstOf(events, "walked", "won", "mine", "healed")
		prediction.Rule = moveRule(s, next, prediction.Answer)
	} else {
		prediction.Choices, prediction.Answer = quiz.Tile(c, things[c.Glyph], empty, s.Public(), next.Public())
		prediction.Rule = quiz.TileRule(prediction.Answer)
	}
	if refusal != nil {
		prediction.Answer, prediction.Rule = quiz.Refused.ID, engine.RuleOf(refusal)
	}
	return prediction, nil
}

func moveChoices(hp int) []engine.Choice {
	blast := fmt.Sprintf("A mine: HP drops to %d", hpAfter(hp, mine))
	if hpAfter(hp, mine) <= 0 {
		blast = "A mine, and the game is lost"
	}
	return []engine.Choice{
		{ID: "walked", Label: "A safe step onto empty ground"},
		{ID: "mine", Label: blast},
		{ID: "healed", Label: fmt.Sprintf("A first-aid kit: HP ends up at %d", hpAfter(hp, kit))},
		{ID: "won", Label: "The exit, and the game is won"},
		quiz.Refused,
	}
}

// moveRule is the rule that decides an accepted move.
func moveRule(before, after engine.State, outcome string) string {
	switch {
	case outcome == "won":
		return "win-exit"
	case after.Status == engine.Lost:
		return "death"
	case outcome == "mine":
		return "mine-harm"
	case outcome == "healed" && before.Counts["hp"]+kitCure > fullHP:
		return "kit-limit"
	case outcome == "healed":
		return "kit-heal"
	}
	return "move-step"
}
