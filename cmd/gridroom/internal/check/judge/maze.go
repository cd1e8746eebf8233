package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

type maze struct {
	game  engine.Game
	start engine.State
	// played has the last step of each run of keys, since cases share most of theirs.
	played map[string]Step
}

func newMaze(game engine.Game) maze {
	start, _ := game.New(engine.Setup{}) // The default cannot fail.
	return maze{game, start, map[string]Step{}}
}

func (maze) endings() map[engine.Status]string {
	return map[engine.Status]string{engine.Won: "Amazing! You have completed the maze!", engine.Lost: "Game Over! Failed."}
}

func (maze) input(c Case) string { return lines(c.Commands) }

func (m maze) reference(c Case, _ []Step) (string, error) {
	return printed(m.game, engine.Setup{}, m.input(c))
}

func (m maze) shape(Case) transcript.Shape { return transcript.Walls(m.start.Rows) }

func (m maze) replay(c Case, _ transcript.Transcript) []Step {
	s, keys := m.start, ""
	steps := []Step{{Before: s, After: s, Boards: []transcript.Board{transcript.Picture(s)}, Rules: []string{"start-board", "position-shown"}}}
	for _, key := range c.Commands {
		if s.Status != engine.Playing {
			break
		}
		keys += key
		step, known := m.played[keys]
		if !known {
			step = MazeStep(m.game, s, key)
			m.played[keys] = step
		}
		s, steps = step.After, append(steps, step)
	}
	return steps
}

// monster is the assignment's one monster, while it lives.
func monster(s engine.State) (engine.Piece, bool) {
	for id, piece := range s.Pieces {
		if id != engine.Player {
			return piece, true
		}
	}
	return engine.Piece{}, false
}

// MazeStep plays any key in the assignment's maze, as its console does.
func MazeStep(game engine.Game, s engine.State, key string) Step {
	step := Step{Command: key, Before: s, After: s}
	if !slices.Contains(Moves, key) {
		step.After.Status, step.Rules = engine.Lost, []string{"unknown-key"}
		return step
	}
	next, rule, _ := play(game, s, key)
	if step.After, step.Rules = next, []string{rule}; playerOf(next) == playerOf(s) {
		return step
	}
	ground := transcript.Board(s.Rows)
	if ground.At(playerOf(s)) == 'E' {
		step.Rules = append(step.Rules, "exit-alone")
	}
	if next.Status != engine.Playing {
		step.Rules = append(step.Rules, "game-over")
	} else {
		step.Boards = []transcript.Board{transcript.Picture(next)}
	}
	if before, alive := monster(s); alive {
		if ground.At(engine.Cell{Row: before.Row, Col: before.Col + heading(before)}) == '#' {
			step.Rules = append(step.Rules, "monster-turn")
		} else if _, alive := monster(next); alive && next.Status == engine.Playing {
			step.Rules = append(step.Rules, "monster-step")
		}
	}
	step.Rules = unique(append(step.Rules, "move-step")...)
	return step
}

func (m maze) compare(v view) []Difference {
	got := v.board(0)
	switch {
	case v.After.Status != engine.Playing:
		return m.goesOn(v)
	case got == nil && v.index == 0:
		return []Difference{v.noBoard("start-board")}
	case got == nil:
		return []Difference{m.endsEarly(v)}
	}
	differences := m.compareCells(v, v.Boards[0], got)
	if len(differences) == 0 && v.isLast() && v.RunsOut && v.frame(1) != nil {
		return []Difference{{Symptom: Extra, Rules: []string{"input-ends"}, Got: v.board(1), Detail: "Your program prints another board."}}
	}
	return append(differences, m.comparePositions(v)...)
}

// strayMonster are the rules that could have put the program's monster elsewhere,
// and with it what the monster sees.
func strayMonster(v view) []string {
	if hasStrayed(v) {
		return []string{"start-board", "monster-step", "monster-turn", "sight-loses", "sight-slays", "sight-wall", "sight-after-moves"}
	}
	if _, alive := monster(v.Before); !alive {
		return nil
	}
	if slices.Contains(v.Rules, "monster-turn") {
		return []string{"monster-step", "monster-turn"}
	}
	return []string{"monster-step"}
}

