package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

const fullHP = 100

var entrance = engine.Cell{Row: 0, Col: 1}

// survival plays on whatever map the program rolls. A program may hide its mines,
// as ours does: then a mine is wherever new ground costs HP.
type survival struct {
	game engine.Game
	// showsMines is set once a first frame has had a mine in it.
	showsMines bool
	// maps has the latest map of each size, to stand in when a crash takes the output with it.
	maps map[[2]int]transcript.Board
	// hp is that of each frame in the output that was last replayed.
	hp map[int]int
}

func (*survival) endings() map[engine.Status]string {
	return map[engine.Status]string{engine.Won: "You win!", engine.Lost: "You are dead!"}
}

func (*survival) input(c Case) string {
	input := fmt.Sprintf("%d\n%d\n", c.Height, c.Width) + lines(c.Commands)
	if c.RunsOut {
		return input
	}
	return input + "q\n"
}

// size is what the console makes of a case's answers.
func (c Case) size() (height, width int) {
	height, width = c.Height, c.Width
	if height < 3 {
		height = 5
	}
	if width < 3 {
		width = 4
	}
	return height, width
}

func (c Case) exit() engine.Cell {
	height, width := c.size()
	return engine.Cell{Row: height - 1, Col: width - 2}
}

func (*survival) shape(c Case) transcript.Shape {
	height, width := c.size()
	return transcript.Grid{Height: height, Width: width, Glyphs: ".#X+PE", Likeness: func(b transcript.Board) int {
		switch {
		case strings.Contains(b[height-1], "E") && strings.Contains(b[0], "P"):
			return 4
		case strings.Contains(b[height-1], "E"):
			return 3
		case b.At(c.exit()) == 'P':
			return 2
		case strings.ContainsAny(strings.Join(b, ""), "PE"):
			return 1
		}
		return -1
	}}
}

// fieldOf is the position that a first frame should have shown.
func fieldOf(c Case, first transcript.Board) engine.State {
	rows := make(transcript.Board, len(first))
	for i, row := range first {
		rows[i] = strings.Map(func(r rune) rune {
			if strings.ContainsRune("#X+", r) {
				return r
			}
			return '.'
		}, row)
	}
	return engine.State{
		Game: "survival", Status: engine.Playing, Rows: rows.With(entrance, '.').With(c.exit(), 'E'),
		Pieces:  map[string]engine.Piece{engine.Player: {Glyph: "P", Cell: entrance}},
		Counts:  map[string]int{"turns": 0, "hp": fullHP},
		Options: engine.Options{"mines": "visible"},
	}
}

func (g *survival) replay(c Case, seen transcript.Transcript) []Step {
	height, width := c.size()
	if g.hp = seen.HP(); len(seen.Frames) > 0 {
		g.maps[[2]int{height, width}] = seen.Frames[0].Board
		g.showsMines = g.showsMines || len(seen.Frames[0].Board.Find('X')) > 0
	}
	first := g.maps[[2]int{height, width}]
	if first == nil {
		first = slices.Repeat(transcript.Board{strings.Repeat(".", width)}, height)
	}
	s := fieldOf(c, first)
	steps := []Step{{Before: s, After: s, Boards: []transcript.Board{transcript.Picture(s)}, Rules: []string{"map-size", "start-board", "hp-shown"}}}
	trodden := map[engine.Cell]bool{entrance: true}
	for i, key := range c.Commands {
		if s.Status != engine.Playing || strings.EqualFold(steps[i].Command, "q") {
			break
		}
		// Going on from the program's own HP keeps one wrong sum from spoiling the next.
		if hp, ok := g.hp[i]; ok && hp > 0 {
			s.Counts = maps.Clone(s.Counts)
			s.Counts["hp"] = hp
		}
		to := Toward(playerOf(s), strings.ToLower(key))
		if hp, ok := g.hp[i+1]; ok && hp < s.Counts["hp"] && !g.showsMines && !trodden[to] && transcript.Board(s.Rows).At(to) == '.' {
			s.Rows = transcript.Board(s.Rows).With(to, 'X')
		}
		step := SurvivalStep(g.game, s, key, steps)
		s, trodden[playerOf(step.After)] = step.After, true
		steps = append(steps, step)
	}
	return steps
}

