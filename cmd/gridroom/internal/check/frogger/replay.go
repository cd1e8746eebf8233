package frogger

import (
	"maps"
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// editRules has the general rule of each of the console's edits.
var editRules = map[byte]string{'l': "log-lay", 'c': "clear-row", 'r': "remove-log", 'b': "bug-place", 'z': "superbug-place"}

// Replay plays a case, and names the rules that each of its steps puts to the test.
func (a assignment) Replay(c judge.Case, seen judge.Seen) []judge.Step {
	const longestKept = 20
	key := judge.Lines(c.SetUp) + "\n" + judge.Lines(c.Commands)
	steps := a.replayed[key]
	if steps == nil {
		steps = a.play(c)
	}
	if len(c.Commands) <= longestKept {
		a.replayed[key] = steps
		steps = slices.Clone(steps)
	}
	judge.MarkUnprinted(steps, seen)
	return steps
}

func (a assignment) play(c judge.Case) []judge.Step {
	steps := []judge.Step{a.setUp(c)}
	for _, command := range c.Commands {
		s := judge.Last(steps).After
		if s.Status != engine.Playing {
			break
		}
		step := judge.Step{Command: command, Before: s, After: s, Rules: []string{"unknown-command"}, BoardRule: "unknown-command"}
		switch general := editRules[command[0]]; {
		case slices.Contains(judge.Moves, command):
			step = a.hop(s, command)
		case command[0] == 'g':
			step = a.modeStep(s, command)
		case general != "" && isMoving(s):
			step = unsupported(s, command)
		case general != "":
			step = a.edit(s, command, general)
		}
		step.Boards = append(step.Boards, transcript.Picture(step.After))
		step.Rules = append(step.Rules, rulesFromHistory(steps, step)...)
		steps = append(steps, step)
	}
	return steps
}

// setUp places the turtles. Its rules are those of the turtles that are refused, and then the general ones.
func (a assignment) setUp(c judge.Case) judge.Step {
	s := a.start
	var refusals []string
	placed := ""
	for _, cell := range c.SetUp {
		next, rule, refused := judge.Play(a.game, s, "t "+cell)
		s = next
		switch {
		case !refused:
			placed = rule
		case rule != "turtle-needs-water":
			refusals = append(refusals, rule)
		}
	}
	slices.Sort(refusals)
	return judge.Step{
		Before: a.start, After: s, Boards: []transcript.Board{transcript.Picture(s)},
		Rules: judge.Unique(append(refusals, placed, "start-board")...),
	}
}

func (a assignment) edit(s engine.State, command, general string) judge.Step {
	next, rule, refused := judge.Play(a.game, s, command)
	step := judge.Step{Command: command, Before: s, After: next, Needs: general, BoardRule: "command-loop"}
	changed := transcript.Picture(s).Unlike(transcript.Picture(next))
	switch {
	case refused:
		step.Rules = []string{rule, "command-loop"}
	case len(changed) == 0 && rule == general:
		// A program that ignores the command would pass, so it shows only that a board is printed.
		step.Rules = []string{"command-loop"}
	case len(changed) == 0:
		step.Rules = []string{rule}
	default:
		if rule != general {
			step.Rules = []string{rule}
		}
		if slices.ContainsFunc(append(changed, transcript.Board(s.Rows).Unlike(next.Rows)...), atSide) {
			step.Rules = append(step.Rules, general+"/side")
		}
		step.Rules = append(step.Rules, general)
	}
	if !refused {
		step.Rules = judge.Unique(append(step.Rules, fateOfBugs(step))...)
	}
	if count(s, "B") > 0 && count(next, "B") > 0 {
		step.Rules = append(step.Rules, "bug-waits")
	}
	if count(s, "S") > 0 && count(next, "S") > 0 {
		step.Rules = append(step.Rules, "superbug-waits")
	}
	return step
}

// fateOfBugs is the rule for what an edit does to bugs, if it touches any. The engine
// names one rule for a command, but this can go wrong besides.
func fateOfBugs(step judge.Step) string {
	numbers := numbersOf(step.Command)
	lostBugs := count(step.After, "B") < count(step.Before, "B")
	isCovered := func(col int) bool { return col >= numbers[1] && col <= numbers[2] }
	switch {
	case lostBugs && step.Needs == "clear-row":
		return "clear-bugs"
	case lostBugs:
		return "remove-bugs"
	case step.Needs == "log-lay" && slices.ContainsFunc(columnsOfBugs(step.Before, numbers[0]), isCovered):
		return "log-under-bug"
	}
	return ""
}

func atSide(cell engine.Cell) bool { return cell.Col == 0 || cell.Col == riverSize-1 }

// landing is where a hop ends, before any death.
func landing(s engine.State, key string) engine.Cell {
	if to := judge.Toward(judge.Player(s), key); transcript.Board(s.Rows).At(to) != 0 {
		return to
	}
	return judge.Player(s)
}

// death is where a hop costs the frog a life, and by which rule.
func (a assignment) death(s engine.State, key string) (at engine.Cell, rule string) {
	move, _ := a.game.Parse(key)
	next, events, _ := a.game.Step(s, move)
	at = *events[len(events)-1].Cell
	switch {
	case !afloat(next, at):
		return at, "water-costs-life"
	case slices.Contains(slices.Collect(maps.Values(next.Pieces)), engine.Piece{Glyph: "S", Cell: at}):
		return at, "superbug-bite"
	}
	return at, "bug-bite"
}

func (a assignment) hop(s engine.State, key string) judge.Step {
	next, rule, _ := judge.Play(a.game, s, key)
	step := judge.Step{Command: key, Before: s, After: next, Needs: "move-hop", BoardRule: "command-loop"}
	switch {
	case next.Status == engine.Lost:
		_, cause := a.death(s, key)
		step.Rules = []string{"last-life", cause, "game-over"}
	case next.Status == engine.Won:
		step.Rules = []string{rule, "game-over"}
	case next.Counts["lives"] < s.Counts["lives"]:
		at, cause := a.death(s, key)
		dying := next
		dying.Pieces = maps.Clone(next.Pieces)
		dying.Pieces[engine.Player] = engine.Piece{Glyph: "F", Cell: at}
		step.Rules = []string{cause, "back-to-start"}
		step.Boards = []transcript.Board{transcript.Picture(dying)}
	case rule != "move-hop" && !inStageFour(s):
		step.Rules = []string{rule}
	}
	if inStageFour(s) {
		step.Rules = append(step.Rules, a.riverRules(step)...)
		if a.isRiverRule(rule) {
			step.Rules = append(step.Rules, rule)
		}
		step.Rules = judge.Unique(append(step.Rules, hopRules(s, key)...)...)
		return step
	}
	var withBugs [riverSize]bool
	for id, piece := range s.Pieces {
		withBugs[piece.Row] = withBugs[piece.Row] || id != engine.Player
	}
	for row, has := range withBugs {
		if has {
			step.Rules = append(step.Rules, bugRules(s, next, row, nil)...)
		}
	}
	step.Rules = judge.Unique(append(step.Rules, hopRules(s, key)...)...)
	return step
}

// hopRules are the rules that say where the frog lands.
func hopRules(s engine.State, key string) []string {
	from, to := judge.Player(s), landing(s, key)
	switch {
	case from == to:
		return []string{"move-edge"}
	case atSide(from) || atSide(to):
		return []string{"move-hop/side", "move-hop"}
	}
	return []string{"move-hop"}
}