func hasStrayed(v view) bool {
	return !slices.Equal(v.lastGot.Find('M'), v.lastWant.Find('M')) ||
		slices.ContainsFunc(v.excused, func(rule string) bool {
			return strings.HasPrefix(rule, "monster-") || strings.HasPrefix(rule, "sight-")
		})
}

func (m maze) goesOn(v view) []Difference {
	got, rule := v.board(0), v.Rules[0]
	if got == nil {
		return nil
	}
	prompts, known := v.prompts(v.text(1))
	lastLook := v.frame(1) == nil && slices.Equal(got.Find('P'), []engine.Cell{playerOf(v.After)}) && known && !prompts
	if lastLook {
		return nil
	}
	d := Difference{
		Symptom: Ignored, Rules: []string{rule}, Through: v.index + 1, Got: got, WantText: m.endings()[v.After.Status],
		Detail: "`" + v.Command + "` should lose the game, but your program goes on.",
	}
	if v.After.Status == engine.Won {
		d.Detail, d.Unless = "`"+v.Command+"` should win the game, but your program goes on.", []string{"rescue", "exit-alone"}
	}
	switch {
	case strings.Contains(v.text(0), d.WantText):
		d.Symptom, d.Rules, d.Detail = Extra, []string{"game-over"}, "Your program says that the game is over, and then goes on."
	case rule == "sight-loses":
		d.Unless, d.Want = append(strayMonster(v), "sight-after-moves"), transcript.Picture(v.After)
		d.Detail = "After `" + v.Command + "` the monster sees the prince, who has no weapon, but your game goes on."
		if !slices.Equal(got.Find('P'), d.Want.Find('P')) && len(got.Find('P')) > 0 {
			d.Unless = append(d.Unless, "move-step")
		}
	}
	return []Difference{d}
}

// sightRules are the rules that keep the monster from seeing the prince in a step.
func sightRules(step Step) []string {
	var rules []string
	if step.Rules[0] == "sight-after-moves" {
		rules = step.Rules[:1]
	}
	at := playerOf(step.After)
	if piece, alive := monster(step.After); alive && (piece.Row == at.Row || piece.Col == at.Col) {
		rules = append(slices.Clip(rules), "sight-wall")
	}
	return rules
}

func (m maze) endsEarly(v view) Difference {
	d := v.noBoard(v.Rules[0])
	d.Detail = "The game should go on after `" + v.Command + "`, but your program ends it."
	_, hunted := monster(v.Before)
	switch sight := sightRules(v.Step); {
	case strings.Contains(v.seen.Ending, m.endings()[engine.Won]) && v.Rules[0] != "exit-alone":
		d.Rules, d.Symptom = []string{"win-exit"}, Wrong
	case v.Rules[0] == "sight-slays":
		d.Rules, d.Symptom, d.Unless = []string{"sight-slays"}, Wrong, append(strayMonster(v), "collect-weapon")
	case v.Rules[0] == "exit-alone" || v.Rules[0] == "rescue" || v.Rules[0] == "collect-weapon":
		d.Symptom, d.Unless = Wrong, strayMonster(v)
	case sight != nil:
		d.Rules, d.Symptom, d.Unless = sight, Wrong, append(strayMonster(v), sight[1:]...)
	case hunted:
		// Nothing shows whether it took the step for a wall or the prince for seen.
		d.Rules, d.Unless = []string{"move-step"}, append(strayMonster(v), "sight-after-moves", "sight-wall")
	default:
		d.Rules, d.Symptom, d.Unless = []string{"sight-slays"}, Wrong, []string{"move-step"}
		d.Detail += " Does the slain monster still see him?"
	}
	return d
}

// cellRules has the rule to blame for a glyph that is where it should not be, or missing.
var cellRules = map[byte]string{'P': "move-step", 'M': "monster-step", 'E': "exit-alone", 'W': "collect-weapon", 'S': "rescue"}

