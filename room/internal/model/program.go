package model

import (
	"errors"
	"fmt"
	"slices"

	"gridroom/engine"
)

// maxOutputLines bounds what a damaged entry can make us allocate.
const maxOutputLines = 10_000

// ProgramChange turns one engine.ProgramState into another. A command's costs
// the same however long the game is, because it holds only what changed.
type ProgramChange struct {
	Input *Splice `json:"input,omitempty"`
	// Played is added to the count of the lines of play.
	Played int    `json:"played,omitempty"`
	Build  string `json:"build,omitempty"`
	// Ended and Public are given whole in every change, since they are seldom set.
	Ended  bool          `json:"ended,omitempty"`
	Public *ScreenChange `json:"public,omitempty"`
	ScreenChange
}

// Splice replaces all of a text but its first Head and its last Tail bytes.
type Splice struct {
	Head int    `json:"head,omitempty"`
	Text string `json:"text,omitempty"`
	Tail int    `json:"tail,omitempty"`
}

// ScreenChange turns one engine.Screen into another. Messages are given whole.
type ScreenChange struct {
	Cells    *LinesChange `json:"cells,omitempty"`
	Output   *LinesChange `json:"output,omitempty"`
	Messages []string     `json:"messages,omitempty"`
}

// LinesChange gives the new number of lines, and those that differ.
type LinesChange struct {
	Count int            `json:"count"`
	Lines map[int]string `json:"lines,omitempty"`
}

// diffProgram is nil if there is no difference. A position that loses its program gets a Blank instead.
func diffProgram(from, to *engine.ProgramState) *ProgramChange {
	if to == nil || from == to {
		return nil
	}
	if from == nil {
		from = &engine.ProgramState{}
	}
	change := &ProgramChange{
		Input: diffInput(from.Input, to.Input), Played: to.PlayLines - from.PlayLines,
		Ended: to.Ended, ScreenChange: diffScreen(from.Screen, to.Screen),
	}
	if from.Build != to.Build {
		change.Build = to.Build
	}
	if to.PublicScreen != nil {
		change.Public = new(diffScreen(to.Screen, *to.PublicScreen))
	}
	return change
}

func (c *ProgramChange) apply(program **engine.ProgramState) error {
	if c == nil {
		return nil
	}
	next := &engine.ProgramState{}
	replace(next, *program)
	next.PlayLines += c.Played
	next.Ended = c.Ended
	next.PublicScreen = nil
	if c.Build != "" {
		next.Build = c.Build
	}
	err := errors.Join(c.Input.apply(&next.Input), c.ScreenChange.apply(&next.Screen))
	if c.Public != nil {
		next.PublicScreen = new(next.Screen)
		err = errors.Join(err, c.Public.apply(next.PublicScreen))
	}
	*program = next
	return err
}

// diffInput cuts only at line ends, so that it never splits a character.
func diffInput(from, to string) *Splice {
	if from == to {
		return nil
	}
	head, tail := 0, 0
	shorter := min(len(from), len(to))
	for i := 0; i < shorter && from[i] == to[i]; i++ {
		if from[i] == '\n' {
			head = i + 1
		}
	}
	for i := 1; i <= shorter-head && from[len(from)-i] == to[len(to)-i]; i++ {
		if to[len(to)-i] == '\n' {
			tail = i
		}
	}
	return &Splice{Head: head, Text: to[head : len(to)-tail], Tail: tail}
}

func (s *Splice) apply(text *string) error {
	if s == nil {
		return nil
	}
	old := *text
	if s.Head < 0 || s.Tail < 0 || s.Head > len(old) || s.Tail > len(old)-s.Head {
		return fmt.Errorf("an input of %d bytes cannot keep %d and %d of them", len(old), s.Head, s.Tail)
	}
	*text = old[:s.Head] + s.Text + old[len(old)-s.Tail:]
	return nil
}

func diffScreen(from, to engine.Screen) ScreenChange {
	return ScreenChange{Cells: diffLines(from.Cells, to.Cells), Output: diffLines(from.Output, to.Output), Messages: to.Messages}
}

func (c ScreenChange) apply(screen *engine.Screen) error {
	screen.Messages = c.Messages
	return errors.Join(c.Cells.apply(&screen.Cells), c.Output.apply(&screen.Output))
}

func diffLines(from, to []string) *LinesChange {
	if SameRows(from, to) {
		return nil
	}
	return &LinesChange{Count: len(to), Lines: diffRows(resized(from, len(to)), to)}
}

func (c *LinesChange) apply(lines *[]string) error {
	if c == nil {
		return nil
	}
	if c.Count < 0 || c.Count > maxOutputLines {
		return fmt.Errorf("a screen cannot have %d lines", c.Count)
	}
	*lines = resized(*lines, c.Count)
	return patchRows(lines, c.Lines)
}

// resized cuts some lines short or adds empty ones, and leaves them as they were.
func resized(lines []string, count int) []string {
	return slices.Concat(lines[:min(count, len(lines))], make([]string, max(count-len(lines), 0)))
}
