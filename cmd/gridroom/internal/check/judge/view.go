package judge

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// view is one step beside the part of the output that should answer it.
type view struct {
	Case
	Step
	steps []Step
	index int
	seen  transcript.Transcript
	// at is the first of seen's frames that belongs to this step.
	at int
	// lastWant and lastGot are the boards before this step.
	lastWant, lastGot transcript.Board
	// excused are the rules of the differences that were passed over so far.
	excused []string
	// overruns is set if boards after the last command mean nothing.
	overruns bool
}

// frame is the nth from this step's first on, or nil if the output has ended.
func (v view) frame(n int) *transcript.Frame {
	if v.at+n >= len(v.seen.Frames) {
		return nil
	}
	return &v.seen.Frames[v.at+n]
}

// board is frame(n)'s board. A wrong glyph that the first board already used for
// something is put right, since that mistake has been seen.
func (v view) board(n int) transcript.Board {
	frame := v.frame(n)
	if frame == nil {
		return nil
	}
	board, first, start := frame.Board, v.seen.Frames[0].Board, v.steps[0].Boards[0]
	if v.at+n == 0 {
		return board
	}
	for _, cell := range first.Unlike(start) {
		if used, meant := first.At(cell), start.At(cell); len(start.Find(used)) == 0 && len(first.Find(meant)) == 0 {
			for _, place := range board.Find(used) {
				board = board.With(place, meant)
			}
		}
	}
	return board
}

// text is what comes before frame(n), or the ending if there is no such frame.
func (v view) text(n int) string { return v.seen.Text(v.at + n) }

func (v view) isLast() bool { return v.index == len(v.steps)-1 }

// prompts reports whether text has the start of what the program prints between
// its first two boards, and whether there is any such thing to go by.
func (v view) prompts(text string) (does, known bool) {
	const telling = 8
	if len(v.seen.Frames) < 2 {
		return false, false
	}
	prompt := []rune(transcript.Letters(v.seen.Frames[1].Before))
	return strings.Contains(transcript.Letters(text), string(prompt[:min(telling, len(prompt))])), len(prompt) > 0
}

// wrongCells are those that differ, but for any that were just as wrong before.
func (v view) wrongCells(want, got transcript.Board) []engine.Cell {
	return slices.DeleteFunc(want.Unlike(got), func(cell engine.Cell) bool {
		return v.lastWant.At(cell) == want.At(cell) && v.lastGot.At(cell) == got.At(cell)
	})
}

// unchanged reports whether the program's board is as it was before the step.
func (v view) unchanged(got transcript.Board) bool {
	return !slices.ContainsFunc(got.Unlike(v.lastGot), func(cell engine.Cell) bool { return got.At(cell) != v.lastWant.At(cell) })
}

// noBoard is the difference of a program that has printed nothing more.
func (v view) noBoard(rules ...string) Difference {
	d := Difference{
		Symptom: Silent, Rules: rules, Want: v.Boards[0], GotText: v.seen.Ending,
		Detail: "Your program prints no board after `" + v.Command + "`.",
	}
	if v.index == 0 {
		d.Detail = fmt.Sprintf("There is no board of %d rows and %d columns in what your program prints.", len(d.Want), len(d.Want[0]))
	}
	return d
}

// describe says what is wrong with the first of some cells.
func describe(info engine.Info, want, got transcript.Board, cells []engine.Cell) string {
	name := func(glyph byte) string {
		for _, known := range info.Glyphs {
			if known.Glyph == string(glyph) && glyph != ' ' {
				return fmt.Sprintf("%c (%s)", glyph, known.Name)
			}
		}
		switch glyph {
		case ' ':
			return "a blank"
		case '?':
			return "an unreadable character"
		}
		return string(glyph)
	}
	text := fmt.Sprintf("At %s, your board has %s in place of %s", place(cells[0]), name(got.At(cells[0])), name(want.At(cells[0])))
	switch more := len(cells) - 1; more {
	case 0:
		return text + "."
	case 1:
		return text + ", and one more cell differs."
	default:
		return fmt.Sprintf("%s, and %d more cells differ.", text, more)
	}
}

func place(cell engine.Cell) string { return fmt.Sprintf("row %d, column %d", cell.Row, cell.Col) }

func playerOf(s engine.State) engine.Cell { return s.Pieces[engine.Player].Cell }

// Moves are the keys that step.
var Moves = []string{"w", "a", "s", "d"}

// Toward is the cell that a move heads for, which may be off the board.
func Toward(from engine.Cell, key string) engine.Cell {
	by := map[string]engine.Cell{"w": {Row: -1}, "a": {Col: -1}, "s": {Row: 1}, "d": {Col: 1}}[key]
	return engine.Cell{Row: from.Row + by.Row, Col: from.Col + by.Col}
}

// play runs a command that is known to parse, and names the rule that decides it.
// A refused command leaves the position as it is.
func play(game engine.Game, s engine.State, text string) (next engine.State, rule string, refused bool) {
	command, err := game.Parse(text)
	if err != nil {
		return s, "", true
	}
	prediction, _ := engine.Predict(game, s, command) // It fails only once the game is over.
	next, _, err = game.Step(s, command)
	if err != nil {
		return s, prediction.Rule, true
	}
	return next, prediction.Rule, false
}

// printed runs the assignment's console on an input.
func printed(game engine.Game, setup engine.Setup, input string) (string, error) {
	var out strings.Builder
	err := engine.Play(game, engine.Console{In: strings.NewReader(input), Out: &out, Setup: setup})
	return out.String(), err
}

func lines(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return strings.Join(words, "\n") + "\n"
}

func unique(rules ...string) []string {
	var kept []string
	for _, rule := range rules {
		if rule != "" && !slices.Contains(kept, rule) {
			kept = append(kept, rule)
		}
	}
	return kept
}
