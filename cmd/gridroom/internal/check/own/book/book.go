// Package book chooses the games on which programs for a lecturer's own game are checked.
//
// It tries many games on the reference, steers toward whatever that has not yet been seen to do, and
// keeps the few that show the most. The choice depends on the seed and the reference's output alone.
package book

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// Order says which games are wanted.
type Order struct {
	// Level, if set, is the opening of every game.
	Level string `json:"level,omitempty"`
	// Stage is the last whose commands may be used; 0 means all.
	Stage int   `json:"stage,omitempty"`
	Seed  int64 `json:"seed,omitempty"`
	// Games is how many follow the shortest ones and the examples; 0 is the usual number.
	Games int `json:"games,omitempty"`
	// Public is set if students will see the book, so that it must give away no secret. No request can unset it.
	Public bool `json:"-"`
}

// Book is a fixed set of games, with what the reference printed for each. It is plain data that
// nothing changes once it is made, so it survives encoding/json and is safe for concurrent use.
type Book struct {
	// Spec has no levels, examples or sources.
	Spec *spec.Game `json:"spec"`
	// Games are in the order of their stages, and then the shortest first. The first is the plainest opening alone.
	Games []reference.Game `json:"games"`
	// Entrances are the letters that the reference prints after the last board of an opening that reaches play.
	Entrances []string `json:"entrances"`
	// OneLevel is set if every game has the same opening, which was asked for.
	OneLevel bool `json:"one_level,omitempty"`
	// CutShort is set if the search for games ended early, because the reference got stuck in so many.
	CutShort bool `json:"cut_short,omitempty"`
}

// Enters reports whether the opening of a game reached play.
func (b *Book) Enters(opened reference.Turn) bool {
	return isPlayable(opened) && slices.Contains(b.Entrances, transcript.Letters(opened.Tail))
}

func isPlayable(opened reference.Turn) bool {
	return len(opened.Boards) > 0 && opened.Status == engine.Playing
}

// ErrNoPlay is for an input that ends in set-up.
var ErrNoPlay = errors.New("the input never reaches play: begin it with a whole level, as the program asks for one")

// maxSplits bounds the runs that it takes to find where play begins.
const maxSplits = 12

// Split finds the first command of play in a whole game's input. The same letters may mean one thing in
// set-up and another in play, so only the reference can tell.
func (b *Book) Split(ctx context.Context, play reference.Player, text string) (reference.Input, error) {
	grammar, lines := NewGrammar(b.Spec), Lines(text)
	var starts []int
	for i := grammar.setupEnds(lines) + 1; i < len(lines) && len(starts) < maxSplits; i++ {
		// A line that is no command may be the first of play all the same, but is less likely to be.
		if grammar.Read(lines[i], false).Command != nil || i > 0 && b.isOpeningLength(grammar, lines[:i]) {
			starts = append(starts, i)
		}
	}
	for _, start := range append(starts, len(lines)) {
		opened, err := play(ctx, reference.Input{Opening: lines[:start]})
		if err != nil {
			return reference.Input{}, err
		}
		if opened.Fault == "" && b.Enters(reference.Read(b.Spec, opened).Turns[0]) {
			return reference.Input{Opening: slices.Clip(lines[:start]), Commands: slices.DeleteFunc(lines[start:], isBlank)}, nil
		}
	}
	return reference.Input{}, ErrNoPlay
}

// isOpeningLength reports whether some lines have as many after the set-up commands as the plainest opening does.
func (b *Book) isOpeningLength(grammar *Grammar, lines []string) bool {
	after := func(lines []string) int { return len(lines) - grammar.setupEnds(lines) }
	return len(b.Games) > 0 && after(lines) == after(b.Games[0].Opening)
}

func isBlank(line string) bool { return line == "" }

// Lines cuts an input as people save it into lines. Spaces that begin one may be part of a map, and are kept.
func Lines(text string) (lines []string) {
	for line := range strings.Lines(spec.Clean(text)) {
		lines = append(lines, strings.TrimRight(line, " \t\n"))
	}
	return lines
}
