package survival

import (
	"maps"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// quietSets are the guesses at which steps a program prints no map for: those that change nothing.
var quietSets = [][]string{
	{"wall-blocks"}, {"edge-blocks"}, {"unknown-key"}, {"wall-blocks", "edge-blocks"}, {"wall-blocks", "edge-blocks", "unknown-key"},
}

// Replay plays each key from where the program's last frame has the player, and with the
// HP that it shows. So one mistake spoils one step, and what the rest of a game proves
// does not depend on when the map happened to bring that mistake out.
func (a *assignment) Replay(c judge.Case, seen judge.Seen) []judge.Step {
	a.hp = readHP(seen.Transcript)
	if len(seen.Frames) > 0 {
		first := seen.Frames[0].Board
		a.maps[a.sizeOf(c)] = first
		a.showsMines = a.showsMines || len(first.Find('X')) > 0
	}
	plain := a.walk(c, seen, nil)
	if len(seen.Frames) < 2 || plain.frame <= len(seen.Frames) && !plain.strayed {
		return plain.steps
	}
	// Perhaps all is well, but for steps that print none.
	for _, quiet := range quietSets {
		w := a.walk(c, seen, quiet)
		if !w.strayed && w.confirmsSilence() && (w.frame == len(seen.Frames) || w.frame < len(seen.Frames) && seen.Overruns) {
			return w.steps
		}
	}
	return plain.steps
}

// startOf is the position that a case starts from: the level, or else the map that the
// program rolled, with the player and the exit where they should be.
func (a *assignment) startOf(z size) engine.State {
	if a.level != nil {
		return *a.level
	}
	rows := slices.Repeat(transcript.Board{strings.Repeat(".", z.width)}, z.height)
	for i, row := range a.maps[z] {
		rows[i] = strings.Map(func(r rune) rune {
			if strings.ContainsRune("#X+", r) {
				return r
			}
			return '.'
		}, row)
	}
	return engine.State{
		Game: a.game.Info().Name, Status: engine.Playing, Rows: rows.With(entrance, '.').With(z.exit(), 'E'),
		Pieces:  map[string]engine.Piece{engine.Player: {Glyph: "P", Cell: entrance}},
		Counts:  map[string]int{"turns": 0, "hp": fullHP},
		Options: engine.Options{"mines": "visible"},
	}
}

// walk is one replay of a case beside the program's frames.
type walk struct {
	*assignment
	seen  judge.Seen
	steps []judge.Step
	// frame is the first of seen's frames that no step has taken yet.
	frame int
	// trodden has what each cell held when the player first entered it.
	trodden map[engine.Cell]byte
	// strayed is set once a frame has had the player elsewhere than he should be.
	strayed bool
}

// walk takes the steps whose rule is one of quiet to print no frame.
func (a *assignment) walk(c judge.Case, seen judge.Seen, quiet []string) *walk {
	s := a.startOf(a.sizeOf(c))
	first := judge.Step{Before: s, After: s, Boards: []transcript.Board{transcript.Picture(s)}, Rules: []string{"start-board", "hp-shown"}}
	if a.level == nil {
		first.Rules = slices.Insert(first.Rules, 0, "map-size")
	}
	w := &walk{assignment: a, seen: seen, steps: []judge.Step{first}, frame: 1, trodden: map[engine.Cell]byte{judge.Player(s): '.'}}
	for _, key := range c.Commands {
		step := a.step(w.asShown(s, key), key, w.trodden)
		step.Unprinted = slices.Contains(quiet, judge.RuleID(step.Rules[0]))
		w.steps = append(w.steps, step)
		if step.Rules[0] == "quit" {
			break
		}
		s = w.follow(step)
		if s.Status != engine.Playing || quiet != nil && w.strayed {
			break
		}
	}
	return w
}

// confirmsSilence reports whether a frame follows a step that printed none.
func (w *walk) confirmsSilence() bool {
	first := slices.IndexFunc(w.steps, func(step judge.Step) bool { return step.Unprinted })
	hasFrame := func(step judge.Step) bool { return len(step.Printed()) > 0 }
	return first >= 0 && slices.ContainsFunc(w.steps[first:], hasFrame)
}

// asShown gives a position the HP of the last frame, and any hidden mine that the next frame's HP gives away.
func (w *walk) asShown(s engine.State, key string) engine.State {
	if hp, shown := w.hp[w.frame-1]; shown && hp > 0 && hp != s.Counts["hp"] {
		s.Counts = maps.Clone(s.Counts)
		s.Counts["hp"] = hp
	}
	ground, to := transcript.Board(s.Rows), judge.Toward(judge.Player(s), strings.ToLower(key))
	mayHide := !w.showsMines && w.level == nil && w.trodden[to] == 0 && ground.At(to) == '.'
	if hp, shown := w.hp[w.frame]; mayHide && shown && hp < s.Counts["hp"] {
		s.Rows = ground.With(to, 'X')
	}
	return s
}

// follow takes a step's frame, and returns the position to go on from.
func (w *walk) follow(step judge.Step) engine.State {
	if step.Unprinted {
		return step.After
	}
	s := step.After
	if w.frame < len(w.seen.Frames) {
		s = w.asPlayed(step, w.seen.Frames[w.frame].Board)
	}
	w.frame++
	if at := judge.Player(s); w.trodden[at] == 0 {
		w.trodden[at] = transcript.Board(step.Before.Rows).At(at)
	}
	return s
}

// asPlayed is the position after a step, with the player where the program's board has him.
func (w *walk) asPlayed(step judge.Step, got transcript.Board) engine.State {
	if got.At(judge.Player(step.After)) == 'P' {
		return step.After
	}
	w.strayed = true
	s, players := step.Before, got.Find('P')
	if len(players) != 1 {
		s.Status = engine.Lost // There is no telling where to go on from.
		return s
	}
	s.Pieces = map[string]engine.Piece{engine.Player: {Glyph: "P", Cell: players[0]}}
	hp, shown := w.hp[w.frame]
	switch ground := transcript.Board(s.Rows); {
	case ground.At(players[0]) == 'E' || shown && hp <= 0:
		s.Status = engine.Lost // Its game is over, one way or the other.
	case ground.At(players[0]) != '#':
		s.Rows = ground.With(players[0], '.')
	}
	return s
}

// step plays any key as the console does. trodden has what the cells entered so far once held.
func (a *assignment) step(s engine.State, key string, trodden map[engine.Cell]byte) judge.Step {
	step := judge.Step{Command: key, Before: s, After: s, Rules: []string{"unknown-key"}}
	lower := strings.ToLower(key)
	if lower == "q" {
		step.Rules = []string{"quit"}
		return step
	}
	if slices.Contains(judge.Moves, lower) {
		next, rule, refused := judge.Play(a.game, s, lower)
		step.After = next
		used := trodden[judge.Player(next)]
		switch {
		case !refused && rule == "move-step" && (used == 'X' || used == '+'):
			step.Rules = []string{"used-once/" + string(used), "used-once", rule}
		case refused || rule == "move-step":
			step.Rules = []string{rule + "/" + lower, rule}
		case rule == "kit-heal" && next.Counts["hp"] < fullHP:
			step.Rules = []string{"kit-heal/low", rule}
		case next.Status != engine.Playing:
			step.Rules = []string{rule, "game-over"}
		default:
			step.Rules = []string{rule}
		}
		if key != lower && !refused {
			step.Rules = append(step.Rules, "either-case")
		}
	}
	step.Boards = []transcript.Board{transcript.Picture(step.After)}
	return step
}

// minefield is the start of a game, with the hidden mines that its steps found.
func minefield(steps []judge.Step) engine.State {
	start := steps[0].After
	for _, step := range steps {
		if cell := judge.Player(step.After); transcript.Board(step.Before.Rows).At(cell) == 'X' {
			start.Rows = transcript.Board(start.Rows).With(cell, 'X')
		}
	}
	return start
}