// SurvivalStep plays any key as the console does, after the steps so far.
func SurvivalStep(game engine.Game, s engine.State, key string, earlier []Step) Step {
	step, lower := Step{Command: key, Before: s, After: s, Rules: []string{"unknown-key"}}, strings.ToLower(key)
	if lower == "q" {
		step.Rules = []string{"quit"}
		return step
	}
	if slices.Contains(Moves, lower) {
		next, rule, refused := play(game, s, lower)
		step.After, step.Rules = next, []string{rule}
		used := ""
		for _, e := range earlier {
			if glyph := transcript.Board(e.Before.Rows).At(playerOf(next)); glyph == 'X' || glyph == '+' {
				used = string(glyph)
			}
		}
		switch {
		case refused:
			step.Rules = []string{rule + "/" + lower, rule}
		case rule == "move-step" && used != "":
			step.Rules = []string{"used-once/" + used, "used-once", rule}
		case rule == "move-step":
			step.Rules = []string{rule + "/" + lower, rule}
		case rule == "kit-heal" && next.Counts["hp"] < fullHP:
			step.Rules = []string{rule + "/low", rule}
		case next.Status != engine.Playing:
			step.Rules = append(step.Rules, "game-over")
		}
		if key != lower && !refused {
			step.Rules = append(step.Rules, "either-case")
		}
	}
	step.Boards = []transcript.Board{transcript.Picture(step.After)}
	return step
}

func hpText(hp int) string { return fmt.Sprintf("HP: %d / %d", hp, fullHP) }

func (g *survival) compare(v view) []Difference {
	got := v.board(0)
	switch {
	case v.Rules[0] == "quit":
		// One more frame may be a last look at the map.
		if v.frame(1) == nil {
			return nil
		}
		d := Difference{Symptom: Ignored, Rules: v.Rules, Through: v.index + 2, Got: got, WantText: "Exiting game."}
		if d.Detail = "`" + v.Command + "` should end the game, but your program goes on."; v.Command == "Q" {
			d.Rules, d.Unless = []string{"either-case"}, v.Rules
		}
		return []Difference{d}
	case got == nil && v.index == 0:
		return []Difference{v.noBoard("map-size")}
	case got == nil:
		return []Difference{v.noBoard(v.Rules...)}
	}
	want := v.Boards[0]
	if !g.showsMines {
		for _, cell := range got.Find('X') {
			if want.At(cell) == '.' && !slices.ContainsFunc(v.steps[:v.index], func(s Step) bool { return playerOf(s.After) == cell }) {
				want = want.With(cell, 'X')
			}
		}
	}
	d := Difference{Want: want, Got: got, WantText: hpText(v.After.Counts["hp"]), Rules: v.Rules}
	hp, hasHP := g.hp[v.at]
	if hasHP {
		d.GotText = hpText(hp)
	}
	var differences []Difference
	if cells := v.wrongCells(want, got); len(cells) > 0 {
		differences = append(differences, g.blameCells(v, d, cells))
	}
	switch wantHP := v.After.Counts["hp"]; {
	case !hasHP && v.index == 0:
		d.Symptom, d.Rules, d.Minor, d.Detail = Ignored, []string{"hp-shown"}, true, "There is no HP beside your map."
		return append(differences, d)
	case hasHP && hp != wantHP && (hp > 0 || wantHP > 0):
		return append(differences, blameHP(v, d, hp))
	case len(differences) > 0:
		return differences
	}
	return g.compareEnd(v, d, hasHP)
}

func (g *survival) blameCells(v view, d Difference, cells []engine.Cell) Difference {
	d.Detail = describe(g.game.Info(), d.Want, d.Got, cells)
	at, from := playerOf(v.After), playerOf(v.Before)
	switch inPlace := slices.Equal(d.Got.Find('P'), []engine.Cell{at}); {
	case v.index == 0:
		d.Rules, d.Minor = []string{"start-board"}, inPlace
		if v.Height < 3 || v.Width < 3 {
			d.Rules = []string{"map-size", "start-board"}
		}
	case inPlace && slices.Contains(cells, from) && strings.ContainsRune("X+", rune(d.Got.At(from))):
		d.Rules, d.Minor = []string{"used-once"}, true
	case d.Got.At(at) == 'P' && at != from:
		d.Rules, d.Minor = []string{"move-step/trail"}, true
	case strays(v, d.Got):
		d.Rules = []string{"move-step/" + strings.ToLower(v.Command), "move-step"}
		d.Detail = "`" + v.Command + "` moves your player in the wrong direction, to " + place(d.Got.Find('P')[0]) + "."
	case at == from:
		d.Symptom, d.Detail = Forbidden, "`"+v.Command+"` should change nothing. "+d.Detail
		d.Unless = []string{"move-step", "move-step/" + strings.ToLower(v.Command)}
	default:
		lower := strings.ToLower(v.Command)
		d.Rules = []string{"move-step/" + lower, "move-step"}
		if v.unchanged(d.Got) {
			d.Symptom, d.Detail = Ignored, "After `"+v.Command+"` the player should be at "+place(at)+", but yours has not moved."
			d.Rules, d.Unless = unique(append(v.Rules[:1:1], d.Rules...)...), d.Rules[:1]
		}
		if v.Command != lower {
			d.Rules = append([]string{"either-case"}, d.Rules...)
		}
		if v.After.Status == engine.Won {
			d.Unless = append(slices.Clip(d.Unless), "start-board")
		}
	}
	return d
}

