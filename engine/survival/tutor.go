package survival

import (
	"maps"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/quiz"
)

func (g game) Mistakes(s engine.State, c engine.Command) []engine.Mistake {
	if !c.Move {
		return quiz.TileMistakes(g, s, c, empty)
	}
	prediction, _ := g.Predict(s, c)
	truth, _, _ := g.Step(s, c)
	// like is the true result with the player on a cell, with so many HP, still playing.
	like := func(cell engine.Cell, hp int) engine.State {
		next := truth
		next.Pieces, next.Counts, next.Status = maps.Clone(truth.Pieces), maps.Clone(truth.Counts), engine.Playing
		grid.Place(next.Pieces, cell)
		next.Counts["hp"] = hp
		return next
	}
	var mistakes quiz.Mistakes
	rule, from, hp := prediction.Rule, grid.Player(s), s.Counts["hp"]
	to := command.Direction(c).From(from)
	switch grid.At(s.Rows, to) {
	case grid.Outside:
		mistakes.Add(rule, like(engine.Cell{Row: (to.Row + s.Height()) % s.Height(), Col: (to.Col + s.Width()) % s.Width()}, hp))
		mistakes.Add(rule, like(from, hpAfter(hp, mine)))
	case wall:
		mistakes.Add(rule, like(to, hp))
		mistakes.Add(rule, like(from, hpAfter(hp, mine)))
	case mine:
		mistakes.Add(rule, like(to, truth.Counts["hp"]))
		mistakes.Add("mine-harm", like(to, hp))
		killed := like(to, 0)
		killed.Status = engine.Lost
		mistakes.Add("mine-harm", killed)
		mistakes.Add("mine-harm", set(like(from, truth.Counts["hp"]), to, mine))
	case kit:
		mistakes.Add("kit-limit", like(to, hp+kitCure))
		mistakes.Add("kit-heal", like(to, fullHP))
		mistakes.Add("kit-heal", like(to, hp))
	case exit:
		mistakes.Add(rule, like(to, hp))
	}
	mistakes.AddMisread(g, "move-step", s, c)
	mistakes.Add("move-step", s)
	return mistakes
}

func (g game) Fates(s engine.State, c engine.Command) []engine.Fate {
	// What the player steps on may be a secret, and has no say in where they end up.
	prediction, _ := g.Predict(s.Public(), c)
	if c.Move && prediction.Answer != quiz.Refused.ID {
		prediction.Rule = "move-step"
	}
	return []engine.Fate{{Piece: engine.Player, Rule: prediction.Rule}}
}
