package judge

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// View is one step beside the part of the output that should answer it.
type View struct {
	Case
	Step
	// Steps are the whole game's, and Index is this one's place among them.
	Steps []Step
	Index int
	Seen  Seen
	// At is the first of Seen's frames that belongs to this step.
	At int
	// LastWant and LastGot are the boards before this step.
	LastWant, LastGot transcript.Board
	// Excused are the ids of the rules whose breach has been passed over so far.
	Excused []string
}

// advance moves past the step's boards.
func (v *View) advance() {
	n := len(v.Boards)
	switch {
	case v.Unprinted:
		v.LastWant, v.LastGot = v.Boards[0], v.Boards[0]
	case n > 0 && v.Frame(n-1) != nil:
		v.LastWant, v.LastGot = v.Boards[n-1], v.Board(n-1)
	}
	v.At += len(v.Printed())
}

// acted reports whether the program's board changed at a step that should change it.
func (v View) acted() bool {
	if v.Index == 0 || len(v.Boards) == 0 || slices.Equal(v.Boards[0], v.LastWant) {
		return false
	}
	return v.Unprinted || v.Frame(0) != nil && !slices.Equal(v.Board(0), v.LastGot)
}

// Frame is the nth from this step's first on, or nil if the output has ended.
func (v View) Frame(n int) *transcript.Frame {
	if v.At+n >= len(v.Seen.Frames) {
		return nil
	}
	return &v.Seen.Frames[v.At+n]
}

// Board is Frame(n)'s board. A wrong glyph that the first board already used for
// something is put right, since that mistake has been seen.
func (v View) Board(n int) transcript.Board {
	frame := v.Frame(n)
	if frame == nil {
		return nil
	}
	board, first, start := frame.Board, v.Seen.Frames[0].Board, v.Steps[0].Boards[0]
	if v.At+n == 0 || board.IsWide() || slices.Equal(first, start) {
		return board
	}
	for _, cell := range first.Unlike(start) {
		used, meant := first.At(cell), start.At(cell)
		if len(start.Find(used)) == 0 && len(first.Find(meant)) == 0 {
			for _, place := range board.Find(used) {
				board = board.With(place, meant)
			}
		}
	}
	return board
}

// Text is what comes before Frame(n), or the ending if there is no such frame.
func (v View) Text(n int) string { return v.Seen.Text(v.At + n) }

// IsLast reports whether the game has no more steps.
func (v View) IsLast() bool { return v.Index == len(v.Steps)-1 }

// Prompts reports whether text has the start of what the program prints between
// its first two boards, and whether there is any such thing to go by.
func (v View) Prompts(text string) (does, known bool) {
	const telling = 8
	if len(v.Seen.Frames) < 2 {
		return false, false
	}
	prompt := []rune(transcript.Letters(v.Seen.Frames[1].Before))
	return strings.Contains(transcript.Letters(text), string(prompt[:min(telling, len(prompt))])), len(prompt) > 0
}

// WrongCells are those that differ, but for any that were just as wrong before.
func (v View) WrongCells(want, got transcript.Board) []engine.Cell {
	return slices.DeleteFunc(want.Unlike(got), func(cell engine.Cell) bool {
		return v.LastWant.At(cell) == want.At(cell) && v.LastGot.At(cell) == got.At(cell)
	})
}

// Unchanged reports whether the program's board is as it was before the step.
func (v View) Unchanged(got transcript.Board) bool {
	return !slices.ContainsFunc(got.Unlike(v.LastGot), func(cell engine.Cell) bool { return got.At(cell) != v.LastWant.At(cell) })
}

// NoBoard is the difference of a program that has printed nothing more.
func (v View) NoBoard(rules ...string) Difference {
	d := Difference{
		Symptom: Silent, Rules: rules, Unless: []string{BoardShown}, Want: v.Boards[0], GotText: v.Seen.Ending,
		Detail: "Your program prints no board after `" + v.Command + "`.",
	}
	if v.Index == 0 {
		d.Unless = nil
		d.Detail = fmt.Sprintf("There is no board of %d rows and %d columns in what your program prints.", len(d.Want), len(d.Want[0]))
	}
	return d
}
