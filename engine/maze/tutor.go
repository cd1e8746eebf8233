package maze

import (
	"maps"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
	"gridroom/engine/internal/quiz"
)

func (g game) Mistakes(s engine.State, c engine.Command) []engine.Mistake {
	if !c.Move {
		return quiz.TileMistakes(g, s, c, floor)
	}
	prediction, _ := g.Predict(s, c)
	direction := command.Direction(c)
	var mistakes quiz.Mistakes
	if to := direction.From(grid.Player(s)); open(s.Rows)(to) {
		mistakes = walkMistakes(s, direction, prediction.Rule)
	} else {
		waits, _ := grid.Turn(s, direction)
		patrol.Step(waits.Pieces, open(s.Rows))
		mistakes.Add(prediction.Rule, waits)
		if grid.At(s.Rows, to) == wall {
			waits.Pieces = maps.Clone(waits.Pieces)
			grid.Place(waits.Pieces, to)
			mistakes.Add(prediction.Rule, waits)
		}
		mistakes.Add(prediction.Rule, withStatus(s, engine.Lost))
		mistakes.Add(prediction.Rule, s)
	}
	mistakes.AddMisread(g, "move-step", s, c)
	return mistakes
}

func withStatus(s engine.State, status engine.Status) engine.State {
	s.Status = status
	return s
}

func walkMistakes(s engine.State, direction grid.Direction, rule string) (mistakes quiz.Mistakes) {
	to := direction.From(grid.Player(s))
	truth, _, _ := walk(s, direction)
	// moved is the move before anyone looks round, with the monsters stepped by step.
	moved := func(step func(map[string]engine.Piece, patrol.Ground)) engine.State {
		next := withStatus(truth, engine.Playing)
		next.Pieces = maps.Clone(s.Pieces)
		grid.Place(next.Pieces, to)
		step(next.Pieces, open(s.Rows))
		return next
	}
	// sighted is next once the monsters on the cells that see him have met the prince.
	sighted := func(next engine.State, armed bool, sees func(engine.Cell) bool) engine.State {
		switch {
		case armed:
			next.Pieces = grid.Without(next.Pieces, sees)
		case anyMonster(next, sees):
			return withStatus(next, engine.Lost)
		}
		if grid.At(s.Rows, to) == exit && next.Flags["rescued"] {
			next.Status = engine.Won
		}
		return next
	}
	armed := truth.Flags["weapon"]
	sees := func(cell engine.Cell) bool { return inSight(s.Rows, to, cell) }

	switch ground := grid.At(s.Rows, to); {
	case rule == "sight-loses" || rule == "sight-slays":
		mistakes.Add(rule, moved(patrol.Step))
		mistakes.Add(rule, sighted(moved(patrol.Step), !armed, sees))
	case rule == "win-exit":
		mistakes.Add(rule, withStatus(truth, engine.Playing))
	case rule == "exit-alone":
		mistakes.Add(rule, withStatus(truth, engine.Won))
		mistakes.Add(rule, withStatus(truth, engine.Lost))
	case ground == weapon || ground == snowWhite:
		left := truth
		left.Rows, left.Flags = s.Rows, s.Flags
		mistakes.Add(rule, left)
		if ground == snowWhite {
			mistakes.Add("win-exit", withStatus(truth, engine.Won))
		}
	}
	if early := sighted(moved(func(map[string]engine.Piece, patrol.Ground) {}), armed, sees); anyMonster(s, sees) {
		if early.Status == engine.Playing {
			patrol.Step(early.Pieces, open(s.Rows))
		}
		mistakes.Add("sight-after-moves", early)
	}
	inLine := func(cell engine.Cell) bool { return cell.Row == to.Row || cell.Col == to.Col }
	mistakes.Add("sight-wall", sighted(moved(patrol.Step), armed, inLine))
	trampled := truth
	for _, id := range patrol.InOrder(s.Pieces) {
		trampled.Rows = grid.With(trampled.Rows, s.Pieces[id].Cell, floor)
	}
	mistakes.Add("monster-over-items", trampled)
	for _, slip := range patrol.Slips(cast.Kind, s.Rows) {
		mistakes.Add(slip.Rule, sighted(moved(slip.Step), armed, sees))
	}
	return mistakes
}

func (g game) Fates(s engine.State, c engine.Command) []engine.Fate {
	prediction, _ := g.Predict(s, c)
	next, _, _ := g.Step(s, c)
	if !c.Move || grid.Player(next) == grid.Player(s) {
		return quiz.EditFates(s, next, c, prediction.Rule, "")
	}
	hard, plain := patrol.Fates(cast.Kind, s.Pieces, open(s.Rows))
	var slain, alive []engine.Fate
	for _, fate := range slices.Concat(hard, plain) {
		if _, kept := next.Pieces[fate.Piece]; kept {
			alive = append(alive, fate)
		} else {
			slain = append(slain, engine.Fate{Piece: fate.Piece, Rule: "sight-slays"})
		}
	}
	return slices.Concat(slain, alive, []engine.Fate{{Piece: engine.Player, Rule: "move-step"}})
}