// compareCells gives a difference for each kind of thing that is out of place.
func (m maze) compareCells(v view, want, got transcript.Board) []Difference {
	cells := v.wrongCells(want, got)
	var differences []Difference
	for _, glyph := range []byte("PMEWS#") {
		var its []engine.Cell
		cells = slices.DeleteFunc(cells, func(cell engine.Cell) bool {
			if glyph == '#' || want.At(cell) == glyph || got.At(cell) == glyph {
				its = append(its, cell)
				return true
			}
			return false
		})
		if its == nil {
			continue
		}
		d := Difference{Want: want, Got: got, Minor: true, Rules: unique(cellRules[glyph], "move-step")[:1], Detail: describe(m.game.Info(), want, got, its)}
		still := v.index > 0 && slices.Equal(got.Find(glyph), v.lastGot.Find(glyph))
		switch {
		case v.index == 0:
			d.Rules = []string{"start-board"}
		case glyph == 'M':
			blameMonster(v, &d, still)
		case glyph == 'P':
			// A prince who leaves a copy behind is still where he should be.
			if d.Minor = got.At(playerOf(v.After)) == 'P'; still {
				d.Symptom = Ignored
			}
		}
		if !slices.Equal(v.seen.Frames[0].Board.Find(glyph), v.steps[0].Boards[0].Find(glyph)) && v.index > 0 {
			d.Unless = append(d.Unless, "start-board")
		}
		differences = append(differences, d)
	}
	return differences
}

func blameMonster(v view, d *Difference, still bool) {
	if hasStrayed(v) {
		d.Unless = strayMonster(v)
	}
	switch sight := sightRules(v.Step); {
	case v.Rules[0] == "sight-slays":
		d.Rules, d.Symptom = v.Rules[:1], Ignored
		d.Unless = append(strayMonster(v), "sight-loses", "sight-after-moves", "collect-weapon")
		d.Detail = "The armed prince and the monster see each other, so it should be slain, but yours is still there."
	case len(d.Want.Find('M')) == 0:
		d.Rules = []string{"sight-slays"}
	case len(d.Got.Find('M')) == 0 && sight != nil:
		d.Rules, d.Unless = sight, append(strayMonster(v), sight[1:]...)
	case len(d.Got.Find('M')) == 0 && v.After.Flags["weapon"]:
		d.Rules, d.Unless = []string{"sight-slays"}, append(strayMonster(v), "sight-after-moves", "sight-wall")
	case slices.Contains(v.Rules, "monster-turn"):
		d.Rules, d.Unless = []string{"monster-turn"}, append(d.Unless, "monster-step")
	case still:
		d.Symptom, d.Detail = Ignored, "The monster should have stepped, but yours has not moved."
	}
}

// positionLine is one of the assignment's own sentences that give a position.
var positionLine = regexp.MustCompile(`(?:(prince|monster|exit) \([PME]\) is in|current position is at:?)\s*[({](-?\d+),\s*(-?\d+)[)}]`)

func (maze) comparePositions(v view) []Difference {
	text, got := v.text(1), v.board(0)
	if first := v.seen.Frames[0].Before; strings.Contains(first, "current position") {
		text = v.text(0) // This program says it above the board.
	} else if v.index == 0 {
		text = first + text
	}
	if at := playerOf(v.After); v.index > 0 && strings.Contains(text, fmt.Sprintf("is at: (%d, %d)", at.Col, at.Row)) {
		return nil // The usual case, which is worth not searching for.
	}
	for _, match := range positionLine.FindAllStringSubmatch(text, -1) {
		glyph := map[string]byte{"": 'P', "prince": 'P', "monster": 'M', "exit": 'E'}[match[1]]
		cells := got.Find(glyph)
		if len(cells) != 1 || match[2] == fmt.Sprint(cells[0].Col) && match[3] == fmt.Sprint(cells[0].Row) {
			continue
		}
		return []Difference{{
			Minor: true, Rules: []string{"position-shown"}, Want: v.Boards[0], Got: got,
			WantText: fmt.Sprintf("(%d, %d)", cells[0].Col, cells[0].Row), GotText: "(" + match[2] + ", " + match[3] + ")",
			Detail: fmt.Sprintf("%c is at column %d, row %d, but your program gives its position as (%s, %s).", glyph, cells[0].Col, cells[0].Row, match[2], match[3]),
		}}
	}
	return nil
}
