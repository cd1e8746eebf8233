package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

const riverSize = 9

var frogHome = engine.Cell{Row: riverSize - 1, Col: 4}

// editRules has the general rule of each of the console's edits.
var editRules = map[byte]string{'l': "log-lay", 'c': "clear-row", 'r': "remove-log", 'b': "bug-place"}

type frogger struct{ game engine.Game }

func (frogger) endings() map[engine.Status]string {
	return map[engine.Status]string{engine.Won: "Wahoo!! You Won!", engine.Lost: "!! GAME OVER !!"}
}

func (frogger) input(c Case) string {
	setUp := []string{fmt.Sprint(len(c.Turtles))}
	for _, cell := range c.Turtles {
		setUp = append(setUp, fmt.Sprint(cell.Row, cell.Col))
	}
	return lines(setUp) + lines(c.Commands)
}

func (f frogger) reference(c Case, _ []Step) (string, error) {
	return printed(f.game, engine.Setup{}, f.input(c))
}

func (frogger) shape(Case) transcript.Shape {
	return transcript.Grid{Height: riverSize, Width: riverSize, Glyphs: "o~xTLBFOX", Likeness: func(b transcript.Board) int {
		if strings.Trim(strings.Join(b, ""), b[0][:1]) == "" {
			return -1
		}
		return min(strings.Count(b[0], "o"), 1) + min(strings.Count(b[riverSize-1], "x"), 1)
	}}
}

func (f frogger) replay(c Case, _ transcript.Transcript) []Step {
	s, _ := f.game.New(engine.Setup{}) // The default cannot fail.
	start := Step{Before: s}
	for _, cell := range c.Turtles {
		var rule string
		if s, rule, _ = play(f.game, s, fmt.Sprint("t ", cell.Row, cell.Col)); rule != "turtle-needs-water" {
			start.Rules = append(start.Rules, rule)
		}
	}
	slices.Sort(start.Rules)
	if slices.Contains(start.Rules, "turtle-place") {
		start.Rules = append(slices.DeleteFunc(start.Rules, func(rule string) bool { return rule == "turtle-place" }), "turtle-place")
	}
	start.After, start.Boards, start.Rules = s, []transcript.Board{transcript.Picture(s)}, unique(append(start.Rules, "start-board")...)
	steps := []Step{start}
	for _, command := range c.Commands {
		if s.Status != engine.Playing {
			break
		}
		step := Step{Command: command, Before: s, After: s, Rules: []string{"unknown-command"}}
		if slices.Contains(Moves, command) {
			step = f.hop(s, command)
		} else if general := editRules[command[0]]; general != "" {
			step = f.edit(s, command, general)
		}
		s, step.Boards = step.After, append(step.Boards, transcript.Picture(step.After))
		steps = append(steps, step)
	}
	return steps
}

// numbers are an edit's arguments.
func (f frogger) numbers(text string) []int {
	command, _ := f.game.Parse(text)
	return command.Numbers
}

func (f frogger) edit(s engine.State, command, general string) Step {
	next, rule, refused := play(f.game, s, command)
	step := Step{Command: command, Before: s, After: next, Needs: general, Rules: []string{rule}}
	switch {
	case refused:
		step.Rules = append(step.Rules, "command-loop")
	case slices.Equal(transcript.Picture(s), transcript.Picture(next)):
		// A program that ignores the command would pass.
		if rule == general {
			step.Rules = []string{"command-loop"}
		}
	default:
		touchesSide := slices.ContainsFunc(transcript.Board(s.Rows).Unlike(next.Rows), atSide)
		if touchesSide || slices.ContainsFunc(transcript.Picture(s).Unlike(transcript.Picture(next)), atSide) {
			step.Rules = append(step.Rules, general+"/side")
		}
		if rule == general {
			step.Rules = step.Rules[1:]
		}
		step.Rules = append(step.Rules, general)
	}
	// The engine names one rule, but what happens to bugs can go wrong besides.
	switch numbers, lostBugs := f.numbers(command), len(next.Pieces) < len(s.Pieces); {
	case lostBugs && general == "clear-row":
		step.Rules = unique(append(step.Rules, "clear-bugs")...)
	case lostBugs:
		step.Rules = unique(append(step.Rules, "remove-bugs")...)
	case !refused && general == "log-lay":
		if slices.ContainsFunc(columnsOfBugs(s, numbers[0]), func(col int) bool { return col >= numbers[1] && col <= numbers[2] }) {
			step.Rules = unique(append(step.Rules, "log-under-bug")...)
		}
	}
	if len(s.Pieces) > 1 && len(next.Pieces) > 1 {
		step.Rules = append(step.Rules, "bug-waits")
	}
	return step
}

