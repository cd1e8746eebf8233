package own

import (
	"maps"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// turns is the count that every game has. It counts moves.
const turns = "turns"

// unlisted is the glyph of a cell that the description does not list, or that is not shown yet.
const unlisted = '?'

// A position keeps only the end of a long output, since it is stored and sent to everyone.
const (
	maxOutputLines  = 400
	maxOutputBytes  = 16 << 10
	maxMessages     = 20
	maxMessageBytes = 2 << 10
)

// sight is what a program has shown so far. The last board and counts stay until it prints others.
type sight struct {
	cells  []string
	counts map[string]int
	// The rest is the latest step's.
	output, messages []string
	status           engine.Status
	exited           bool
	// These say whether the board, and the latest step's text, were printed in a secret set-up.
	secretBoard, secretText bool
}

// sightOf is what a position was made from.
func sightOf(position engine.State) sight {
	program := position.Program
	seen := sight{cells: program.Screen.Cells, counts: maps.Clone(position.Counts)}
	seen.secretBoard = program.PublicScreen != nil && !slices.Equal(program.PublicScreen.Cells, seen.cells)
	return seen
}

// sightAfter is what a whole run shows. It reads back only as far as the last board and the last of each count.
func (g *Game) sightAfter(steps []string, setupLines int) (seen sight) {
	var readings []spec.Reading
	drawn, counted := false, map[string]int{}
	for i := len(steps) - 1; i >= 0 && (!drawn || len(counted) < len(g.spec.Counts)); i-- {
		reading := g.spec.Read(steps[i])
		readings = append(readings, reading)
		drawn = drawn || len(reading.Boards) > 0
		maps.Copy(counted, reading.Counts)
	}
	for back, reading := range slices.Backward(readings) {
		seen.add(reading, g.spec.SecretSetup && len(steps)-1-back <= setupLines)
	}
	return seen
}

func (s *sight) add(step spec.Reading, secret bool) {
	if len(step.Boards) > 0 {
		s.cells = nil
		for _, row := range step.Boards[len(step.Boards)-1] {
			s.cells = append(s.cells, strings.Join(row, "\t"))
		}
		s.secretBoard = secret
	}
	if s.counts == nil {
		s.counts = map[string]int{}
	}
	if !secret {
		maps.Copy(s.counts, step.Counts)
	}
	s.output = lastLines(step.Lines, maxOutputLines, maxOutputBytes)
	s.messages = lastLines(step.Messages, maxMessages, maxMessageBytes)
	s.status, s.secretText = step.Status, secret
}

// lastLines returns as many of the last lines as fit both limits, or nil.
func lastLines(lines []string, maxLines, maxBytes int) []string {
	first := len(lines)
	for first > 0 && len(lines)-first < maxLines && len(lines[first-1]) <= maxBytes {
		first--
		maxBytes -= len(lines[first])
	}
	return append([]string(nil), lines[first:]...)
}

// position is the engine's form of what a history led the program to show.
func (g *Game) position(played history, seen sight, moves int) engine.State {
	screen := engine.Screen{Cells: seen.cells, Output: seen.output, Messages: seen.messages}
	program := &engine.ProgramState{Input: played.input, PlayLines: played.playLines, Build: g.build, Screen: screen}
	position := engine.State{Game: g.spec.Name, Status: seen.status, Counts: seen.counts, Program: program}
	position.Counts[turns] = moves
	if seen.exited && seen.status == engine.Playing {
		position.Status, program.Ended = engine.Lost, true
	}
	position.Rows = g.glyphsOf(screen)
	if player, found := g.playerIn(screen); found && !seen.secretBoard {
		position.Pieces = map[string]engine.Piece{engine.Player: player}
	}
	var options engine.Options
	if g.random {
		options = engine.Options{seedOption: played.seed}
	}
	if !g.spec.SecretSetup {
		position.Options = options
		return position
	}

	position.SecretOptions, position.PublicRows = options, position.Rows
	public := screen
	if seen.secretText {
		public.Output, public.Messages = nil, nil
	}
	if seen.secretBoard {
		public.Cells = slices.Repeat([]string{strings.Repeat("\t", g.spec.Board.Columns-1)}, len(seen.cells))
		position.PublicRows = slices.Repeat([]string{strings.Repeat(string(unlisted), g.spec.Board.Columns)}, len(seen.cells))
	}
	if seen.secretText || seen.secretBoard {
		program.PublicScreen = &public
	}
	return position
}

// glyphsOf is the ground, for clients that know only glyphs.
func (g *Game) glyphsOf(screen engine.Screen) []string {
	rows := make([]string, len(screen.Cells))
	for row := range rows {
		var glyphs []byte
		for _, cell := range screen.Row(row) {
			glyphs = append(glyphs, g.glyphOf(cell))
		}
		rows[row] = string(glyphs)
	}
	return rows
}

// glyphOf goes by a cell's first line that shows something other than the player. A cell with none is floor.
func (g *Game) glyphOf(cell string) byte {
	layers := g.spec.Layers(cell)
	for i, line := range strings.Split(cell, "\n") {
		switch {
		case strings.TrimSpace(line) == "":
		case layers[i] == nil:
			return unlisted
		case !layers[i].Player:
			return layers[i].Glyph
		}
	}
	for _, listed := range g.spec.Cells {
		if strings.TrimSpace(listed.Text) == "" {
			return listed.Glyph
		}
	}
	for _, listed := range g.spec.Cells {
		if listed.Name == "floor" || listed.Name == "empty" {
			return listed.Glyph
		}
	}
	return unlisted
}

func (g *Game) playerIn(screen engine.Screen) (engine.Piece, bool) {
	for row, cells := range screen.Cells {
		for _, listed := range g.spec.Cells {
			if !listed.Player || !strings.Contains(cells, listed.Text) {
				continue
			}
			holds := func(cell string) bool { return slices.Contains(strings.Split(cell, "\n"), listed.Text) }
			if col := slices.IndexFunc(screen.Row(row), holds); col >= 0 {
				return engine.Piece{Glyph: string(rune(listed.Glyph)), Cell: engine.Cell{Row: row, Col: col}}, true
			}
		}
	}
	return engine.Piece{}, false
}
