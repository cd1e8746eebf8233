package frogger

import (
	"maps"
	"slices"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// editRules has the general rule of each of the console's edits.
var editRules = map[byte]string{'l': "log-lay", 'c': "clear-row", 'r': "remove-log", 'b': "bug-place"}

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
		if slices.Contains(judge.Moves, command) {
			step = a.hop(s, command)
		} else if general := editRules[command[0]]; general != "" {
			step = a.edit(s, command, general)
		}
		step.Boards = append(step.Boards, transcript.Picture(step.After))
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
	if len(s.Pieces) > 1 && len(next.Pieces) > 1 {
		step.Rules = append(step.Rules, "bug-waits")
	}
	return step
}

// fateOfBugs is the rule for what an edit does to bugs, if it touches any. The engine
// names one rule for a command, but this can go wrong besides.
func fateOfBugs(step judge.Step) string {
	numbers := numbersOf(step.Command)
	lostBugs := len(step.After.Pieces) < len(step.Before.Pieces)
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

func (a assignment) hop(s engine.State, key string) judge.Step {
	next, rule, _ := judge.Play(a.game, s, key)
	step := judge.Step{Command: key, Before: s, After: next, Needs: "move-hop", BoardRule: "command-loop"}
	switch {
	case next.Status == engine.Lost:
		step.Rules = []string{"last-life", rule, "game-over"}
	case next.Status == engine.Won:
		step.Rules = []string{rule, "game-over"}
	case next.Counts["lives"] < s.Counts["lives"]:
		dying := next
		dying.Pieces = maps.Clone(next.Pieces)
		dying.Pieces[engine.Player] = engine.Piece{Glyph: "F", Cell: landing(s, key)}
		step.Rules = []string{rule, "back-to-start"}
		step.Boards = []transcript.Board{transcript.Picture(dying)}
	case rule != "move-hop":
		step.Rules = []string{rule}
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