func atSide(cell engine.Cell) bool { return cell.Col == 0 || cell.Col == riverSize-1 }

// landing is where a hop ends, before any death.
func landing(s engine.State, key string) engine.Cell {
	if to := Toward(playerOf(s), key); transcript.Board(s.Rows).At(to) != 0 {
		return to
	}
	return playerOf(s)
}

func (f frogger) hop(s engine.State, key string) Step {
	next, rule, _ := play(f.game, s, key)
	step, to := Step{Command: key, Before: s, After: next, Needs: "move-hop"}, landing(s, key)
	switch {
	case next.Status == engine.Lost:
		step.Rules = []string{"last-life", rule, "game-over"}
	case next.Status == engine.Won:
		step.Rules = []string{rule, "game-over"}
	case next.Counts["lives"] < s.Counts["lives"]:
		dying := next
		dying.Pieces = maps.Clone(next.Pieces)
		dying.Pieces[engine.Player] = engine.Piece{Glyph: "F", Cell: to}
		step.Rules, step.Boards = []string{rule, "back-to-start"}, []transcript.Board{transcript.Picture(dying)}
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
	step.Rules = unique(append(step.Rules, hopRules(s, key)...)...)
	return step
}

// hopRules are the rules that say where the frog lands.
func hopRules(s engine.State, key string) []string {
	switch from, to := playerOf(s), landing(s, key); {
	case from == to:
		return []string{"move-edge"}
	case atSide(from) || atSide(to):
		return []string{"move-hop/side", "move-hop"}
	}
	return []string{"move-hop"}
}

// bugsIn lists the ids of a row's bugs, from left to right.
func bugsIn(s engine.State, row int) []string {
	var ids []string
	for id, piece := range s.Pieces {
		if id != engine.Player && piece.Row == row {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return s.Pieces[a].Col - s.Pieces[b].Col })
	return ids
}

func heading(piece engine.Piece) int {
	if piece.Facing == "left" {
		return -1
	}
	return 1
}

func afloat(s engine.State, cell engine.Cell) bool {
	ground := transcript.Board(s.Rows).At(cell)
	return ground == 'L' || ground == 'T'
}

// bugRules are the rules by which a row's bugs move. Given the program's board,
// they are those of the bugs that it has wrong.
func bugRules(before, after engine.State, row int, got transcript.Board) []string {
	var particular, general []string
	for _, id := range bugsIn(before, row) {
		from, to := before.Pieces[id], after.Pieces[id]
		if got.At(to.Cell) == 'B' {
			continue
		}
		ahead := engine.Cell{Row: row, Col: from.Col + heading(from)}
		switch {
		case to.Cell == from.Cell:
			particular = append(particular, "bug-stuck")
			continue
		case to.Cell != ahead && afloat(before, ahead):
			particular = append(particular, "bug-meets-bug")
		case to.Cell != ahead && transcript.Board(before.Rows).At(ahead) == 0:
			particular = append(particular, "bug-turn/side", "bug-turn")
		case to.Cell != ahead:
			particular = append(particular, "bug-turn")
		}
		if atSide(from.Cell) || atSide(to.Cell) {
			general = append(general, "bug-step/side")
		}
		if transcript.Board(before.Rows).At(to.Cell) == 'T' {
			general = append(general, "bug-step/turtle")
		}
		general = append(general, "bug-step")
	}
	if got == nil && len(bugsIn(before, row)) > 1 && !slices.Equal(bugsFromRight(before, row), columnsOfBugs(after, row)) {
		particular = append(particular, "bug-order")
	}
	return unique(append(particular, general...)...)
}

func columnsOfBugs(s engine.State, row int) []int {
	var cols []int
	for _, id := range bugsIn(s, row) {
		cols = append(cols, s.Pieces[id].Col)
	}
	return cols
}

// bugsFromRight is where a row's bugs would go if they stepped in the wrong order.
func bugsFromRight(s engine.State, row int) []int {
	cols := columnsOfBugs(s, row)
	for i, id := range slices.Backward(bugsIn(s, row)) {
		for _, way := range []int{heading(s.Pieces[id]), -heading(s.Pieces[id])} {
			if to := cols[i] + way; afloat(s, engine.Cell{Row: row, Col: to}) && !slices.Contains(cols, to) {
				cols[i] = to
				break
			}
		}
	}
	return cols
}