// strays reports whether a move has taken the player where another key leads.
func strays(v view, got transcript.Board) bool {
	key := strings.ToLower(v.Command)
	return slices.Contains(Moves, key) && slices.ContainsFunc(Moves, func(other string) bool {
		return other != key && slices.Equal(got.Find('P'), []engine.Cell{Toward(playerOf(v.Before), other)})
	})
}

func blameHP(v view, d Difference, hp int) Difference {
	was, want := v.Before.Counts["hp"], v.After.Counts["hp"]
	d.Detail = fmt.Sprintf("HP should go from %d to %d, but yours is %d.", was, want, hp)
	if was == want {
		d.Detail = fmt.Sprintf("HP should be %d, but yours is %d.", want, hp)
	} else if hp == was {
		d.Symptom = Ignored
	}
	d.Minor = hp > 0 && want > 0
	switch rule := RuleID(v.Rules[0]); {
	case v.index == 0:
		d.Rules = []string{"start-board"}
	case rule == "death":
		d.Rules = []string{"mine-harm"}
	case rule == "kit-limit" && hp < fullHP || rule == "kit-heal":
		d.Rules, d.Unless = []string{"kit-heal"}, []string{"kit-heal"}
		if hp > fullHP {
			d.Unless = append(d.Unless, "kit-limit")
		}
	case rule == "kit-limit":
		d.Unless = []string{"start-board"}
	case rule != "mine-harm":
		d.Unless = []string{"move-step/hp"}
		if rule == "move-step" {
			d.Rules = d.Unless
		}
	}
	return d
}

// compareEnd looks for a game that goes on after its end, or ends too soon.
func (g *survival) compareEnd(v view, d Difference, hasHP bool) []Difference {
	if !hasHP {
		d.Unless = []string{"hp-shown"}
	}
	ended, more := v.After.Status != engine.Playing, v.frame(1) != nil
	prompts, known := v.prompts(v.text(1))
	claims := func(status engine.Status) bool { return strings.Contains(v.text(1), g.endings()[status]) }
	d.Through = v.index + 1
	switch {
	case ended && more && (v.index < len(v.Commands) || v.frame(2) != nil) && (prompts || !known):
		d.Symptom, d.Rules, d.Detail = Ignored, v.Rules[:1], "The game should end here, but your program goes on."
		if d.WantText += "\n" + g.endings()[v.After.Status]; claims(v.After.Status) {
			d.Symptom, d.Rules = Extra, []string{"game-over"}
		}
		if v.After.Status == engine.Won {
			d.Unless = []string{"start-board"}
		}
	case !ended && !more && v.index > 0 && (claims(engine.Won) || claims(engine.Lost) || !v.isLast() && known && !prompts && v.steps[v.index+1].Rules[0] != "quit"):
		d.Rules, d.Detail, d.GotText = v.Rules, "The game should go on, but your program ends it.", d.GotText+"\n"+v.seen.Ending
		if claims(engine.Won) {
			d.Rules, d.Unless = []string{"win-exit"}, []string{"start-board"}
		} else if claims(engine.Lost) || v.Rules[0] == "mine-harm" {
			d.Rules = []string{"death"}
		}
	case !ended && v.isLast() && v.RunsOut && v.frame(2) != nil:
		d.Symptom, d.Rules, d.Detail = Extra, []string{"input-ends"}, "Your program goes on printing the map."
	default:
		return nil
	}
	return []Difference{d}
}

// Minefield is the start of a survival game, with the hidden mines that its steps found.
func Minefield(steps []Step) engine.State {
	start := steps[0].After
	for _, step := range steps {
		if cell := playerOf(step.After); transcript.Board(step.Before.Rows).At(cell) == 'X' {
			start.Rows = transcript.Board(start.Rows).With(cell, 'X')
		}
	}
	return start
}

func (g *survival) reference(c Case, steps []Step) (string, error) {
	setup := engine.Setup{Level: lines(transcript.Picture(Minefield(steps))), Options: engine.Options{"mines": "hidden"}}
	if g.showsMines {
		setup.Options["mines"] = "visible"
	}
	_, keys, _ := strings.Cut(g.input(c), fmt.Sprintf("%d\n%d\n", c.Height, c.Width))
	game, err := printed(g.game, setup, keys)
	return "Enter the map height: Enter the map width: " + game, err
}
